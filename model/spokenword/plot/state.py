"""The state of the Trace, as the chapter draws it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy
from numpy.typing import NDArray

from spokenword.errors import InputError
from spokenword.language.lexicon import as_list
from spokenword.parameters import check_whole
from spokenword.phonemes import SILENCE
from spokenword.plot.input_axis import timed_segments
from spokenword.plot.labels import Boxes, Row, Unit
from spokenword.plot.theme import BLUE, FAINT, INK, MUTED, ORANGE, SMALL, page, shorten, themed

if TYPE_CHECKING:
    from spokenword.trace.run import TraceRun

    Runs = TraceRun | Sequence[TraceRun]

Cycles = int | Iterable[int] | None
Active = tuple[str, int, int, float]
"""A unit's name, start, end and activation."""
SEGMENT = 6
"""The slices that a phoneme spans."""
MOST_SLICES = 40 * SEGMENT
MOST_PANELS = 40
_SLICES_ACROSS_PAGE = 216
_FAINTEST = 0.1


class Box(NamedTuple):
    """Units with the same span and activation."""

    layer: str
    names: list[str]
    start: int
    end: int
    activation: float


def extent(run: TraceRun, cycle: int, most: int = MOST_SLICES) -> tuple[int, int]:
    """The slices to show: all that the input covers or, if it is long, those before a cycle."""
    end = min(run.slices, run.speech.last_peak + 2 * SEGMENT)
    start = max(0, min(cycle + 2 * SEGMENT, end) - most)
    return start, min(end, start + most)


def peak_slices(run: TraceRun) -> NDArray:
    """The centres of the phoneme units nearest to the input's peaks, and of those that follow."""
    peaks = [3 * round(peak / 3) for peak in run.speech.peaks] or [SEGMENT]
    centres = np.unique([*peaks, *range(peaks[-1], run.slices, SEGMENT)])
    return centres[centres <= run.slices - 3]


def leading(layer: str, units: Iterable[Active], top: int) -> list[Box]:
    """The first boxes, from the units above 0 among these ranked ones."""
    boxes: dict[tuple[int, int, float], Box] = {}
    for name, start, end, activation in units:
        key = (start, end, round(activation, 9))
        if key not in boxes and len(boxes) < top and activation > 0:
            boxes[key] = Box(layer, [], start, end, float(activation))
        if key in boxes:
            boxes[key].names.append(name)
    return list(boxes.values())


def unit_span(centre: int, phonemes: int = 1) -> tuple[int, int]:
    """The slices that a unit competes for, from the centre of its first phoneme."""
    start = int(centre) - SEGMENT // 2
    return start, start + SEGMENT * phonemes


