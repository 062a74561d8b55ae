import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.tables import open_table, read_texts
from kohera import limits
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES

DANISH = LANGUAGES["da"]
ROWS = [
    ["007", 'Først et "citat", så blåbærgrød; det var på øen.', "2"],
    ["8", "To linjer, én celle.\nHer er den næste.", "3"],
    ["9", "NA", "1"],
    ["10", "null", ""],
]


def saved(rows, separator=",", **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **options).writerows(rows)
    return stream.getvalue()


@pytest.fixture
def opened(tmp_path):
    def write_and_open(content, name="texts.csv", language=DANISH, **columns):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_table(path, language, columns=columns)

    return write_and_open


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_any_separator_and_encoding_gives_the_same_rows(opened, separator, encoding):
    table = opened(saved([["id", "Tekst", "Bedømmelse"], *ROWS], separator).encode(encoding))
    assert (table.find("text"), table.find("rating")) == ("Tekst", "Bedømmelse")
    assert table.preview(10) == ROWS


def test_a_chinese_file_in_the_legacy_encoding_is_read(opened):
    content = "文本,评分\n今天的天气很好，我们去公园散步。,2\n".encode("gb18030")
    table = opened(content, language=LANGUAGES["zh"])
    assert table.require("text") == "文本"
    assert table.preview(1) == [["今天的天气很好，我们去公园散步。", "2"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_letters_that_first_appear_late_in_a_file_are_decoded(opened, encoding):
    texts = ["Her er kun enkle bogstaver."] * 5000 + ["Så kom der æbler på bordet."] * 5000
    table = opened("\n".join(["text", *texts]).encode(encoding))
    assert [row.cells[0] for row in table.rows()] == texts


@pytest.mark.parametrize(
    "above",
    ["Mine vurderinger\n\n", "sep=;\n", "Bedømmer;Anna;\nRækker;4;\n;;\n", "Kilde;Indhold;Svar\n"],
)
def test_rows_above_the_header_are_skipped(opened, above):
    assert opened(above + saved([["id", "Text", "rating"], *ROWS], ";")).preview(10) == ROWS


def test_row_numbers_are_those_of_a_spreadsheet(opened):
    table = opened('Titel\n\ntext,rating\n"to\nlinjer",1\n,\n  \nsidste,2\n')
    assert [(row.number, row.cells[0]) for row in table.rows()] == [
        (4, "to\nlinjer"),
        (7, "sidste"),
    ]


def test_a_repeated_header_and_a_code_fence_are_not_data(opened):
    table = opened("```csv\ntext,rating\nen,1\ntext,rating\nto,2\n```\n")
    assert table.preview(10) == [["en", "1"], ["to", "2"]]


def test_a_space_after_each_separator_is_not_part_of_the_cell(opened):
    assert opened('id, text\n1, "Hej, du"\n').preview(1) == [["1", "Hej, du"]]


def test_a_single_column_keeps_its_commas(opened):
    table = opened('text\nHej, med dig\n"Ja, tak"\nNej; ellers, tak\n')
    assert table.preview(5) == [["Hej, med dig"], ["Ja, tak"], ["Nej; ellers, tak"]]


def test_a_value_that_spells_a_column_name_is_not_the_header(opened):
    table = opened("ord,slags\nGod bog,review\nDårlig film,review\n")
    assert table.columns == ["ord", "slags"]
    assert table.find("text") is None


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("Mine svar\nord;niveau\nHej, du;2\n", ["ord", "niveau"]),
        (",ord,niveau\n0,Hej,2\n1,Dav,3\n", ["column 1", "ord", "niveau"]),
        ('ord\n"Hej, du"\nDav\nJa, tak\n', ["ord"]),
        ("text,2024\nHej,god\n", ["text", "2024"]),
    ],
)
def test_unknown_column_names_are_still_found_to_choose_from(opened, content, columns):
    assert opened(content).columns == columns


def test_a_missing_text_column_lists_the_columns_found(opened):
    table = opened("id,body_da,score\n1,Hej,2\n", "ratings.csv")
    assert table.preview(1) == [["1", "Hej", "2"]]
    with pytest.raises(KoheraError) as error:
        table.require("text")
    assert str(error.value) == (
        "ratings.csv has no text column. Found: id, body_da, score. Choose one with --text-column."
    )


