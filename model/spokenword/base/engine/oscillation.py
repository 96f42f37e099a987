"""Notice when steps that are too large make a network overshoot, first one way and then back."""

import warnings
from typing import NamedTuple

from spokenword.engine.compiler import step

_SWINGS = 6
"""How many reversals in a row make an oscillation."""


class OscillationWarning(UserWarning):
    """A run's activations zigzag, which is an artefact of the size of its steps."""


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


def warn(model: str, substeps: int | None, remedy: str) -> None:
    message = (
        f"{model} oscillates with these settings (substeps={substeps}): its steps overshoot, so "
        f"time courses zigzag and the parse may depend on when it is read. {remedy}"
    )
    warnings.warn(message, OscillationWarning, stacklevel=2)
