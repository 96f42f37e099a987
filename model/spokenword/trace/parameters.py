"""TRACE's parameters. The defaults are those of the authors' program."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from spokenword.errors import InputError
from spokenword.parameters import (
    CEILING,
    FLOOR,
    Parameters,
    check_number,
    checked,
    number,
    switch,
    whole,
)

PUBLISHED = {"word_to_phoneme": 0.03, "word_inhibition": 0.03, "substeps": 1}
SMALL_LEXICON = 1000
WIDEST_SPREAD = 24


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


def _check_spread(name: str, value: Any) -> float | tuple[float, ...]:
    if isinstance(value, list | tuple | np.ndarray):
        return tuple(check_number(name, each, 1, WIDEST_SPREAD) for each in value)
    return check_number(name, value, 1, WIDEST_SPREAD)


def _check_cap(name: str, value: Any) -> float:
    return math.inf if value == math.inf else check_number(name, value, 0)


@dataclass(frozen=True)
class TraceParameters(Parameters):
    """Gains and decays are per cycle (25 ms); inhibition is per 3 slices of overlap."""

    feature_to_phoneme: float = number(0.02, 0, 1)
    phoneme_to_word: float = number(0.05, 0, 1)
    word_to_phoneme: float = number(None, 0, 1)
    """Lexical feedback. Left unset, it is 0.03 up to 1,000 words and 30 / words above that."""
    phoneme_to_feature: float = number(0.0, 0, 1)
    feature_inhibition: float = number(0.04, 0, 1)
    phoneme_inhibition: float = number(0.04, 0, 1)
    word_inhibition: float = number(None, 0, 1)
    """Left unset, it is 0.03, or less for a large lexicon: see `sized_defaults`."""
    feature_decay: float = number(0.01, 0, 1)
    phoneme_decay: float = number(0.03, 0, 1)
    word_decay: float = number(0.05, 0, 1)
    feature_rest: float = number(-0.1, -1, 1)
    phoneme_rest: float = number(-0.1, -1, 1)
    word_rest: float = number(-0.01, -1, 1)
    word_inhibition_cap: float = checked(3.0, _check_cap)
    """The most inhibition that the words in one slot can send; inf for no cap."""
    linear_word_inhibition: bool = switch()
    """Words inhibit by their activation, as the chapter says, and not by its square."""
    normalize_phoneme_input: bool = switch()
    """Each phoneme gets the same input from its own pattern, as the chapter says."""
    floor: float = number(FLOOR, -1, 0)
    ceiling: float = number(CEILING, 0.01, 2)
    spread: float | tuple[float, ...] = checked(6.0, _check_spread)
    """The half-width of a feature's triangle in slices: one value, or one per dimension."""
    substeps: int | None = whole(None, 1, 100)
    """Equal steps in a cycle. Left unset, it is the published 1, or else see `stable_steps`."""

    frequency_rest: float = number(0.0, 0, 1)
    """s in rest + s·log10(rest_constant + frequency). The published value is 0.06."""
    frequency_weight: float = number(0.0, 0, 1)
    """s in 1 + s·log10(frequency), which scales a word's links both ways. Published: 0.13."""
    frequency_decision: float | None = number(None, 1, 1e6)
    """c in log10(c + frequency), which scales a word's response strength. Published: 15."""
    prime_rest: float = number(0.06, 0, 1)
    """As for frequency, with a word's value in a run's `primes`. So are the next two."""
    prime_weight: float = number(0.0, 0, 1)
    prime_decision: float | None = number(None, 1, 1e6)
    rest_constant: float = number(1.0, 1e-6, 1e6)
    attention_gain: float = number(1.0, 0, 10)
    """A word's net input becomes attention_gain × net − attention_bias."""
    attention_bias: float = number(0.0, -1, 1)
    length_normalization: bool = switch()
    """Inhibition on a word is scaled by min(1, mean length / its length)."""
    input_noise: float = number(0.0, 0, 10)
    """The standard deviation of noise added once to every cell of the input."""
    processing_noise: float = number(0.0, 0, 10)
    """The standard deviation of noise added to every unit's net input in every cycle."""

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "jtrace": PUBLISHED,
        # At the published 0.13, frequent words shut out a fifth of a whole language.
        "frequency": {"frequency_weight": 0.03},
        "chapter": {
            "feature_rest": 0.0,
            "phoneme_rest": 0.0,
            "word_rest": 0.0,
            "linear_word_inhibition": True,
            "word_inhibition_cap": math.inf,
            "normalize_phoneme_input": True,
        },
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

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("feature_rest", "phoneme_rest", "word_rest"):
            if not self.floor <= getattr(self, name) <= self.ceiling:
                raise InputError(
                    f"{name} must lie from the floor, {self.floor:g}, to the ceiling, "
                    f"{self.ceiling:g}, not at {getattr(self, name):g}."
                )
