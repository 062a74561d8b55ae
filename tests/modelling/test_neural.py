import shutil

import numpy as np
import pytest
import torch

from kohera.errors import KoheraError
from kohera.progress import Progress
from modelling.estimators.fine_tuned import FineTuned
from modelling.features.encodings import encodings
from modelling.neural import body, frozen, hardware
from modelling.neural.body import Body
from modelling.neural.encoders import Encoder
from modelling.neural.heads import HierarchicalHead, MeanHead, Reading
from modelling.neural.networks import Network
from modelling.neural.trainer import Schedule, batches, train, trainable
from modelling.neural.windows import reader
from modelling.workspace import NOWHERE, Workspace
from tests.modelling import samples

LONG = "Der er en have og en skov. " * 40


@pytest.fixture
def source(encoder):
    return Encoder.find(encoder)


def test_windows_hold_every_token_of_a_long_text_once(source):
    tokenizer, windows = reader(source).tokenizer, reader(source).windows(LONG)
    assert len(windows) > 3
    assert all(100 < len(window.ids) <= 128 for window in windows)
    assert {(w.ids[0], w.ids[-1]) for w in windows} == {
        (tokenizer.cls_token_id, tokenizer.sep_token_id)
    }
    inner = np.concatenate([window.ids[1:-1] for window in windows]).tolist()
    assert inner == tokenizer(LONG, add_special_tokens=False, verbose=False)["input_ids"]


def test_a_typed_marker_is_ordinary_text(source):
    [window] = reader(source).windows("en [SEP] to")
    assert window.ids.tolist().count(reader(source).tokenizer.sep_token_id) == 1


def test_the_end_of_a_long_text_changes_its_encoding_and_other_texts_do_not(source):
    together = encodings([LONG + "Ja", LONG + "Nu", "Kort."], source, NOWHERE)
    assert (together[0] != together[1]).any()
    assert (encodings(["Kort."], source, NOWHERE) == together[2]).all()


@pytest.mark.parametrize(
    "head",
    [lambda: MeanHead(32, 3), lambda: HierarchicalHead(32, 3), lambda: HierarchicalHead(32, 3, 3)],
    ids=["mean", "han", "cross-task"],
)
def test_padding_changes_no_output(source, head):
    network = Network(Body(source, 1, 0.5), head()).eval()
    for weights in network.head.parameters():
        torch.nn.init.normal_(weights, std=0.3)
    short, long = (Reading.of(t, reader(source).windows(t)) for t in ["Kort.\nOg godt!", LONG])
    [alone], [_, padded] = network([short]), network([long, short])
    assert alone.logits.abs().max() > 0.1
    assert torch.allclose(alone.logits, padded.logits, atol=1e-4)


@pytest.mark.parametrize("frozen_share", [0, 0.7])
def test_the_divided_encoder_gives_the_whole_ones_states(source, frozen_share, monkeypatch):
    monkeypatch.setattr(hardware, "precision", lambda: torch.float32)
    monkeypatch.setattr(body, "lower_layers", frozen.lower_layers.__wrapped__)
    windows = reader(source).windows(LONG)
    expected = reader(source).token_states(source.load("AutoModel"), windows)
    for divisible in ({"bert"}, set()):
        monkeypatch.setattr(body, "DIVISIBLE", divisible)
        parts = Body(source, 1, frozen_share).eval()
        parts.settle()
        assert parts.divided == bool(divisible)
        for found in (parts([windows])[0], parts.infer(windows)):
            assert torch.allclose(found, expected, atol=1e-4)


def test_how_much_is_remembered_changes_no_weight(encoder, monkeypatch):
    def fit(room):
        monkeypatch.setattr(body, "MOST_REMEMBERED_BYTES", room)
        model, memory = FineTuned(language="da", encoder=encoder, epochs=1), {}
        model.fit(samples.corpus().train, Workspace(memory=memory))
        assert 0 < sum(states.nbytes for states in memory.values()) <= room
        return trainable(model.network)

    some = fit(50_000)
    assert all(torch.equal(weights, some[name]) for name, weights in fit(10**9).items())


def test_only_the_upper_layers_and_the_head_are_trained(source):
    names = trainable(Network(Body(source, 1, frozen_share=2 / 3), MeanHead(32, 3)))
    assert {name[:26] for name in names if "head" not in name} == {"body.upper.encoder.layer.0"}
    assert "head.classifier.weight" in names


@pytest.mark.skipif(hardware.device().type != "cpu", reason="needs a machine without a GPU")
@pytest.mark.parametrize(
    ("abilities", "expected"),
    [({"avx512_f": True}, torch.float32), ({"avx512_bf16": True}, torch.bfloat16)],
)
def test_bf16_is_used_only_where_it_is_native(abilities, expected, source, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: abilities)
    with hardware.mixed_precision():
        assert (torch.ones(2, 2) @ torch.ones(2, 2)).dtype == expected
    assert hardware.for_inference(source.load("AutoModel")).dtype == expected


def test_batches_hold_each_item_once_with_little_padding():
    lengths = np.random.default_rng(0).integers(100, 500, 400).tolist() + [9000] * 3
    found = batches(lengths, Schedule(1, 8, 0.1, seed=0), epoch=0)
    assert sorted(np.concatenate(found)) == list(range(len(lengths)))
    padded = sum(len(batch) * max(lengths[item] for item in batch) for batch in found)
    assert padded < 1.05 * sum(lengths)


def test_the_best_epoch_is_the_one_kept():
    network, scores, seen = torch.nn.Linear(1, 1), iter([0.2, 0.9, 0.4]), []

    def judge():
        seen.append(network.bias.item())
        return next(scores)

    def loss(batch):
        return network(torch.ones(len(batch), 1, device=hardware.device())).sum()

    assert train(network, [1] * 16, loss, Schedule(3, 8, 0.1, 0), judge=judge) == [0.2, 0.9, 0.4]
    assert network.bias.item() == seen[1] != seen[2]


def test_interrupted_training_resumes_to_the_same_weights(encoder, tmp_path):
    class Interrupting(Progress):
        def update(self, stage, done=0, total=0):
            if "epoch 3" in stage:
                raise KeyboardInterrupt

    class Watching(Progress):
        stages = set()

        def update(self, stage, done=0, total=0):
            self.stages.add(stage)

    def fit(workspace):
        model = FineTuned(language="da", encoder=encoder, learning_rate=5e-3)
        return trainable(model.fit(samples.corpus().train, workspace).network)

    with pytest.raises(KeyboardInterrupt):
        fit(Workspace(checkpoints=tmp_path, progress=Interrupting()))
    resumed = fit(Workspace(checkpoints=tmp_path, progress=Watching()))
    assert [stage for stage in Watching.stages if "epoch" in stage] == ["Training, epoch 3 of 3"]
    assert all(torch.equal(weights, resumed[name]) for name, weights in fit(NOWHERE).items())


def test_a_model_refuses_an_encoder_that_changed_after_training(encoder, tmp_path):
    folder = shutil.copytree(encoder, tmp_path / "copy")
    revision = Encoder.find(str(folder)).revision
    assert revision == Encoder.find(encoder).revision
    with (folder / "config.json").open("a") as config:
        config.write("\n")
    with pytest.raises(KoheraError, match="has changed"):
        Encoder.find(str(folder), revision)


def test_an_encoder_that_cannot_be_had_is_named_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    for name in ("nobody/nothing", str(tmp_path)):
        with pytest.raises(KoheraError, match=f"^The encoder {name} could not be .*holds it.$"):
            reader(Encoder.find(name))
