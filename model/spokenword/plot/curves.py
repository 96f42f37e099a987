"""Lines with their labels on them."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from spokenword.analysis.readout import time_first
from spokenword.errors import InputError, require, unknown, warn_of_nan
from spokenword.plot.input_axis import NUMBERED, count_in_whole_numbers, mark_input
from spokenword.plot.labels import LineLabels
from spokenword.plot.theme import COLOURS, FAINT, MUTED, axes_or_new, shorten, themed

if TYPE_CHECKING:
    import xarray as xr

MOST_LABELLED = 16
_MOST_SOLID = 3
_DASHES = ((4, 1.5), (1, 1.5), (9, 2), (5, 1.2, 1, 1.2, 1, 1.2), (6, 1.5, 1, 1.5), (2.5, 3.5))
_MARKERS = "os^DvPX"


class Curve(NamedTuple):
    label: Any
    x: Any
    y: Any
    band: tuple[Any, Any] | None = None


def draw_curves(ax: Axes, curves: Sequence[Curve], markers: bool = False) -> None:
    """The curves that rise highest get colours and labels. Any others are a grey background."""
    peaks = [np.fmax.reduce(np.asarray(curve.y, float), initial=-np.inf) for curve in curves]
    leading = set(np.argsort(np.negative(peaks), kind="stable")[:MOST_LABELLED].tolist())
    if rest := [curve for index, curve in enumerate(curves) if index not in leading]:
        # As vectors, thousands of lines would swell the file.
        paths = [np.column_stack([curve.x, curve.y]) for curve in rest]
        faint: Any = {"colors": FAINT, "linewidths": 0.5, "zorder": 1, "rasterized": len(rest) > 20}
        ax.add_collection(LineCollection(paths, **faint))
    labels = LineLabels.of(ax)
    for index in sorted(leading):
        label, x, y, band = curves[index]
        colour, uses = _spare_colours(ax)[0]
        style = COLOURS.index(colour) + uses
        marker = _MARKERS[style % len(_MARKERS)] if markers or len(x) == 1 else ""
        [line] = ax.plot(x, y, color=colour, marker=marker)
        is_crowded = len(curves) > _MOST_SOLID or _repeats(curves[index], curves[:index])
        if uses or (style and is_crowded):
            line.set_dashes(_DASHES[(style - 1) % len(_DASHES)])
        if band:
            ax.fill_between(x, *band, color=colour, alpha=0.18, linewidth=0)
        if label is not None:
            line.set_label(str(label))
            labels.add(line, label)
    ax.set_prop_cycle(color=[colour for colour, _ in _spare_colours(ax)])  # for the user's own


def _spare_colours(ax: Axes) -> list[tuple[str, int]]:
    """Each colour and the number of lines that have it, least used first."""
    used = [to_hex(line.get_color()) for line in ax.lines if line.get_linestyle() != "None"]
    return sorted(((colour, used.count(colour)) for colour in COLOURS), key=lambda each: each[1])


def _repeats(curve: Curve, earlier: Sequence[Curve]) -> bool:
    """Whether a solid line here would hide an earlier one."""
    return any(len(e.y) == len(curve.y) and np.allclose(e.y, curve.y, atol=2e-3) for e in earlier)


def name_axes(ax: Axes, x: object, y: object, title: str | None) -> None:
    ax.set_xlabel(_heading(x), parse_math=False)
    ax.set_ylabel(_heading(y), parse_math=False)
    if title is not None:
        ax.set_title(shorten(title, 90), parse_math=False)


def _heading(name: object) -> str:
    """A column's name as a heading. A short first word, such as d′ or p, is a symbol."""
    text = "time from the onset of speech (ms)" if name == "ms" else str(name)
    text = text.replace("_", " ").strip()
    first = text.split(" ")[0]
    return text[0].upper() + text[1:] if first.isalpha() and len(first) > 2 else text


def finish_time_course(ax: Axes, run: Any, times: Sequence[float], unit: str) -> None:
    ax.margins(x=0.01 if unit in NUMBERED else 0.02, y=0.09)
    if ax.dataLim.y0 < 0:
        ax.axhline(0, color=MUTED, linewidth=0.4, zorder=0.5)
    mark_input(ax, run, times, unit)


