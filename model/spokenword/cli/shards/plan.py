"""A sweep with all its files read: what every job gets, whatever is edited afterwards."""

import hashlib
import math
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from spokenword import limits
from spokenword.analysis.sweeps import sweep
from spokenword.base.model import WordModel
from spokenword.errors import InputError
from spokenword.files.scripts import Script
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.study.choice import Setup
from spokenword.study.plan import model_digest

Measure = Script | list[str] | None
"""A function, the words whose time courses to keep, or None for the run's summary."""


@dataclass
class Plan:
    setup: Setup
    stimuli: list[str]
    grid: dict[str, list[Any]]
    labels: dict[str, list[str]]
    """What the spec calls the grid's lexicons, phonologies and rules."""
    repetitions: int
    seed: int
    shards: int
    measure: Measure
    home: Path
    """The spec's folder, in which a measure runs."""
    output: Path

    @property
    def trials(self) -> int:
        return math.prod(map(len, self.grid.values())) * len(self.stimuli) * self.repetitions

    def digest(self) -> str:
        """Of all that decides a shard's rows, the package's code included."""
        parts = [each for key, each in vars(self).items() if key not in ("home", "output")]
        return hashlib.sha256(repr([_contents(parts), model_digest()]).encode()).hexdigest()[:16]

    def run(self, shard: int, threads: int) -> pd.DataFrame:
        with chdir(self.home):
            model, measure = self.setup.build(), self._measure()
            frame = self._sweep(model, measure, self.repetitions, (shard, self.shards), threads)
        for name in self.labels.keys() & set(frame.columns) - {"preset"}:
            label = dict(zip(map(id, self.grid[name]), self.labels[name], strict=True))
            frame[name] = [label.get(id(value), value) for value in frame[name]]
        return frame

    def _measure(self) -> Callable[[Any], Any]:
        if isinstance(self.measure, Script):
            return self.measure.blamed()(self.measure.load())
        return (
            methodcaller("activations", self.measure) if self.measure else methodcaller("summary")
        )

    def _sweep(
        self, model: WordModel, measure: Callable, repetitions: int, shard: tuple, threads: int = 1
    ) -> pd.DataFrame:
        how = {"measure": measure, "seed": self.seed, "threads": threads, "progress": False}
        arguments: dict[str, Any] = {**how, "shard": shard, **self.setup.options}
        return sweep(model, self.stimuli, self.grid, repetitions, **arguments)

    def rehearse(self, model: WordModel) -> None:
        """Find mistakes now, not in the last shard: read every stimulus, and run a few trials."""
        limits.check_count("trials in the sweep", self.trials, limits.TRIALS)
        if self.grid.keys().isdisjoint(["lexicon", "phonology"]):  # or else the phonemes vary
            notation = getattr(model, "phonology", model.lexicon).notation
            for place, stimulus in enumerate(self.stimuli, 1):
                try:
                    notation.read(stimulus)
                except InputError as error:
                    raise InputError(f"Stimulus {place} of {len(self.stimuli)}: {error}") from None

        # The longest stimulus, the first blend and mid-class, and each value that `sweep` does
        # not check beforehand. This also compiles all rules, so that no job has to.
        trials = {0, int(np.argmax(list(map(len, self.stimuli))))}
        for mark in "[<":
            trials.add(next((i for i, text in enumerate(self.stimuli) if mark in text), 0))
        stride = len(self.stimuli)
        for name, values in reversed(self.grid.items()):
            if name not in model.parameters.to_dict():
                trials.update(range(0, stride * len(values), stride))
            stride *= len(values)
        with chdir(self.home):
            measure = self._measure()
            for trial in sorted(trials):
                self._sweep(model, measure, 1, (trial, stride))


def _contents(value: Any) -> Any:
    """The value as plain data, whose repr leaves nothing out."""
    if isinstance(value, Script):
        return [value.name, value.source]
    if isinstance(value, Lexicon):
        return [value.entries, _contents(value.phonology)]
    if isinstance(value, Phonology):
        return _contents([value.dimensions, value.patterns, value.sounds])
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, dict):
        return {key: _contents(each) for key, each in value.items()}
    return [_contents(each) for each in value] if isinstance(value, list | tuple) else value
