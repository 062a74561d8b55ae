"""Generated texts with the length and letters of Danish comments."""

import json
import random
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

COMMON = (
    "og i at det er en til på af for med den de ikke som har jeg der om et men så vi kan man skal "
    "fra eller også være når hvis bare noget meget nogle mere efter kunne blive fordi måske gøre"
)
SYLLABLES = (
    "af an be bil bo by da del den dre el er fa fol for ga går hed hjem hus ing ker kom kø land "
    "lig lø ma men mål ne ning op pen re rig råd sam se skab sko sty sæt te tid ud van vej være"
)
VOCABULARY = 30_000
DRAWS = 2**20
RATERS = [f"rater{number}" for number in range(1, 9)]
LEVELS = (1, 2, 3)


def generate(count: int) -> Iterator[str]:
    """Fresh texts of 100 to 300 words, about 1.2 kB each. Word frequencies follow Zipf's law."""
    rng = random.Random()
    syllables = SYLLABLES.split()
    words = COMMON.split()
    words += ["".join(rng.choices(syllables, k=rng.randint(2, 3))) for _ in range(VOCABULARY)]
    weights = list(accumulate(rank**-1.1 for rank in range(2, len(words) + 2)))
    # Sentences are cut from one long draw, because drawing every word is slow at a million texts.
    drawn = rng.choices(words, cum_weights=weights, k=DRAWS)
    for number in range(count):
        # A word that spells the text's number makes each one distinct.
        sentences = ["Tekst " + "".join(chr(ord("a") + int(digit)) for digit in str(number))]
        left = rng.randint(100, 300) - 2
        while left:
            length = min(left, rng.randint(6, 24))
            start = rng.randrange(DRAWS - length)
            sentences.append(" ".join(drawn[start : start + length]).capitalize())
            left -= length
        yield ". ".join(sentences) + "."


def unrated(count: int) -> Iterator[dict[str, Any]]:
    return ({"text": text} for text in generate(count))


def labelled(count: int) -> Iterator[dict[str, Any]]:
    for text in generate(count):
        domain = random.choice(["reddit", "wikipedia"])
        yield {"text": text, "domain": domain, "rating": random.choice(LEVELS)}


def rows_of(path: Path) -> Iterator[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def by_raters(labels: Path) -> Iterator[dict[str, Any]]:
    """A row for each rating. Every fifth text is a test text, with a second rating."""
    for number, row in enumerate(rows_of(labels)):
        first, second = random.sample(RATERS, 2)
        row |= {"item": str(number), "split": "train" if number % 5 else "test"}
        yield row | {"rater": first}
        if row["split"] == "test":
            rating = random.choice([row["rating"], random.choice(LEVELS)])
            yield row | {"rater": second, "rating": rating}


def write_jsonl(path: Path, rows: Iterable[dict[str, Any]]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path
