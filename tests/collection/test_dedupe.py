import random
from hashlib import sha256

import pytest

from collection.dedupe import SIGNATURE_BYTES, NearIndex, near_pairs, signatures, text_hash
from kohera.languages import get_language
from tests.fake_reddit import prose

DANISH, CHINESE = get_language("da"), get_language("zh")


def test_the_hash_ignores_case_and_white_space_only():
    assert text_hash("Blå  ÆBLER\n\u00a0i\u3000år ") == text_hash("blå æbler i år")
    assert text_hash("blå æbler") != text_hash("blå æbler!")
    assert len(text_hash("\ud83d")) == 16


def test_stored_hashes_and_signatures_stay_valid():
    text = "Vi går en tur ned til åen, når det bliver tørvejr."
    stored = text_hash(text) + signatures([text], DANISH)[0] + signatures(["春天来了"], CHINESE)[0]
    assert sha256(stored).hexdigest()[:16] == "15ba23b8ddf295e7"


@pytest.mark.parametrize("language", [DANISH, CHINESE])
def test_a_signature_does_not_depend_on_the_texts_around_it(language):
    texts = [prose(1), "", "ord", "…", "春天来了", prose(2), ""] * 30
    together = signatures(texts, language)
    assert together == [signatures([text], language)[0] for text in texts]
    assert set(map(len, together)) == {SIGNATURE_BYTES}


def test_a_text_is_a_near_duplicate_of_itself_with_its_names_masked():
    texts = []
    for seed in range(100):
        words = prose(seed).split()
        for name in ("Karen Holm", "[NAVN_1]"):
            texts.append(" ".join(name if i % 15 == 0 else word for i, word in enumerate(words)))
    assert near_pairs(signatures(texts, DANISH)) == [(i, i + 1) for i in range(0, 200, 2)]


def test_texts_that_share_a_third_or_a_short_frame_are_distinct():
    texts = [f"{prose(0, 40)} {prose(seed, 80)}" for seed in range(1, 20)]
    texts += [f"Dette er tekst nummer {number}" for number in range(20)] + ["", "?"]
    assert near_pairs(signatures(texts, DANISH)) == []


def test_chinese_near_duplicates_are_found():
    characters = [chr(0x4E00 + n) for n in range(500)]
    first, other = ("".join(random.Random(seed).choices(characters, k=300)) for seed in (1, 2))
    edited = f"{first[:100]}[姓名_1]，{first[103:280]}"
    assert near_pairs(signatures([first, other, edited], CHINESE)) == [(0, 2)]


def test_thousands_of_copies_give_a_linear_number_of_pairs():
    pairs = near_pairs(signatures([prose(1)], DANISH) * 3000)
    assert len(pairs) < 6000
    assert {later for _, later in pairs} == set(range(1, 3000))
    assert near_pairs([]) == []


def test_the_index_finds_texts_however_they_came_in(monkeypatch):
    monkeypatch.setattr(NearIndex, "_RECENT", 7)
    held = signatures(map(prose, range(30)), DANISH)
    index = NearIndex(held[:10])
    for signature in held[10:]:
        index.add(signature)
    edited = signatures([f"{prose(seed)} Rettet i dag." for seed in range(35)], DANISH)
    assert list(map(index.holds, edited)) == [True] * 30 + [False] * 5
