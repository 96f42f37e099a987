"""TRACE I's parameters. The chapter gives none of their values, so all are ours."""

from typing import Annotated

from spokenword.parameters import (
    Parameters,
    Share,
    between,
)


class TraceIParameters(Parameters):
    """Gains and decays are per cycle (5 ms). Every unit rests at 0, as the chapter says."""

    modulation: bool = True
    """Whether the active vowels retune a consonant's weights. If not, it has the invariant ones."""
    context_gain: Annotated[float, between(0, 100)] = 1.0
    """A vowel's share of the weights goes as exp(context_gain × its summed activation)."""
    context_reach: Annotated[int, between(1, 33)] = 12
    """How many units on each side of a consonant are its context, at 15 ms each."""
    signed_context: bool = False
    """Whether vowel units below 0 count too. By default they are silent, as on every connection."""
    feature_to_phoneme: Share = 0.05
    """The net input from a fresh pattern that just meets the perceptron's margin."""
    phoneme_to_feature: Share = 0.01
    """The feedback to the feature that a phoneme unit weighs most. Others get less, or none."""
    feature_inhibition: Share = 0.04
    phoneme_inhibition: Share = 0.02
    """Between different phonemes whose windows overlap fully, and less as they overlap less."""
    feature_decay: Share = 0.002
    phoneme_decay: Share = 0.05
    cycles: Annotated[int, between(1, 1000)] = 120
    """The speech arrives in the first 100."""

    learning_rate: Annotated[float, between(1e-3, 10)] = 0.2
    """How far one correction moves a unit's response to the same pattern. The margin is 1."""
    vowel_margin: Annotated[float, between(0, 10)] = 0.0
    """How far below 0 a vowel unit is taught to be elsewhere. At 1, a new one is missed."""
    spill: Annotated[int, between(0, 7)] = 2
    """A correction spills over to this many value ranges on each side, falling off linearly."""
    epochs: Annotated[int, between(1, 10_000)] = 200
    """The most passes over the training tokens. Learning stops once every margin is met."""
