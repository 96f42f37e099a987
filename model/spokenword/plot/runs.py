"""A finished figure for one run of each model."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from spokenword.parameters import check_whole
from spokenword.phonemes import SILENCE
from spokenword.plot import curves, state
from spokenword.plot.theme import MUTED, SMALL, axes_or_new, figure, page, shorten, themed

if TYPE_CHECKING:
    import xarray as xr

    from spokenword.base.run import Pick
    from spokenword.base.words import Names, WordRun
    from spokenword.cohort.run import CohortRun
    from spokenword.shortlist.run import ShortlistRun
    from spokenword.trace.run import TraceRun

Key = TypeVar("Key")
_SEGMENTS_IN_ROW, _MOST_ROWS, _SEGMENTS_TO_SETTLE = 40, 12, 3
_USUAL, _FEWEST_RIVALS, _MOST_MOMENTS = 6, 3, 24


class Options(NamedTuple):
    """The keywords of `run.plot`."""

    top: int | None
    ax: Axes | None
    title: str | None
    ms: bool


def _with_rivals(parsed: list[Key], strongest: list[Key], top: int | None, usual: int) -> list[Key]:
    """The words of the parse and then the strongest others: `top` in all, or else a few more."""
    if top is None:
        top = min(max(usual, len(parsed) + _FEWEST_RIVALS), max(curves.MOST_LABELLED, len(parsed)))
    else:
        top = check_whole("top", top, 1, curves.MOST_LABELLED)
    ranked = dict.fromkeys([*(each for each in strongest if each in parsed), *parsed, *strongest])
    return list(ranked)[:top]


def _leading_words(run: WordRun, cycle: int | None, top: int | None) -> list[str]:
    """The parse's words, and the others that rise highest by this cycle."""
    steps = run.steps[: run.steps.index(run._cycle(cycle)) + 1]
    moments = steps[:: -max(run.cycles_per_segment, 1 + len(steps) // _MOST_MOMENTS)]
    picks = [pick for at in moments for pick in run.leaders(at)[: 10 * curves.MOST_LABELLED]]
    picks.sort(key=lambda pick: -pick.activation)
    parse = run.parse(cycle)
    names = {pick.pronunciation: pick.word for pick in [*picks, *parse]}
    strongest = [pick.pronunciation for pick in picks if pick.pronunciation != SILENCE]
    parsed = list(dict.fromkeys(pick.pronunciation for pick in parse))
    return [names[sound] for sound in _with_rivals(parsed, strongest, top, _USUAL)]


@themed
def word_run(run: WordRun, words: Names, cycle: int | None, options: Options) -> Figure:
    """The time courses of these words, or of the parse and the others that rise highest."""
    if words is None:
        words = _leading_words(run, cycle, options.top) or run.lexicon.words[0].name
    return _until(run, run.activations(words), cycle, options)


def _until(run: WordRun, courses: xr.DataArray, cycle: int | None, options: Options) -> Figure:
    courses = courses.loc[: run._cycle(cycle)]
    courses = run.in_ms(courses) if options.ms else courses
    return curves.time_course(courses, run, options.ax, options.title)


@themed
def cohort_run(run: CohortRun, words: Names, cycle: int | None, options: Options) -> Figure:
    """The size of the cohort, segment by segment, or else when some words are in it."""
    if words is not None or options.top is not None:
        return word_run(run, words, cycle, options)
    sizes = run.to_frame()[["size"]].to_numpy()
    heard = " ".join(pick.word for pick in run.parse(cycle)[:12]) or "no word"
    options = options._replace(title=options.title or f"COHORT hears: {heard}")
    drawing = _until(run, run._array(sizes, measure=["cohort"]).rename("words"), cycle, options)
    axes = options.ax or drawing.axes[0]
    axes.set_yscale("symlog", linthresh=1, linscale=0.5)
    axes.set_ylim(-0.2, 2 * sizes.max(initial=1))
    axes.yaxis.set_major_formatter("{x:g}")
    return drawing


def _leading_phonemes(run: TraceRun, top: int) -> xr.DataArray:
    best = run.phonemes([p for p in run.phonology.phonemes if p != SILENCE]).max("slice")
    return best.isel(phoneme=np.argsort(-best.max("cycle").values, kind="stable")[:top])


@themed
def trace_run(run: TraceRun, words: Names, cycle: int | None, options: Options) -> Figure:
    """The state at a cycle (by default the last) beside the time courses of these words.

    Without `words`, it shows the parse and its rivals, `top` in all. If no word was ever active,
    it shows the top phonemes. Given `ax`, it leaves out the state.
    """
    top, title = options.top, options.title
    if words is not None:
        courses = run.activations(words)
    elif leading := _leading_words(run, None, top):
        courses = run.activations(leading, "best")
    else:
        courses = _leading_phonemes(run, top or _USUAL)
    courses = run.in_ms(courses) if options.ms else courses
    if options.ax is not None:
        return curves.time_course(courses, run, options.ax, title)
    [panel] = state.panels(run, cycle, None, 2)
    layers = state.layers_of([panel])
    is_wide = panel.span[1] - panel.span[0] > 15 * state.SEGMENT
    drawing = page(6.6 if is_wide else 4)
    mosaic = [[layer] if is_wide else [layer, "courses"] for layer in layers]
    axes = drawing.subplot_mosaic(
        mosaic + [["courses"]] * is_wide,  # type: ignore[arg-type]
        height_ratios=[1.8, 1][: len(layers)] + [1.7] * is_wide,
    )
    state.draw_panel([axes[layer] for layer in layers], panel, layers, named=True)
    axes[next(iter(layers))].set_title(state.cycle_title(panel))
    drawing.supxlabel(state.reading_note(layers), size=SMALL, color=MUTED)
    title = title or f"{str(courses.dims[1]).capitalize()}s in {shorten(run.stimulus)}"
    return curves.time_course(courses, run, axes["courses"], title)


def _candidate_curves(
    rows: pd.DataFrame, parse: list[Pick], times: range, top: int | None
) -> list[curves.Curve]:
    """The parse and its rivals at these segments. A word may be there at several onsets."""
    heard = rows["segment"].max()
    ends = [min(pick.onset + len(pick.pronunciation.split()) - 1, heard) for pick in parse]
    parsed = [
        (pick.onset, str(pick.word)) for pick, end in zip(parse, ends, strict=True) if end in times
    ]
    rows = rows[rows["segment"].between(times[0], times[-1])]
    past_end = rows["segment"] - (rows["onset"] + rows["length"] - 1)
    contenders, is_long = rows, len(times) > _SEGMENTS_IN_ROW // 2
    if is_long:  # follow only whole words, and each just until its contest is over
        contenders, rows = rows[past_end == 0], rows[past_end <= _SEGMENTS_TO_SETTLE]
    peaks = contenders.groupby(["onset", "word"], sort=False)["activation"].max()
    strongest = list(peaks.nlargest(4 * curves.MOST_LABELLED).index)
    shown = _with_rivals(parsed, strongest, top, max(len(times) // 3, _USUAL))
    chosen = []
    for onset, word in sorted(shown, key=lambda candidate: candidate[0]):
        own = rows[(rows["onset"] == onset) & (rows["word"] == word)]
        course = own.groupby("segment")["activation"].max()
        last = course.index.max() if is_long else times[-1]
        span = range(max(times[0], onset - 1), last + 1)
        chosen.append(curves.Curve(word, list(span), course.reindex(span, fill_value=0).values))
    return chosen


@themed
def shortlist_run(run: ShortlistRun, words: Names, cycle: int | None, options: Options) -> Figure:
    """The time courses of these words, or of the parse and its rivals, `top` in all.

    Without `words` or `ax`, an input past 40 segments is wrapped into rows.
    """
    if words is not None:
        return word_run(run, words, cycle, options)
    segments, ax, title = run._cycle(cycle) + 1, options.ax, options.title
    unit, clock = ("ms", run.ms) if options.ms else ("segment", np.asarray)
    count = 1 if ax is not None else min(_MOST_ROWS, -(-segments // _SEGMENTS_IN_ROW))
    length = -(-segments // count)
    drawing, axes = axes_or_new(ax) if count == 1 else figure(count, height=1.9 * count)
    rows, parse = run.to_frame().query("segment < @segments"), run.parse(cycle)
    for index, row in enumerate(np.ravel(axes)):  # type: ignore[arg-type]
        times = range(segments)[index * length : (index + 1) * length]
        shown = _candidate_curves(rows, parse, times, options.top)
        curves.draw_curves(row, [curve._replace(x=clock(curve.x)) for curve in shown])
        row.update_datalim([(clock(times[0]), 0), (clock(times[-1]), 0.1)])
        curves.finish_time_course(row, run, clock(times).tolist(), unit)
        row.margins(y=0.12 if count == 1 else 0.2)
        curves.name_axes(row, unit * (index == count - 1), "activation", title)
        title = None
    return drawing
