import numpy as np
import pytest
import spacy
from sklearn.feature_extraction.text import CountVectorizer
from spacy.strings import hash_string
from spacy.tokens import Doc

from kohera.errors import KoheraError
from modelling.features import cache, fasttext, linguistic, ngrams
from modelling.features.sentences import MOST_PASSAGES, passages, sentences
from modelling.workspace import NOWHERE, Workspace


@pytest.fixture(scope="module")
def doc():
    parsed = [
        ("Hunden", "hund", "NOUN", "nsubj", 1),
        ("jagter", "jagte", "VERB", "ROOT", 1),
        ("katten", "kat", "NOUN", "obj", 1),
        (".", ".", "PUNCT", "punct", 1),
        ("Men", "men", "CCONJ", "cc", 6),
        ("katten", "kat", "NOUN", "nsubj", 6),
        ("flygter", "flygte", "VERB", "ROOT", 6),
        ("fra", "fra", "ADP", "case", 8),
        ("hunden", "hund", "NOUN", "obl", 6),
        (".", ".", "PUNCT", "punct", 6),
        ("Hvis", "hvis", "SCONJ", "mark", 12),
        ("solen", "sol", "NOUN", "nsubj", 12),
        ("skinner", "skinne", "VERB", "ROOT", 12),
    ]
    words, lemmas, pos, deps, heads = map(list, zip(*parsed, strict=True))
    return Doc(spacy.blank("da").vocab, words, lemmas=lemmas, pos=pos, deps=deps, heads=heads)


def test_lix_adds_sentence_length_to_the_share_of_long_words(doc):
    assert linguistic.lix(doc) == pytest.approx(11 / 3 + 100 * 2 / 11)


def test_the_entity_graph_weighs_shared_nouns_by_their_roles(doc):
    hund, kat = 3 * 1, 2 * 3
    assert linguistic.entity_graph(doc) == (hund + kat + 0) / 2


def test_both_kinds_of_conjunction_count(doc):
    assert linguistic.conjunctions(doc) == 2


def test_hashed_ngrams_count_what_scikit_learn_counts():
    texts = ["a b a b , c", "b a b , a", "c a b", "d"]
    hashed = ngrams.counts([np.array([*map(hash_string, t.split())], np.uint64) for t in texts])
    found = ngrams.restricted(hashed, ngrams.vocabulary(hashed)).toarray()
    counter = CountVectorizer(token_pattern=r"\S+", ngram_range=(1, 3), min_df=2)
    assert sorted(found.T.tolist()) == sorted(counter.fit_transform(texts).toarray().T.tolist())


@pytest.mark.parametrize(
    "parts",
    [
        ["Den 3. maj kom f.eks. han. ", "Hvorfor? ", '"Nej!" ', "Øv"],
        ["\n Overskrift\n\n", "brødtekst.\n"],
        ["我来了。", "“好！”", "他说"],
        [""],
    ],
)
def test_sentences_cover_the_text_and_pass_over_abbreviations(parts):
    text = "".join(parts)
    assert [text[start:end] for start, end in sentences(text)] == parts


def test_a_very_long_text_is_weighed_in_a_bounded_number_of_passages():
    text = "En sætning. " * 1000
    spans = passages(text)
    assert len(spans) <= MOST_PASSAGES
    assert "".join(text[start:end] for start, end in spans) == text


def test_the_cache_computes_each_text_once_until_it_is_forgotten(tmp_path):
    asked = []

    def values(*texts):
        def compute(new):
            asked.extend(new)
            return [text.upper().encode() for text in new]

        return list(cache.computed("upper", texts, compute, Workspace(cache=tmp_path), "Working"))

    assert values("hemmelig", "b", "hemmelig") == [b"HEMMELIG", b"B", b"HEMMELIG"]
    assert values("b", "c") == [b"B", b"C"]
    assert asked == ["hemmelig", "b", "c"]
    cache.forget(tmp_path, ["hemmelig"])
    assert b"HEMMELIG" not in (tmp_path / cache.FILE).read_bytes()
    values("hemmelig", "b")
    assert asked[3:] == ["hemmelig"]


def test_fasttext_vectors_are_averaged_over_the_known_words(tmp_path):
    path = tmp_path / "da.vec"
    path.write_text("3 2\nhund 1 0\nkø 0 2 \nDanmark 5 4\n", encoding="utf-8")
    found = fasttext.mean_vectors(["Hund og kø i Danmark", "ukendt"], "da", path, NOWHERE)
    assert found.tolist() == [[2, 2], [0, 0]]


def test_a_binary_fasttext_file_is_refused_with_the_remedy(tmp_path):
    path = tmp_path / "da.bin"
    path.write_bytes(bytes(range(256)))
    with pytest.raises(KoheraError, match=r"unpacked \.vec"):
        fasttext.mean_vectors(["hund"], "da", path, NOWHERE)
