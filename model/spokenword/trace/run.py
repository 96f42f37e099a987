"""One run of TRACE, and its activations as labelled arrays."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.base.network import NetworkModel
from spokenword.base.parse import CompetitionRun
from spokenword.base.run import Pick
from spokenword.base.words import Alignment, Names
from spokenword.errors import unknown
from spokenword.language.lexicon import as_list
from spokenword.phonemes import SILENCE
from spokenword.trace.alignment import places_in_input
from spokenword.trace.engine import kernels, noise
from spokenword.trace.parameters import TraceParameters
from spokenword.trace.speech import SLICES_PER_SEGMENT, Speech

if TYPE_CHECKING:
    import xarray as xr

SETTLING_CYCLES = 30
_READ_AHEAD = 16
_BATCH_VALUES = 1_000_000


class Layout(NamedTuple):
    """The words under one set of primes and context. Plain tuples reach a kernel sooner."""

    constants: tuple[float, ...]
    traits: NDArray
    words: tuple[NDArray, ...]
    primes: NDArray | None


class Trial(NamedTuple):
    """What one run adds to its model."""

    heard: NDArray
    slices: int
    cycles: int
    seed: int | None
    substeps: int
    layout: Layout


class TraceRun(CompetitionRun):
    """Cycles count from 1 and last 25 ms. A unit's slice is the centre of its first phoneme."""

    time_dimension = "cycle"
    cycles_per_segment = SLICES_PER_SEGMENT
    ms_per_cycle = 25.0
    parameters: TraceParameters
    _drawing = "trace_run"
    _shared_slots = 2  # neighbours in a parse may share one phoneme, as in "brush shop"

    def __init__(self, model: NetworkModel, speech: Speech, trial: Trial) -> None:
        super().__init__(model, speech.text, speech.segments)
        self.speech, self.phonology = speech, self.model.phonology
        self.cycles, self.slices, self.seed = trial.cycles, trial.slices, trial.seed
        self._network, self._trial = self.model.network, trial
        self._silence, self._program = self._network.silence, self._network.program
        self._constants = (float(trial.substeps), *trial.layout.constants)
        [self._last], status, _, _ = self._simulate(self.cycles)
        self._recent: dict[int, NDArray] = {}
        # Noise zigzags by itself.
        self.oscillates = model._oscillates(status) and not self.parameters.processing_noise

    @property
    def steps(self) -> range:
        return range(1, self.cycles + 1)

    @property
    def peaks(self) -> list[float]:
        return [int(peak) if peak == int(peak) else peak for peak in self.speech.peaks]

    @property
    def _edges(self) -> NDArray:
        return self.speech.edges

    @property
    def _speech_onset(self) -> float:
        if self.segments:
            return super()._speech_onset
        return max(0, 3 * (int(self.speech.slots(self.phonology.patterns[SILENCE]).argmax()) - 1))

    @property
    def _onsets(self) -> range:
        return range(0, self.slices - 2, 3)

    def _work(self, cycles: int, words: int) -> int:
        units = words + 3 * self.phonology.weights[0].size + 10 * len(self.phonology.phonemes)
        return cycles * self._trial.substeps * (self.slices // 3) * units // 2

    def _simulate(
        self, cycles: int, reported: int = 1, record: bool = False
    ) -> tuple[list[NDArray], int, NDArray, NDArray]:
        return kernels.simulate(
            self._program,
            self._trial.heard,
            self.slices,
            cycles,
            reported,
            len(self.phonology.phonemes),
            self._constants,
            tuple(self._network.features),
            self._trial.layout.words,
            noise.table(),
            self.seed or 0,
            self._silence,
            record,
            work=self._work(cycles, len(self.lexicon.units)),
        )

    @cached_property
    def _history(self) -> tuple[NDArray, NDArray]:
        """The phonemes' activations and the word inhibition per slot, after every step."""
        steps = self.cycles * self._trial.substeps
        shape = (steps, len(self.phonology.phonemes), self.slices // 3)
        limits.check_array("The run's history", shape, "Use fewer cycles or slices.")
        return self._simulate(self.cycles, record=True)[2:]

    def _candidates(self, cycle: int | None) -> NDArray:
        if cycle is None or self._cycle(cycle) == self.cycles:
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

    def features(self) -> xr.DataArray:
        """(cycle, dimension, value, slice). Values count from 1."""
        shape = (self.cycles, *self.phonology.weights.shape[1:], self.slices)
        limits.check_array("The features' history", shape, "Use fewer cycles or slices.")
        arrays = (self._constants, tuple(self._network.features), noise.table(), self.seed or 0)
        heard = (self._history[0], self._trial.heard, self.slices)
        flat = kernels.replay_features(
            self._program, *heard, *arrays, work=self._work(self.cycles, 0)
        )
        axes = {"dimension": list(self.phonology.dimensions), "value": np.arange(1, shape[2] + 1)}
        return self._array(flat.reshape(shape), **axes, slice=np.arange(self.slices))

    def phonemes(self, phonemes: Names = None) -> xr.DataArray:
        """(cycle, phoneme, slice), for these phonemes or all."""
        known = self.phonology.phonemes
        names = list(known) if phonemes is None else as_list(phonemes)
        if strangers := [name for name in names if name not in known]:
            raise unknown("phoneme", strangers[0], known)
        substeps = self._trial.substeps
        values = self._history[0][substeps - 1 :: substeps, [known.index(name) for name in names]]
        return self._array(values, phoneme=names, slice=list(self._onsets))

    def _usual_units(self, align: Alignment) -> NDArray:
        return np.arange(len(self.lexicon.units))

    def _replay(self, units: NDArray) -> NDArray:
        history = np.empty((self.cycles, len(units), self.slices // 3))
        if len(units):
            words, places = self._network.group_words(units, self._trial.layout.traits)
            kernels.replay_words(
                self._program,
                *self._history,
                self.slices,
                self._constants,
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
        every = self.lexicon.spellings.tolist(), self._usual_units("input")
        names, units = every if words is None else self._named(words)
        shape = (self.cycles, len(units), self.slices // 3)
        limits.check_array("The words' history", shape, "Name the words that you need.")
        return self._array(self._replay(units), word=names, slice=list(self._onsets))

    def _courses(self, units: NDArray, align: Alignment) -> NDArray:
        positions = self.slices // 3
        if align == "input":
            codes, targets = self._network.codes[units], self._targets(units)
            places = places_in_input(self.speech, self.phonology, codes, targets, positions)
        else:
            allowed = isinstance(align, str) or np.equal(self._onsets, align)
            places = np.broadcast_to(allowed, (len(units), positions))
        courses = np.empty((self.cycles, len(units)))
        size = 1 + _BATCH_VALUES // (self.cycles * positions)
        for at in range(0, len(units), size):
            some = slice(at, at + size)
            history = self._replay(units[some])
            courses[:, some] = (
                history.max(2) if align == "cycle" else _highest(history, places[some])
            )
        return courses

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

    def _response_bias(self, units: NDArray) -> NDArray:
        bias = np.ones(len(units))
        for constant, values in (
            (self.parameters.frequency_decision, self.lexicon.frequencies),
            (self.parameters.prime_decision, self._trial.layout.primes),
        ):
            if constant is not None and values is not None:
                bias *= np.log10(constant + values[units])
        return bias

    def play(self, **options: Any) -> Any:
        """The run as a player to scrub cycle by cycle in a notebook. See `plot.play_trace`."""
        from spokenword import plot

        return plot.play_trace(self, **options)


def _highest(history: NDArray, places: NDArray) -> NDArray:
    """(cycle, word): each word's course at the one of its places where it peaks."""
    if (places.sum(1) > 1).any():
        places = np.where(places, history.max(0), -np.inf)
    return history[:, np.arange(history.shape[1]), places.argmax(1)]
