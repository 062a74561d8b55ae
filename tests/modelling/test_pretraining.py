from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from kohera.errors import KoheraError
from kohera.progress import Progress
from modelling.features.encodings import encodings
from modelling.neural import adapted, masking, pretraining, trainer
from modelling.neural.encoders import Encoder
from modelling.neural.windows import Window, reader
from modelling.unrated import Unrated
from modelling.workspace import Workspace
from tests.modelling import samples

TEXTS = tuple(row["text"] for row in samples.rows(24, seed=3))
UNRATED = Unrated(tuple(map(str, range(24))), TEXTS)


@pytest.fixture
def source(encoder):
    return Encoder.find(encoder)


def words_of(text, passages):
    """The characters at which each word's tokens end."""
    return [
        "".join(text[position] for position in passage.window.positions[passage.words == word])
        for passage in passages
        for word in np.unique(passage.words[passage.words >= 0])
    ]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("da", "Kaktus, zebra  quiz.", ["Kaktus", ",", "zebra", "quiz", "."]),
        ("zh", "我们来到中国。", ["我们", "来到", "中国", "。"]),
    ],
)
def test_words_come_from_the_languages_tokeniser_and_none_is_partly_masked(
    source, language, text, words
):
    [passage] = pretraining.read([text], source, language)
    assert words_of(text, [passage]) == words

    tokenizer, chance = reader(source).tokenizer, np.random.default_rng(0)
    passages, hidden, masks = pretraining.read([text * 60], source, language), [], []
    for passage in passages * 20:
        window, chosen = masking.masked(passage, tokenizer, chance)
        assert (window.ids[~chosen] == passage.window.ids[~chosen]).all()
        assert not chosen[passage.words == masking.NO_WORD].any()
        for word in np.unique(passage.words[passage.words >= 0]):
            pieces = passage.words == word
            assert chosen[pieces].all() or not chosen[pieces].any()
            hidden.append(chosen[pieces].all())
            masks.append((window.ids[pieces] == tokenizer.mask_token_id).all())
    assert np.mean(hidden) == pytest.approx(0.15, abs=0.01)
    assert np.mean(masks) == pytest.approx(0.12, abs=0.015)


def test_a_word_that_two_windows_share_is_never_chosen(source):
    text = "xylofon " * 41
    words = words_of(text, pretraining.read([text], source, "da"))
    assert set(words) == {"xylofon"}
    assert len(words) == 39


def test_words_that_share_a_token_and_the_bytes_of_a_character_stay_together():
    # Four words in six characters. The second token spans two, and the last two are one character.
    window = Window(np.arange(7), np.array([-1, 0, 2, 4, 5, 5, -1]))
    [passage] = masking.passages([window], word_ends=[2, 3, 5, 6])
    assert passage.words.tolist() == [-1, 0, 0, 1, 2, 2, -1]


def test_the_loss_is_that_of_transformers_whatever_the_padding(source):
    network, tokenizer = pretraining.MaskedWords(source), reader(source).tokenizer
    batch = pretraining.read(["Kaktus og zebra.", TEXTS[1]], source, "da")
    found, chance, expected = network(batch, np.random.default_rng(0)), np.random.default_rng(0), []
    for passage in batch:
        window, chosen = masking.masked(passage, tokenizer, chance)
        labels = torch.from_numpy(np.where(chosen, passage.window.ids, -100)).long()[None]
        loss = network.model(**reader(source).padded([window]), labels=labels).loss
        expected.append(loss.item() * chosen.sum())
    assert found.sum().item() == pytest.approx(sum(expected), rel=1e-5)


def test_pretraining_lowers_the_held_out_loss_and_is_done_once(source, tmp_path, monkeypatch):
    monkeypatch.setattr(pretraining, "LEARNING_RATE", 1e-2)
    workspace = Workspace(cache=tmp_path)
    path = pretraining.adapt(source, UNRATED, "da", 3, workspace)
    report = adapted.report(path)
    assert report["loss_after"] < report["loss_before"] - 0.02
    before, after = (encodings(TEXTS, replace(source, adapted=p), workspace) for p in (None, path))
    assert np.abs(before - after).max() > 0.1

    other = replace(UNRATED, ids=UNRATED.ids[1:], texts=TEXTS[1:])
    assert pretraining.adapt(source, other, "da", 3, workspace) != path
    monkeypatch.setattr(pretraining, "train", None)
    assert pretraining.adapt(source, UNRATED, "da", 3, workspace) == path


def test_pretraining_resumes_within_an_epoch_to_the_same_weights(source, tmp_path, monkeypatch):
    class Steps(Progress):
        def __init__(self, stop=None):
            self.stop, self.taken = stop, []

        def update(self, stage, done=0, total=0):
            if "epoch" in stage:
                self.taken.append(done)
            if done == self.stop:
                raise KeyboardInterrupt

    def adapt(folder, steps):
        workspace = Workspace(cache=tmp_path / folder, progress=steps)
        return load_file(pretraining.adapt(source, UNRATED, "da", 1, workspace))

    monkeypatch.setattr(trainer, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        adapt("interrupted", Steps(stop=2))
    rest, every = Steps(), Steps()
    resumed, whole = adapt("interrupted", rest), adapt("whole", every)
    assert rest.taken == every.taken[2:] != []
    assert all(torch.equal(weights, resumed[name]) for name, weights in whole.items())


def test_an_encoder_that_cannot_predict_words_is_refused(source, tmp_path):
    source.load("AutoModel").save_pretrained(tmp_path)
    reader(source).tokenizer.save_pretrained(tmp_path)
    with pytest.raises(KoheraError, match="without the layer that predicts"):
        pretraining.MaskedWords(Encoder.find(str(tmp_path)))
