"""Where labels go so that none overlaps another. A box is (centre x, centre y, width, height)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from numpy.typing import NDArray
from scipy.optimize import isotonic_regression

from spokenword.plot.theme import shorten

LEADING = 1.25
"""The height of a line of text, as a multiple of its size."""
_NEARBY = np.mgrid[-1:1:33j, -1:1:17j].reshape(2, -1).T
_LONGEST_POINTER = 22


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    """The width of plain text in the theme's font, as a multiple of its size."""
    font = FontProperties(family=["DejaVu Sans"], size=100)
    lines = (text_to_path.get_text_width_height_descent(s, font, False) for s in text.split("\n"))
    return max(width for width, *_ in lines) / 100


def box_label(names: Sequence[str], width: float, size: float) -> tuple[str, NDArray]:
    """The first names, on one line if they fit the width or else on two; and the text's extent."""

    def first(count: int, between: str) -> str:
        more = f" +{len(names) - count}" if len(names) > count else ""
        return between.join(shorten(name, 20) for name in names[:count]) + more

    lines = (first(count, ", ") for count in (4, 3, 2))
    text = next((line for line in lines if size * text_width(line) < width - 2), first(2, "\n"))
    return text, size * np.array([text_width(text), LEADING * (1 + text.count("\n"))])


def spread(wanted: NDArray, step: float, low: float, high: float) -> NDArray:
    """The positions from low to high, `step` apart, that are nearest to these ascending ones."""
    if not len(wanted):
        return wanted  # SciPy does not check for this
    offsets = step * np.arange(len(wanted))
    level = isotonic_regression(wanted - offsets).x
    return level.clip(low, high - offsets[-1]) + offsets


def is_clear(centres: NDArray, size: NDArray, taken: Any) -> NDArray:
    """For each centre, whether a box of this size misses all those taken."""
    x, y, width, height = np.reshape(taken, (-1, 4)).T
    beside = abs(centres[:, :1] - x) >= (size[0] + width) / 2
    return (beside | (abs(centres[:, 1:] - y) >= (size[1] + height) / 2)).all(1)


def is_inside(centres: NDArray, size: NDArray, room: NDArray) -> NDArray:
    return ((centres >= size / 2) & (centres <= room - size / 2)).all(1)


class Place(NamedTuple):
    centre: NDArray
    pointer: NDArray | None = None
    """The ends of a line from the box, if the label is outside it."""


def place_labels(
    boxes: Sequence[NDArray], sizes: Sequence[NDArray], room: NDArray
) -> list[Place | None]:
    """A label goes where no earlier box covers its own, or else nearby. None means no room."""
    places: list[Place | None] = []
    written: list[list[float]] = []
    for rank, (box, size) in enumerate(zip(boxes, sizes, strict=True)):
        slack = max(0, box[2] - size[0] - 3) / 2
        spots = box[:2] + np.outer([0, -0.5, 0.5, -1, 1], [slack, 0])
        spots = spots[is_clear(spots, size - [0, 2], boxes[:rank]) & is_clear(spots, size, written)]
        fits = len(spots) and size[0] <= box[2]
        places.append(Place(spots[0]) if fits else None)
        if fits:
            written.append([*spots[0], *size])
    for rank, size in enumerate(sizes):
        if places[rank] is None and (found := _nearby(rank, boxes, size, room, written)):
            centre, path = found
            places[rank] = Place(centre, path[[0, -1]])
            written += [[*centre, *size], *([*point, 0, 0] for point in path[4:])]
    return places


def _nearby(
    rank: int, boxes: Sequence[NDArray], size: NDArray, room: NDArray, written: list[list[float]]
) -> tuple[NDArray, NDArray] | None:
    """The best spot outside a box, and points along a pointer to it that crosses no label."""
    centre, half = boxes[rank][:2], boxes[rank][2:] / 2
    spots = centre + _NEARBY * (half + size / 2 + _LONGEST_POINTER)
    spots = spots[is_inside(spots, size + 2, room)]
    spots = spots[is_clear(spots, size + np.array([7, 3]), [*boxes, *written])]
    starts = spots.clip(centre - half, centre + half)
    starts[:, 1] = centre[1]  # at the unit's own height, so as not to be taken for a neighbour's
    reach = size / 2 + [1, 0]
    ends = starts.clip(spots - reach, spots + reach)
    is_buried = ~is_clear(starts, np.full(2, -1), boxes[:rank])
    costs = np.hypot(*(ends - starts).T) + abs(spots[:, 1] - centre[1]) / 2 + 15 * is_buried
    for index in costs.argsort(kind="stable")[:80]:
        path = np.linspace(starts[index], ends[index], 8)
        if is_clear(path, np.zeros(2), written).all():
            return spots[index], path
    return None
