"""One run of COHORT: the cohort over time, and the points at which it decides."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.base.model import WordModel
from spokenword.base.run import Pick
from spokenword.base.words import Alignment, WordRun
from spokenword.language.entry import Entry

if TYPE_CHECKING:
    import pandas as pd


class State(NamedTuple):
    """The cohort after a segment: words[members], which all begin with what has been heard."""

    onset: int
    heard: tuple[str, ...]
    words: list[Entry]
    members: range
    recognized: Entry | None
    ended: Entry | None
    """The word that this segment showed to be over."""

    @property
    def complete(self) -> Entry | None:
        """The member that has been heard to its end."""
        first = self.words[self.members[0]] if self.members else None
        return first if first and first.phonemes == self.heard else None


class CohortRun(WordRun):
    """A word in the cohort has activation 1. At the end, a complete word counts as over."""

    _drawing = "cohort_run"

    def __init__(
        self, model: WordModel, stimulus: str, segments: list[str], states: list[State]
    ) -> None:
        super().__init__(model, stimulus, segments)
        self._states, self._end = states[:-1], states[-1]

    def leaders(self, cycle: int | None = None) -> list[Pick]:
        state = self._states[self._cycle(cycle)]
        members = (state.words[member] for member in state.members)
        return [Pick(word.name, state.onset, 1.0, word.pronunciation) for word in members]

    def cohort(self, cycle: int | None = None) -> list[str]:
        """The words that are still in the cohort."""
        state = self._states[self._cycle(cycle)]
        return [state.words[member].word for member in state.members]

    def parse(self, cycle: int | None = None) -> list[Pick]:
        """The words recognised so far. One that later mismatches is withdrawn."""
        states = self._states[: self._cycle(cycle) + 1]
        found = [(s.ended, now - len(s.ended.phonemes)) for now, s in enumerate(states) if s.ended]
        if current := states[-1].recognized or (cycle is None and self._end.ended):
            found.append((current, states[-1].onset))
        return [Pick(word.name, onset, 1.0, word.pronunciation) for word, onset in found]

    def winner(self, cycle: int | None = None) -> Pick | None:
        """The first word of the parse, as COHORT has no degrees of activation."""
        return next(iter(self.parse(cycle)), None)

    @property
    def uniqueness_point(self) -> int | None:
        """How many of its phonemes it takes to recognise the first word, as `competitors` counts.

        A word that starts a longer one takes its length + 1. None if no word is recognised.
        """
        for state in [*self._states, self._end]:
            if state.ended or state.recognized:
                return len(state.ended.phonemes) + 1 if state.ended else len(state.heard)
        return None

    @property
    def nonword_point(self) -> int | None:
        """How many phonemes of the first nonword leave no word to match it, if there is one."""
        for now, state in enumerate(self._states):
            before = self._states[now - 1] if now else None
            if before and before.members and not state.heard and not state.ended:
                return len(before.heard) + 1  # cut short by silence
            if state.heard and not state.members:
                return len(state.heard)
        return None

    def to_frame(self) -> pd.DataFrame:
        """A row per segment: its input, the phoneme perceived, and the cohort's size and word."""
        import pandas as pd

        rows = []
        for now, (sound, state) in enumerate(zip(self.segments, self._states, strict=True)):
            perceived = state.heard[-1] if state.members else sound
            word = state.recognized.word if state.recognized else None
            rows.append((now, sound, perceived, state.onset, len(state.members), word))
        columns = ["segment", "input", "perceived", "onset", "size", "recognized"]
        return pd.DataFrame(rows, columns=columns)

    def _cohorts(self, align: Alignment) -> Iterator[list[Entry]]:
        """The members after each segment, if the cohort starts where `align` says."""
        for state in self._states:
            is_read = isinstance(align, str) or state.onset == align
            yield state.words[state.members.start : state.members.stop] if is_read else []

    def _usual_units(self, align: Alignment) -> NDArray:
        present = dict.fromkeys(word for cohort in self._cohorts(align) for word in cohort)
        return self._named([word.name for word in present])[1]

    def _courses(self, units: NDArray, align: Alignment) -> NDArray:
        wanted, places = np.unique(units, return_inverse=True)
        column = {self.lexicon.units[unit]: place for place, unit in enumerate(wanted)}
        values = np.zeros((len(self._states), len(wanted)))
        for now, cohort in enumerate(self._cohorts(align)):
            values[now, [column[word] for word in cohort if word in column]] = 1
        return values[:, places]
