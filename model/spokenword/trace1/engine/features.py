"""One cycle of the feature level. The 8 detectors of a parameter are one set of lanes."""

import numpy as np
from numpy.typing import NDArray

from spokenword.engine.arrays import fill, zeros
from spokenword.engine.compiler import Kernel
from spokenword.engine.lanes import (
    WIDTH,
    add_to,
    if_positive,
    item,
    lane_sum,
    load,
    maximum,
    minimum,
    splat,
    store,
)


@Kernel
def advance(
    stop: NDArray,
    features: NDArray,
    arriving: NDArray,
    now: int,
    senders: NDArray,
    upward: NDArray,
    downward: NDArray,
    support: NDArray,
    settings: tuple,
) -> None:
    """Add to `support` what the features send up, and then update them.

    features: (token, slice, detector). arriving: (token, detector), the input to slice `now`.
    senders, support: (token, unit, set of weights), the feedback's strength and the input.
    upward: (offset, detector, set), padded to whole lanes. downward: (set, offset, detector).
    """
    spacing, inhibition, decay, floor, ceiling = settings
    (tokens, slices, detectors), span = features.shape, len(upward)
    nets, active = zeros(1, detectors), np.zeros(detectors, np.int64)
    for token in range(tokens):
        for time in range(slices):
            row, count = (token * slices + time) * detectors, 0
            for detector in range(detectors):
                active[np.uint64(count)] = detector
                count += item(features, row + detector) > 0
            fill(nets, 0.0)
            first = max(time - span // 2 + spacing - 1, 0) // spacing
            for unit in range(first, min((time + span // 2) // spacing + 1, support.shape[1])):
                offset = time - unit * spacing + span // 2
                for lanes in range(0, upward.shape[2], WIDTH):
                    total = splat(0.0)
                    for index in range(count):
                        detector = item(active, index)
                        weights = load(upward, (offset, detector, lanes))
                        total += item(features, row + detector) * weights
                    add_to(support, (token, unit, lanes), total)
                for sender in range(len(downward)):
                    strength = senders[token, unit, sender]
                    if strength > 0:
                        for bank in range(0, detectors, WIDTH):
                            add_to(nets, bank, strength * load(downward, (sender, offset, bank)))
            for bank in range(0, detectors, WIDTH):
                activation = load(features, row + bank)
                output = maximum(activation, 0.0)
                net = load(nets, bank) - inhibition * (lane_sum(output) - output)
                if time == now:
                    net += load(arriving, (token, bank))
                room = if_positive(net, ceiling - activation, activation - floor)
                activation += room * net - decay * activation
                store(features, row + bank, minimum(maximum(activation, floor), ceiling))
