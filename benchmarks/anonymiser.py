"""Kohera's anonymiser against Presidio, with the same spaCy model in the same run.

    python -m benchmarks.anonymiser --data FOLDER --cases FILE

FOLDER holds `names/*.jsonl` (`text`, `names`, `maybe_names`) and `ddisco/ddisco.test.tsv`. FILE has
lines of `text`, `mask` and `keep`. It needs `presidio-analyzer`, which Kohera does not depend on.
"""

import argparse
import csv
import gc
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from collection.anonymise import Anonymiser, find_identifiers
from kohera.language_models import load_pipeline
from kohera.languages import LANGUAGES

DANISH = LANGUAGES["da"]
Spans = Iterable[Any]  # anything with `start` and `end`
System = Callable[[list[str]], list[Spans]]


def kohera() -> System:
    anonymiser = Anonymiser(DANISH)
    return lambda texts: [masked.spans for masked in anonymiser.mask(texts)]


def presidio() -> dict[str, System]:
    import tldextract
    from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine
    from presidio_analyzer.nlp_engine import SpacyNlpEngine

    # Its e-mail recogniser would otherwise download a list of domain suffixes while it is timed.
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    engine = SpacyNlpEngine(models=[{"lang_code": "da", "model_name": DANISH.pipeline}])
    engine.nlp = {"da": load_pipeline(DANISH)}
    single = AnalyzerEngine(nlp_engine=engine, supported_languages=["da"])
    batched = BatchAnalyzerEngine(single)

    def personal(results: Iterable[Any]) -> Spans:
        # Kohera keeps these, so Presidio is not charged for masking them.
        kept = "LOCATION", "ORGANIZATION", "DATE_TIME", "NRP", "URL", "MISC"
        return [result for result in results if result.entity_type not in kept]

    return {
        "Presidio": lambda texts: [personal(single.analyze(text, "da")) for text in texts],
        "Presidio, batched": lambda texts: [
            personal(results) for results in batched.analyze_iterator(texts, "da", batch_size=32)
        ],
    }


def read_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def covered(spans: Spans) -> set[int]:
    return {offset for span in spans for offset in range(span.start, span.end)}


def count(row: dict[str, Any], spans: Spans) -> Counter[str]:
    """A name is found if all its letters are masked; a word is wrong if any of it is."""
    text, masked = row["text"], covered(spans)
    excused = {i for start, end in row["names"] + row["maybe_names"] for i in range(start, end)}
    words = [range(*word.span()) for word in re.finditer(r"\w+", text)]
    others = [word for word in words if excused.isdisjoint(word)]
    letters = [{i for i in range(start, end) if text[i].isalpha()} for start, end in row["names"]]
    return Counter(
        names=len(letters),
        found=sum(name <= masked for name in letters),
        words=len(others),
        wrong=sum(not masked.isdisjoint(word) for word in others),
    )


def report_names(name: str, system: System, paths: list[Path]) -> None:
    totals: dict[str, Counter[str]] = {"all": Counter(), "held out": Counter()}
    for path in paths:
        rows = read_lines(path)
        for index, spans in enumerate(system([row["text"] for row in rows])):
            # Presidio is judged on its person spans alone, Kohera on everything that it masks.
            people = [s for s in spans if getattr(s, "entity_type", "PERSON") == "PERSON"]
            counts = count(rows[index], people)
            # The rules were developed on each file's first, third, fifth... line.
            for part in ("all", path.stem, *["held out"] * (index % 2)):
                totals.setdefault(part, Counter()).update(counts)
    for part, total in totals.items():
        found, names, wrong, words = (total[key] for key in ("found", "names", "wrong", "words"))
        print(
            f"{name:9} {part:9} found {found}/{names} ({found / names:.1%}), "
            f"wrongly masked {wrong}/{words} ({wrong / words:.2%})"
        )


def holds(case: dict[str, Any], spans: Spans) -> bool:
    text, masked = case["text"], covered(spans)

    def offsets(part: str) -> set[int]:
        return {text.index(part) + i for i, sign in enumerate(part) if not sign.isspace()}

    return all(offsets(part) <= masked for part in case["mask"]) and all(
        masked.isdisjoint(offsets(part)) for part in case["keep"]
    )


def rate(system: System, texts: list[str]) -> float:
    """Texts a CPU second, on a single pass so that no cache has seen them."""
    gc.collect()  # or one system pays for the garbage of the one before
    start = time.process_time()
    system(texts)
    return len(texts) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--cases", type=Path, required=True)
    arguments = parser.parse_args()
    cases = read_lines(arguments.cases)
    with (arguments.data / "ddisco" / "ddisco.test.tsv").open(encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file, delimiter="\t")]

    systems = {"Kohera": kohera(), **presidio()}
    for name, system in systems.items():
        passed = sum(map(holds, cases, system([case["text"] for case in cases])))
        print(f"{name:17} {passed}/{len(cases)} cases hold")

    names = sorted((arguments.data / "names").glob("*.jsonl"))
    workloads = {
        "DDisCo test texts": texts,
        "Tweets": [row["text"] for row in read_lines(arguments.data / "names/twitter.jsonl")],
        "Other sentences and posts": [
            row["text"] for path in names if path.stem != "twitter" for row in read_lines(path)
        ],
    }
    for workload, sample in workloads.items():
        rates = {name: rate(system, sample) for name, system in systems.items()}
        figures = ", ".join(f"{name} {value:.0f}" for name, value in rates.items())
        ratio = rates.pop("Kohera") / max(rates.values())
        print(f"{workload}, a CPU second: {figures}; {ratio:.1f} times the faster Presidio")
    patterns = rate(lambda batch: [find_identifiers(text, DANISH) for text in batch], texts * 10)
    print(f"DDisCo test texts, a CPU second: patterns alone {patterns:.0f}")

    for name in ("Kohera", "Presidio"):
        report_names(name, systems[name], names)


if __name__ == "__main__":
    main()
