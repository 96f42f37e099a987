"""Labels that find room for themselves. They move at each drawing, when sizes are known."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Bbox, Transform
from numpy.typing import NDArray

from spokenword.plot.layout import (
    LEADING,
    ends_clearly,
    place_boxes,
    place_on_line,
    spread,
    text_width,
)
from spokenword.plot.theme import INK, MUTED, SMALL, shade, shorten

_GAP = 10
"""Points between the axes and the labels beside them."""
_SMALLEST = 5.5
_NO_POINTS = np.zeros((0, 2))


class Arranger(Artist):
    """Draws nothing, but comes first and puts other artists in place. It measures in points."""

    zorder = -100

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.ax = ax
        self.set_clip_on(False)
        self.set_in_layout(False)
        ax.add_artist(self)

    @property
    def pixels(self) -> float:
        return self.ax.figure.dpi / 72

    @property
    def room(self) -> NDArray:
        return np.array(self.ax.bbox.size) / self.pixels

    def locate(self, data: Any, transform: Transform | None = None) -> NDArray:
        return ((transform or self.ax.transData).transform(data) - self.ax.bbox.p0) / self.pixels

    def new_text(self, label: str, colour: str, size: float) -> Text:
        style: Any = {"ha": "center", "va": "center_baseline", "color": colour, "size": size}
        where = self.ax.transAxes
        return self.ax.text(
            0, 0, label, transform=where, parse_math=False, in_layout=False, zorder=5, **style
        )

    def new_pointers(self) -> LineCollection:
        pointers = LineCollection([], linewidths=0.5, colors=MUTED, transform=self.ax.transAxes)
        pointers.set(clip_on=False, in_layout=False, zorder=4)
        self.ax.add_collection(pointers, autolim=False)
        return pointers


def _all_but(line: Line2D, points: dict[Line2D, NDArray]) -> NDArray:
    return np.vstack([_NO_POINTS, *(each for other, each in points.items() if other is not line)])


class LineLabels(Arranger):
    """A line is labelled beside its end if it is clearest there, or else where it stands apart."""

    size = 8.0

    def __init__(self, ax: Axes) -> None:
        super().__init__(ax)
        self.set_in_layout(True)
        self.labelled: list[tuple[Line2D, Text]] = []
        self.pointers = self.new_pointers()

    @classmethod
    def of(cls, ax: Axes) -> "LineLabels":
        return next((each for each in ax.artists if isinstance(each, cls)), None) or cls(ax)

    def add(self, line: Line2D, label: object) -> None:
        colour = shade(line.get_color(), -0.25)  # type: ignore[arg-type]
        self.labelled.append((line, self.new_text(shorten(label), colour, self.size)))

    def _width(self, text: Text) -> float:
        return self.size * text_width(text.get_text())

    def get_tightbbox(self, renderer: Any = None) -> Bbox:
        widest = max((self._width(text) for _, text in self.labelled), default=0)
        x, y = self.ax.bbox.x1, self.ax.bbox.y0
        return Bbox.from_bounds(x, y, (_GAP + widest + 2) * self.pixels, 1)

    def _course(self, line: Line2D) -> NDArray:
        """Points close together along the part of the line that is in view."""
        points = self.locate(line.get_xydata(), line.get_transform())
        points = points[np.isfinite(points).all(1)]
        if len(points) > 1:
            along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
            steps = np.linspace(0, along[-1], int(min(along[-1] / 2, 1000)) + 2)
            points = np.column_stack([np.interp(steps, along, each) for each in points.T])
        return points[(points[:, 0] > -1) & (points[:, 0] < self.room[0] + 1)]

    def draw(self, renderer: Any) -> None:
        room = self.room
        courses = {line: self._course(line) for line in self.ax.lines if line.get_visible()}
        courses = {line: course for line, course in courses.items() if len(course)}
        ends = {line: courses[line][-1] for line, _ in self.labelled if line in courses}
        written, beside, pointers = _NO_POINTS, [], {}
        for line, text in self.labelled:
            text.set(visible=line in courses, size=self.size)
            if line not in courses:
                continue
            size = np.array([self._width(text) + 3, LEADING * self.size])
            place = None
            if not ends_clearly(courses[line], _all_but(line, ends), room):
                place = place_on_line(courses[line], _all_but(line, courses), written, size, room)
            if place:
                text.set(position=place.centre / room, ha="center")
                area = np.mgrid[-0.5:0.5:40j, -0.5:0.5:3j].reshape(2, -1).T * size
                written = np.vstack([written, place.centre + area, place.pointer])
                if len(place.pointer):
                    pointers[line] = place.pointer[[0, -1]]
            else:
                beside.append((ends[line].clip(0, room), line, text))
        pointers |= self._stack(sorted(beside, key=lambda each: -each[0][1])[::-1])
        paths = [path / room for path in pointers.values()]
        self.pointers.set(segments=paths, color=[line.get_color() for line in pointers])

    def _stack(self, beside: list[tuple[NDArray, Line2D, Text]]) -> dict[Line2D, NDArray]:
        """Put these labels in the margin, and give a pointer to each."""
        room = self.room
        step = min(LEADING * self.size, room[1] / max(len(beside), 1))
        heights = spread(
            np.array([end[1] for end, *_ in beside]), step, step / 2, room[1] - step / 2
        )
        paths = {}
        for (end, line, text), height in zip(beside, heights, strict=True):
            text.set(position=(1 + _GAP / room[0], height / room[1]), ha="left")
            text.set_fontsize(step / LEADING)
            bend = max(end[0] + 2, room[0] - 8)
            path = [(end[0] + 2, end[1]), (bend, end[1]), (room[0] + _GAP - 2, height)]
            paths[line] = np.array(path)
        return paths


class Unit(NamedTuple):
    names: list[str]
    start: float
    end: float
    height: float
    colour: str


class Boxes(Arranger):
    """A labelled box per unit. Crowded ones move apart, each tied to a dot at its true height."""

    def __init__(self, ax: Axes, units: list[Unit]) -> None:
        super().__init__(ax)
        self.units, self.pointers = units, self.new_pointers()
        self.dots = Line2D([], [], linestyle="", marker="o", markersize=2, markeredgewidth=0)
        self.dots.set(color=INK, transform=ax.transAxes, zorder=4, in_layout=False)
        ax.add_artist(self.dots)
        self.parts = []
        for unit in units:
            box = Rectangle((0, 0), 0, 0, transform=ax.transAxes, zorder=3)
            box.set(facecolor=shade(unit.colour, 0.85), edgecolor=unit.colour, linewidth=0.7)
            ax.add_artist(box)
            self.parts.append((box, self.new_text("", INK, SMALL)))

    def draw(self, renderer: Any) -> None:
        room, wanted = self.room, []
        for unit, (box, text) in zip(self.units, self.parts, strict=True):
            (left, y), (right, _) = self.locate([(unit.start, unit.height), (unit.end, 0)])
            wanted.append((unit.names, max(left, 0), min(right, room[0]), y))
            box.set_visible(False)
            text.set_text("")
        placed = place_boxes(wanted, SMALL, room)
        for index, label, (x, y, wide, tall), _ in placed:
            box, text = self.parts[index]
            bounds = np.array([x - wide / 2, y - tall / 2, wide, tall]) / [*room, *room]
            box.set(visible=True, bounds=tuple(bounds))
            text.set(text=label, position=(x, y) / room)
            text.set_verticalalignment("center" if "\n" in label else "center_baseline")
        pointers = [each.pointer / room for each in placed if len(each.pointer)]
        self.pointers.set_segments(pointers)
        self.dots.set_data(np.reshape(pointers, (-1, 2, 2))[:, 1].T)


class Row(Arranger):
    """Labels along the x axis. They shrink to fit, and any that would still touch is left out."""

    def __init__(self, ax: Axes, texts: list[Text]) -> None:
        super().__init__(ax)
        self.texts, self.size = texts, max(float(text.get_fontsize()) for text in texts)
        self.left_out: set[Text] = set()

    def draw(self, renderer: Any) -> None:
        texts = [text for text in self.texts if text.get_visible() or text in self.left_out]
        x = self.locate(np.reshape([(text.get_position()[0], 1) for text in texts], (-1, 2)))[:, 0]
        half = np.array([text_width(text.get_text()) / 2 for text in texts])
        fitting = (np.diff(x) - 2.5) / np.maximum(half[1:] + half[:-1], 0.01)
        size = float(np.clip(fitting.min(initial=self.size), _SMALLEST, self.size))
        reached, self.left_out = -np.inf, set()
        for text, centre, reach in zip(texts, x, half * size, strict=True):
            if centre - reach > reached and -1 <= centre <= self.room[0] + 1:
                reached = centre + reach + 0.5
            else:
                self.left_out.add(text)
            text.set(size=size, visible=text not in self.left_out)
