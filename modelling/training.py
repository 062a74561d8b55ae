"""Trains recipes on a release in this process, and stores each outcome as a run."""

import logging
import shutil
import time
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from django.utils import timezone

from annotation.models import Release
from kohera.database import writing
from kohera.errors import describe
from kohera.locks import lock
from kohera.progress import Progress
from modelling import artefacts, erasure
from modelling.corpus import Corpus, read_release
from modelling.evaluation import Evaluation, evaluate
from modelling.features import cache
from modelling.models import Run, cache_folder
from modelling.orders import Order
from modelling.pool import Pool
from modelling.recipes import RECIPES
from modelling.workspace import Workspace

OUTCOME = ["checksum", "error", "record", "cv_f1", "test_f1", "seconds", "finished"]


def train(
    release: Release, orders: Sequence[Order], progress: Progress, since: datetime | None = None
) -> list[Run]:
    """A run for each order, failed ones included. Only runs older than `since` are repeated."""
    trainer = Trainer(release, progress, since)
    try:
        return [trainer.fulfil(order) for order in orders]
    finally:
        trainer.forget_erased()


class Trainer:
    def __init__(self, release: Release, progress: Progress, since: datetime | None) -> None:
        self.release, self.progress, self.since = release, progress, since
        self.project = release.project
        self.corpus: Corpus | None = None
        self.pools: dict[str, Pool] = {}  # by the file that they come from

    def fulfil(self, order: Order) -> Run:
        self.progress.update(f"Training {order.recipe}")
        # A command and a worker may both be asked for it. The second then finds it done.
        with lock(f"train-{self.project.pk}-{order.recipe.lower()}"):
            while True:
                self.release.refresh_from_db(fields=["checksum"])
                run, started = order.run(self.release), time.monotonic()
                try:
                    if self._is_done(run):
                        self.progress.log(f"{run.recipe}: already trained on this release.")
                        return run
                    corpus = self._corpus(run)
                    evaluation = self._evaluate(run, corpus)
                    # An erasure holds this lock, so none can fall between the check and the save.
                    with lock(f"releases-{self.project.pk}"):
                        self.release.refresh_from_db(fields=["checksum"])
                        if self._pools_are_stale() or self.release.checksum != corpus.checksum:
                            continue
                        run.record = artefacts.save(
                            run.path, RECIPES[run.recipe], corpus, evaluation
                        )
                        return self._store(run, "", started)
                except Exception as error:
                    # An erasure may have taken the adapted encoder from under the run.
                    with lock(f"releases-{self.project.pk}"):
                        again = self._pools_are_stale()
                    if not again:
                        return self._fail(run, error, started)
                    self.forget_erased()

    def forget_erased(self) -> None:
        """Takes out of the cache any text that was erased while this was still reading it."""
        self.release.refresh_from_db(fields=["checksum"])
        if (old := self.corpus) and old.checksum != self.release.checksum:
            with lock(f"releases-{self.project.pk}"):
                self.corpus = new = read_release(self.release.path)
            erased = {*old.train.texts, *old.test.texts} - {*new.train.texts, *new.test.texts}
            cache.forget(cache_folder(self.project), erased)
        for file, pool in list(self.pools.items()):
            stale = pool.stale() or pool.corpus.checksum != self.release.checksum
            if stale and (lost := self.pools.pop(file).erased()):
                erasure.clear_cache(self.project, lost)

    def _pools_are_stale(self) -> bool:
        return any(pool.stale() for pool in self.pools.values())

    def _corpus(self, run: Run) -> Corpus:
        self.forget_erased()
        if self.corpus is None:
            with lock(f"releases-{self.project.pk}"):
                self.corpus = read_release(self.release.path)
        if not RECIPES[run.recipe].uses_unrated:
            return self.corpus
        file = run.settings.get("unrated_file", "")
        if file not in self.pools:
            self.pools[file] = Pool(self.project, self.corpus, file, self.progress)
        return self.pools[file].corpus

    def _is_done(self, run: Run) -> bool:
        if not run.pk or run.error or run.outdated or not run.path.exists():
            return False
        if self.since and run.finished < self.since:
            return False
        model = RECIPES[run.recipe].build(run.settings)
        if model.uses_unrated:
            unrated = self._corpus(run).unrated
            used = run.record.get("unrated", {}).get("checksum")
            if used != (unrated.checksum if unrated.enough else None):
                return False
        # The settings in full name the encoder's revision too.
        return run.record["settings"] == model.settings()

    def _evaluate(self, run: Run, corpus: Corpus) -> Evaluation:
        recipe, checkpoints = RECIPES[run.recipe], self._checkpoints(run)
        for abandoned in set(checkpoints.parent.glob("*")) - {checkpoints}:
            shutil.rmtree(abandoned)
        progress = _Named(self.progress, run.recipe)
        return evaluate(
            recipe.build(run.settings),
            corpus,
            Workspace(cache_folder(self.project), checkpoints, progress, memory={}),
            seeds=run.seeds,
            cross_validate=recipe.cross_validated,
            learning_curve=recipe.learning_curve,
        )

    def _checkpoints(self, run: Run) -> Path:
        folder = cache_folder(self.project) / "checkpoints" / run.recipe
        return folder / f"v{self.release.version}-{run.key}"

    def _fail(self, run: Run, error: Exception, started: float) -> Run:
        cause = describe(error)
        # Torch reports exhausted memory as a RuntimeError, in words that differ by device.
        if any(words in str(error) for words in ("out of memory", "can't allocate memory")):
            cause = "The machine ran out of memory. Try a smaller encoder."
        if cause is None:
            # The message of an unforeseen error may quote a text, so it is not stored.
            logging.getLogger(__name__).error("Training %s failed", run.recipe, exc_info=error)
            cause = f"Unexpected {type(error).__name__}. The server's output has the details."
        if run.pk and not run.error and run.path.exists():
            # The model from before stays in service. Only the caller hears of this failure.
            run.error = cause
            self.progress.log(f"{run.recipe} failed: {cause}")
            return run
        run.record = {}
        return self._store(run, cause, started)

    def _store(self, run: Run, error: str, started: float) -> Run:
        run.checksum, run.error = self.release.checksum, error
        run.cv_f1, run.test_f1 = ((run.record.get(on) or {}).get("f1") for on in ("cv", "test"))
        run.seconds, run.finished = time.monotonic() - started, timezone.now()
        with writing(self.project.pk):
            self.progress.confirm()
            run.save(update_fields=OUTCOME if run.pk else None)
        shutil.rmtree(self._checkpoints(run), ignore_errors=True)
        outcome = f" failed: {error}" if error else f": trained in {run.seconds:.1f} s."
        self.progress.log(run.recipe + outcome)
        return run


class _Named(Progress):
    """Says which recipe a stage belongs to."""

    def __init__(self, progress: Progress, recipe: str) -> None:
        self.progress, self.recipe = progress, recipe

    def update(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.progress.update(f"{self.recipe}: {stage}", done, total)

    def log(self, line: str) -> None:
        self.progress.log(f"{self.recipe}: {line}")
