"""Generated texts whose rating shows in their words, their conjunctions and their punctuation."""

import random

from modelling.corpus import Examples, from_examples
from tests import make

NOUNS = {
    1: ["kaktus", "zebra", "xylofon", "quiz", "jazz"],
    2: ["bil", "cykel", "bus", "båd", "lastbil"],
    3: ["have", "skov", "mark", "eng", "sø"],
}


def sentence(level, chance):
    first, second, third = chance.sample(NOUNS[level], 3)
    return {
        1: f"Pludselig {first} {second} {third}!",
        2: f"Vi købte en {first} og en {second}.",
        3: f"Der er en {first}, og der er en {second}, men vi bliver, fordi der er en {third}.",
    }[level]


def rows(count, levels=(1, 2, 3), seed=0):
    chance = random.Random(seed)
    return [
        {
            "id": number + 1,
            "text": " ".join(sentence(level, chance) for _ in range(4)),
            "domain": ("forum", "leksikon")[number % 2],
            "rating": level,
            "group": f"{seed}-{number}",
        }
        for number in range(count)
        for level in [levels[number % len(levels)]]
    ]


def corpus(train=30, test=9, levels=(1, 2, 3)):
    splits = Examples.of(rows(train, levels)), Examples.of(rows(test, levels, seed=1))
    return from_examples(*splits, "da", (1, 3))


def store(project, rows, split="train", twice=False, rated=True):
    def record(row):
        given = {"votes": dict.fromkeys("AB", row["rating"])} if twice else {"label": row["rating"]}
        return make.record(row["text"], domain=row["domain"], split=split, **given if rated else {})

    return make.store(project, [record(row) for row in rows])
