"""Times sampling from a generated DanFEVER file against a bare csv.reader pass over it.

    python -m benchmarks.danfever --data FOLDER [--megabytes 51 510]

The articles are made of sentences from DDisCo (FOLDER/ddisco), so that they are real Danish with
real names in it. Each size is measured in a process of its own, for its peak memory.
"""

import argparse
import csv
import multiprocessing
import random
import re
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from collection.anonymise import Anonymiser
from collection.clean import clean
from collection.pipeline import Known, Pipeline, Rules
from collection.sources.danfever import read_danfever
from kohera.languages import get_language

SAMPLE = 500


def generate(path: Path, megabytes: int, data: Path) -> int:
    with (data / "ddisco" / "ddisco.train.tsv").open(encoding="utf-8", newline="") as source:
        rows = csv.DictReader(source, delimiter="\t")
        texts = [row["text"] for row in rows if row["domain"].lower() != "reddit"]
    sentences = [
        re.sub(r"\b(\w{9,})\b", r'<a href="\1">\1</a>', sentence, count=1)
        for text in texts
        for sentence in re.split(r"(?<=[a-z]{3}\.) +", text)
    ]
    chance = random.Random(0)
    articles = 0
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t")
        writer.writerow(["id", "text", "title", "url"])
        while articles % 100 or file.tell() < megabytes * 10**6:
            articles += 1
            # Most articles are stubs and a few are very long, as on Wikipedia.
            paragraphs = [
                " ".join(chance.choices(sentences, k=chance.randint(1, 5)))
                for _ in range(1 + int(chance.lognormvariate(0.7, 1.2)))
            ]
            title = f"Artikel {articles}"
            url = f"https://da.wikipedia.org/wiki?curid={articles}"
            writer.writerow([articles, "\n\n".join([title, *paragraphs]), title, url])
    return articles


def measure(path: Path) -> str:
    danish = get_language("da")
    started = time.perf_counter()
    list(Anonymiser(danish).mask(["Hun hedder Anna."]))
    loading = time.perf_counter() - started

    started = time.perf_counter()
    pipeline = Pipeline(Rules(danish, *danish.length, limit=SAMPLE), Known())
    sample = {prepared.record.source_id for prepared in pipeline.run(read_danfever(path))}
    sampling = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak_bytes = peak if sys.platform == "darwin" else peak * 1024

    csv.field_size_limit(2**30)
    started = time.perf_counter()
    with path.open(encoding="utf-8", newline="") as file:
        for _ in csv.reader(file, delimiter="\t"):
            pass
    bare = time.perf_counter() - started

    records = (row for row in read_danfever(path) if not isinstance(row, str))
    texts = [clean(record.text, record.markup) for record in records if record.source_id in sample]
    started = time.perf_counter()
    list(Anonymiser(danish).mask(texts))
    masking = time.perf_counter() - started
    return (
        f"{len(sample)} texts in {sampling:.1f} s; csv.reader {bare:.1f} s; masking {masking:.1f} s"
        f"; loading the model, in neither, {loading:.1f} s\n"
        f"  {(sampling - masking) / bare:.2f} passes plus masking; peak {peak_bytes / 1e6:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--megabytes", type=int, nargs="+", default=[51, 510])
    options = parser.parse_args()
    for megabytes in options.megabytes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "da_wikipedia.tsv")
            articles = generate(path, megabytes, options.data)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                result = process.submit(measure, path).result()
        print(f"{megabytes} MB, {articles:,} articles: {result}", flush=True)


if __name__ == "__main__":
    main()
