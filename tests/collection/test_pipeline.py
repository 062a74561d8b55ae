import tracemalloc
from collections import Counter
from dataclasses import replace

import pytest

from collection import sampling
from collection.dedupe import signatures, text_hash
from collection.pipeline import Known, Pipeline, Rules
from collection.records import Record, Vote
from collection.sources.reddit import Query, read_threads
from kohera.errors import KoheraError
from kohera.languages import get_language
from tests.fake_reddit import FakeReddit, prose

DANISH = get_language("da")
ENGLISH = "This is not what they would have said, but it was all that there was to say. " * 3


def text(seed, words=40, **fields):
    return Record(prose(seed, words), "general", **fields)


def reply(thread, number, words=40, **fields):
    name = f"{thread}c{number}"
    return Record(prose(name, words), "reddit", "reddit", name, thread, **fields)


def run(records, known=None, **rules):
    records = list(records)
    pipeline = Pipeline(Rules(DANISH, 30, 60, **rules), known or Known())
    kept = list(pipeline.run(records))
    assert len(kept) + pipeline.dropped.total() == len(records)
    return kept, pipeline


def holding(kept):
    ids = [(prepared.record.source, prepared.record.source_id) for prepared in kept]
    return [p.hash for p in kept], [p.signature for p in kept], ids


@pytest.fixture
def unmasked(monkeypatch):
    """For tests of which texts are chosen, where masking thousands would only take time."""
    monkeypatch.setattr(Pipeline, "_mask", lambda self, records: [(r, []) for r in records])


@pytest.fixture
def cramped(monkeypatch):
    """Makes a few hundred records behave as a file too large for memory."""
    monkeypatch.setattr(sampling, "_ROOM", 0)
    monkeypatch.setattr("collection.pipeline._SPARES", 5)


def test_a_text_is_cleaned_and_masked_and_keeps_its_ratings():
    raw = f"> Citat\n\n{prose(1, 35)} Skriv til **post@example.dk**."
    record = Record(raw, "blog", markup="markdown", split="test", votes=(Vote(2, "a"),))
    (kept,), pipeline = run([record])
    final = f"{prose(1, 35)} Skriv til [EMAIL_1]."
    assert kept.record == replace(record, text=final, markup="plain")
    assert (kept.hash, [kept.signature]) == (text_hash(final), signatures([final], DANISH))
    assert kept.length == 38
    assert pipeline.masked == {"email": 1}


@pytest.mark.parametrize("limit", [None, 10])
def test_every_drop_is_counted_by_reason(limit):
    copies = [text(1), Record(prose(1, 40).upper(), "x"), Record(prose(2, 40) + " Tak.", "x")]
    others = ["bot", text(2), text(3, 29), text(4, 61), Record(ENGLISH, "x")]
    kept, pipeline = run(copies + others, limit=limit)
    assert len(kept) == 2
    reasons = ["bot", "duplicate", "near duplicate", "too short", "too long", "other language"]
    assert pipeline.dropped == Counter(reasons)


def test_a_text_that_masking_takes_out_of_range_is_replaced_in_the_sample():
    shrinking = [Record(f"{prose(n, 24)} Ring på 20 12 34 56.", "x") for n in range(10, 30)]
    kept, pipeline = run(shrinking + [text(n) for n in range(4)], limit=4)
    assert [prepared.length for prepared in kept] == [40] * 4
    assert set(pipeline.masked) <= {"name"}


def test_names_can_be_kept_in_wikipedia_texts_only():
    ending = " Det siger Karen Jespersen på post@example.dk."
    records = [
        Record(prose(1, 35) + ending, "wikipedia", "wikipedia"),
        Record(prose(2, 35) + ending, "blog"),
    ]
    for keep, named in (False, [False, False]), (True, [True, False]):
        kept, _ = run(records, keep_wikipedia_names=keep)
        assert ["Jespersen" in prepared.record.text for prepared in kept] == named
        assert not any("@" in prepared.record.text for prepared in kept)


@pytest.mark.parametrize("limit", [None, 100])
def test_the_same_file_twice_adds_nothing_even_past_a_cap(limit):
    records = [reply("a", n) for n in range(6)]
    records.append(Record(f"{prose(1, 35)} Det siger Karen Jespersen.", "x"))
    first, _ = run(records, per_thread=4, limit=limit)
    second, pipeline = run(records, Known(*holding(first)), per_thread=4, limit=limit)
    assert (len(first), second) == (5, [])
    assert pipeline.dropped == {"already in the project": 5, "over the cap per thread": 2}


