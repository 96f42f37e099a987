"""The interactive-activation rule (McClelland & Rumelhart 1981), which every network here uses."""

from typing import Any

import numpy as np


def interactive_activation(
    activation: Any, net: Any, decay: float, rest: float, floor: float, ceiling: float, step: float
) -> Any:
    """Net input drives a unit towards the ceiling or the floor, in proportion to the room left,
    and decay draws it back to rest. `step` is the share of that change to make: 1 in both papers.
    """
    room = np.where(net > 0, ceiling - activation, activation - floor)
    change = room * net - decay * (activation - rest)
    return np.clip(activation + step * change, floor, ceiling)
