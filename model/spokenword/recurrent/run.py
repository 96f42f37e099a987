"""One run of a recurrent network: its outputs segment by segment, and their transcription."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.base.model import WordModel
from spokenword.base.run import Pick
from spokenword.base.words import Alignment, Names, WordRun
from spokenword.errors import unknown
from spokenword.language.entry import Entry
from spokenword.language.lexicon import Lexicon
from spokenword.parameters import check_number
from spokenword.phonemes import SILENCE

if TYPE_CHECKING:
    import xarray as xr

_BLOCK = 64  # segments read out at once, so that a large lexicon needs little memory


class RecurrentRun(WordRun):
    """The outputs sum to 1, with silence's. A word has just one, so every alignment reads that.

    The network does not know where a word began, so a pick's `onset` is where it took the lead.
    """

    _banks: ClassVar[int] = 1

    def __init__(
        self,
        model: WordModel,
        stimulus: str,
        segments: list[str],
        features: NDArray,
        hidden: NDArray,
    ) -> None:
        super().__init__(model, stimulus, segments)
        self.features = features
        """(segment, feature): the input."""
        self.hidden = hidden
        """(segment, hidden unit), from -1 to 1."""

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.model.lexicon.with_silence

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

    def _stretches(self, heard: int) -> Iterator[tuple[int, list[float], Entry]]:
        """Each stretch of speech with one leader: its start, the activations, and the leader."""
        for unit, stretch in groupby(
            range(heard), lambda at: None if self.segments[at] == SILENCE else self._leaders[at][0]
        ):
            if unit is not None:
                times = list(stretch)
                yield times[0], [self._leaders[at][1] for at in times], self.lexicon.units[unit]

    def parse(self, cycle: int | None = None, threshold: float = 0.75) -> list[Pick]:
        """A transcription: each output that passes the threshold while it leads, with its peak.

        The default is clear of the 0.5 that each word of a two-word cohort reaches.
        """
        threshold = check_number("threshold", threshold, 0, 1)
        return [
            Pick(unit.name, onset, max(course), unit.pronunciation)
            for onset, course, unit in self._stretches(self._cycle(cycle) + 1)
            if max(course) > threshold
        ]

    def winner(self, cycle: int | None = None) -> Pick | None:
        """The most active output at the last segment of speech, as silence turns them all off."""
        for onset, course, unit in list(self._stretches(self._cycle(cycle) + 1))[-1:]:
            return Pick(unit.name, onset, course[-1], unit.pronunciation)
        return None

    def leaders(self, cycle: int | None = None) -> list[Pick]:
        """Every output, most active first, with the onset at which the first took the lead."""
        now, best = self._cycle(cycle), self.winner(cycle)
        levels = self.model.network.respond(self.hidden[now : now + 1], self._banks)[0][:, 0]
        ranked = [(self.lexicon.units[at], levels[at]) for at in np.argsort(-levels, kind="stable")]
        onset = best.onset if best and self.segments[now] != SILENCE else now
        return [Pick(unit.name, onset, float(a), unit.pronunciation) for unit, a in ranked if a > 0]

    def _courses(self, units: NDArray, align: Alignment, bank: int = 0) -> NDArray:
        return np.concatenate([block[:, units] for block in self._blocks(bank)], dtype=float)


class PhonemeRun(RecurrentRun):
    """The outputs are phonemes, so `parse` and `winner` name phonemes in place of words."""

    label_dimension = "phoneme"
    _banks = 2

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon([Entry(phoneme, (phoneme,)) for phoneme in self.model.phonology.phonemes])

    def _find(self, name: str) -> int:
        if name not in self.model.phonology.phonemes:
            raise unknown("phoneme", name, self.model.phonology.phonemes)
        return self.model.phonology.phonemes.index(name)

    def predictions(self, phonemes: Names = None) -> xr.DataArray:
        """(segment, phoneme): what it expects to follow each segment."""
        if phonemes is None:
            phonemes = self.lexicon.spellings[self._usual_units("input")]
        names, units = self._named(phonemes)
        limits.check_array("The time courses", (len(self.steps), len(units)), "Name fewer.")
        return self._array(self._courses(units, "input", 1), phoneme=names)
