"""Times `kohera collect` on a generated DanFEVER file against its allowance.

    python -m benchmarks.danfever --data FOLDER [--megabytes 51 510]

The allowance is three bare csv.reader passes over the file, plus `kohera anonymise` of the texts
collected. Commands are timed whole, from start to exit, in a new home with a new project.

The articles are made of sentences from DDisCo (FOLDER/ddisco), so that they are real Danish with
real names in it.
"""

import argparse
import csv
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from collection.clean import clean
from collection.sources.danfever import read_danfever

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


def kohera(folder: Path, *arguments: str | Path) -> tuple[float, int]:
    """A command's seconds and peak bytes. What it prints goes to `out.jsonl` in the folder."""
    command = [Path(sys.executable).with_name("kohera"), *arguments]
    environment = os.environ | {"KOHERA_HOME": str(folder / "home")}
    with (folder / "out.jsonl").open("wb") as out, (folder / "log").open("wb") as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, env=environment, stdout=out, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((folder / "log").read_text(encoding="utf-8"))
    return time.perf_counter() - started, usage.ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def bare_pass(path: Path) -> float:
    csv.field_size_limit(2**30)
    started = time.perf_counter()
    with path.open(encoding="utf-8", newline="") as file:
        for _ in csv.reader(file, delimiter="\t"):
            pass
    return time.perf_counter() - started


def measure(path: Path) -> str:
    folder = path.parent
    kohera(folder, "project", "wiki")
    bare = bare_pass(path)
    collecting, peak = kohera(folder, "collect", "wiki", "danfever", path, "--limit", str(SAMPLE))
    kohera(folder, "texts", "wiki", "--json")
    stored = (folder / "out.jsonl").rename(folder / "stored.jsonl")
    ids = {json.loads(line)["source_id"] for line in stored.read_bytes().splitlines()}
    with (folder / "unmasked.jsonl").open("w", encoding="utf-8") as file:
        for record in read_danfever(path):
            if not isinstance(record, str) and record.source_id in ids:
                print(json.dumps({"text": clean(record.text, record.markup)}), file=file)
    lines = [
        f"{len(ids)} texts in {collecting:.1f} s, {peak / 1e6:.0f} MB; csv.reader {bare:.2f} s"
    ]
    # The stored texts have no names left to find, which makes their allowance the stricter.
    for name in ("unmasked", "stored"):
        masking, _ = kohera(folder, "anonymise", folder / f"{name}.jsonl")
        share = collecting / (3 * bare + masking)
        lines.append(f"  anonymising them {name} {masking:.1f} s: {share:.0%} of the allowance")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--megabytes", type=int, nargs="+", default=[51, 510])
    options = parser.parse_args()
    for megabytes in options.megabytes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "da_wikipedia.tsv")
            articles = generate(path, megabytes, options.data)
            result = measure(path)
        print(f"{megabytes} MB, {articles:,} articles: {result}", flush=True)


if __name__ == "__main__":
    main()
