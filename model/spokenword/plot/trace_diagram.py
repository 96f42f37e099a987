"""TRACE's architecture: the chapter's Figures 2 to 4."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import CenteredNorm, LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from numpy.typing import NDArray

from spokenword.plot.input_axis import mark_input
from spokenword.plot.theme import BLUE, INK, MUTED, RED, SMALL, page, shade, shorten, themed
from spokenword.plot.trace_links import Names, Node, Subset

if TYPE_CHECKING:
    from spokenword.trace.model import Trace

_ROW = {"word": 7.5, "phoneme": 7.5, "feature": 6.5}
_GAP = 5
"""Points, as are the rows' heights."""
_WEIGHTS = LinearSegmentedColormap.from_list("weights", [RED, "white", shade(BLUE, -0.3)])
Bounds = tuple[float, float, float, float]


def _corners(bounds: Sequence[Bounds]) -> NDArray:
    each = np.array(bounds)[:, None]
    return each[..., :2] + each[..., 2:] * [(0, 0), (1, 0), (1, 1), (0, 1)]


def _rectangles(ax: Axes, bounds: Sequence[Bounds], **style: Any) -> None:
    """Rectangles (left, bottom, width, height) as one path, which keeps an SVG small."""
    if bounds:
        patch = PathPatch(
            Path.make_compound_path_from_polys(_corners(bounds)), clip_on=False, **style
        )
        patch.set_in_layout(False)
        ax.add_artist(patch)


