"""One run of Shortlist: its candidates segment by segment, and its parse."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.base.engine.parsing import best_scoring_path
from spokenword.base.model import WordModel
from spokenword.base.parse import CompetitionRun
from spokenword.base.run import Pick
from spokenword.base.words import Alignment, Names
from spokenword.shortlist.engine.kernels import ACTIVE, HISTORY, SCORING, simulate
from spokenword.shortlist.engine.search import MATCH
from spokenword.shortlist.parameters import ShortlistParameters

if TYPE_CHECKING:
    import pandas as pd

_EVERY_WORD = np.zeros(0, np.bool_)


class Hearing(NamedTuple):
    """A stimulus in the model's codes, and the kernel's arguments that come from the model."""

    stimulus: str
    segments: list[str]
    symbols: list[int]
    strong: list[int]
    wiring: Any
    work: int
    """Roughly, for each segment."""


def listen(
    hearings: list[Hearing], keep: int, wanted: NDArray = _EVERY_WORD
) -> list[tuple[NDArray, int]]:
    symbols, starts, ends = list[int](), list[int](), list[int]()
    for _, _, heard, strong, *_ in hearings:
        starts += [len(symbols) + at for at in strong if at < len(heard)]
        symbols += heard
        ends.append(len(symbols))
    is_strong = np.zeros(len(symbols), np.bool_)
    is_strong[starts] = True
    heard_together = np.array(symbols, np.int16), is_strong, np.array(ends)
    *_, (rules, *wiring), work = hearings[0]
    return simulate(rules, *heard_together, keep, wanted, *wiring, work=work * len(symbols))


class ShortlistRun(CompetitionRun):
    """A run keeps only its final contenders, and works out any earlier state again when asked.

    As in the paper's figures, a word outside the candidate set shows 0 in its time course. One that
    has retired keeps its last activation. A word is read at the onset where it peaks.
    """

    parameters: ShortlistParameters
    _drawing = "shortlist_run"
    _array_attrs: ClassVar[dict[str, Any]] = {"absent": 0.0}
    _whole: NDArray | None = None
    """Every word's history, once that has been asked for."""

    def __init__(
        self, model: WordModel, hearing: Hearing, kept: int, last: NDArray, oscillates: bool
    ) -> None:
        super().__init__(model, hearing.stimulus, hearing.segments)
        self._hearing, self._kept, self._last, self.oscillates = hearing, kept, last, oscillates

    def _candidates(self, cycle: int | None, keep: int = ACTIVE) -> NDArray:
        segment = self._cycle(cycle)
        if segment == len(self.segments) - 1 and keep <= self._kept:
            return self._last
        so_far = self._hearing._replace(symbols=self._hearing.symbols[: segment + 1])
        return listen([so_far], max(keep, self._kept))[0][0]

    def _pick(self, row: tuple) -> Pick:
        unit, onset, segment, _, is_marker, _, _, _, activation = row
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

    def _history(self, units: NDArray | None) -> NDArray:
        if self._whole is not None:
            rows = self._whole
            return (
                rows if units is None else rows[np.isin(rows["unit"], units) & ~rows["is_marker"]]
            )
        wanted, most = _EVERY_WORD, min(self.parameters.candidates, len(self.lexicon.units))
        if units is not None:
            wanted, most = np.zeros(len(self.lexicon.units), np.bool_), min(most, len(units))
            wanted[units] = True
        shape = (len(self.segments), min(len(self.segments), self.lexicon.lengths.max()), most, 4)
        limits.check_array("The candidates' history", shape, "Name the words that you need.")
        rows = listen([self._hearing], HISTORY, wanted)[0][0]
        if units is None:
            self._whole = rows
        return rows if units is None else rows[~rows["is_marker"]]

    def _is_retiring(self, rows: NDArray) -> NDArray:
        return rows["segment"] == rows["onset"] + self.lexicon.lengths.max() - 1

    def to_frame(self, words: Names = None, *, retired: bool = False) -> pd.DataFrame:
        """A row per candidate in the network after each segment, for these words or for all.

        retired: whether those that have left it go on having rows, with their last values.
        `parse` and `activations` always count them.
        Columns: segment, word, onset, score, activation, and the word's length in phonemes.
        """
        import pandas as pd

        rows = self._history(None if words is None else self._named(words)[1])
        if retired:
            last = rows[self._is_retiring(rows)]
            waits = len(self.segments) - 1 - last["segment"]
            limits.check_array("The retired candidates", (int(waits.sum()), 4), "Name fewer words.")
            gone = np.repeat(last, waits)
            gone["segment"] += 1 + np.arange(len(gone)) - np.repeat(waits.cumsum() - waits, waits)
            rows = np.concatenate([rows, gone])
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

    def _usual_units(self, align: Alignment) -> NDArray:
        rows = self._history(None)
        at_onset = isinstance(align, str) or rows["onset"] == align
        return np.unique(rows["unit"][~rows["is_marker"] & at_onset])

    def _courses(self, units: NDArray, align: Alignment) -> NDArray:
        rows, (wanted, column) = self._history(units), np.unique(units, return_inverse=True)
        if align in ("input", "best"):
            by_strength = rows[np.argsort(-rows["activation"], kind="stable")]
            present, peak = np.unique(by_strength["unit"], return_index=True)
            onsets = by_strength["onset"][peak][np.searchsorted(present, rows["unit"])]
            rows = rows[rows["onset"] == onsets]
        elif align != "cycle":
            rows = rows[rows["onset"] == align]
        courses = np.full((len(self.segments), len(wanted)), np.nan)
        segments, columns = rows["segment"], np.searchsorted(wanted, rows["unit"])
        last = self._is_retiring(rows)
        courses[segments[last], columns[last]] = rows["activation"][last]
        for before, after in pairwise(courses):  # the retired keep their last activation
            np.fmax(before, after, out=after)
        np.fmax.at(courses, (segments, columns), rows["activation"])
        courses[np.isnan(courses)] = 0
        return courses if np.array_equal(wanted, units) else courses[:, column]

    def play(self, **options: Any) -> Any:
        """The competition as a player to scrub in a notebook. See `plot.play_shortlist`."""
        from spokenword import plot

        return plot.play_shortlist(self, **options)
