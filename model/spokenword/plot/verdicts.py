"""A map of verdicts, such as claims by parameter settings."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import NDArray

from spokenword.errors import InputError, unknown
from spokenword.language.lexicon import as_list
from spokenword.plot.curves import check_columns
from spokenword.plot.layout import text_width
from spokenword.plot.theme import BLUE, INK, ORANGE, RED, SMALL, axes_or_new, shade, shorten, themed

# Each differs in lightness and in its mark, as well as in hue.
_VERDICTS = {
    "replicated": (shade(BLUE, 0.7), "", INK),
    "partly": (shade(ORANGE, 0.1), ".", INK),
    "not replicated": (shade(RED, -0.45), "x", "white"),
    "inconclusive": ("0.82", "_", INK),
}
_WIDTH, _ROW_HEIGHT = 360, 11.5
"""Roughly the points that the cells have across a page, and that a row has."""
_GROUP_GAP = 1


def _name(value: Any) -> str:
    return shorten(f"{value:g}" if isinstance(value, float) else value, 44)


def _levels(values: pd.Series) -> list[Any]:
    """Numbers and categories in their own order; text in the order of its appearance."""
    ordered = pd.api.types.is_numeric_dtype(values) or values.dtype == "category"
    return (values.sort_values() if ordered else values).drop_duplicates().tolist()


def _places(values: pd.Series, levels: list[Any]) -> NDArray:
    return pd.Index(levels).get_indexer(pd.Index(values))


def _cells(frame: pd.DataFrame, row: str, columns: list[str]) -> pd.DataFrame:
    if not 1 <= len(columns) <= 2:
        raise InputError(f"column is one name, or a group's and a member's, not {columns!r}.")
    check_columns(frame, row, *columns, "verdict")
    cells = frame[[row, *columns, "verdict"]].dropna().drop_duplicates()
    check_columns(cells)
    if strangers := sorted(set(cells["verdict"]) - set(_VERDICTS), key=str):
        raise unknown("verdict", strangers[0], _VERDICTS)
    if (clashes := cells.duplicated([row, *columns])).any():
        cell = cells.loc[clashes, [row, *columns]].iloc[0].to_dict()
        raise InputError(f"The cell {cell} has more than one verdict. Keep one row for each cell.")
    return cells


def _head(ax: Axes, places: Sequence[float], names: list[str], room: float) -> None:
    """Names over the columns, turned if they need more room."""
    widest = SMALL * max(map(text_width, names))
    style: Any = {"rotation": 90} if widest > room - 4 else {}
    if style and room > 14:
        style = {"rotation": 40, "ha": "left", "rotation_mode": "anchor"}
    ax.xaxis.tick_top()
    ax.set_xticks(places, names, parse_math=False, size=min(SMALL, room - 1), **style)


@themed
def verdict_map(
    frame: pd.DataFrame, row: str, column: str | Sequence[str], ax: Axes | None = None
) -> Figure:
    """A cell for each row's `verdict`. A cell without one is blank.

    column: a column's name, or two, such as ["setting", "factor"], for columns in groups.
    """
    group, *member = columns = as_list(column) or [""]
    cells = _cells(frame, row, columns)
    rows, groups = _levels(cells[row]), _levels(cells[group])
    members = _levels(cells[member[0]]) if member else [None]
    stride = len(members) + _GROUP_GAP * bool(member)
    count = stride * (len(groups) - 1) + len(members)
    y = _places(cells[row], rows)
    x = stride * _places(cells[group], groups)
    if member:
        x += _places(cells[member[0]], members)
    codes = np.full((len(rows), count), np.nan)
    codes[y, x] = _places(cells["verdict"], list(_VERDICTS))

    names, room = [_name(each) for each in groups], _WIDTH / count
    header = 0.7 * SMALL * max(map(text_width, names))
    drawing, ax = axes_or_new(ax, 0.9 + (header + _ROW_HEIGHT * len(rows)) / 72)
    colours = ListedColormap([colour for colour, *_ in _VERDICTS.values()])
    ax.imshow(codes, colours, vmin=0, vmax=colours.N - 1, aspect="auto", interpolation="none")
    _rule(ax, len(rows), count)
    keys = []
    for code, (colour, marker, ink) in enumerate(_VERDICTS.values()):
        mark: Any = {"marker": marker, "color": ink, "linestyle": "", "markeredgewidth": 0.7}
        if marker:
            ax.plot(*np.nonzero(codes == code)[::-1], markersize=min(4, 0.55 * room), **mark)
        keys.append((Patch(color=colour), Line2D([], [], markersize=4, **mark)))

    _head(ax, list(stride * np.arange(len(groups)) + (len(members) - 1) / 2), names, stride * room)
    ax.set_yticks(range(len(rows)), map(_name, rows), parse_math=False, size=SMALL)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    note = f"{member[0]} within each group: {', '.join(map(_name, members))}" if member else None
    legend = ax.legend(
        keys,
        [verdict.capitalize() for verdict in _VERDICTS],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=len(keys),
        handlelength=1.1,
        handleheight=1.1,
        title=note and shorten(note[0].upper() + note[1:], 80),
        title_fontsize=SMALL + 1,
    )
    legend.get_title().set_parse_math(False)
    return drawing


def _rule(ax: Axes, rows: int, columns: int) -> None:
    ax.hlines(np.arange(rows + 1) - 0.5, -0.5, columns - 0.5, colors="white", linewidths=1.2)
    ax.vlines(np.arange(columns + 1) - 0.5, -0.5, rows - 0.5, colors="white", linewidths=0.5)
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
