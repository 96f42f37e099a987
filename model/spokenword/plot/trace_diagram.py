"""TRACE's architecture: the chapter's Figures 2 to 4."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from spokenword.plot.input_axis import mark_input
from spokenword.plot.theme import BLUE, INK, MUTED, ORANGE, SMALL, page, shade, shorten, themed
from spokenword.plot.trace_links import Names, Node, Subset

if TYPE_CHECKING:
    from spokenword.trace.model import Trace

_ROW = {"word": 5.5, "phoneme": 6.0, "feature": 6.5}
_GAP = 5
"""Points, as are the rows' heights."""
_INHIBITORY = shade(ORANGE, 0.2)
Bounds = tuple[float, float, float, float]


def _rectangles(ax: Axes, bounds: Sequence[Bounds], **style: Any) -> None:
    """Rectangles (left, bottom, width, height) as one path, which keeps an SVG small."""
    if bounds:
        each = np.array(bounds)[:, None]
        corners = each[..., :2] + each[..., 2:] * [(0, 0), (1, 0), (1, 1), (0, 1)]
        patch = PathPatch(Path.make_compound_path_from_polys(corners), clip_on=False, **style)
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


def _fill(ax: Axes, subset: Subset, bounds: dict[Node, Bounds]) -> None:
    """Colour a share of each rectangle: its input or its links, against the greatest of each."""
    if not subset.chosen:
        halves = {(0.0, 1.0): [subset.heard(node) for node in bounds]}
    else:
        away, towards = zip(*map(subset.weights, bounds), strict=True) if bounds else ((), ())
        is_small = any(node.layer == "feature" for node in bounds)
        halves = {(0, 1): [*towards]} if is_small else {(0, 0.5): [*away], (0.5, 0.5): [*towards]}
    for sign, colour in ((1, INK), (-1, _INHIBITORY)):
        filled = []
        for (bottom, part), amounts in halves.items():
            strengths = sign * np.array(amounts)
            for (node, (x, y, wide, tall)), strength in zip(bounds.items(), strengths, strict=True):
                if strength > 0:
                    share = strength / strengths.max()
                    across, up = (1, share) if node.layer == "feature" else (share, part)
                    filled.append((x, y + bottom * tall, wide * across, tall * up))
        _rectangles(ax, filled, facecolor=colour, linewidth=0)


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
    links are shown in place of the input. The stronger a link within its level, the more of the
    rectangle is coloured: the upper half for the link to that unit, and the lower for the link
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
    bold: Any = {"fill": False, "edgecolor": BLUE, "linewidth": 2, "zorder": 3}
    for ax, layer in zip(axes, heights, strict=True):
        bounds = _lay_out(ax, subset, layer)
        _fill(ax, subset, bounds)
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

    keys = {"Input": Patch(color=INK)}
    if subset.chosen:
        keys = {
            _describe(subset, subset.chosen): Patch(**bold),
            "Excitatory link": Patch(color=INK),
            "Inhibitory link": Patch(color=_INHIBITORY),
        }
    legend = drawing.legend(
        keys.values(), keys, loc="outside upper center", ncols=3, fontsize=SMALL + 1
    )
    if subset.chosen:
        halves = "Upper half of a word or phoneme: its link to this unit. Lower half: from it."
        legend.set_title(halves)
        legend.get_title().set_fontsize(SMALL)
    legend.get_texts()[0].set_parse_math(False)
    return drawing
