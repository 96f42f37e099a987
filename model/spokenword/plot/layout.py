"""Where labels go so that none overlaps another. A box is (centre x, centre y, width, height)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from numpy.typing import NDArray
from scipy.optimize import isotonic_regression
from scipy.spatial import KDTree

from spokenword.plot.theme import shorten

LEADING = 1.25
"""The height of a line of text, as a multiple of its size."""
_AROUND = np.array([(0, 1), (-0.8, 1), (0.8, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (0, -1)])
_DISTINCT = 4
"""Points between two lines that the eye can tell apart."""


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


def is_clear(centres: NDArray, size: NDArray, ink: NDArray) -> NDArray:
    """For each centre, whether a box of this size holds none of these points."""
    return KDTree(ink / size).query(centres / size, p=np.inf, distance_upper_bound=0.5)[0] >= 0.5


def is_inside(centres: NDArray, size: NDArray, room: NDArray) -> NDArray:
    return ((centres >= size / 2) & (centres <= room - size / 2)).all(1)


def ends_clearly(course: NDArray, ends: NDArray, room: NDArray) -> bool:
    """Whether a line runs to the edge apart from these other ends, and has no peak to speak of."""
    heights, end = course[:, 1], course[-1]
    has_peak = heights.max() - end[1] >= max(15, np.ptp(heights) / 2)
    return (
        end[0] >= 0.9 * room[0] and not has_peak and (np.hypot(*(ends - end).T) > _DISTINCT).all()
    )


class Place(NamedTuple):
    centre: NDArray
    pointer: NDArray
    """Points from the line to a label that stands off from it, or none."""


def place_on_line(
    course: NDArray, others: NDArray, labels: NDArray, size: NDArray, room: NDArray
) -> Place | None:
    """A place for a line's label where it stands apart from the others: its peak, if possible.

    The line, the other lines and the labels so far are each given as points close together.
    """
    to_others = KDTree(others)
    apart = np.minimum(to_others.query(course)[0], 30)
    heights = course[:, 1]
    rises = heights.max() > heights[0] + _DISTINCT
    merit = apart - rises * np.hypot(*(course - course[heights.argmax()]).T)
    distinct = np.flatnonzero(apart > _DISTINCT)
    anchors = course[distinct[np.argsort(-merit[distinct], kind="stable")][:240:2]]
    ink = np.vstack([course, others, labels])
    # Rather than label it where it has merged with others, a pointer may cross one of them.
    for crossing, reach in product((0, 4) if apart[-1] <= _DISTINCT else (0,), (0, 9, 18, 30)):
        spots = (anchors[:, None] + _AROUND * (size / 2 + 2 + reach)).reshape(-1, 2)
        fits = is_inside(spots, size, room) & is_clear(spots, size, ink)
        if not reach:  # with no pointer, it must be plainly nearer to its own line
            fits &= is_clear(spots, size + 4 * _DISTINCT, others)
        for index in np.flatnonzero(fits):
            centre, anchor = spots[index], anchors[index // len(_AROUND)]
            edge = anchor.clip(centre - size / 2, centre + size / 2)
            pointer = np.linspace(anchor, edge, reach)
            touching = (to_others.query(pointer)[0] < 1.5).sum()
            if touching <= crossing and is_clear(pointer, np.full(2, 4), labels).all():
                return Place(centre, pointer)
    return None


def stack(boxes: NDArray, room: float) -> NDArray:
    """Heights near these boxes' own, and in the same order, at which none overlaps another.

    The top of a pile stays where it is, if there is room for the rest beneath it. Where a pile is
    taller than the room, its lowest boxes get NaN.
    """
    x, wanted, width, tall = boxes.T
    meet = abs(x - x[:, None]) < (width + width[:, None]) / 2 - 0.6
    gaps = np.where(meet, (tall + tall[:, None]) / 2, -np.inf)

    def pushed_up(heights: NDArray, order: NDArray) -> NDArray:
        pushed = np.full(len(boxes), -np.inf)
        for index in order:
            pushed[index] = max(heights[index], (pushed + gaps[index]).max())
        return pushed

    falling = np.argsort(-wanted, kind="stable")
    ceiling = -pushed_up(tall / 2 - room, falling)
    fits = ceiling >= tall / 2
    if not fits.all():
        heights = np.full(len(boxes), np.nan)
        heights[fits] = stack(boxes[fits], room)
        return heights
    hanging = -pushed_up(-wanted, falling)
    return hanging.clip(pushed_up(tall / 2, falling[::-1]), ceiling)


class Placed(NamedTuple):
    unit: int
    label: str
    box: NDArray
    pointer: NDArray
    """From a box that was moved off its true height, to that height. Otherwise empty."""


def place_boxes(
    units: Sequence[tuple[Sequence[str], float, float, float]], font: float, room: NDArray
) -> list[Placed]:
    """A labelled box for each (names, left, right, height) that there is room for."""
    labels, rows = [], []
    for names, left, right, height in units:
        label, (wide, tall) = box_label(names, right - left, font)
        labels.append(label)
        rows.append(((left + right) / 2, height, max(wide, right - left), tall))
    boxes = np.reshape(rows, (-1, 4))
    wanted, boxes[:, 1] = boxes[:, 1].copy(), stack(boxes, room[1])
    placed = []
    for index in np.flatnonzero(np.isfinite(boxes[:, 1])).tolist():
        (x, y, _, tall), (_, left, right, _) = boxes[index], units[index]
        pointer = np.zeros((0, 2))
        if abs(y - wanted[index]) > tall / 2:
            sides = [
                [(edge, y), (edge + outwards * font * reach, wanted[index])]
                for reach in (1, 2, 3)
                for edge, outwards in ((left, -1), (right, 1))
            ]
            pointer = min(np.array(sides), key=lambda side: _covering(side, boxes, room))
        placed.append(Placed(index, labels[index], np.array([x, y, right - left, tall]), pointer))
    return placed


def _covering(pointer: NDArray, boxes: NDArray, room: NDArray) -> float:
    """How much of a pointer lies over boxes or off the edge. Its dot counts most."""
    points = np.linspace(pointer[0], pointer[1], 6)[1:, None]
    is_covering = (abs(points - boxes[:, :2]) < boxes[:, 2:] / 2 + 0.5).all(-1).any(-1)
    return is_covering @ [1, 1, 1, 1, 5] if 2 < pointer[1, 0] < room[0] - 2 else np.inf
