"""The input's phonemes along a time axis."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import AutoLocator
from matplotlib.transforms import offset_copy

from spokenword.errors import InputError
from spokenword.plot.labels import Row
from spokenword.plot.theme import INK

MOST_SEGMENTS = 60
"""Past this many, an axis has numbers only."""
NUMBERED = ("cycle", "slice", "ms")
"""On any other axis, the segments take the place of numbers."""
_ROW_HEIGHT = 11
_MID_CLASSES = {
    "<voiced-stop>": "St+",
    "<voiceless-stop>": "St−",
    "<strong-voiceless-fricative>": "SF−",
    "<weak-voiceless-fricative>": "WF",
    "<strong-voiced-fricative>": "SF+",
    "<front-vowel>": "FV",
    "<back-vowel>": "BV",
    "<central-vowel>": "CV",
    "<diphthong>": "Di",
    "<nasal>": "Nas",
    "<liquid>": "Liq",
    "<glide>": "Gl",
}


def abbreviate(segment: str) -> str:
    """A segment as it is printed: `[b/p 0.3]` is b/p, and `<nasal>` is Nas."""
    if segment.startswith("[") and "/" in segment:
        first, second = segment[1:-1].split("/", 1)
        return f"{first.strip()}/{second.split()[0]}"
    return _MID_CLASSES.get(segment, segment)


def timed_segments(source: Any, unit: str = "cycle") -> dict[float, str]:
    """Each segment under its time, from a run, a `Speech` or a list of segments."""
    segments = getattr(source, "segments", source)
    if not isinstance(segments, list | tuple):
        raise InputError(f"run must be a run, a list of runs or of segments, not {source!r:.60}.")
    in_cycles = unit in ("cycle", "slice")
    usual = range(6, 6 * len(segments) + 1, 6) if in_cycles else range(len(segments))
    times = getattr(source, "peaks", usual)
    if unit == "ms":
        if not hasattr(source, "ms"):
            raise InputError("An axis in ms needs the run itself, which knows its rate.")
        times = source.timeline()[["start_ms", "end_ms"]].mean(axis=1)
    return dict(zip(times, map(abbreviate, segments), strict=True))


def _rows(run: Any, unit: str) -> list[dict[float, str]]:
    """A row per input. Later rows show only where they differ from the first."""
    several = isinstance(run, list | tuple) and not any(isinstance(each, str) for each in run)
    rows: list[dict[float, str]] = []
    for source in run if several else [run]:
        row = timed_segments(source, unit)
        rows.append({at: s for at, s in row.items() if not rows or rows[0].get(at) != s})
    return [row for index, row in enumerate(rows) if row and row not in rows[:index]]


def count_in_whole_numbers(ax: Axes) -> None:
    if isinstance(ax.xaxis.get_major_locator(), AutoLocator):
        ax.locator_params("x", integer=True, steps=[1, 2, 5, 10])


def mark_input(ax: Axes, run: Any, times: Sequence[float], unit: str) -> None:
    """Put the segments that fall within these times on the axis."""
    rows = [] if run is None else _rows(run, unit)
    first, last = min(times), max(times)
    rows = [{at: s for at, s in row.items() if first <= at <= last} for row in rows]
    rows = [row for row in rows if 0 < len(row) <= MOST_SEGMENTS]
    if rows and unit not in NUMBERED:
        ticks = sorted({at for row in rows for at in row})
        labels = ["\n".join(row.get(at, "") for row in rows).rstrip() for at in ticks]
        ax.set_xticks(ticks, labels, parse_math=False, size=9)
        if texts := ax.get_xticklabels():
            Row(ax, texts)
        return
    if all(float(time).is_integer() for time in times):
        count_in_whole_numbers(ax)
    if rows:  # the phonemes go in a gap between the data and the numbered axis
        ax.spines.bottom.set_position(("outward", _ROW_HEIGHT * len(rows) + 2))
    for index, row in enumerate(rows):
        drop = _ROW_HEIGHT * (index + 1) - 2
        below = offset_copy(ax.get_xaxis_transform(), ax.figure, y=-drop, units="points")  # type: ignore[arg-type]
        style: Any = {"ha": "center", "size": 9, "color": INK, "in_layout": False}
        Row(ax, [ax.text(at, 0, row[at], transform=below, parse_math=False, **style) for at in row])
