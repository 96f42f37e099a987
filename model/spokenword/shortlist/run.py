"""One run of Shortlist: its candidates segment by segment, and its parse."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.base.engine import oscillation
from spokenword.base.engine.parsing import Pick, best_scoring_path
from spokenword.base.model import CompetitionRun
from spokenword.language.lexicon import Lexicon, as_list
from spokenword.parameters import check_whole
from spokenword.shortlist.engine.kernels import ACTIVE, HISTORY, SCORING, simulate
from spokenword.shortlist.parameters import ShortlistParameters
from spokenword.shortlist.trie import MATCH

if TYPE_CHECKING:
    import pandas as pd
    import xarray as xr
    from matplotlib.figure import Figure

Names = str | Iterable[str] | None
_EVERY_WORD = np.zeros(0, np.bool_)


class Hearing(NamedTuple):
    """A stimulus in the model's codes, and the kernel's arguments that come from the model."""

    symbols: list[int]
    strong: list[int]
    wiring: Any
    work: int
    """Roughly, for each segment."""


def _simulate(
    hearings: list[Hearing], keep: int, wanted: NDArray = _EVERY_WORD
) -> list[tuple[NDArray, bool]]:
    symbols, starts, ends = list[int](), list[int](), list[int]()
    for heard, strong, *_ in hearings:
        starts += [len(symbols) + at for at in strong if at < len(heard)]
        symbols += heard
        ends.append(len(symbols))
    is_strong = np.zeros(len(symbols), np.bool_)
    is_strong[starts] = True
    codes = np.array(symbols, np.int16)
    *_, wiring, work = hearings[0]
    return simulate(codes, is_strong, np.array(ends), keep, wanted, *wiring, work=work * len(codes))


class ShortlistRun(CompetitionRun):
    """Segments and onsets count from 0. Here a `cycle` is the segment after which to read out.

    A run keeps only its final contenders, and works out any earlier state again when asked.
    """

    parameters: ShortlistParameters
    _last: NDArray

    def __init__(
        self,
        lexicon: Lexicon,
        parameters: ShortlistParameters,
        stimulus: str,
        segments: list[str],
        hearing: Hearing,
    ) -> None:
        self.lexicon, self.parameters = lexicon, parameters
        self.stimulus, self.segments = stimulus, segments
        self._hearing, self._kept = hearing, SCORING if parameters.best_path else ACTIVE

    @staticmethod
    def finish(runs: list[ShortlistRun]) -> None:
        """Work out, in one call, the last state of runs that have one model and context."""
        states = _simulate([run._hearing for run in runs], runs[0]._kept)
        for run, state in zip(runs, states, strict=True):
            run._last, run.oscillates = state
        if any(run.oscillates for run in runs):
            remedy = "Leave substeps out, and each step will be as short as it needs to be."
            oscillation.warn("Shortlist", runs[0].parameters.substeps, remedy)

    def _candidates(self, cycle: int | None, keep: int = ACTIVE) -> NDArray:
        last = len(self.segments) - 1
        segment = last if cycle is None else check_whole("cycle", cycle, 0, last)
        if segment == last and keep <= self._kept:
            return self._last
        so_far = self._hearing._replace(symbols=self._hearing.symbols[: segment + 1])
        return _simulate([so_far], max(keep, self._kept))[0][0]

    def _pick(self, row: tuple) -> Pick:
        unit, onset, _, _, segment, is_marker, _, _, activation = row
        entry = self.lexicon.units[unit]
        if is_marker:
            heard = entry.phonemes[: segment - onset + 1]
            return Pick("".join(heard) + "...", onset, activation, " ".join(heard))
        return Pick(entry.name, onset, activation, entry.pronunciation)

    def _decide(self, cycle: int | None) -> tuple[Pick | None, list[Pick]]:
        winner, picks = super()._decide(cycle)
        return winner, self.best_path(cycle) if self.parameters.best_path else picks

    def best_path(self, cycle: int | None = None) -> list[Pick]:
        """The fully heard candidates with the highest total score, by dynamic programming."""
        rows = self._candidates(cycle, SCORING)
        rows = rows[(rows["score"] > 0) & (rows["onset"] + rows["length"] <= rows["segment"] + 1)]
        rows = rows[np.lexsort((rows["unit"], rows["onset"]))]
        path = np.empty(len(rows), np.int64)
        count = best_scoring_path(rows, len(self.segments), path)
        return [self._pick(row) for row in rows[path[:count]].tolist()]

    def _history(self, names: list[str] | None) -> NDArray:
        wanted, most = _EVERY_WORD, min(self.parameters.candidates, len(self.lexicon.units))
        if names is not None:
            wanted, most = np.zeros(len(self.lexicon.units), np.bool_), min(most, len(names))
            wanted[[self.lexicon.find(name) for name in names]] = True
        shape = (len(self.segments), min(len(self.segments), self.lexicon.lengths.max()), most, 4)
        limits.check_array("The candidates' history", shape, "Name the words that you need.")
        rows = _simulate([self._hearing], HISTORY, wanted)[0][0]
        return rows if names is None else rows[~rows["is_marker"]]

    def to_frame(self, words: Names = None) -> pd.DataFrame:
        """A row per candidate in the network after each segment, for these words or for all.

        Retired candidates have left the network; `parse` and `activations` still count them.
        Columns: segment, word, onset, score, activation, and the word's length in phonemes.
        """
        import pandas as pd

        rows = self._history(None if words is None else as_list(words))
        rows = rows[np.lexsort((rows["unit"], rows["onset"], rows["segment"]))]
        names = self.lexicon.spellings[rows["unit"]]
        for index in np.flatnonzero(rows["is_marker"]):
            names[index] = self._pick(rows.item(index)).word
        whole = {name: rows[name].astype(np.int64) for name in ("segment", "onset", "length")}
        values = {"word": names, "score": rows["score"] / MATCH, "activation": rows["activation"]}
        columns = ["segment", "word", "onset", "score", "activation", "length"]
        frame = pd.DataFrame(whole | values, columns=columns)
        frame.attrs.update(self.attrs)
        return frame

    def activations(self, words: Names = None, onset: int | None = None) -> xr.DataArray:
        """(segment, word): one time course for each of these words, or for every candidate.

        Each word is taken at `onset`, or else at the onset where it peaks. As in the paper's
        figures, a word outside the candidate set shows 0; a retired one keeps its last activation.
        """
        import xarray as xr

        names = None if words is None else as_list(words)
        rows, segments = self._history(names), len(self.segments)
        rows = rows[~rows["is_marker"]]
        if onset is not None:
            rows = rows[rows["onset"] == check_whole("onset", onset, 0, segments - 1)]
        by_strength = rows[np.argsort(-rows["activation"], kind="stable")]
        present, peak = np.unique(by_strength["unit"], return_index=True)
        limits.check_array("The time courses", (segments, len(present)), "Name fewer words.")
        column = np.searchsorted(present, rows["unit"])
        chosen = rows["onset"] == by_strength["onset"][peak][column]
        courses = np.zeros((segments, len(present) + 1))  # the last column is for absent words
        courses[rows["segment"][chosen], column[chosen]] = rows["activation"][chosen]
        for index, retired in enumerate(by_strength["onset"][peak] + self.lexicon.lengths.max()):
            courses[retired:, index] = courses[min(retired, segments) - 1, index]

        units = present if names is None else [self.lexicon.find(name) for name in names]
        column_of = {unit: index for index, unit in enumerate(present)}
        values = courses[:, [column_of.get(unit, -1) for unit in units]]
        labels = self.lexicon.spellings[present].tolist() if names is None else names
        coords = {"segment": np.arange(segments), "word": labels}
        attrs = self.attrs | {"absent": 0.0}
        return xr.DataArray(values, coords, list(coords), name="activation", attrs=attrs)

    def plot(self, *args: Any, **options: Any) -> Figure:
        """The leading candidates' time courses. See `plot.shortlist_run`."""
        from spokenword import plot

        return plot.shortlist_run(self, *args, **options)

    def play(self, **options: Any) -> Any:
        """The competition as a player to scrub in a notebook. See `plot.play_shortlist`."""
        from spokenword import plot

        return plot.play_shortlist(self, **options)
