"""The phoneme level of TRACE I, drawn as the chapter's Fig 17 draws it."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray

from spokenword.parameters import FLOOR
from spokenword.plot.theme import COLOURS, FAINT, MUTED, axes_or_new, figure, shorten, themed
from spokenword.trace1.acoustics import DIMENSIONS, RELEASE, SLICES
from spokenword.trace1.network import CENTRES

if TYPE_CHECKING:
    from spokenword.trace1.run import TraceIRun

_TIME_LABEL = "Slice (5 ms; release dotted)"
_HALO = withStroke(linewidth=2, foreground="white")


def _draw_speech(acoustics: NDArray, ax: Axes) -> None:
    shape = acoustics[:, 1:]
    levels = shape - shape.max(1, keepdims=True) + acoustics[:, :1]
    levels[~shape.any(1)] = -np.inf
    ax.imshow(levels.T.clip(min=-60), cmap="Greys", origin="lower", aspect="auto")
    bands = range(0, shape.shape[1], 4)
    ax.set_yticks(bands, [DIMENSIONS[band + 1] for band in bands])
    ax.set(xlabel=_TIME_LABEL, ylabel="Speech")


@themed
def draw_run(run: TraceIRun, state: NDArray, ax: Axes | None, title: str | None) -> Figure:
    """A line through each phoneme's units, with its letter on those that are above 0."""
    if ax is None:
        _, (ax, below) = figure(2, height=4.2, sharex=True, height_ratios=[2, 1])
        _draw_speech(run.recording.acoustics, below)
    else:
        ax.set_xlabel(_TIME_LABEL)
    drawing, ax = axes_or_new(ax)
    for name, levels, colour in zip([*run.consonants, *run.vowels], state, cycle(COLOURS)):
        dashes = "-" if name in run.consonants else "--"
        ax.plot(CENTRES, levels, dashes, color=colour, linewidth=0.9, alpha=0.6, label=name)
        style = {"color": colour, "ha": "center", "va": "center", "path_effects": [_HALO]}
        size, weight = (13, "bold") if name == run.recording.consonant else (9, "normal")
        for centre, level in zip(CENTRES[levels > 0], levels[levels > 0], strict=True):
            ax.text(centre, level, name, style, size=size, weight=weight)
    ax.legend(loc="upper left", handlelength=1.3, handletextpad=0.4, labelspacing=0.15, borderpad=0)
    ax.axvline(RELEASE, color=MUTED, linestyle=":", linewidth=0.8)
    ax.axhline(0, color=FAINT, linewidth=0.8)
    weights = "modulated" if run.parameters.modulation else "invariant"
    ax.set_title(title or f"{shorten(run.stimulus)}, {weights} weights", parse_math=False)
    ax.set(xlim=(-2, SLICES + 1), ylim=(FLOOR, max(0.6, state.max() + 0.08)), ylabel="Activation")
    return drawing
