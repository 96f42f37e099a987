"""The recurrent networks' parameters. The paper gives no values, so every default is ours."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from spokenword.base.model import LARGEST_SEED
from spokenword.errors import InputError
from spokenword.parameters import Parameters, check_whole, checked, number, whole

SLOWEST_RATE = 20
MOST_COARTICULATION = 0.5


def _automatic(low: int, high: int) -> Any:
    """A whole number, or None to suit the lexicon."""
    return checked(
        None, lambda name, value: None if value is None else check_whole(name, value, low, high)
    )


def _check_rates(name: str, value: Any) -> tuple[int, ...]:
    rates = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not rates:
        raise InputError(f"{name} needs at least one rate, such as (1, 3).")
    return tuple(check_whole(f"Each of {name}", rate, 1, SLOWEST_RATE) for rate in rates)


@dataclass(frozen=True)
class RecurrentParameters(Parameters):
    """How the network is built, and the speech that it is trained on."""

    seed: int = whole(0, 0, LARGEST_SEED)
    """Fixes the first weights and the training speech."""
    hidden: int | None = _automatic(1, 2048)
    """The number of hidden units."""
    updates: int | None = _automatic(0, 1_000_000)
    """Changes of the weights, each after a batch of utterances. 0 leaves the network untrained."""
    learning_rate: float = number(0.04, 0, 1)
    """The size of the first update. Later ones shrink evenly to 0."""
    rates: tuple[int, ...] = checked((1,), _check_rates)
    """The presentation rates in training, as time steps per segment. Greater is slower."""
    pauses: float = number(0.25, 0, 0.9)
    """The chance that a segment of silence comes in place of the next word."""
    frequency_power: float = number(0.0, 0, 1)
    """Words are heard in proportion to frequency to this power. At 0, all equally often."""
    coarticulation: float = number(0.0, 0, MOST_COARTICULATION)
    """The share of each segment's features that carries over from the segment before."""
    noise: float = number(0.0, 0, 10)
    """The standard deviation of the noise on each feature, in training only."""


@dataclass(frozen=True)
class PhonemeRecurrentParameters(RecurrentParameters):
    """Speech is coarticulated and variable, so that context is worth attending to."""

    coarticulation: float = number(0.3, 0, MOST_COARTICULATION)
    noise: float = number(0.4, 0, 10)
