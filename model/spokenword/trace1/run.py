"""One run of TRACE I, and the read-outs of its phoneme level."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from spokenword.base.model import Model
from spokenword.base.run import Pick, Run
from spokenword.errors import unknown
from spokenword.language.lexicon import as_list
from spokenword.trace1 import network
from spokenword.trace1.acoustics import DIMENSIONS, RELEASE, SLICES
from spokenword.trace1.learning import Knowledge
from spokenword.trace1.network import CENTRES, CONSONANT_SLICE
from spokenword.trace1.parameters import TraceIParameters
from spokenword.trace1.recordings import Recording

if TYPE_CHECKING:
    import xarray as xr
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_AT_RELEASE = np.flatnonzero(np.abs(CENTRES - CONSONANT_SLICE) <= 3)


class TraceIRun(Run):
    """Cycles count from 1 and slices from 0. Both last 5 ms. A Pick's `word` is a phoneme."""

    time_dimension = "cycle"
    ms_per_cycle = 5.0
    parameters: TraceIParameters

    def __init__(
        self, model: Model, recording: Recording, knowledge: Knowledge, history: NDArray
    ) -> None:
        super().__init__(model, recording.name, [])
        self.recording = recording
        self.consonants, self.vowels = knowledge.consonants, knowledge.vowels
        self._names = [*self.consonants, *self.vowels]
        self._knowledge, self._history = knowledge, history

    @property
    def steps(self) -> range:
        return range(1, self.parameters.cycles + 1)

    @property
    def _speech_onset(self) -> float:
        return RELEASE

    def features(self) -> xr.DataArray:
        """(cycle, dimension, value, slice). Values count from 1, the lowest range."""
        known = self._knowledge
        detected = network.detect(self.recording.acoustics[None], known.boundaries)
        # Their history is large and seldom wanted, so it is made afresh.
        cycles = network.simulate(detected, known.invariant, known.by_vowel, self.parameters)
        history = np.array([features.reshape(detected.shape[1:]).copy() for _, features in cycles])
        return self._array(
            history.transpose(0, 2, 3, 1),
            dimension=list(DIMENSIONS),
            value=np.arange(1, network.VALUES + 1),
            slice=np.arange(SLICES),
        )

    def phonemes(self, phonemes: str | Iterable[str] | None = None) -> xr.DataArray:
        """(cycle, phoneme, slice), for these phonemes or all. A unit's slice is its centre."""
        names = self._names if phonemes is None else as_list(phonemes)
        if strangers := [name for name in names if name not in self._names]:
            raise unknown("phoneme", strangers[0], self._names)
        values = self._history[:, [self._names.index(name) for name in names]]
        return self._array(values, phoneme=names, slice=CENTRES)

    def _after(self, cycle: int | None) -> NDArray:
        return self._history[self._cycle(cycle) - 1]

    def _best(self, state: NDArray, phonemes: Iterable[int], units: Iterable[int]) -> Pick:
        places = [(phoneme, unit) for unit in units for phoneme in phonemes]
        phoneme, unit = max(places, key=state.__getitem__)
        name = self._names[phoneme]
        return Pick(name, int(CENTRES[unit]), float(state[phoneme, unit]), name)

    def parse(self, cycle: int | None = None) -> list[Pick]:
        """The phonemes that lead, above 0, in order of time. Each is its most active unit."""
        state = self._after(cycle)
        stretches = groupby(np.flatnonzero(state.max(0) > 0).tolist(), state.argmax(0).__getitem__)
        return [self._best(state, [phoneme], units) for phoneme, units in stretches]

    def leaders(self, cycle: int | None = None) -> list[Pick]:
        """Each consonant's most active unit within 15 ms of the stop's place, best first."""
        state = self._after(cycle)
        picks = [self._best(state, [index], _AT_RELEASE) for index in range(len(self.consonants))]
        return sorted(picks, key=lambda pick: -pick.activation)

    def winner(self, cycle: int | None = None) -> Pick | None:
        """The forced choice of a consonant, even if it is below 0. None if the best two tie."""
        best, second, *_ = self.leaders(cycle)
        return best if best.activation > second.activation else None

    def summary(self) -> dict[str, Any]:
        """Adds the vowel heard and, if the file's name gives a syllable, the score.

        `lead` is the named consonant's activation less that of its best rival.
        """
        state, consonant = self._after(None), self.recording.consonant
        vowels = state[len(self.consonants) :].clip(min=0).sum(1)
        shares = network.vowel_shares(state[len(self.consonants) :].T, self.parameters)
        at_stop = shares[_AT_RELEASE].mean(0)
        vowel = self.recording.vowel or ""
        levels = {pick.word: pick.activation for pick in self.leaders()}
        lead = levels.pop(consonant or "", np.nan) - max(levels.values())
        return super().summary() | {
            "vowel_heard": self.vowels[vowels.argmax()] if vowels.any() else None,
            "vowel_active": dict(zip(self.vowels, vowels > 0, strict=True)).get(vowel, False),
            "vowel_share": dict(zip(self.vowels, at_stop, strict=True)).get(vowel, 0.0),
            "consonant": consonant,
            "vowel": self.recording.vowel,
            "lead": lead,
            "correct": lead > 0 if consonant else None,
        }

    def plot(
        self, cycle: int | None = None, ax: Axes | None = None, title: str | None = None
    ) -> Figure:
        """The active phoneme units, as in Fig 17, above the speech. Given `ax`, the units alone."""
        from spokenword.plot.trace1 import draw_run

        return draw_run(self, self._after(cycle), ax, title)
