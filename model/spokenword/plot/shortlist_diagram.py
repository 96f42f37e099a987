"""Shortlist's lexical network: Norris's Figure 2."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Arc

from spokenword import limits
from spokenword.base.rules import words_of
from spokenword.errors import InputError, require
from spokenword.plot.input_axis import mark_input
from spokenword.plot.theme import BLUE, INK, RED, figure, shade, shorten, themed

if TYPE_CHECKING:
    from spokenword.shortlist.run import ShortlistRun

MOST_SEGMENTS, MOST_CANDIDATES = 30, 60


class Candidate(NamedTuple):
    word: str
    onset: int
    end: int
    unit: int

    def overlap(self, rival: Candidate) -> int:
        return max(0, min(self.end, rival.end) - max(self.onset, rival.onset))


def _matching(run: ShortlistRun) -> list[Candidate]:
    require(run, "best_path", "run", "a run of Shortlist")
    limits.check_count("segments for a network diagram", len(run.segments), MOST_SEGMENTS)
    pronounced = {entry[:2]: unit for unit, entry in enumerate(run.lexicon.units)}
    entered = run.to_frame()[["word", "onset", "length"]].drop_duplicates()
    found = [
        Candidate(word, onset, onset + length, pronounced[said])
        for word, onset, length in entered.itertuples(index=False)
        if onset + length <= len(run.segments)
        and (said := (word, tuple(run.segments[onset : onset + length]))) in pronounced
    ]
    limits.check_count("candidates for a network diagram", len(found), MOST_CANDIDATES)
    return sorted(found, key=lambda candidate: (candidate.onset, candidate.end))


def shortlist_network_data(run: ShortlistRun) -> pd.DataFrame:
    """A row per link that `shortlist_network` draws: its ends, their overlap and its weight.

    That is how the word's net input changes if the rival has an output of 1.
    """
    found = _matching(run)
    unit_of = {each[:2]: each.unit for each in found}
    rows = [
        (one.word, one.onset, rival.word, rival.onset, one.overlap(rival))
        for one, rival in combinations(found, 2)
        if one.overlap(rival)
    ]
    frame = pd.DataFrame(rows, columns=["word", "onset", "rival", "rival_onset", "overlap"])
    units = [unit_of[each] for each in zip(frame["word"], frame["onset"], strict=True)]
    equations, scores = run.model.equations, run.lexicon.lengths[units]
    words = equations.traits(words_of(run.lexicon))[units]
    net = [equations.value("word_net", scores, rivals, words) for rivals in (0, frame["overlap"])]
    return frame.assign(weight=net[1] - net[0])


@themed
def shortlist_network(run: ShortlistRun) -> Figure:
    """The candidates that fully match the input, and the inhibitory links between them."""
    found = _matching(run)
    if not found:
        raise InputError(f"No candidate fully matches any part of {run.stimulus[:60]!r}.")
    rows, segments = len(found), len(run.segments)
    drawing, (spans, links) = figure(1, 2, 1.2 + 0.3 * max(rows, 4), width_ratios=[3, 2])
    starts, lengths = zip(*((c.onset - 0.45, c.end - c.onset - 0.1) for c in found), strict=True)
    spans.barh(range(rows), lengths, 0.6, starts, color=shade(BLUE, 0.85), edgecolor=BLUE)
    spans.hlines(range(rows), -0.5, segments - 0.5, colors="#ececec", linewidths=0.6, zorder=0)
    spans.yaxis.tick_right()
    spans.set_yticks(range(rows), [shorten(c.word, 20) for c in found], parse_math=False, size=9)
    spans.tick_params("y", length=0)
    spans.spines.left.set_visible(False)
    spans.set(xlim=(-0.5, segments - 0.5), ylim=(rows - 0.5, -0.5), xlabel="Segment")
    spans.set_title("Candidates")
    mark_input(spans, run, range(segments), "segment")

    pairs = [(a, b, found[a].overlap(found[b])) for a, b in combinations(range(rows), 2)]
    pairs = [pair for pair in pairs if pair[2]]
    overlaps = sorted({overlap for *_, overlap in pairs})
    widths = {overlap: overlap * min(0.8, 4 / overlaps[-1]) for overlap in overlaps}
    for a, b, overlap in pairs:
        arc = Arc((0, (a + b) / 2), b - a, b - a, theta1=-90, theta2=90, color=RED, alpha=0.7)
        links.add_patch(arc).set_linewidth(widths[overlap])
    links.plot(np.zeros(rows), range(rows), "o", color=INK, markersize=6, clip_on=False)
    reach = max([2, *((b - a) / 2 for a, b, _ in pairs)])
    links.set(xlim=(-0.02 * reach, 1.05 * reach), ylim=spans.get_ylim(), title="Inhibitory links")
    links.set_axis_off()
    if overlaps:
        keys = [Line2D([], [], color=RED, alpha=0.7, linewidth=widths[each]) for each in overlaps]
        drawing.legend(
            keys, map(str, overlaps), loc="outside right center", title="Shared\nsegments"
        )
    return drawing
