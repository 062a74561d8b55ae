import json
import re
import subprocess
import sys
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter

from collection.tables import open_table, read_texts
from collection.tables.roles import ROLES, column_key
from kohera import limits
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES

DANISH = LANGUAGES["da"]
ITEMS = [
    {"id": "007", "text": "Blåbær\ni to linjer", "rating": 2.0},
    {"id": "8", "text": "NA", "rating": None},
]
CELLS = [["007", "Blåbær\ni to linjer", "2"], ["8", "NA", ""]]
LINES = "\n\n".join(map(json.dumps, ITEMS))


def written(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


@pytest.mark.parametrize("name", ["texts.json", "TEXTS.JSONL"])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.replace("null", "NaN"),
        json.dumps(ITEMS),
        json.dumps({"version": 1, "rows": ITEMS}, indent=2),
        json.dumps({key: [item[key] for item in ITEMS] for key in ITEMS[0]}, indent=2),
        json.dumps({k: dict(enumerate(item[k] for item in ITEMS)) for k in ITEMS[0]}, indent=2),
    ],
)
def test_every_layout_of_json_gives_the_same_rows(tmp_path, name, content):
    table = open_table(written(tmp_path / name, content), DANISH)
    assert table.columns == ["id", "text", "rating"]
    assert table.preview(5) == CELLS


def test_a_key_that_first_appears_late_is_a_column(tmp_path):
    content = '{"text": "a"}\n' * 3000 + '{"rating": 1, "meta": {"domain": "b"}, "text": "c"}\n'
    table = open_table(written(tmp_path / "texts.jsonl", content), DANISH)
    assert table.find("domain") == "meta.domain"
    assert list(table.rows())[-1][:2] == (3001, ["c", "1", "b"])


def test_there_is_one_text_for_each_row_even_an_empty_one(tmp_path):
    content = r'[{"text": "a\u0000b \ud83d"}, {"text": null}, {"text": ["En.", "To."]}, "Tre"]'
    texts = read_texts(written(tmp_path / "texts.json", content), DANISH)
    assert list(texts) == ["ab \ufffd", "", "En.\n\nTo.", "Tre"]


def test_broken_json_is_refused_with_its_line(tmp_path):
    with pytest.raises(KoheraError, match="line 3: this is not valid JSON"):
        open_table(written(tmp_path / "texts.jsonl", '{"text": "a"}\n\n{"text": "b\n'), DANISH)


@pytest.mark.parametrize("depth", [limits.JSON_DEPTH + 1, 100_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_json_that_is_too_deep_is_refused(tmp_path, depth, opening, closing):
    content = f'[{{"text": "a", "more": {opening * depth}1{closing * depth}}}]'
    with pytest.raises(KoheraError, match="nested deeper"):
        open_table(written(tmp_path / "texts.json", content), DANISH)


def test_parquet_gives_the_same_rows_and_names_nested_columns(tmp_path):
    items = [ITEMS[0] | {"meta": {"domain": "wiki"}}, ITEMS[1]]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(items), tmp_path / "texts.parquet")
    table = open_table(tmp_path / "texts.parquet", DANISH)
    assert table.find("domain") == "meta.domain"
    assert table.preview(5) == [[*CELLS[0], "wiki"], [*CELLS[1], ""]]


def test_a_workbook_is_read_past_its_notes_title_and_empty_rows(tmp_path):
    first, second = ([None, *item.values()] for item in ITEMS)
    rows = [[], [None, "Mine tekster"], [None, "ID", "Tekst", "Vurdering"], first, [], second]
    path = workbook(tmp_path / "texts.xlsx", Noter=[["Læs mig"], ["Kommentar"]], Data=rows)
    table = open_table(path, DANISH)
    assert [(row.number, row.cells) for row in table.rows()] == [(4, CELLS[0]), (6, CELLS[1])]


def test_a_workbook_with_two_tables_names_both_sheets(tmp_path):
    path = workbook(tmp_path / "texts.xlsx", Anna=[["text"], ["a"]], Bo=[["text"], ["b"]], Tom=[])
    with pytest.raises(KoheraError, match="several sheets: Anna, Bo"):
        open_table(path, DANISH)


def test_a_far_off_cell_is_refused_before_it_fills_memory(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "texts.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("AZ1000000", "stray")
    with pytest.raises(KoheraError, match="stray cells"):
        open_table(tmp_path / "texts.xlsx", DANISH)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "\n,,\n", "is empty"),
        ("a.json", "[]", "is empty"),
        ("a.json", "[1, 2]", "item 1: expected an object"),
        ("a.xlsx", "text\na\n", "damaged"),
        ("a.parquet", "text\na\n", "damaged"),
        ("a.zip", "text\na\n", "damaged"),
        ("a.csv", bytes(range(256)), "Save it as UTF-8"),
        ("a.csv", "," * limits.COLUMNS + "text\n", "more than 2,000 columns"),
        ("a.tsv", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("a.docx", "text", "Save it as CSV"),
    ],
)
def test_an_unreadable_file_gets_its_cause(tmp_path, name, content, cause):
    with pytest.raises(KoheraError, match=cause):
        open_table(written(tmp_path / name, content), DANISH)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(KoheraError, match=r"gone\.csv does not exist"):
        open_table(tmp_path / "gone.csv", DANISH)


def test_the_readers_import_nothing_heavy():
    code = (
        "import sys, annotation.loading.readers, collection.sources.files\n"
        "print({'django', 'numpy', 'pandas', 'pyarrow'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_manual_lists_every_recognised_column_name():
    manual = (Path(__file__).parents[3] / "docs/files.md").read_text(encoding="utf-8")
    listed = set(map(column_key, re.findall(r"`(\w+)`", manual)))
    assert {key for keys in ROLES.values() for key in keys} <= listed
