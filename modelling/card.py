"""Writes a run's model card, in the layout that the Hugging Face hub reads."""

from typing import Any

from modelling.recipes import Recipe
from modelling.unrated import SNAPSHOT

METRIC_NAMES = {
    "accuracy": "Accuracy",
    "precision": "Weighted precision",
    "recall": "Weighted recall",
    "f1": "Weighted F1",
    "macro_f1": "Macro-F1",
    "quadratic_kappa": "Quadratic kappa",
}

_CARD = """\
---
language: {language}
pipeline_tag: text-classification
library_name: kohera
---

# {title}

Rates a text from {low} to {high}. It is Kohera's `{recipe}` recipe, trained on {texts:,} texts
of the release with the checksum `{checksum}`.
{unrated}
## Use

```python
from modelling.artefacts import load

model = load("the/folder/of/this/file")
predictions = model.predict(["A text to rate."])
print(predictions.ratings, predictions.scores)
```

## Scores

Intervals are 95% bootstrap intervals. Test scores are means over {seeds} seed(s), and the weights
are the first seed's.

| Metric | Cross-validated on train | Test |
|---|---|---|
{scores}

## Limits

- It imitates one project's ratings, and knows only the kinds of text in that release.
- It is too uncertain to grade a person's writing by itself.
- The licences of the release, and of any encoder named below, apply to it.
{notes}
## Settings and versions

| | |
|---|---|
{settings}
"""


def model_card(recipe: Recipe, record: dict[str, Any]) -> str:
    scores = [
        f"| {title} | {_score(record['cv'], name)} | {_score(record['test'], name)} |"
        for name, title in METRIC_NAMES.items()
    ]
    settings = record["settings"] | record["versions"]
    return _CARD.format(
        language=settings["language"],
        title=recipe.title,
        recipe=recipe.name,
        low=record["scale"][0],
        high=record["scale"][1],
        texts=record["train_texts"],
        checksum=record["release_checksum"],
        unrated=_unrated(record),
        seeds=len(record["seeds"]),
        scores="\n".join(scores),
        notes="".join(f"- {note}\n" for note in record["notes"]),
        settings="\n".join(f"| {k} | `{value}` |" for k, value in settings.items() if value != ""),
    )


def unrated_summary(record: dict[str, Any]) -> str:
    """What a run has learnt from besides its release, if anything."""
    if "unrated" not in record:
        return ""
    summary = "Learnt from {texts:,} unrated texts too.".format(**record["unrated"])
    if pretraining := record.get("pretraining"):
        summary += (
            " Pretraining took the masked-word loss on the held-out ones ({held_out_texts:,}) "
            "from {loss_before:.3f} to {loss_after:.3f}."
        ).format(**pretraining)
    return summary


def _unrated(record: dict[str, Any]) -> str:
    if not (summary := unrated_summary(record)):
        return ""
    checksum = record["unrated"]["checksum"]
    return f"\n{summary} `{SNAPSHOT}` lists them, and their checksum is `{checksum}`.\n"


def _score(report: dict[str, Any] | None, name: str) -> str:
    if not report or report[name] is None:
        return "–"
    interval = report["intervals"][name]
    return f"{report[name]:.3f}" + (" ({:.3f} to {:.3f})".format(*interval) if interval else "")
