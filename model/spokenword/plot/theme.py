"""The one theme, and figures that keep to it whatever the global settings are."""

import io
from typing import Any

import matplotlib as mpl
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from spokenword.errors import require

WIDTH = 7.2
"""A page's width, in inches."""
SMALL = 7.5
INK, MUTED, FAINT = "#262626", "#6b6b6b", "#d0d0d0"
# Seaborn's colour-blind palette, strongest contrasts first and without the two palest colours.
COLOURS = [sns.color_palette("colorblind").as_hex()[i] for i in (0, 3, 2, 4, 1, 7, 9, 5)]
BLUE, RED, GREEN, _, ORANGE, *_ = COLOURS

THEME: Any = {
    **sns.axes_style("ticks"),
    **sns.plotting_context("paper", font_scale=0.95),
    "font.sans-serif": ["DejaVu Sans"],
    "image.cmap": "viridis",
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.linewidth": 0.7,
    "lines.linewidth": 1.5,
    "lines.markersize": 4,
    "legend.frameon": False,
    "figure.titlesize": 10,
    "figure.labelsize": 9,
    **{f"{axis}tick.major.size": 3 for axis in "xy"},
    **{f"{axis}tick.major.width": 0.7 for axis in "xy"},
    "savefig.dpi": 150,
    "svg.fonttype": "path",
    "svg.hashsalt": "spokenword",
    "pdf.fonttype": 42,
}
themed = mpl.rc_context(THEME)
"""A decorator: the theme holds for the length of a call."""


class ThemedFigure(Figure):
    """Ticks are made and SVG ids are chosen only when a figure is saved, so that is themed too."""

    @themed
    def savefig(self, *args: Any, **options: Any) -> None:
        super().savefig(*args, **options)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        # IPython knows how to show a figure only once pyplot has made one.
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=200)
        return buffer.getvalue(), {"width": round(100 * self.get_figwidth())}


def use_theme() -> None:
    """Apply the theme to every later seaborn or Matplotlib call."""
    mpl.rcParams.update(THEME)


@themed
def figure(
    rows: int = 1, columns: int = 1, height: float | None = None, **options: Any
) -> tuple[Figure, Any]:
    """A page-wide figure, `height` inches tall, and its axes. `options` go to `subplots`."""
    drawing = page(height or 0.6 + rows * (2.7 if rows == columns == 1 else 2.1))
    return drawing, drawing.subplots(rows, columns, **options)


def page(height: float) -> Figure:
    return ThemedFigure((WIDTH, height), layout="constrained")


def axes_or_new(ax: Axes | None, height: float | None = None) -> tuple[Figure, Axes]:
    if ax is None:
        return figure(height=height)
    require(ax, "plot", "ax", "one axes, as from figure, ax = sw.plot.figure()")
    return ax.get_figure(root=True), ax  # type: ignore[return-value]


def shade(colour: str, amount: float) -> str:
    """The colour mixed with white, or with black if the amount is negative."""
    towards = float(amount > 0)
    red, green, blue = (part + abs(amount) * (towards - part) for part in mpl.colors.to_rgb(colour))
    return mpl.colors.to_hex((red, green, blue))


def shorten(text: object, most: int = 32) -> str:
    whole = str(text)
    return whole if len(whole) <= most else whole[: most - 1] + "…"
