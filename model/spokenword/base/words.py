"""What every word model's run offers: time courses, choices and a figure of them."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spokenword import limits
from spokenword.base.choice import luce
from spokenword.base.run import Pick, Run
from spokenword.errors import InputError
from spokenword.language.lexicon import Lexicon, as_list
from spokenword.parameters import check_number, check_whole
from spokenword.phonemes import SILENCE

if TYPE_CHECKING:
    import xarray as xr
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Names = str | Iterable[str] | None
Alignment = int | Literal["input", "best", "cycle"]


class WordRun(Run):
    """A subclass gives `_courses`, `parse` and `leaders`, and the rest follows from those."""

    label_dimension: ClassVar[str] = "word"
    _drawing: ClassVar[str] = "word_run"
    """Its function in `spokenword.plot.runs`."""
    _array_attrs: ClassVar[dict[str, Any]] = {}

    @property
    def lexicon(self) -> Lexicon:
        return self.model.lexicon

    @abstractmethod
    def _courses(self, units: NDArray, align: Alignment) -> NDArray:
        """(cycle, unit): the activations of these units of the lexicon."""

    @property
    def _onsets(self) -> range:
        """The places at which a word may start."""
        return range(len(self.segments))

    def _usual_units(self, align: Alignment) -> NDArray:
        """The units that `activations` gives when none is named."""
        return np.flatnonzero([not unit.is_silence for unit in self.lexicon.units])

    def _response_bias(self, units: NDArray) -> ArrayLike:
        return 1.0

    def winner(self, cycle: int | None = None) -> Pick | None:
        return next((pick for pick in self.leaders(cycle) if pick.pronunciation != SILENCE), None)

    def wins(self, word: str, cycle: int | None = None) -> bool:
        """Whether the winner sounds the same as this word, and is above 0."""
        said, best = self.lexicon.units[self._find(word)], self.winner(cycle)
        return bool(best and best.activation > 0 and best.pronunciation == said.pronunciation)

    def parses_as(self, words: str | Iterable[str], cycle: int | None = None) -> bool:
        """Whether the parse is just these words in order, or words that sound the same."""
        return [pick.pronunciation for pick in self.parse(cycle)] == self._sounds(words)

    def settles_on(self, words: str | Iterable[str], cycle: int | None = None) -> bool:
        """Whether the units above 0, silence apart, sound like just these words in order of onset.

        This scores the network. `parse` passes over a word's rivals, however active they are.
        It is too strict for TRACE, where a word's copies at nearby slices stay above 0 with it.
        """
        active = [pick for pick in self.leaders(cycle) if pick.pronunciation != SILENCE]
        active.sort(key=lambda pick: pick.onset)
        return [pick.pronunciation for pick in active] == self._sounds(words)

    def favours(self, words: str | Iterable[str], ratio: float = 2, delay: int = 6) -> bool:
        """Whether each word is over `ratio` times as active as any that shares a segment with it.

        The words follow each other from the first sound. Each is read `delay` segments after its
        end, or when the run ends, since in a long input no one moment suits them all.
        """
        ratio, delay = check_number("ratio", ratio, 1, 1e6), check_whole("delay", delay, 0, 10**7)
        end = next((at for at, heard in enumerate(self.segments) if heard != SILENCE), 0)
        ends, origin = self.ends, self.peaks[0]
        for sound in self._sounds(words):
            start, end = end, end + len(sound.split())
            highest = {True: 0.0, False: 0.0}
            for pick in self.leaders(min(ends[: end + delay][-1], self.steps[-1])):
                first = (pick.onset - origin) / self.cycles_per_segment
                if start + 1 - len(pick.pronunciation.split()) <= first <= end - 1:
                    is_own = pick.pronunciation == sound
                    highest[is_own] = max(highest[is_own], pick.activation)
            if highest[True] <= ratio * highest[False]:
                return False
        return True

    def _sounds(self, words: str | Iterable[str]) -> list[str]:
        return [self.lexicon.units[unit].pronunciation for unit in self._named(words)[1]]

    def _find(self, name: str) -> int:
        return self.lexicon.find(name)

    def _named(self, words: Any) -> tuple[list[str], NDArray]:
        names = as_list(words)
        return names, np.array([self._find(name) for name in names], np.int64)

    def _alignment(self, align: Alignment, onset: int | None) -> Alignment:
        places = self._onsets
        if onset is not None:
            if align != "input":
                raise InputError("Give either align or onset.")
            peak = self.peaks[check_whole("onset", onset, 0, len(self.segments) - 1)]
            return min(places, key=lambda place: abs(place - peak))
        if align not in ("input", "best", "cycle") and align not in places:
            raise InputError(
                f'align must be "input", "best", "cycle" or a place at which words start '
                f"({places[0]}, {places.step}, ... {places[-1]}), not {align!r}."
            )
        return align if isinstance(align, str) else int(align)

    def _labelled(self, names: list[str], units: NDArray, align: Alignment) -> xr.DataArray:
        limits.check_array("The time courses", (len(self.steps), len(units)), "Name fewer words.")
        courses = self._array(self._courses(units, align), **{self.label_dimension: names})
        courses.attrs.update(self._array_attrs)
        return courses

    def activations(
        self, words: Names = None, align: Alignment = "input", *, onset: int | None = None
    ) -> xr.DataArray:
        """(cycle or segment, word): one time course for each of these words, or for all.

        align: which of a word's units to read. "input" is where it competes for the input, "best"
        its highest over the whole run, "cycle" its highest in each, and a number a pick's onset.
        onset: in place of `align`, the segment at which every word starts, counted from 0.
        """
        align = self._alignment(align, onset)
        if words is not None:
            return self._labelled(*self._named(words), align)
        units = self._usual_units(align)
        return self._labelled(self.lexicon.spellings[units].tolist(), units, align)

    def choices(
        self,
        words: Names = None,
        align: Alignment = "input",
        k: float = 10,
        *,
        onset: int | None = None,
    ) -> xr.DataArray:
        """Luce probabilities of a forced choice among these words, or among all but silence."""
        align = self._alignment(align, onset)
        if words is None:
            units = WordRun._usual_units(self, align)
            names = self.lexicon.spellings[units].tolist()
        else:
            names, units = self._named(words)
            if len(set(units)) < len(units):
                raise InputError(
                    f"Two of the choices {names} are the same word, or sound the same."
                )
        return luce(self._labelled(names, units, align), k, bias=self._response_bias(units))

    def plot(
        self,
        words: Names = None,
        cycle: int | None = None,
        *,
        top: int | None = None,
        ax: Axes | None = None,
        title: str | None = None,
        ms: bool = False,
    ) -> Figure:
        """The time courses of these words, or of the parse and its rivals, `top` in all.

        cycle: the moment to show. TRACE draws its state then, and the others stop there.
        ms: whether time is in ms from the onset of speech.
        """
        from spokenword.plot import runs

        return getattr(runs, self._drawing)(self, words, cycle, runs.Options(top, ax, title, ms))
