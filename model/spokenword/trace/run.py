"""One run of TRACE, and its activations as labelled arrays."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.base.engine.parsing import Pick
from spokenword.base.model import CompetitionRun
from spokenword.errors import InputError, unknown
from spokenword.language.lexicon import Lexicon, as_list
from spokenword.language.phonology import Phonology
from spokenword.parameters import check_whole
from spokenword.phonemes import SILENCE
from spokenword.trace import network
from spokenword.trace.alignment import Alignment, places_in_input
from spokenword.trace.engine import kernels, noise
from spokenword.trace.parameters import TraceParameters
from spokenword.trace.speech import Speech

if TYPE_CHECKING:
    import xarray as xr
    from matplotlib.figure import Figure

Names = str | Iterable[str] | None
SETTLING_CYCLES = 30
_READ_AHEAD = 16
_BATCH_VALUES = 1_000_000


class Trial(NamedTuple):
    """What one run adds to its model."""

    heard: NDArray
    slices: int
    cycles: int
    seed: int | None
    traits: NDArray
    words: network.Words
    primes: NDArray | None


class TraceRun(CompetitionRun):
    """Cycles count from 1 and last 25 ms. A unit's slice is the centre of its first phoneme."""

    parameters: TraceParameters
    _shared_slots = 2  # neighbours in a parse may share one phoneme, as in "brush shop"

    def __init__(
        self,
        lexicon: Lexicon,
        phonology: Phonology,
        parameters: TraceParameters,
        wiring: network.Wiring,
        speech: Speech,
        trial: Trial,
    ) -> None:
        self.lexicon, self.phonology, self.parameters = lexicon, phonology, parameters
        self.speech, self.stimulus = speech, speech.text
        self.cycles, self.slices, self.seed = trial.cycles, trial.slices, trial.seed
        self._wiring, self._trial = wiring, trial
        self._silence = wiring.silence
        [self._last], swings, _, _ = self._simulate(self.cycles)
        self._recent: dict[int, NDArray] = {}
        self.oscillates = swings and not parameters.processing_noise  # noise zigzags by itself

    def _work(self, cycles: int, words: int) -> int:
        units = words + 3 * self.phonology.weights[0].size + 10 * len(self.phonology.phonemes)
        return cycles * self._wiring.substeps * (self.slices // 3) * units // 2

    def _simulate(
        self, cycles: int, reported: int = 1, record: bool = False
    ) -> tuple[list[NDArray], bool, NDArray, NDArray]:
        # Plain tuples reach a kernel much sooner than named ones do.
        return kernels.simulate(
            self._trial.heard,
            self.slices,
            cycles,
            reported,
            len(self.phonology.phonemes),
            self._wiring.constants,
            tuple(self._wiring.features),
            tuple(self._trial.words),
            noise.table(),
            self.seed or 0,
            self._silence,
            record,
            work=self._work(cycles, len(self.lexicon.units)),
        )

    @cached_property
    def _history(self) -> tuple[NDArray, NDArray]:
        """The phonemes' activations and the word inhibition per slot, after every step."""
        steps = self.cycles * self._wiring.substeps
        shape = (steps, len(self.phonology.phonemes), self.slices // 3)
        limits.check_array("The run's history", shape, "Use fewer cycles or slices.")
        return self._simulate(self.cycles, record=True)[2:]

    def _candidates(self, cycle: int | None) -> NDArray:
        if cycle is None or check_whole("cycle", cycle, 1, self.cycles) == self.cycles:
            return self._last
        recent, cycle = self._recent, int(cycle)
        if cycle not in recent:
            # A caller who is stepping through the cycles will want the next ones too.
            stepping = any(cycle - back in recent for back in (1, 2, 3))
            wanted = range(cycle, min(cycle + (_READ_AHEAD if stepping else 1), self.cycles))
            found = self._simulate(wanted[-1], len(wanted))[0]
            recent = self._recent = dict(zip(wanted, found, strict=True))
        return recent[cycle]

    def _speech_slots(self, cycle: int | None) -> NDArray:
        heard = self.cycles if cycle is None else int(cycle)
        return self.speech.slots(self.phonology.patterns[SILENCE])[: heard // 3 + 1]

    def _pick(self, row: tuple) -> Pick:
        entry = self.lexicon.units[row[0]]
        return Pick(entry.name, 3 * row[1], row[-1], entry.pronunciation)

    def leaders(self, cycle: int | None = None) -> list[Pick]:
        """Every word unit above 0, silence too, most active first."""
        rows = self._candidates(cycle)
        rows = rows[(rows["activation"] > 0) & ~rows["is_past"]]
        rows = rows[np.lexsort((rows["unit"], rows["onset"], -rows["activation"]))]
        return [self._pick(row) for row in rows.tolist()]

    def _array(self, values: NDArray, **axes: Any) -> xr.DataArray:
        import xarray as xr

        coords = {"cycle": np.arange(1, self.cycles + 1), **axes}
        return xr.DataArray(values, coords, list(coords), name="activation", attrs=self.attrs)

    @property
    def _centres(self) -> NDArray:
        return 3 * np.arange(self.slices // 3)

    def features(self) -> xr.DataArray:
        """(cycle, dimension, value, slice). Values count from 1."""
        shape = (self.cycles, *self.phonology.weights.shape[1:], self.slices)
        limits.check_array("The features' history", shape, "Use fewer cycles or slices.")
        wiring = self._wiring
        arrays = (wiring.constants, tuple(wiring.features), noise.table(), self.seed or 0)
        heard = (self._history[0], self._trial.heard, self.slices)
        flat = kernels.replay_features(*heard, *arrays, work=self._work(self.cycles, 0))
        axes = {"dimension": list(self.phonology.dimensions), "value": np.arange(1, shape[2] + 1)}
        return self._array(flat.reshape(shape), **axes, slice=np.arange(self.slices))

    def phonemes(self, phonemes: Names = None) -> xr.DataArray:
        """(cycle, phoneme, slice), for these phonemes or all."""
        known = self.phonology.phonemes
        names = list(known) if phonemes is None else as_list(phonemes)
        if strangers := [name for name in names if name not in known]:
            raise unknown("phoneme", strangers[0], known)
        substeps = self._wiring.substeps
        values = self._history[0][substeps - 1 :: substeps, [known.index(name) for name in names]]
        return self._array(values, phoneme=names, slice=self._centres)

    def _units(self, words: Names) -> tuple[list[str], NDArray]:
        if words is None:
            return self.lexicon.spellings.tolist(), np.arange(len(self.lexicon.units))
        names = as_list(words)
        return names, np.array([self.lexicon.find(name) for name in names], np.int64)

    def _replay(self, units: NDArray) -> NDArray:
        history = np.empty((self.cycles, len(units), self.slices // 3))
        if len(units):
            words, places = network.group_words(units, self._wiring.codes, self._trial.traits)
            kernels.replay_words(
                *self._history,
                self.slices,
                self._wiring.constants,
                tuple(words),
                noise.table(),
                self.seed or 0,
                places,
                history,
                work=self._work(self.cycles, len(units)),
            )
        return history

    def words(self, words: Names = None) -> xr.DataArray:
        """(cycle, word, slice), for these words, labelled as they are given, or for all."""
        names, units = self._units(words)
        shape = (self.cycles, len(units), self.slices // 3)
        limits.check_array("The words' history", shape, "Name the words that you need.")
        return self._array(self._replay(units), word=names, slice=self._centres)

    def activations(self, words: Names = None, align: Alignment = "input") -> xr.DataArray:
        """(cycle, word): one time course for each of these words, or for all.

        align: "input" for where each competes with those among them that were recognised; a slice;
        "best" for its highest position over the whole run; or "cycle" for its highest in each.
        """
        return self._courses(*self._units(words), align)

    def _courses(self, names: list[str], units: NDArray, align: Alignment) -> xr.DataArray:
        limits.check_array("The time courses", (self.cycles, len(units)), "Name fewer words.")
        if align not in ("input", "best", "cycle") and align not in range(0, self.slices - 2, 3):
            raise InputError(
                f'align must be "input", "best", "cycle" or a slice at which units are centred '
                f"(0, 3, ... {self._centres[-1]}), not {align!r}."
            )
        positions = self.slices // 3
        if align == "input":
            codes, targets = self._wiring.codes[units], self._targets(units)
            places = places_in_input(self.speech, self.phonology, codes, targets, positions)
        else:
            allowed = isinstance(align, str) or self._centres == align
            places = np.broadcast_to(allowed, (len(units), positions))
        courses = np.empty((self.cycles, len(units)))
        size = 1 + _BATCH_VALUES // (self.cycles * positions)
        for at in range(0, len(units), size):
            some = slice(at, at + size)
            history = self._replay(units[some])
            courses[:, some] = (
                history.max(2) if align == "cycle" else _highest(history, places[some])
            )
        return self._array(courses, word=names)

    @cached_property
    def _settled_parse(self) -> list[Pick]:
        """The parse of the whole input, so that a run that is cut short reads the same units."""
        settled = self.speech.last_peak + SETTLING_CYCLES
        rows = self._last if self.cycles >= settled else self._simulate(settled)[0][0]
        return self._decide_among(rows, self._speech_slots(settled))[1]

    def _targets(self, units: NDArray) -> list[tuple[int, int]]:
        """The place in `units` and the position of each recognised word, most active first."""
        picks = sorted(self._settled_parse, key=lambda pick: -pick.activation)
        return [
            (row, pick.onset // 3)
            for pick in picks
            for row in np.flatnonzero(units == self.lexicon.find(pick.word)).tolist()
        ]

    def choices(
        self, words: Names = None, align: Alignment = "input", k: float = 10
    ) -> xr.DataArray:
        """(cycle, word): Luce probabilities of a forced choice among these words, or among all.

        Silence is no choice. `frequency_decision` and `prime_decision` scale response strengths.
        """
        from spokenword.analysis.readout import luce

        names, units = self._units(words)
        if words is None:
            units = units[units != self._silence]
            names = self.lexicon.spellings[units].tolist()
        elif len(set(units)) < len(units):
            raise InputError(f"Two of the choices {names} are the same word, or sound the same.")
        bias = np.ones(len(units))
        for constant, values in (
            (self.parameters.frequency_decision, self.lexicon.frequencies),
            (self.parameters.prime_decision, self._trial.primes),
        ):
            if constant is not None and values is not None:
                bias *= np.log10(constant + values[units])
        return luce(self._courses(names, units, align), k, bias=bias)

    def plot(self, *args: Any, **options: Any) -> Figure:
        """The state of the Trace beside the leading words' time courses. See `plot.trace_run`."""
        from spokenword import plot

        return plot.trace_run(self, *args, **options)

    def play(self, **options: Any) -> Any:
        """The run as a player to scrub cycle by cycle in a notebook. See `plot.play_trace`."""
        from spokenword import plot

        return plot.play_trace(self, **options)


def _highest(history: NDArray, places: NDArray) -> NDArray:
    """(cycle, word): each word's course at the one of its places where it peaks."""
    if (places.sum(1) > 1).any():
        places = np.where(places, history.max(0), -np.inf)
    return history[:, np.arange(history.shape[1]), places.argmax(1)]
