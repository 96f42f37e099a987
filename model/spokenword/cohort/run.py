"""One run of COHORT: the cohort over time, and the points at which it decides."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from spokenword import limits
from spokenword.base.engine.parsing import Pick
from spokenword.base.model import Run
from spokenword.language.entry import Entry
from spokenword.language.lexicon import Lexicon, as_list
from spokenword.parameters import Parameters, check_whole

if TYPE_CHECKING:
    import pandas as pd
    import xarray as xr
    from matplotlib.figure import Figure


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


class CohortRun(Run):
    """Segments count from 0. Here a `cycle` is the segment after which to read out.

    A word in the cohort has activation 1. Read out at the end, a complete word counts as over.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        parameters: Parameters,
        stimulus: str,
        segments: list[str],
        states: list[State],
    ) -> None:
        self.lexicon, self.parameters = lexicon, parameters
        self.stimulus, self.segments = stimulus, segments
        self._states, self._end = states[:-1], states[-1]

    def _until(self, cycle: int | None) -> list[State]:
        last = len(self._states) - 1
        return self._states[: 1 + (last if cycle is None else check_whole("cycle", cycle, 0, last))]

    def cohort(self, cycle: int | None = None) -> list[str]:
        """The words that are still in the cohort."""
        state = self._until(cycle)[-1]
        return [state.words[member].word for member in state.members]

    def parse(self, cycle: int | None = None) -> list[Pick]:
        """The words recognised so far. One that later mismatches is withdrawn."""
        states = self._until(cycle)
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

    def activations(self, words: str | Iterable[str] | None = None) -> xr.DataArray:
        """(segment, word): 1 while a word is in the cohort, for these words or for all that are."""
        import xarray as xr

        if words is None:
            entries = list(dict.fromkeys(s.words[m] for s in self._states for m in s.members))
            names = [entry.word for entry in entries]
        else:
            names = as_list(words)
            entries = [self.lexicon.unit(name) for name in names]
        limits.check_array("The time courses", (len(self._states), len(names)), "Name fewer words.")
        column = {entry: place for place, entry in enumerate(dict.fromkeys(entries))}
        values = np.zeros((len(self._states), len(column)))
        for now, state in enumerate(self._states):
            members = state.words[state.members.start : state.members.stop]
            values[now, [column[word] for word in members if word in column]] = 1
        coords = {"segment": np.arange(len(values)), "word": names}
        values = values[:, [column[entry] for entry in entries]]
        return xr.DataArray(values, coords, list(coords), name="activation", attrs=self.attrs)

    def plot(self, words: str | Iterable[str] | None = None) -> Figure:
        """The size of the cohort, segment by segment, or else when these words are in it."""
        import xarray as xr

        from spokenword import plot

        if words is not None:
            return plot.time_course(self.activations(words), self)
        sizes = [[len(state.members)] for state in self._states]
        coords = {"segment": np.arange(len(sizes)), "measure": ["cohort"]}
        heard = " ".join(pick.word for pick in self.parse()[:12]) or "no word"
        course = xr.DataArray(sizes, coords, list(coords))
        figure = plot.time_course(course, self, title=f"COHORT hears: {heard}", ylabel="Words")
        axes = figure.axes[0]
        axes.set_yscale("symlog", linthresh=1, linscale=0.5)
        axes.set_ylim(-0.2, 2 * max(*sizes, [1])[0])
        axes.yaxis.set_major_formatter("{x:g}")
        return figure
