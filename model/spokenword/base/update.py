"""The interactive-activation update rule (McClelland & Rumelhart 1981), shared by every model."""

from numba.extending import register_jitable

from spokenword.engine.lanes import Lanes, if_positive, maximum, minimum, multiply_add
from spokenword.parameters import CEILING, FLOOR


@register_jitable
def update(
    activation: Lanes,
    net: Lanes,
    decay: float,
    rest: float,
    floor: float = FLOOR,
    ceiling: float = CEILING,
    size: float = 1.0,
) -> Lanes:
    """Activations after a step of `size` cycles. Takes lanes in a kernel, and arrays in Python.

    Net input drives a unit towards the ceiling or the floor in proportion to the room left, and
    decay draws it back to rest.
    """
    room = if_positive(net, ceiling - activation, activation - floor)
    moved = multiply_add(room * net - decay * (activation - rest), size, activation)
    return minimum(maximum(moved, floor), ceiling)
