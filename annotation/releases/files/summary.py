"""A manifest's figures as tables, a chart and sentences, for the card and the release page."""

from collections.abc import Mapping
from typing import Any

from django.utils.safestring import SafeString

from kohera import charts

Manifest = Mapping[str, Any]


def size_table(manifest: Manifest) -> list[list[str]]:
    """Texts by domain and split."""
    rows = [
        (domain, sum(splits["train"]), sum(splits["test"]))
        for domain, splits in sorted(manifest["domains"].items())
    ]
    rows.append(("All", manifest["train"], manifest["test"]))
    body = ([name, f"{train:,}", f"{test:,}", f"{train + test:,}"] for name, train, test in rows)
    return [["Domain", "Train", "Test", "Total"], *body]


def distribution_chart(manifest: Manifest) -> SafeString:
    levels = manifest["guidelines"][-1]["levels"]
    labels = [
        f"{x['value']} {x['name']}" if x["name"] != str(x["value"]) else x["name"] for x in levels
    ]
    series = {
        domain: [train + test for train, test in zip(splits["train"], splits["test"], strict=True)]
        for domain, splits in sorted(manifest["domains"].items())
    }
    return charts.columns(labels, series, "Texts by label and domain")


def whose_ratings(manifest: Manifest) -> list[str]:
    origins = {
        "annotators": "the median of annotators' ratings",
        "adjudicated": "decided by a curator",
        "imported": "from a loaded file that names no rater",
        "model": "model-labelled, resting on ratings by a model",
    }
    return [
        f"{count:,} {'label is' if count == 1 else 'labels are'} {origin}."
        for kind, origin in origins.items()
        if (count := manifest["labels"].get(kind))
    ]


def cautions(manifest: Manifest) -> list[str]:
    found = []
    if manifest["as_is"]:
        found.append(
            "Some texts were loaded as they were, and have not been through the anonymiser."
        )
    if not manifest["test"]:
        needs = "needs a second annotator" if manifest["test_ratings"] > 1 else "has no rated texts"
        found.append(f"The test set is empty: it {needs}. Models are judged by cross-validation.")
    if manifest["redactions"]:
        found.append(
            "This release has been redacted: texts were erased or masked after it was cut. "
            f"Its checksum was {manifest['redactions'][0]['before']} "
            f"and is now {manifest['checksum']}."
        )
    return found
