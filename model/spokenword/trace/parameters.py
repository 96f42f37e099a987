"""TRACE's parameters. The defaults are those of the authors' program."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from annotated_types import Ge

from spokenword.errors import InputError
from spokenword.parameters import (
    CEILING,
    FLOOR,
    Parameters,
    Share,
    between,
)

PUBLISHED = {"word_to_phoneme": 0.03, "word_inhibition": 0.03, "substeps": 1}
SMALL_LEXICON = 1000
WIDEST_SPREAD = 24
UNSET: Any = None
"""Until the model knows its lexicon."""
Spread = Annotated[float, between(1, WIDEST_SPREAD)]
_RESTS = {"feature_rest": 0.0, "phoneme_rest": 0.0, "word_rest": 0.0}
_LINEAR, _UNCAPPED = {"linear_word_inhibition": True}, {"word_inhibition_cap": math.inf}
_ONE_VALUE, _NORMALIZED = {"phonology": "chapter"}, {"normalize_phoneme_input": True}


def sized_defaults(words: int, preset: str | None) -> dict[str, Any]:
    """The defaults that are the published ones only for a small lexicon.

    Feedback to a phoneme sums over the words that hold it, and would make the network oscillate.
    Inhibition lets a stem that wins early shut out its longer relatives, of which a whole language
    has many; the more so with frequency, which favours stems. And while thousands of words are
    slightly active, one step a cycle overshoots.
    """
    share = min(1.0, SMALL_LEXICON / max(words, 1))
    return {
        "word_to_phoneme": PUBLISHED["word_to_phoneme"] * share,
        "word_inhibition": PUBLISHED["word_inhibition"]
        * share ** (0.5 if preset == "frequency" else 0.25),
        "substeps": 1 if words <= SMALL_LEXICON else None,
    }


def stable_steps(words: int) -> int:
    """Steps in a cycle, enough not to overshoot. Their limit shrinks as the lexicon grows."""
    return max(2, math.ceil(2 * (words / 30_000) ** 0.25))


class TraceParameters(Parameters):
    """Gains and decays are per cycle (25 ms); inhibition is per 3 slices of overlap."""

    feature_to_phoneme: Share = 0.02
    phoneme_to_word: Share = 0.05
    word_to_phoneme: Share = UNSET
    """Lexical feedback. Left unset, it is 0.03 up to 1,000 words and 30 / words above that."""
    phoneme_to_feature: Share = 0.0
    feature_inhibition: Share = 0.04
    phoneme_inhibition: Share = 0.04
    word_inhibition: Share = UNSET
    """Left unset, it is 0.03, or less for a large lexicon: see `sized_defaults`."""
    feature_decay: Share = 0.01
    phoneme_decay: Share = 0.03
    word_decay: Share = 0.05
    feature_rest: Annotated[float, between(-1, 1)] = -0.1
    phoneme_rest: Annotated[float, between(-1, 1)] = -0.1
    word_rest: Annotated[float, between(-1, 1)] = -0.01
    word_inhibition_cap: Annotated[float, Ge(0)] = 3.0
    """The most inhibition that the words in one slot can send; inf for no cap."""
    linear_word_inhibition: bool = False
    """Words inhibit by their activation, as the chapter says, and not by its square."""
    normalize_phoneme_input: bool = False
    """Each phoneme gets the same input from its own pattern, as the chapter says."""
    floor: Annotated[float, between(-1, 0)] = FLOOR
    ceiling: Annotated[float, between(0.01, 2)] = CEILING
    spread: Spread | tuple[Spread, ...] = 6.0
    """The half-width of a feature's triangle in slices: one value, or one per dimension."""
    substeps: Annotated[int, between(1, 100)] | None = None
    """Equal steps in a cycle. Left unset, it is the published 1, or else see `stable_steps`."""

    frequency_rest: Share = 0.0
    """s in rest + s·log10(rest_constant + frequency). The published value is 0.06."""
    frequency_weight: Share = 0.0
    """s in 1 + s·log10(frequency), which scales a word's links both ways. Published: 0.13."""
    frequency_decision: Annotated[float, between(1, 1e6)] | None = None
    """c in log10(c + frequency), which scales a word's response strength. Published: 15."""
    prime_rest: Share = 0.06
    """As for frequency, with a word's value in a run's `primes`. So are the next two."""
    prime_weight: Share = 0.0
    prime_decision: Annotated[float, between(1, 1e6)] | None = None
    rest_constant: Annotated[float, between(1e-6, 1e6)] = 1.0
    attention_gain: Annotated[float, between(0, 10)] = 1.0
    """A word's net input becomes attention_gain × net − attention_bias."""
    attention_bias: Annotated[float, between(-1, 1)] = 0.0
    length_normalization: bool = False
    """Inhibition on a word is scaled by min(1, mean length / its length)."""
    input_noise: Annotated[float, between(0, 10)] = 0.0
    """The standard deviation of noise added once to every cell of the input."""
    processing_noise: Annotated[float, between(0, 10)] = 0.0
    """The standard deviation of noise added to every unit's net input in every cycle."""

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "jtrace": PUBLISHED,
        # At the published 0.13, frequent words shut out a fifth of a whole language.
        "frequency": {"frequency_weight": 0.03},
        "chapter": _RESTS | _LINEAR | _UNCAPPED | _NORMALIZED,
    }
    scalable: ClassVar[tuple[str, ...]] = (
        "feature_to_phoneme",
        "phoneme_to_word",
        "word_to_phoneme",
        "phoneme_to_feature",
        *(
            f"{layer}_{kind}"
            for kind in ("inhibition", "decay", "rest")
            for layer in ("feature", "phoneme", "word")
        ),
        "word_inhibition_cap",
    )
    # As the chapter prints it, one difference at a time.
    variants: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "rests of 0": _RESTS,
        "linear inhibition": _LINEAR,
        "uncapped inhibition": _UNCAPPED,
        "linear and uncapped": _LINEAR | _UNCAPPED,
        "one value per dimension": _ONE_VALUE,
        "normalised input": _NORMALIZED,
        "all together": _RESTS | _LINEAR | _UNCAPPED | _ONE_VALUE | _NORMALIZED,
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in _RESTS:
            if not self.floor <= getattr(self, name) <= self.ceiling:
                raise InputError(
                    f"{name} must lie from the floor, {self.floor:g}, to the ceiling, "
                    f"{self.ceiling:g}, not at {getattr(self, name):g}."
                )
