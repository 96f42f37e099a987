"""The recurrent networks' parameters. The paper gives no values, so every default is ours."""

from collections.abc import Iterable
from typing import Annotated, Any

from annotated_types import MinLen

from spokenword.parameters import (
    Parameters,
    Seed,
    Share,
    between,
)

SLOWEST_RATE = 20
MOST_COARTICULATION = 0.5
Rate = Annotated[int, between(1, SLOWEST_RATE)]


class RecurrentParameters(Parameters):
    """How the network is built, and the speech that it is trained on."""

    seed: Seed = 0
    """Fixes the first weights and the training speech."""
    hidden: Annotated[int, between(1, 2048)] | None = None
    """The number of hidden units."""
    delayed_links: bool = True
    """Whether the hidden units hear their previous state. Without that there is no memory."""
    updates: Annotated[int, between(0, 1_000_000)] | None = None
    """Changes of the weights, each after a batch of utterances. 0 leaves the network untrained."""
    learning_rate: Share = 0.04
    """The size of the first update. Later ones shrink evenly to 0."""
    rates: Annotated[tuple[Rate, ...], MinLen(1)] = (1,)
    """The presentation rates in training, as time steps per segment. Greater is slower."""
    pauses: Annotated[float, between(0, 0.9)] = 0.25
    """The chance that a segment of silence comes in place of the next word."""
    frequency_power: Share = 0.0
    """Words are heard in proportion to frequency to this power. At 0, all equally often."""
    coarticulation: Annotated[float, between(0, MOST_COARTICULATION)] = 0.0
    """The share of each segment's features that carries over from the segment before."""
    noise: Annotated[float, between(0, 10)] = 0.0
    """The standard deviation of the noise on each feature, in training only."""

    @classmethod
    def check(cls, name: str, value: Any) -> Any:
        is_one_rate = name == "rates" and not isinstance(value, Iterable)
        return super().check(name, [value] if is_one_rate else value)


class PhonemeRecurrentParameters(RecurrentParameters):
    """Speech is coarticulated and variable, so that context is worth attending to."""

    coarticulation: Annotated[float, between(0, MOST_COARTICULATION)] = 0.3
    noise: Annotated[float, between(0, 10)] = 0.4
