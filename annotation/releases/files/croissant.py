"""Croissant metadata for a release's JSONL files."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from annotation.releases.files.rows import SPLITS, RatingRow, Row

# Readers expect the whole standard context inline.
_TERMS = (
    "citeAs column equivalentProperty extract field fileObject fileProperty fileSet format "
    "includes isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated "
    "replace samplingRate separator source subField transform"
)
CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}
_TYPES: dict[Any, str] = {str: "sc:Text", int: "sc:Integer", bool: "sc:Boolean"}


def describe(manifest: Mapping[str, Any], checksums: Mapping[str, str]) -> dict[str, Any]:
    shapes: dict[str, type] = dict.fromkeys(SPLITS, Row) | {"ratings": RatingRow}
    present = {name: shape for name, shape in shapes.items() if manifest[name]}
    return {
        "@context": CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": manifest["name"],
        "description": f"Texts rated on the question: {manifest['guidelines'][-1]['question']}",
        "version": f"{manifest['version']}.0.0",
        "inLanguage": manifest["language"],
        "license": "See ATTRIBUTION.md",
        "url": manifest["url"],
        "creator": {"@type": "sc:Organization", "name": f"The {manifest['name']} project"},
        "datePublished": manifest["created"][:10],
        "citeAs": f"{manifest['name']} v{manifest['version']}, checksum {manifest['checksum']}",
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": f"{name}.jsonl",
                "name": f"{name}.jsonl",
                "contentUrl": f"{name}.jsonl",
                "encodingFormat": "application/jsonlines",
                "sha256": checksums[f"{name}.jsonl"],
            }
            for name in present
        ],
        "recordSet": [_record_set(name, shape) for name, shape in present.items()],
    }


def _record_set(name: str, shape: type) -> dict[str, Any]:
    columns = [
        {
            "@type": "cr:Field",
            "@id": f"{name}/{column.name}",
            "name": column.name,
            "dataType": _TYPES.get(column.type, "sc:Integer"),
            "source": {"fileObject": {"@id": f"{name}.jsonl"}, "extract": {"column": column.name}},
        }
        for column in fields(shape)
    ]
    return {"@type": "cr:RecordSet", "@id": name, "name": name, "field": columns}