def word_boxes(run: TraceRun, cycle: int, span: tuple[int, int], top: int | None) -> list[Box]:
    """The leading words at their best alignments, then silence wherever the input is silent."""
    most = max(5, (span[1] - span[0]) // 9) if top is None else check_whole("top", top, 0, 200)
    pauses = {3 * round(at / 3) for at, heard in timed_segments(run).items() if heard == SILENCE}
    words: list[Active] = []
    silences: list[Active] = []
    onsets: dict[str, set[int]] = defaultdict(set)
    for word, onset, activation, pronunciation in run.leaders(cycle):
        if not span[0] <= onset < span[1]:
            continue
        start, end = unit_span(onset, len(pronunciation.split()))
        is_echo = not onsets[pronunciation].isdisjoint((onset - 3, onset + 3))
        onsets[pronunciation].add(onset)
        if pronunciation == SILENCE:
            silences += [(word, start, end, activation)] * (onset in pauses)
        elif not is_echo and (not words or activation > _FAINTEST * words[0][3]):
            words.append((word, start, end, activation))
    return leading("word", words, most) + leading("word", silences, len(pauses))


def phoneme_boxes(run: TraceRun, state: NDArray, span: tuple[int, int], top: int) -> list[Box]:
    """The leading boxes at each peak, from one cycle's (phoneme, position) activations."""
    boxes, names = [], run.phonology.phonemes
    top = check_whole("top_phonemes", top, 0, 200)
    for centre in peak_slices(run):
        if span[0] < centre < span[1]:
            column = state[:, centre // 3]
            ranked = np.argsort(-column.round(9), kind="stable")
            units = ((names[i], *unit_span(centre), column[i]) for i in ranked)
            boxes += leading("phoneme", units, top)
    return boxes


class Panel(NamedTuple):
    number: int
    run: TraceRun
    cycle: int
    span: tuple[int, int]
    boxes: list[Box]


def panel_of(
    number: int,
    run: TraceRun,
    cycle: int,
    span: tuple[int, int],
    phonemes: NDArray,
    top: int | None,
    top_phonemes: int,
) -> Panel:
    boxes = word_boxes(run, cycle, span, top)
    boxes += phoneme_boxes(run, phonemes[cycle - 1], span, top_phonemes)
    return Panel(number, run, cycle, span, boxes)


def panels(runs: Runs, cycles: Cycles, top: int | None, top_phonemes: int) -> Iterator[Panel]:
    listed = list(runs) if isinstance(runs, Iterable) else [runs]
    if not listed or not all(hasattr(run, "cycles") and hasattr(run, "speech") for run in listed):
        raise InputError(
            f"The state of the Trace needs a TRACE run or a list of them: {runs!r:.60}"
        )
    wanted = as_list(cycles) if isinstance(cycles, Iterable) else [cycles]
    check_whole("The number of panels", len(listed) * len(wanted), 1, MOST_PANELS)
    for number, run in enumerate(listed):
        phonemes = run.phonemes().values
        for given in wanted:
            cycle = run.cycles if given is None else check_whole("cycle", given, 1, run.cycles)
            yield panel_of(number, run, cycle, extent(run, cycle), phonemes, top, top_phonemes)


def trace_state_data(
    runs: Runs, cycles: Cycles = None, *, top: int | None = None, top_phonemes: int = 2
) -> pd.DataFrame:
    """A row per unit that `trace_state` draws. `slice` is the centre of its first phoneme."""
    rows = [
        (number, run.stimulus, cycle, layer, name, start + SEGMENT // 2, start, end, activation)
        for number, run, cycle, _, boxes in panels(runs, cycles, top, top_phonemes)
        for layer, names, start, end, activation in boxes
        for name in names
    ]
    columns = ["run", "stimulus", "cycle", "layer", "unit", "slice", "start", "end", "activation"]
    return pd.DataFrame(rows, columns=columns)


def colour_of(box: Box) -> str:
    return MUTED if box.names == [SILENCE] else ORANGE if box.layer == "phoneme" else BLUE


def layers_of(shown: Sequence[Panel]) -> dict[str, float]:
    """The layers to draw from the top down, each with the highest activation to allow for."""
    has_words = any(panel.run.lexicon.words for panel in shown)
    boxes = [box for panel in shown for box in panel.boxes]
    return {
        layer: max([0.25, *(box.activation for box in boxes if box.layer == layer)])
        for layer in ("word", "phoneme")[not has_words :]
    }


class Scale(NamedTuple):
    """A layer's axis of activation."""

    layer: str
    highest: float

    @property
    def power(self) -> float:
        """Most active words are weak, and a square root gives them room."""
        return 0.5 if self.layer == "word" else 1

    @property
    def ticks(self) -> NDArray:
        step = 0.1 if self.highest < 0.4 else 0.2 if self.highest < 1 else 0.5
        extra = [0.02, 0.1] if self.layer == "word" else []
        return np.union1d(np.arange(0, 1.05 * self.highest, step).round(1), extra)

    def height(self, activation: Any) -> Any:
        """As a share of the axis, which has a margin at each end."""
        share = np.divide(activation, self.highest)
        return 0.08 + 0.83 * np.sign(share) * abs(share) ** self.power

    def activation(self, height: Any) -> Any:
        share = (height - 0.08) / 0.83
        return self.highest * np.sign(share) * abs(share) ** (1 / self.power)


def reading_note(layers: Iterable[str]) -> str:
    scale = "Word boxes are on a square-root scale. " * ("word" in layers)
    return f"{scale}A box moved to make room is tied to a dot at its activation."


def draw_panel(axes: Sequence[Axes], panel: Panel, layers: dict[str, float], named: bool) -> None:
    """One state, on an axes per layer. Only a `named` panel has a scale."""
    first, last = panel.span
    for ax, (layer, highest) in zip(axes, layers.items(), strict=True):
        scale = Scale(layer, highest)
        ax.set_yscale("function", functions=(scale.height, scale.activation))
        ax.set(xlim=(first, last), ylim=(scale.activation(0), scale.activation(1)), xticks=[])
        ax.set_yticks(scale.ticks if named else [])
        ax.yaxis.set_major_formatter("{x:g}")
        ax.spines[:].set(visible=True, color=FAINT)
        ax.spines.left.set_color(INK if named else FAINT)
        ax.hlines(scale.ticks, first, last, colors="#ececec", linewidths=0.5, zorder=0)
        ax.set_ylabel(f"{layer.capitalize()}s" if named else "")
        boxes = [box for box in panel.boxes if box.layer == layer]
        Boxes(ax, [Unit(b.names, b.start, b.end, b.activation, colour_of(b)) for b in boxes])
    heard = {at: s for at, s in timed_segments(panel.run).items() if first < at < last}
    below = axes[-1]
    if heard:
        below.set_xticks(list(heard), list(heard.values()), parse_math=False, size=SMALL + 1)
        below.tick_params("x", length=0, pad=7)
        Row(below, below.get_xticklabels())
    else:
        below.set_xticks([first, last])
    under = offset_copy(
        below.get_xaxis_transform(), below.get_figure(root=True), y=-3.5, units="points"
    )
    shape = "^" if panel.cycle <= last else ">"
    below.plot(min(panel.cycle, last), 0, shape, color=INK, transform=under, clip_on=False)


def cycle_title(panel: Panel) -> str:
    first, last = panel.span
    is_whole = last - first < MOST_SLICES
    return f"Cycle {panel.cycle}" + ("" if is_whole else f", slices {first}–{last}")


@themed
def trace_state(
    runs: Runs,
    cycles: Cycles = None,
    *,
    titles: Sequence[str] | None = None,
    top: int | None = None,
    top_phonemes: int = 2,
    columns: int | None = None,
) -> Figure:
    """A panel per cycle (by default the last) and a row per run. ▲ marks the present slice.

    Each active unit is a box over its slices, at the height of its activation; words are on a
    square-root scale. Crowded boxes move apart in order, and a dot marks the true height. These
    are left out: phonemes between the input's peaks, a word's weaker copies at the neighbouring
    positions, words below a tenth of the leader, and the silence word where there is no silence.
    Of an input past 40 segments, only the latest are shown.

    titles: one for each run; by default, its stimulus.
    top: the most word boxes in a panel; by default 5, or more for a long input.
    top_phonemes: the most phoneme boxes at one peak.
    columns: panels across the page; by default as many as stay readable.
    """
    shown = list(panels(runs, cycles, top, top_phonemes))
    count, layers = shown[-1].number + 1, layers_of(shown)
    titles = None if titles is None else as_list(titles)
    if titles is not None and len(titles) != count:
        raise InputError(
            f"titles needs one title for each of the {count} runs, not {titles!r:.60}."
        )
    per_run = len(shown) // count
    in_row = per_run if per_run > 1 else count
    if columns is None:
        fitting = max(1, _SLICES_ACROSS_PAGE // max(48, *(p.span[1] - p.span[0] for p in shown)))
        columns = -(-in_row // -(-in_row // fitting))  # rows of even length
    columns = check_whole("columns", columns, 1, MOST_PANELS)
    groups = [shown[at : at + in_row] for at in range(0, len(shown), in_row)]
    rows = [group[at : at + columns] for group in groups for at in range(0, in_row, columns)]

    heights = [2.0, 1.05] if len(layers) > 1 else [1.5]
    drawing = page(len(rows) * (sum(heights) + 0.65))
    grid = drawing.add_gridspec(len(rows) * len(layers), columns, height_ratios=heights * len(rows))
    for line, row in enumerate(rows):
        for column, panel in enumerate(row):
            cells = (grid[line * len(layers) + level, column] for level in range(len(layers)))
            axes = [drawing.add_subplot(cell) for cell in cells]
            draw_panel(axes, panel, layers, named=column == 0)
            title = cycle_title(panel)
            if (titles or count > 1) and (column == 0 or per_run == 1):
                name = titles[panel.number] if titles else panel.run.stimulus
                title = f"{shorten(name, 90 // (len(row) if per_run == 1 else 1))}\n{title}"
            axes[0].set_title(title, parse_math=False)
    drawing.supxlabel(reading_note(layers), size=SMALL, color=MUTED)
    return drawing
