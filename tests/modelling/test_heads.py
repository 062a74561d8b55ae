"""Each layer of PFT+HAN and the Cross Task Grader, against its equations written out in NumPy."""

import numpy as np
import pytest
import torch

from modelling.features import punctuation
from modelling.neural.encoders import Encoder
from modelling.neural.heads import AttentionPooling, HierarchicalHead, Reading, cross_attention
from modelling.neural.windows import reader

WIDTH = 6
ESSAY = Reading([], np.array([0, 1, 0, 2, 0, 0, 3, 0, 1, 1]), [(0, 4), (4, 7), (7, 9)], [4, 3, 3])
STATES = np.random.default_rng(0).normal(size=(10, WIDTH))
EVERY_TOKEN = torch.ones(1, 10, dtype=torch.bool)


def randomised(module):
    torch.manual_seed(0)
    for weights in module.parameters():
        torch.nn.init.normal_(weights, std=0.3)
    return module.double().requires_grad_(False)


def affine(layer, x):
    return layer.weight.numpy() @ x + layer.bias.numpy()


def attended(scores, vectors):
    weights = np.exp(scores) / np.exp(scores).sum()
    return sum(weight * vector for weight, vector in zip(weights, vectors, strict=True)), weights


def pooled(layer, vectors):
    return attended(
        [layer.query.numpy() @ np.tanh(affine(layer.projection, x)) for x in vectors], vectors
    )


def essay_vector(head, task):
    model, joined = head.essays[task], []
    for tokens in (slice(0, 4), slice(4, 7), slice(7, 10)):
        counts = np.bincount(ESSAY.marks[tokens], minlength=punctuation.KINDS)
        marks = np.tanh(affine(model.punctuation, np.log1p(counts)))
        joined.append(np.concatenate([pooled(head.pooling, STATES[tokens])[0], marks]))
    return pooled(model.pooling, joined)


def crossed(essays, task):
    others = [vector for number, vector in enumerate(essays) if number != task]
    return np.concatenate([essays[task], attended([essays[task] @ o for o in others], others)[0]])


def test_attention_pooling_follows_equations_2_to_4_over_the_kept_tokens():
    layer, kept = randomised(AttentionPooling(WIDTH)), np.arange(10) % 3 > 0
    found, weights = layer(torch.from_numpy(STATES), torch.from_numpy(kept)[None])
    expected, expected_weights = pooled(layer, STATES[kept])
    assert found[0].numpy() == pytest.approx(expected)
    assert weights[0, kept].numpy() == pytest.approx(expected_weights)
    assert not weights[0, ~kept].any()


def test_han_follows_equations_5_to_8():
    head = randomised(HierarchicalHead(WIDTH, levels=3))
    verdict = head(torch.from_numpy(STATES), ESSAY, EVERY_TOKEN)
    essay, weights = essay_vector(head, 0)
    assert verdict.weights[0, 0].numpy() == pytest.approx(weights)
    assert verdict.logits[0, 0].numpy() == pytest.approx(affine(head.classifiers[0], essay))


@pytest.mark.parametrize("tasks", [2, 4])
def test_cross_attention_follows_equations_9_to_12(tasks):
    found = cross_attention(torch.from_numpy(STATES[:tasks])).numpy()
    assert found == pytest.approx(np.array([crossed(STATES[:tasks], t) for t in range(tasks)]))


def test_the_cross_task_grader_shares_the_first_pooling_and_nothing_above_it():
    head = randomised(HierarchicalHead(WIDTH, levels=3, tasks=3))
    logits = head(torch.from_numpy(STATES), ESSAY, EVERY_TOKEN).logits[0].numpy()
    essays = [essay_vector(head, task)[0] for task in range(3)]
    assert not np.allclose(essays[0], essays[1])
    for task, classifier in enumerate(head.classifiers):
        assert logits[task] == pytest.approx(affine(classifier, crossed(essays, task)))


def test_a_paragraph_that_is_left_out_counts_for_nothing():
    head = randomised(HierarchicalHead(WIDTH, levels=3))
    without = head(torch.from_numpy(STATES), ESSAY, torch.arange(10)[None] < 7)
    shorter = Reading([], ESSAY.marks[:7], ESSAY.paragraphs[:2], [4, 3])
    expected = head(torch.from_numpy(STATES[:7]), shorter, EVERY_TOKEN[:, :7])
    assert torch.allclose(without.logits, expected.logits)
    assert without.weights[0, 0, 2] == 0


def test_tokens_go_to_their_paragraphs_across_windows(encoder):
    text = "\n我们来，他说。\n\n" + "的一是。" * 100 + "\n你说？"
    reading = Reading.of(text, reader(Encoder.find(encoder)).windows(text))
    assert len(reading.windows) == 4
    assert reading.paragraphs == [(0, 10), (10, 411), (411, 414)]
    assert reading.sizes == [1 + 7, 400 + 6, 3 + 1]
    counts = np.bincount(reading.marks)
    assert [counts[punctuation.kind(mark)] for mark in ",.?"] == [1, 101, 1]
