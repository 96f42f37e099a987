"""A run of each model as a player."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spokenword import limits
from spokenword.errors import require
from spokenword.parameters import check_whole
from spokenword.plot import state
from spokenword.plot.input_axis import timed_segments
from spokenword.plot.player import Frame, Player, Stage, build
from spokenword.plot.theme import shorten

if TYPE_CHECKING:
    from spokenword.shortlist.run import ShortlistRun
    from spokenword.trace.run import TraceRun

MOST_CYCLES, MOST_SEGMENTS = 300, 100


def play_trace(
    run: TraceRun, *, top: int | None = None, top_phonemes: int = 2, title: str | None = None
) -> Player:
    """The state of the Trace in each cycle, for a run of up to 300. Options as in `trace_state`."""
    require(run, "slices", "run", "a run of TRACE")
    limits.check_count("cycles for a player", run.cycles, MOST_CYCLES)
    span = state.extent(run, run.cycles, MOST_CYCLES + 2 * state.SEGMENT)
    phonemes = run.phonemes().values
    shown = [
        state.panel_of(0, run, cycle, span, phonemes, top, top_phonemes)
        for cycle in range(1, run.cycles + 1)
    ]
    heard = {at: segment for at, segment in timed_segments(run).items() if span[0] < at < span[1]}
    frames = [Frame(f"Cycle {panel.cycle}", panel.cycle, panel.boxes) for panel in shown]
    title = title or f"TRACE hears {shorten(run.stimulus, 80)}"
    return build(Stage(state.layers_of(shown), span, heard), frames, title, "Cycle", 120)


def play_shortlist(run: ShortlistRun, *, top: int = 6, title: str | None = None) -> Player:
    """The parse so far and about `top` active rivals, after each of up to 100 segments."""
    require(run, "best_path", "run", "a run of Shortlist")
    limits.check_count("segments for a player", len(run.segments), MOST_SEGMENTS)
    top = check_whole("top", top, 1, 200)
    rows = run.to_frame().sort_values("activation", ascending=False, kind="stable")
    rows = rows.assign(end=rows["onset"] + rows["length"])
    frames = []
    for segment in range(len(run.segments)):
        picks = [
            (word, onset, onset + len(pronunciation.split()), activation)
            for word, onset, activation, pronunciation in run.parse(segment)
        ]
        present = rows.loc[rows["segment"] == segment, ["word", "onset", "end", "activation"]]
        units = list(present.itertuples(index=False, name=None))
        retired = [pick for pick in picks if pick[:2] not in {unit[:2] for unit in units}]
        boxes = state.leading("candidate", units, top + len(picks))
        boxes += state.leading("candidate", retired, len(retired))
        frames.append(Frame(f"Segment {segment}", segment + 0.5, boxes))
    every = [box for frame in frames for box in frame.boxes]
    highest = max([0.25, *(box.activation for box in every)])
    end = min(len(run.segments) + 2, max([len(run.segments), *(box.end for box in every)]))
    heard = {at + 0.5: segment for at, segment in timed_segments(run).items()}
    title = title or f"Shortlist hears {shorten(' '.join(heard.values()), 80)}"
    return build(Stage({"candidate": highest}, (0, end), heard), frames, title, "Segment", 700)