def test_nothing_erased_is_collected_again_and_no_model_is_loaded_for_it(monkeypatch):
    erased, _ = run([text(1, source_id="1"), reply("a", 1)])
    monkeypatch.delattr("collection.pipeline.Anonymiser")
    again = [
        text(1),
        Record(prose(1, 40) + " Tak.", "x"),
        replace(reply("a", 1), text=prose(9, 40)),
    ]
    kept, pipeline = run(again, Known((), (), (), *holding(erased)))
    assert (kept, pipeline.dropped) == ([], {"erased earlier": 3})


def test_files_may_reuse_each_others_ids(unmasked):
    first, _ = run([text(1, source_id="1")])
    assert len(run([text(2, source_id="1")], Known(*holding(first)))[0]) == 1


def test_the_cap_spares_rated_comments_and_other_sources(unmasked):
    rated = [reply("a", n, votes=(Vote(1),)) for n in range(4)]
    assert len(run(rated + [text(n, thread="b") for n in range(4)], per_thread=1)[0]) == 8


def test_a_sample_depends_on_the_seed_alone(unmasked, request):
    records = [text(n) for n in range(400)]
    sample, _ = run(records, limit=10, seed=1)
    assert sample != run(records, limit=10, seed=2)[0]
    request.getfixturevalue("cramped")
    assert sample == run(reversed(records), limit=10, seed=1)[0]


def test_a_sample_is_uniform_over_the_file(unmasked, cramped):
    records = [text(n, source_id=str(n)) for n in range(200)]
    samples = [run(records, limit=10, seed=seed)[0] for seed in range(40)]
    quarters = Counter(int(p.record.source_id) // 50 for sample in samples for p in sample)
    assert all(70 < quarters[quarter] < 130 for quarter in range(4))


def test_a_sample_is_full_when_few_texts_qualify(unmasked, cramped):
    copies = [Record(f"{prose('same', 40)} {n}", "x") for n in range(300)]
    records = [text(n) for n in range(10)] + copies + [text(n, 70) for n in range(10, 300)]
    assert len(run(records, limit=11)[0]) == 11


def test_a_sample_prefers_threads_with_five_comments_in_range(unmasked, cramped):
    records = []
    for number in range(5):  # interleaved, as in a dump
        records += [reply(f"thin{t}", number, 40 if number else 70) for t in range(60)]
        records += [reply(f"rich{t}", number) for t in range(3)]
    kept, _ = run(records, limit=17)
    assert Counter(prepared.record.thread[:4] for prepared in kept) == {"rich": 15, "thin": 2}


def test_sampling_memory_does_not_grow_with_the_file(unmasked, cramped):
    def peak(count):
        records = (Record(f"{n} {texts[n % 100]}", "x") for n in range(count))
        tracemalloc.start()
        list(Pipeline(Rules(DANISH, 30, 60, limit=5), Known()).run(records))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    texts = [prose(n, 40) for n in range(100)]
    assert peak(1000) * 1.5 > peak(10_000)


def test_the_api_is_asked_for_no_more_threads_than_the_limit_needs():
    threads = {name: [prose(f"{name}{n}", 40) for n in range(6)] for name in "abc"}
    pipeline = Pipeline(Rules(DANISH, 30, 60, limit=7, per_thread=5), Known())
    with FakeReddit(threads) as reddit:
        batches = pipeline.run_threads(read_threads(reddit.credentials, Query(), pipeline.fits))
        assert list(map(len, batches)) == [5, 2]
        assert "/comments/c/" not in reddit.requests
    assert pipeline.dropped == {"over the cap per thread": 2, "not sampled": 3}


def test_chinese_length_counts_characters(unmasked):
    pipeline = Pipeline(Rules(get_language("zh"), 8, 20), Known())
    kept = pipeline.run([Record("春天来了， 花都开了。", "x"), Record("春天 来 了 啊 。", "x")])
    assert [prepared.length for prepared in kept] == [10]


def test_a_limit_of_nothing_is_refused():
    with pytest.raises(KoheraError, match="The limit is 0"):
        Rules(DANISH, 30, 60, limit=0)