def _rows(subset: Subset, layer: str, index: int) -> int:
    """Copies of a unit that overlap in time are staggered over this many rows."""
    start, end = subset.span(Node(layer, index, 3))
    staggered = min((end - start) // 3, len(list(subset.nodes(layer, index))))
    return subset.values if layer == "feature" else max(2, staggered)


def _lay_out(ax: Axes, subset: Subset, layer: str) -> dict[Node, Bounds]:
    """Each unit's rectangle, in slices and points. The names go down the side."""
    bounds: dict[Node, Bounds] = {}
    middles, top, height = [], 0.0, _ROW[layer]
    for index in subset.kinds[layer]:
        rows = _rows(subset, layer, index)
        floor = top - rows * height
        for node in subset.nodes(layer, index):
            start, end = subset.span(node)
            if layer == "feature":
                bounds[node] = (start - 0.5, floor + (node.value - 1) * height, 1, height)
            else:
                bottom = top - (1 + (node.slice // 3 - 1) % rows) * height
                bounds[node] = (start + 0.1, bottom + 0.5, end - start - 0.2, height - 1)
        if layer == "feature":
            rule: Any = {"colors": "#bdbdbd", "linewidths": 0.3, "zorder": 2, "clip_on": False}
            ax.hlines(floor + height * np.arange(rows + 1), -0.5, subset.slices - 0.5, **rule)
            ax.vlines(np.arange(subset.slices + 1) - 0.5, floor, top, **rule)
            for value in (1, rows):
                y = floor + (value - 0.5) * height
                ax.text(subset.slices - 0.2, y, str(value), size=6, va="center_baseline")
        middles.append((top + floor) / 2)
        top = floor - _GAP
    names = [shorten(subset.name(layer, index), 16) for index in subset.kinds[layer]]
    ax.set_yticks(middles, names, parse_math=False)
    ax.set(ylim=(top + _GAP - 1, 1), ylabel=f"{layer.capitalize()}s")
    return bounds


def _show_input(ax: Axes, subset: Subset, bounds: dict[Node, Bounds]) -> None:
    """Blacken each feature to the height of its input."""
    heard = {node: amount for node in bounds if (amount := subset.heard(node)) > 0}
    most = max(heard.values(), default=1)
    filled = [(*bounds[node][:3], bounds[node][3] * heard[node] / most) for node in heard]
    _rectangles(ax, filled, facecolor=INK, linewidth=0)


def _show_links(ax: Axes, subset: Subset, bounds: dict[Node, Bounds]) -> None:
    """Shade each linked unit along its whole span, with a key to the level's weights."""
    parts: dict[Bounds, float] = {}
    for node, (x, y, wide, tall) in bounds.items():
        away, towards = subset.weights(node)
        if node.layer == "feature":
            parts[x, y, wide, tall] = towards
        else:
            parts |= {(x, y, wide, tall / 2): away, (x, y + tall / 2, wide, tall / 2): towards}
    if not (parts := {part: weight for part, weight in parts.items() if weight}):
        return
    weights = list(parts.values())
    style: Any = {"cmap": _WEIGHTS, "norm": CenteredNorm(), "linewidths": 0, "zorder": 0}
    shaded = PolyCollection(list(_corners(list(parts))), array=weights, **style)
    ax.add_collection(shaded, autolim=False)
    key = ax.inset_axes((1.04, 0.1, 0.015, 0.8))
    ax.figure.colorbar(shaded, key).outline.set_linewidth(0.4)
    key.set_ylim(min(0, *weights), max(0, *weights))
    key.set_ylabel("Inhibition" if max(weights) < 0 else "Excitation", size=SMALL)
    key.locator_params(nbins=4)
    key.tick_params(labelsize=SMALL)


def _describe(subset: Subset, node: Node) -> str:
    name = shorten(subset.name(node.layer, node.kind), 20)
    what = {"feature": f"{name} {node.value}", "phoneme": f"/{name}/", "word": f"“{name}”"}
    return f"The unit for {what[node.layer]} at slice {node.slice}"


@themed
def trace_network(
    model: Trace,
    stimulus: str,
    unit: tuple[Any, ...] | None = None,
    *,
    dimensions: Names = None,
    phonemes: Names = None,
    words: Names = None,
) -> Figure:
    """Some of the units as rectangles over their slices, with the input's features blackened.

    unit: such as ("phoneme", "k", 24), ("word", "k^p", 24) or ("feature", "vocalic", 8, 9). Its
    links are shown in place of the input. The stronger a link, the darker the rectangle, on a
    scale for each level: the upper half for the link to that unit, and the lower for the link
    from it. A feature shows only the link to it.
    dimensions, phonemes, words: by default three dimensions, the input's phonemes and its parse.
    """
    subset = Subset(model, stimulus, unit, dimensions, phonemes, words)
    heights = {
        layer: max(48, sum(_rows(subset, layer, index) * _ROW[layer] + _GAP for index in indices))
        for layer, indices in subset.kinds.items()
        if indices
    }
    drawing = page(1.2 + sum(heights.values()) / 72)
    axes = drawing.subplots(len(heights), height_ratios=list(heights.values()), squeeze=False)[:, 0]
    bold: Any = {"fill": False, "edgecolor": INK, "linewidth": 1.8, "zorder": 3}
    for ax, layer in zip(axes, heights, strict=True):
        bounds = _lay_out(ax, subset, layer)
        (_show_links if subset.chosen else _show_input)(ax, subset, bounds)
        if layer != "feature":
            _rectangles(ax, list(bounds.values()), fill=False, edgecolor=MUTED, linewidth=0.4)
        if subset.chosen in bounds:
            _rectangles(ax, [bounds[subset.chosen]], **bold)
        ax.set_xlim(-0.5, subset.slices)
        ax.tick_params("y", length=0)
        ax.spines[:].set_visible(False)
        ax.xaxis.set_visible(ax is axes[-1])
    mark_input(axes[-1], subset.speech, [0, subset.slices], "slice")
    axes[-1].set(xticks=range(0, subset.slices + 1, 6), xlabel="Slice")
    axes[-1].spines.bottom.set_visible(True)
    drawing.align_ylabels()

    name, key = "Input", Patch(color=INK)
    if subset.chosen:
        name, key = _describe(subset, subset.chosen), Patch(**bold)
        note = (
            "Darker means a stronger link. Upper half of a word or phoneme: its link to the "
            "outlined unit. Lower half: from it."
        )
        drawing.supxlabel(note, size=SMALL, color=MUTED)
    legend = drawing.legend([key], [name], loc="outside upper center", fontsize=SMALL + 1)
    legend.get_texts()[0].set_parse_math(False)
    return drawing
