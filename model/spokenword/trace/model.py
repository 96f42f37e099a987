"""The TRACE model: a lexicon, a phonology and parameters, wired and ready to run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spokenword import files, limits
from spokenword.base.model import spawn_seeds
from spokenword.base.network import NetworkModel, digest
from spokenword.base.rules import RulesSource, words_of
from spokenword.errors import InputError
from spokenword.language.phonology import Phonology
from spokenword.parameters import LARGEST_SEED, check, check_whole
from spokenword.trace import connections
from spokenword.trace.network import Network
from spokenword.trace.parameters import sized_defaults, stable_steps
from spokenword.trace.rules import Rules
from spokenword.trace.run import SETTLING_CYCLES, Layout, TraceRun, Trial
from spokenword.trace.speech import Speech, synthesize

if TYPE_CHECKING:
    import xarray as xr

SPARE_SLICES = 24
"""Room after the last peak, so that the edge of the Trace barely affects the utterance."""
_MOST_STABLE_STEPS = 32
PRESET_PHONOLOGIES = {"jtrace": "table1", "chapter": "chapter"}


def _as_if_continuous(heard: NDArray, substeps: int) -> NDArray:
    """The input with which a few steps take a feature as far as infinitely many would.

    The input is far stronger than any other term, so it would be the main error of a large step.
    """
    return np.copysign(substeps * np.expm1(-abs(heard) / substeps), heard)


class Trace(NetworkModel):
    """TRACE II. Keyword arguments are those of `TraceParameters`.

    lexicon: a `Lexicon`, a shipped lexicon's name, a path, or a list or mapping of words.
    phonology: a `Phonology`, a name or a path. By default it follows from the lexicon's phonemes.
    preset: "jtrace" for jTRACE's numbers, "chapter" for the model as the chapter prints it, or
    "frequency" for an effect of word frequency in a large lexicon.
    silence_word: whether to add the silence word to a lexicon that lacks it.
    rules: a subclass of `Trace.Rules`, or "file.py:Class". Its parameters are keywords too.
    feature_weights, links_up, links_down: changed copies of the arrays that have these names.
    """

    Rules = Rules
    parameters: Any

    def __init__(
        self,
        lexicon: files.LexiconSource = "trace",
        *,
        phonology: files.PhonologySource | None = None,
        preset: str | None = None,
        silence_word: bool = True,
        rules: RulesSource = None,
        feature_weights: ArrayLike | None = None,
        links_up: ArrayLike | None = None,
        links_down: ArrayLike | None = None,
        **parameters: Any,
    ) -> None:
        kind = self.parameter_type(rules)
        given = kind.create(preset, **parameters)
        lexicon = files.as_lexicon(lexicon, phonology)
        options = {"phonology": phonology, "preset": preset, "silence_word": silence_word}
        self._arguments = {"lexicon": lexicon, "rules": kind, **options, **parameters}
        silence_word = silence_word is True or check("silence_word", silence_word, bool)
        self.lexicon = lexicon.with_silence if silence_word else lexicon
        self.phonology = self._choose_phonology(phonology, preset)
        self.parameters = given = given.where_unset(**sized_defaults(len(lexicon.words), preset))

        dimensions = self.phonology.dimensions
        if isinstance(given.spread, tuple) and len(given.spread) != len(dimensions):
            raise InputError(f"spread needs one value, or one for each of {', '.join(dimensions)}.")
        self._spread = np.ones(len(dimensions)) * given.spread
        weights = {
            "feature_weights": feature_weights,
            "links_up": links_up,
            "links_down": links_down,
        }
        self._replaced = {
            name: connections.replaced(each, self._usual(name))
            for name, each in weights.items()
            if each is not None
        }
        self._arguments |= self._replaced
        arrays = {name: each.to_numpy() for name, each in self._replaced.items()}
        self.network = Network(given, self.lexicon, self.phonology, arrays)
        self._substeps = given.substeps or stable_steps(len(lexicon.words))
        self._unbiased = self._lay_out(None, None)
        self._last_biased: dict[tuple[bytes, ...], Layout] = {}

    def _usual(self, name: str) -> xr.DataArray:
        return connections.usual(name, self.lexicon, self.phonology)

    def _weights(self, name: str) -> xr.DataArray:
        return (
            self._replaced[name].copy(deep=False) if name in self._replaced else self._usual(name)
        )

    @property
    def feature_weights(self) -> xr.DataArray:
        """(phoneme, dimension, value): from features to phonemes. At first, their patterns."""
        return self._weights("feature_weights")

    @property
    def links_up(self) -> xr.DataArray:
        """(word, place): from each of a word's phonemes to the word. At first, all are 1."""
        return self._weights("links_up")

    @property
    def links_down(self) -> xr.DataArray:
        """(word, place): from a word to each of its phonemes. At first, all are 1."""
        return self._weights("links_down")

    @property
    def _theory(self) -> Any:
        network = self.network
        return network.equations.contents, network.links, network.features.window.tolist()

    @cached_property
    def _connections(self) -> dict[str, str]:
        return {name: digest(each.to_numpy().tobytes()) for name, each in self._replaced.items()}

    @property
    def attrs(self) -> dict[str, Any]:
        return super().attrs | ({"connections": self._connections} if self._replaced else {})

    def _choose_phonology(
        self, source: files.PhonologySource | None, preset: str | None
    ) -> Phonology:
        if source is None:
            source = files.default_phonology(self.lexicon)
            if preset and source is files.read_phonology("authors"):
                source = PRESET_PHONOLOGIES.get(preset, source)
        phonology = files.read_phonology(source)
        if missing := set(self.lexicon.phonemes) - set(phonology.phonemes):
            word = next(unit.word for unit in self.lexicon.units if missing & set(unit.phonemes))
            raise InputError(
                f"The phonology has no features for {' '.join(sorted(missing))}, as in the word "
                f"{word!r}. It has: {' '.join(phonology.phonemes)}"
            )
        return phonology

    def _lay_out(self, primes: NDArray | None, context: NDArray | None) -> Layout:
        network, traits = self.network, self.network.usual_traits
        if primes is not None or context is not None:
            traits = network.traits(words_of(self.lexicon, context, primes))
        rows = network.group_words(np.arange(len(traits)), traits)[0]
        return Layout(network.constants(traits), traits, tuple(rows), primes)

    def _biased(self, *biases: NDArray | None) -> Layout:
        """The last is kept, since the runs of a batch share their primes and context."""
        key = tuple(b"" if each is None else each.tobytes() for each in biases)
        if (layout := self._last_biased.get(key)) is None:
            self._last_biased.clear()
            layout = self._last_biased[key] = self._lay_out(*biases)
        return layout

    @property
    def is_noisy(self) -> bool:
        return self.parameters.input_noise > 0 or self.parameters.processing_noise > 0

    def speech(self, stimulus: str, durations: float | Sequence[float] = 1.0) -> Speech:
        """The feature input for a stimulus, to look at, gate or splice before it is run."""
        return synthesize(stimulus, self.phonology, self._spread, durations)

    def run(
        self,
        stimulus: str | Speech | NDArray,
        cycles: int | None = None,
        slices: int | None = None,
        *,
        durations: float | Sequence[float] = 1.0,
        primes: Mapping[str, float] | None = None,
        context: Mapping[str, float] | None = None,
        seed: int | None = None,
    ) -> TraceRun:
        """Present a stimulus, `Speech`, or an array of shape (slice, dimension, value).

        cycles, slices: by default, 30 and 24 past the last segment's peak.
        durations: each segment's length, or one for all. Above 1 is slower speech.
        primes: words and their strengths, which act as frequencies do.
        context: words and the net input that each gets in every cycle, from -1 to 1.
        seed: for noise. Left out, one is drawn and kept in the run's `seed`.
        """
        speech = self._as_speech(stimulus, durations)
        self.lexicon.warn_if_spelt(stimulus)
        if slices is None:
            slices = speech.last_peak + SPARE_SLICES
        slices = check_whole("slices", slices, 3, limits.SLICES + SPARE_SLICES)
        if speech.last_peak >= slices:
            raise InputError(
                f"A Trace of {slices} slices is too short for {speech.text[:60]!r}, which needs "
                f"at least {speech.last_peak + 1}. Leave slices out to fit the utterance."
            )
        if cycles is None:
            cycles = speech.last_peak + SETTLING_CYCLES
        cycles = check_whole("cycles", cycles, 1, limits.CYCLES)
        units = (len(self.lexicon.units), slices // 3)
        limits.check_array("This Trace", units, "Use fewer words or a shorter utterance.")
        if seed is not None:
            seed = check_whole("seed", seed, 0, LARGEST_SEED)
        elif self.is_noisy:
            seed = spawn_seeds(None, 1)[0]

        primed = None if primes is None else self.lexicon.per_unit("primes", primes, 0, 1e12)
        biased = None if context is None else self.lexicon.per_unit("context", context, -1, 1)
        layout = self._unbiased
        if primed is not None or biased is not None:
            layout = self._biased(primed, biased)
        heard = speech.values[:slices]
        if self._arguments["preset"] == "jtrace":
            heard = heard * self.parameters.ceiling  # as jTRACE scales its input
        if self.parameters.input_noise:
            noisy = np.random.default_rng(seed).standard_normal((slices, *heard.shape[1:]))
            noisy *= self.parameters.input_noise
            noisy[: len(heard)] += heard
            heard = noisy.clip(self.parameters.floor, self.parameters.ceiling)
        return self._simulate(speech, Trial(heard, slices, cycles, seed, self._substeps, layout))

    def _simulate(self, speech: Speech, trial: Trial) -> TraceRun:
        """Unless `substeps` fixes them, steps that prove too large are halved for another try."""
        k, heard = self.parameters, trial.heard
        while True:
            if not k.substeps and self.network.shortcuts.input_is_shunted:
                trial = trial._replace(heard=_as_if_continuous(heard, trial.substeps))
            run = TraceRun(self, speech, trial)
            if not run.oscillates:
                return run
            if k.substeps or trial.substeps >= _MOST_STABLE_STEPS:
                remedy = "Raise substeps, or lower the feedback or the inhibition."
                self._warn_of_oscillation("TRACE", trial.substeps, remedy)
                return run
            trial = trial._replace(substeps=2 * trial.substeps)

    def _as_speech(self, stimulus: Any, durations: float | Sequence[float]) -> Speech:
        if not isinstance(stimulus, Speech) and not hasattr(stimulus, "shape"):
            return self.speech(stimulus, durations)
        if not np.all(np.equal(durations, 1)):
            raise InputError("durations applies to a stimulus in text, not to finished speech.")
        given = stimulus if isinstance(stimulus, Speech) else Speech(stimulus)
        return given.checked(self.phonology.weights.shape[1:])
