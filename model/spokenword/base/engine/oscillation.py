"""Notice when steps that are too large make a network overshoot, first one way and then back."""

import math
from typing import NamedTuple

from spokenword.engine.compiler import step

STEADY, OSCILLATES, UNDEFINED = range(3)
_SWINGS = 6
"""How many reversals in a row make an oscillation."""


class Watch(NamedTuple):
    """The recent course of a network's total inhibition."""

    level: float
    rise: float
    bend: float
    swings: int


@step
def new_watch() -> Watch:
    return Watch(0.0, 0.0, 0.0, 0)


@step
def observe(watch: Watch, level: float, least: float) -> Watch:
    """A swing is a bend of over `least`, against the last one. So no steady trend can hide it."""
    rise = level - watch.level
    bend = rise - watch.rise
    is_swing = bend * watch.bend < 0 and abs(bend) > least
    return Watch(level, rise, bend, watch.swings + 1 if is_swing or has_seen(watch) else 0)


@step
def has_seen(watch: Watch) -> bool:
    return watch.swings >= _SWINGS


@step
def status(watch: Watch, total: float) -> int:
    """`total` is any sum of the activations."""
    return UNDEFINED if not abs(total) < math.inf else OSCILLATES if has_seen(watch) else STEADY