def test_a_chosen_column_wins_and_must_exist(opened):
    assert opened("text,body_da\na,b\n", text="Body_DA").require("text") == "body_da"
    assert opened("text,id\na,b\n", id="none").find("id") is None
    with pytest.raises(KoheraError, match=r"no column called “other”\. Found: text, id"):
        opened("text,id\na,b\n", text="other").require("text")


def test_two_columns_called_text_need_a_choice(opened):
    with pytest.raises(KoheraError, match=r"Found: text, Text \(2\)"):
        opened("text,Text\na,b\n").require("text")


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ('text,rating\nen,1\n"to,2\ntre,3\n', 3),
        ('text,rating\n"en,1\nto,2\n"tre, fire",3\n', 2),
        ('text,rating\n"en,1\nto,2\nskærm på 27",3\nfire,1\n', 2),
        ('text,rating\n"en,1\nto,\nskærm på 27",3\n', 2),
        ('text, rating\n"en, 1\nskærm på 27", 3\n', 2),
        ('text;domain\n"en;wiki\nskærm på 27";forum\n', 2),
        ('id\ttext\nå\t"en\nø\tskærm på 27"\n', 2),
        ('text,"rating\nen,1\nto,2\n', 1),
    ],
)
def test_a_stray_quote_never_swallows_rows(opened, content, row):
    with pytest.raises(KoheraError, match=f"row {row}: a quote"):
        list(opened(content).rows())


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("text", ["Kære Bo{}\n\nTak for sidst", ">{}Et citat\nMit svar"])
def test_a_separator_in_a_text_of_several_lines_is_no_stray_quote(opened, separator, text):
    rows = [[text.format(separator), "2"]]
    assert opened(saved([["text", "rating"], *rows], separator)).preview(5) == rows


def test_a_tsv_without_quoting_keeps_a_leading_quotation(opened):
    table = opened('text\trating\n"Hej," sagde hun\t2\nen 27" skærm\t1\n', "texts.tsv")
    assert table.preview(5) == [['"Hej," sagde hun', "2"], ['en 27" skærm', "1"]]


@pytest.mark.parametrize("line", ["Hej, med dig,2", "kun den halve"])
def test_a_row_that_does_not_fit_the_header_is_refused(opened, line):
    with pytest.raises(KoheraError, match="row 3: the header has 2 columns"):
        list(opened(f"text,rating\nen,1\n{line}\nto,2\n").rows())


def test_a_row_may_leave_out_unused_columns(opened):
    assert opened("text,note\nen\nto,se her,\n").preview(5) == [["en", ""], ["to", "se her"]]


def test_nul_and_half_an_emoji_do_not_get_through(opened):
    content = "text\nDet er så\0 godt \ud83d\n".encode(errors="surrogatepass")
    assert opened(content).preview(1) == [["Det er så godt \ufffd"]]


def test_a_text_at_the_limit_is_read_and_a_longer_one_refused(opened):
    longest = "a" * limits.TEXT_CHARACTERS
    rows = opened(f"id,text\n1,{longest}\n2,{longest}a\n").rows()
    assert next(rows).cells[1] == longest
    with pytest.raises(KoheraError, match="row 3: a text is longer than the limit"):
        next(rows)


def test_a_table_that_excel_saved_as_txt_is_a_table(opened):
    table = opened("Tekst\tVurdering\r\nBlå\t2\r\n".encode("utf-16"), "texts.txt")
    assert table.preview(5) == [["Blå", "2"]]


PROSE = st.lists(
    st.sampled_from(["ord", "æøå", ", ", "; ", '"', "\n", " ", "2", "😊", "'", "\\"]), min_size=1
).map(lambda parts: "Så " + "".join(parts))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(PROSE, min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_what_a_csv_writer_saves_is_read_back(tmp_path_factory, texts, separator):
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    rows = [["id", "text", "rating"], *([i, text, 2] for i, text in enumerate(texts))]
    path.write_bytes(saved(rows, separator).encode())
    assert list(read_texts(path, DANISH)) == texts


@pytest.mark.parametrize("gap", [0, 20_000])
@pytest.mark.parametrize("stray_first", [True, False])
def test_utf8_with_a_stray_byte_is_refused_and_never_garbled(opened, gap, stray_first):
    lines = [b"caf\xe9", *[b"ren tekst"] * gap, "Så er der æbler på øen".encode()]
    with pytest.raises(KoheraError, match="mixes"):
        list(opened(b"\n".join([b"text", *(lines if stray_first else lines[::-1])])).rows())
