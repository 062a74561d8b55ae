"""A release's prose: its dataset card, guidelines and attribution."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from annotation.agreement import table
from annotation.releases.files import summary
from annotation.releases.files.rows import NO_PERMISSION, SPLITS, About

SOURCES = {"reddit": "Reddit", "wikipedia": "Wikipedia", "file": "Files"}


def card(manifest: summary.Manifest, agreement: dict[str, Any]) -> str:
    """A Hugging Face dataset card. JSON is also YAML, and quotes whatever users have typed."""
    files = [{"split": split, "path": f"{split}.parquet"} for split in SPLITS if manifest[split]]
    header = {
        "pretty_name": f"{manifest['name']} v{manifest['version']}",
        "language": [manifest["language"]],
        "license": "other",
        "license_name": "see-attribution",
        "license_link": "ATTRIBUTION.md",
        "task_categories": ["text-classification"],
        "tags": ["kohera", *(["model-labelled"] if manifest["labels"].get("model") else [])],
        "configs": [{"config_name": "default", "data_files": files}],
    }
    measured = [row for row in table.rows(agreement) if row.kind != "pair"]
    low, high = manifest["scale"]
    return _paragraphs(
        "\n".join(
            [
                "---",
                *(f"{k}: {json.dumps(v, ensure_ascii=False)}" for k, v in header.items()),
                "---",
            ]
        ),
        f"# {_plain(manifest['name'])}, version {manifest['version']}",
        f"{manifest['train'] + manifest['test']:,} texts, each rated from {low} to {high} on the "
        f"question “{_plain(manifest['guidelines'][-1]['question'])}” Cut with Kohera on "
        f"{manifest['created'][:10]}. Cite it by name, version and checksum: "
        f"`{manifest['checksum']}`.",
        *(f"> {caution}" for caution in summary.cautions(manifest)),
        "## Texts",
        _table(summary.size_table(manifest)),
        "![Texts by label and domain](distribution.svg)",
        "## Whose ratings these are",
        " ".join(summary.whose_ratings(manifest)),
        "`ratings.jsonl` holds each individual rating under a pseudonym, and `guidelines.md` what "
        "the raters were told.",
        "## Agreement",
        _table(table.as_cells(measured)) + "\n\nBrackets hold 95% intervals."
        if agreement["overall"]["texts"]
        else "No text has two individual ratings, so agreement cannot be measured.",
        "## Fields",
        "`text`, `domain` and `rating` (the label) are in every file. JSONL and Parquet add `id`, "
        "`group` (texts from one thread or article, to be kept in one fold), `label_source`, "
        "`model_labelled`, `source`, `url` and `licence`.",
        "## Licences",
        "See `ATTRIBUTION.md`.",
    )


def guidelines(about: About) -> str:
    parts = ["# Guidelines"]
    for version in reversed(about.guidelines):
        levels = [[str(x["value"]), x["name"], x["definition"]] for x in version["levels"]]
        parts += [
            f"## Version {version['version']}",
            _plain(version["question"]),
            _table([["Rating", "Name", "Definition"], *levels]),
            version["body"],
        ]
    return _paragraphs(*parts)


def attribution(about: About, licences: Counter[tuple[str, str]]) -> str:
    rows = [
        [SOURCES[source], licence, f"{n:,}"] for (source, licence), n in sorted(licences.items())
    ]
    sources = {source for source, _ in licences}
    notes = {
        "Wikipedia texts are by Wikipedia's contributors, and each row's `url` links its article. "
        "They were cleaned and may have been anonymised. Kohera reads them from DanFEVER "
        "(Nørregaard and Derczynski, 2021; CC BY 4.0).": "wikipedia" in sources,
        "Reddit texts are by Reddit's users. Their ids and links are left out, since they lead "
        "to the authors.": "reddit" in sources,
        f"Texts marked “{NO_PERMISSION}” may not be shared or trained on without Reddit's "
        "permission.": any(licence == NO_PERMISSION for _, licence in licences),
    }
    return _paragraphs(
        "# Attribution and licences",
        f"Ratings made in this project: {_plain(about.licence)}. Texts and loaded labels keep "
        "the terms of their source.",
        _table([["Source", "Licence", "Texts"], *rows]),
        *(note for note, applies in notes.items() if applies),
        *(f"Credit: {_plain(credit)}" for credit in about.credits),
    )


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|#&])", r"\\\1", " ".join(text.split()))


def _table(rows: Sequence[Sequence[str]]) -> str:
    head, *body = ("| " + " | ".join(map(_plain, row)) + " |" for row in rows)
    return "\n".join([head, "|" + "---|" * len(rows[0]), *body])


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
