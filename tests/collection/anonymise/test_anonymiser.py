import itertools
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.anonymise import KINDS, Anonymiser, Span, find_identifiers, next_placeholder
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES

DANISH = LANGUAGES["da"]
PIECES = (
    "Karen|Lindholms|emil|Hans|Sten|van|K.|hr.|og|siger|hedder|i|Odense|bil|Xyzzy|John|Smith's|said"
    "|王伟|老师|我叫|小明|31415926|230485-1122|tlf.|kr.|u/regn|@|ib@eksempel.dk|Lærkevej|7|[NAVN_2]"
    "|[姓名_1]|[|]|.|,|-|\n|\ud83d|\0|İ|😀"
)
TEXTS = st.lists(
    st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from([" ", " ", ""])), max_size=25
).map(lambda pairs: "".join(itertools.chain(*pairs)))


@pytest.mark.parametrize("code", LANGUAGES)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(text=TEXTS)
def test_masking_twice_changes_nothing_more(code, text):
    anonymiser = Anonymiser(LANGUAGES[code])
    [once] = anonymiser.mask([text])
    [twice] = anonymiser.mask([once.text])
    assert (twice.text, twice.spans) == (once.text, ())
    assert find_identifiers(once.text, LANGUAGES[code]) == []


@pytest.mark.parametrize("code", LANGUAGES)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(text=TEXTS)
def test_everything_outside_the_spans_is_kept_in_order(code, text):
    [masked] = Anonymiser(LANGUAGES[code]).mask([text])
    read = written = 0
    for span in masked.spans:
        assert read <= span.start < span.end <= len(text)
        written = masked.text.index(text[read : span.start] + "[", written) + span.start - read
        read = span.end
    assert masked.text.endswith(text[read:])


def test_spans_are_in_the_offsets_of_the_input():
    [masked] = Anonymiser(DANISH).mask(["Ring 31 41 59 26 til Karen."])
    assert masked.spans == (Span(5, 16, "phone"), Span(21, 26, "name"))


def test_spellings_of_one_identifier_share_a_number(mask):
    text = "31415926, +45 31 41 59 26 og 27182818; u/Regn og @regn"
    assert mask(text) == "[TELEFON_1], [TELEFON_1] og [TELEFON_2]; [BRUGER_1] og [BRUGER_1]"


def test_numbering_continues_after_the_placeholders_already_there(mask):
    assert mask("[NAVN_3] talte med Karen.") == "[NAVN_3] talte med [NAVN_4]."


def test_names_can_be_kept_while_the_rest_is_masked(mask):
    assert mask("Karen har 31415926.", names=False) == "Karen har [TELEFON_1]."


def test_an_endless_stream_is_masked_in_order():
    texts = (f"Karen vandt {number}" for number in itertools.count())
    first = itertools.islice(Anonymiser(DANISH).mask(texts), 300)
    assert [masked.text for masked in first] == [f"[NAVN_1] vandt {n}" for n in range(300)]


def test_a_very_long_text_is_masked_to_its_end(mask):
    sentence = "Det regnede hele dagen, sagde {}. "
    assert mask(sentence.format("Karen") * 2700) == sentence.format("[NAVN_1]") * 2700


def test_a_missing_language_model_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setenv("KOHERA_SPACY_DA", str(tmp_path / "missing"))
    with pytest.raises(KoheraError, match="could not be loaded"):
        Anonymiser(replace(DANISH, pipeline="not_yet_loaded"))


def test_the_next_placeholder_is_unused_and_in_the_language():
    assert next_placeholder("[NAVN_1] og [NAVN_4], [CPR_7]", "name", DANISH) == "[NAVN_5]"
    assert next_placeholder("", "phone", LANGUAGES["zh"]) == "[电话_1]"
    for language in LANGUAGES.values():
        assert len({next_placeholder("", kind, language) for kind in KINDS}) == len(KINDS)


def test_an_unknown_kind_is_refused_with_the_choices():
    with pytest.raises(KoheraError, match=r"name, .*other"):
        next_placeholder("", "shoe", DANISH)


def test_the_patterns_need_neither_spacy_nor_django():
    script = (
        "import sys; from collection.anonymise import *; from kohera.languages import *;"
        "find_identifiers('31415926', LANGUAGES['da']);"
        "print({'spacy', 'django', 'numpy', 'faker'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
