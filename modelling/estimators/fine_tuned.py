"""A transformer fine-tuned on the ratings, with its epoch chosen on a development split."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import torch
from safetensors.torch import load_file, save_file

from kohera.errors import KoheraError
from modelling.corpus import Corpus, Examples
from modelling.estimators.base import Explanation, Paragraph, Predictions, Rows, Texts
from modelling.estimators.encoded import Encoded
from modelling.estimators.pseudo_labels import pseudo_labelled
from modelling.estimators.thresholds import Thresholds
from modelling.features.sentences import Span, passages
from modelling.folds import development_split
from modelling.metrics import weighted_f1
from modelling.neural import hardware
from modelling.neural.body import Body
from modelling.neural.frozen import DEPTH
from modelling.neural.heads import HierarchicalHead, MeanHead, Reading
from modelling.neural.networks import Network
from modelling.neural.trainer import Schedule, train, trainable
from modelling.neural.windows import reader
from modelling.workspace import NOWHERE, Workspace

# The head starts from nothing, so it learns faster than the encoder.
HEAD_RATE = 20.0
CENTRING_TEXTS = 16
MOST_TASKS = 8


@dataclass(kw_only=True)
class FineTuned(Encoded):
    epochs: int = 3
    batch_size: int = 8
    learning_rate: float = 5e-5
    depth: float = DEPTH  # the share of the encoder's layers that is used
    frozen_share: float = 0.5  # the share of those that stays fixed
    pseudo_share: float = 0.0  # the share of the unrated texts that a teacher labels
    hierarchical: bool = False
    tasks: str = ""  # for the Cross Task Grader: "domains", or "labels" for rated and pseudo

    @property
    def uses_unrated(self) -> bool:
        return super().uses_unrated or self.pseudo_share > 0

    @property
    def needs_unrated(self) -> bool:
        # The hierarchical networks are worth having without pretraining too.
        return self.pseudo_share > 0 or (self.uses_unrated and not self.hierarchical)

    def check(self, corpus: Corpus) -> list[str]:
        notes = super().check(corpus)
        if self.tasks == "domains" and len(set(corpus.train.domains)) < 2:
            raise KoheraError(
                "This recipe takes each domain as a task, and the release has one domain. "
                "Train cross-task or han instead."
            )
        return notes

    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        rows = np.empty(len(texts), dtype=object)
        for position, text in enumerate(texts):
            rows[position] = Reading.of(text, reader(self.source).windows(text))
        return rows

    def fit_rows(self, rows: Rows, examples: Examples, workspace: Workspace = NOWHERE) -> None:
        fitting, held_out = development_split(examples, self.seed)
        # The teacher never sees the development texts, which would flatter its student.
        pseudo = pseudo_labelled(self, examples[fitting], self.pseudo_share, workspace)
        texts = np.concatenate([rows[fitting], self.prepare(pseudo.texts)])
        ratings = np.concatenate([examples.ratings[fitting], pseudo.ratings])
        self.levels, classes = np.unique(ratings, return_inverse=True)
        tasks = self._tasks(examples.domains[fitting], len(pseudo))
        self.pseudo_labels, self.task_count = len(pseudo), int(tasks.max()) + 1

        torch.manual_seed(self.seed)
        self.network = network = self._network()
        memory = {} if workspace.memory is None else workspace.memory
        windows = [text.windows for text in (*texts, *rows[held_out])]
        network.body.remember(windows, memory, workspace.progress)
        network.centre_on(np.random.default_rng(0).permutation(texts)[:CENTRING_TEXTS].tolist())
        network.start_from(np.bincount(classes))
        targets = torch.from_numpy(np.stack([classes, tasks])).to(hardware.device())
        truth = examples.ratings[held_out]
        shares = truth if set(truth) >= set(self.levels) else examples.ratings

        def judge() -> float:
            workspace.progress.update("Scoring the development texts")
            network.body.settle()
            raw = self._expected_levels(rows[held_out])
            self.thresholds = Thresholds.fit(raw, shares)
            return weighted_f1(truth, self.thresholds.apply(raw).ratings)

        self.development_f1 = train(
            network,
            [len(text) for text in texts],
            lambda batch: network.loss(texts[batch], *targets[:, batch]),
            Schedule(self.epochs, self.batch_size, self.learning_rate, self.seed),
            judge=judge,
            rate_factors={"head": HEAD_RATE},
            checkpoint=self._checkpoint(examples, workspace),
            progress=workspace.progress,
        )
        judge()  # for the thresholds of the epoch that was kept
        if workspace.memory is None:
            memory.clear()

    def predict_rows(self, rows: Rows) -> Predictions:
        return self.thresholds.apply(self._expected_levels(rows))

    def explain(self, texts: Texts) -> list[Explanation]:
        """Reads each text once, and leaves a sentence out of the pooling rather than the input."""
        items = list(zip(self.prepare(texts), map(passages, texts), strict=True))
        explanations = []
        for (text, spans), (raw, weights) in zip(items, self._read(items), strict=True):
            pairs = zip(text.paragraphs, weights, strict=False)
            weighed = [Paragraph(start, end, weight) for (start, end), weight in pairs]
            explained = Explanation.of(self.thresholds.apply(raw), spans)
            explanations.append(replace(explained, paragraphs=weighed))
        return explanations

    def chosen(self) -> dict[str, Any]:
        scores = self.development_f1
        return {
            "epoch": len(scores) - int(np.argmax(scores[::-1])),
            "development_f1": max(scores),
            "development_f1_by_epoch": scores,
            **({"pseudo_labels": self.pseudo_labels} if self.pseudo_share else {}),
            **({"tasks": self.task_count} if self.tasks else {}),
            "device": hardware.device().type,
            "precision": str(hardware.precision()).removeprefix("torch."),
        }

    def save_weights(self, folder: Path) -> None:
        weights = {name: p.detach() for name, p in trainable(self.network).items()}
        fitted = {"classes": self.levels, "tasks": self.task_count, **asdict(self.thresholds)}
        weights |= {name: torch.tensor(value) for name, value in fitted.items()}
        save_file(weights | {"centre": self.network.centre}, folder / "weights.safetensors")

    def load_weights(self, folder: Path) -> None:
        weights = load_file(folder / "weights.safetensors")
        names = "classes", "tasks", "levels", "cuts", "spread"
        self.levels, tasks, *thresholds = (weights.pop(name).numpy().copy() for name in names)
        self.task_count, self.thresholds = int(tasks), Thresholds(*thresholds)
        self.network = self._network().eval()
        self.network.load_state_dict(weights, strict=False)
        self.network.body.settle()

    def _network(self) -> Network:
        body = Body(self.source, self.depth, self.frozen_share)
        if not self.hierarchical:
            return Network(body, MeanHead(body.width, len(self.levels)))
        # A new text comes without a domain, so the network learns to guess it.
        guess = self.tasks == "domains"
        return Network(body, HierarchicalHead(body.width, len(self.levels), self.task_count, guess))

    def _tasks(self, domains: np.ndarray, pseudo_labels: int) -> np.ndarray:
        """A number for each rated text's task, and then for each pseudo-labelled one's."""
        rated = np.zeros(len(domains), dtype=np.int64)
        if self.tasks == "domains":
            _, domain, sizes = np.unique(domains, return_inverse=True, return_counts=True)
            # The smallest domains of very many share the last task.
            rated = np.argsort(np.argsort(-sizes, kind="stable"))[domain].clip(max=MOST_TASKS - 1)
        return np.concatenate([rated, np.full(pseudo_labels, rated.max() + bool(self.tasks))])

    def _expected_levels(self, rows: Rows) -> np.ndarray:
        return np.array([raw[0] for raw, _ in self._read([(text, []) for text in rows])])

    def _read(
        self, items: Sequence[tuple[Reading, Sequence[Span]]]
    ) -> list[tuple[np.ndarray, list[float]]]:
        """Each text's expected level, whole and without each span, and its paragraphs' weights."""
        return [
            (probabilities.cpu().numpy() @ self.levels, [] if weights is None else weights.tolist())
            for probabilities, weights in hardware.each(lambda i: self.network.infer(*i), items)
        ]

    def _checkpoint(self, examples: Examples, workspace: Workspace) -> Path | None:
        if workspace.checkpoints is None:
            return None
        columns = (examples.texts, examples.ratings, examples.groups, examples.domains)
        sources = [self.settings(), self.source.identity, self.unrated.checksum]
        identity = orjson.dumps([*sources, *(column.tolist() for column in columns)])
        return workspace.checkpoints / f"{hashlib.sha256(identity).hexdigest()}.safetensors"
