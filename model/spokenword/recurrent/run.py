"""One run of a recurrent network: its outputs segment by segment, and their transcription."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.base.engine.parsing import Pick
from spokenword.base.model import Run
from spokenword.errors import unknown
from spokenword.language.entry import Entry
from spokenword.language.lexicon import as_list
from spokenword.parameters import check_number, check_whole
from spokenword.phonemes import SILENCE

if TYPE_CHECKING:
    import xarray as xr
    from matplotlib.figure import Figure

    from spokenword.recurrent.model import RecurrentModel

Names = str | Iterable[str] | None
_BLOCK = 64  # segments read out at once, so that a large lexicon needs little memory
_PLOTTED = 6


class RecurrentRun(Run):
    """Segments count from 0. Here a `cycle` is the segment after which to read out.

    The network does not know where a word began, so a pick's `onset` is where it took the lead.
    """

    _kind: ClassVar[str] = "word"
    _banks: ClassVar[int] = 1

    def __init__(
        self,
        model: RecurrentModel,
        stimulus: str,
        segments: list[str],
        features: NDArray,
        hidden: NDArray,
    ) -> None:
        self.model, self.parameters = model, model.parameters
        self.stimulus, self.segments = stimulus, segments
        self.features = features
        """(segment, feature): the input."""
        self.hidden = hidden
        """(segment, hidden unit), from -1 to 1."""

    @cached_property
    def _units(self) -> Sequence[Entry]:
        return self.model.lexicon.with_silence.units

    def _find(self, name: str) -> int:
        return self.model.lexicon.with_silence.find(name)

    def _blocks(self, bank: int = 0) -> Iterator[NDArray]:
        """(segment, unit) outputs, a few segments at a time."""
        for at in range(0, len(self.segments), _BLOCK):
            yield self.model.network.respond(self.hidden[at : at + _BLOCK], self._banks)[bank].T

    @cached_property
    def _leaders(self) -> list[tuple[int, float]]:
        """The most active unit after each segment, never silence, and its activation."""
        leaders: list[tuple[int, float]] = []
        for block in self._blocks():
            block[:, self._find(SILENCE)] = -1
            leaders += zip(block.argmax(1).tolist(), block.max(1).tolist(), strict=True)
        return leaders

    def _heard(self, cycle: int | None) -> int:
        last = len(self.segments) - 1
        return 1 + (last if cycle is None else check_whole("cycle", cycle, 0, last))

    def _stretches(self, heard: int) -> Iterator[tuple[int, list[float], Entry]]:
        """Each stretch of speech with one leader: its start, the activations, and the leader."""
        for unit, stretch in groupby(
            range(heard), lambda at: None if self.segments[at] == SILENCE else self._leaders[at][0]
        ):
            if unit is not None:
                times = list(stretch)
                yield times[0], [self._leaders[at][1] for at in times], self._units[unit]

    def parse(self, cycle: int | None = None, threshold: float = 0.75) -> list[Pick]:
        """A transcription: each output that passes the threshold while it leads, with its peak.

        The default is clear of the 0.5 that each word of a two-word cohort reaches.
        """
        threshold = check_number("threshold", threshold, 0, 1)
        return [
            Pick(unit.name, onset, max(course), unit.pronunciation)
            for onset, course, unit in self._stretches(self._heard(cycle))
            if max(course) > threshold
        ]

    def winner(self, cycle: int | None = None) -> Pick | None:
        """The most active output at the last segment of speech, as silence turns them all off."""
        for onset, course, unit in list(self._stretches(self._heard(cycle)))[-1:]:
            return Pick(unit.name, onset, course[-1], unit.pronunciation)
        return None

    def _courses(self, names: Names, bank: int) -> xr.DataArray:
        import xarray as xr

        if names is None:
            units = [index for index, unit in enumerate(self._units) if not unit.is_silence]
            labels = [self._units[index].word for index in units]
        else:
            labels = as_list(names)
            units = [self._find(label) for label in labels]
        limits.check_array("The time courses", (len(self.segments), len(units)), "Name fewer.")
        values = np.concatenate([block[:, units] for block in self._blocks(bank)], dtype=float)
        coords = {"segment": np.arange(len(values)), self._kind: labels}
        return xr.DataArray(values, coords, list(coords), name="activation", attrs=self.attrs)

    def activations(self, words: Names = None) -> xr.DataArray:
        """(segment, word): these words' outputs, or every word's. With silence's, they sum to 1."""
        return self._courses(words, 0)

    def plot(self, words: Names = None) -> Figure:
        """The time courses of these outputs, or of the few that rise highest."""
        from spokenword import plot

        if words is None:
            peaks = np.max([block.max(0) for block in self._blocks()], 0)
            ranked = (self._units[unit] for unit in np.argsort(-peaks)[: _PLOTTED + 1])
            words = [unit.word for unit in ranked if not unit.is_silence][:_PLOTTED]
        return plot.time_course(self.activations(words), run=self)


class PhonemeRun(RecurrentRun):
    """The outputs are phonemes, so `parse` and `winner` name phonemes in place of words."""

    _kind = "phoneme"
    _banks = 2

    @cached_property
    def _units(self) -> Sequence[Entry]:
        return [Entry(phoneme, (phoneme,)) for phoneme in self.model.phonology.phonemes]

    def _find(self, name: str) -> int:
        if name not in self.model.phonology.phonemes:
            raise unknown("phoneme", name, self.model.phonology.phonemes)
        return self.model.phonology.phonemes.index(name)

    def activations(self, phonemes: Names = None) -> xr.DataArray:
        """(segment, phoneme): what the network takes each segment to be."""
        return self._courses(phonemes, 0)

    def predictions(self, phonemes: Names = None) -> xr.DataArray:
        """(segment, phoneme): what it expects to follow each segment."""
        return self._courses(phonemes, 1)