@themed
def time_course(
    courses: xr.DataArray,
    run: Any = None,
    ax: Axes | None = None,
    title: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """A (cycle, segment or ms; label) array as lines, of which the 16 highest are labelled.

    run: a run, or a list of runs or of segment lists, whose input goes on the axis. Later inputs
    show only where they differ from the first.
    """
    dims = list(getattr(courses, "dims", ()))
    if not 1 <= len(dims) <= 2 or not courses.size:
        raise InputError(
            "time_course needs a labelled array of (cycle or segment, label) with something in it, "
            f"such as run.activations(words). This has {dict(getattr(courses, 'sizes', {}))}."
        )
    courses = time_first(courses)
    time = courses.dims[0]
    labels = courses[courses.dims[1]].values.tolist() if len(dims) == 2 else [None]
    times, values = courses[time].values, np.atleast_2d(courses.values.T)
    is_empty = pd.isna(values).all(1)
    warn_of_nan(is_empty.sum(), len(values), "courses", "and are not drawn")
    drawing, ax = axes_or_new(ax)
    draw_curves(ax, [Curve(label, times, y) for label, y in zip(labels, values, strict=True)])
    finish_time_course(ax, run, times.tolist(), str(time))
    name_axes(ax, time, courses.name or "", title)
    if ylabel is not None:
        ax.set_ylabel(ylabel, parse_math=False)
    return drawing


def check_columns(frame: pd.DataFrame, *names: str | None) -> None:
    require(frame, "columns", "frame", "a DataFrame (for a run's arrays, use time_course)")
    for name in names:
        if not isinstance(name, Hashable):
            raise InputError(f"Give one column's name, not a {type(name).__name__}.")
        if name is not None and name not in frame.columns:
            raise unknown("column", name, map(str, frame.columns))
    if frame.empty:
        raise InputError("The frame has no rows to plot.")


@themed
def lines(
    frame: pd.DataFrame,
    x: str,
    y: str,
    hue: str | None = None,
    low: str | None = None,
    high: str | None = None,
    ax: Axes | None = None,
    title: str | None = None,
    markers: bool = False,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """A tidy frame as a labelled line per `hue`, with a band from `low` to `high`.

    Rows of one line that share an x are averaged. The axes take the columns' names by default.
    """
    check_columns(frame, x, y, hue, low, high)
    if (low is None) != (high is None):
        raise InputError("A band needs both low and high.")
    drawing, ax = axes_or_new(ax)
    places = frame[x]
    if pd.api.types.is_integer_dtype(places):
        count_in_whole_numbers(ax)
    elif not pd.api.types.is_float_dtype(places):
        codes, names = places.factorize(sort=isinstance(places.dtype, pd.CategoricalDtype))
        places = pd.Series(codes, frame.index)
        ax.set_xticks(range(len(names)), [str(name) for name in names], parse_math=False)
        ax.update_datalim([(0, 0), (len(names) - 1, 0)], updatey=False)
    columns = [y] if low is None else [y, low, high]
    try:
        values = pd.DataFrame(frame[columns].to_numpy(float, na_value=np.nan), places.to_numpy())
    except (TypeError, ValueError) as error:
        raise InputError(f"To be plotted, {y!r} must hold numbers: {error}.") from None
    missing = frame[[x, y]].isna().any(axis=1).sum()
    warn_of_nan(missing, len(frame), f"points of {y!r}", "and are not drawn")
    groups: Any = values.groupby(frame[hue].to_numpy(), sort=False) if hue else [(None, values)]
    curves = []
    for label, rows in groups:
        means = rows.groupby(level=0).mean()
        if hue in frame.attrs.get("grid", ()) and pd.api.types.is_float(label):
            label = f"{hue} = {label:g}"
        middle, *band = means.to_numpy().T
        curves.append(Curve(label, means.index.to_numpy(), middle, tuple(band) or None))
    draw_curves(ax, curves, markers)
    ax.margins(x=0.03, y=0.09)
    measured = frame.attrs.get("value", y) if y == "value" else y
    name_axes(ax, xlabel or x, ylabel or measured, title)
    return drawing
