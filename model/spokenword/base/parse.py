"""From word units that compete for places in time to a sequence of words."""

from abc import abstractmethod

import numpy as np
from numpy.typing import NDArray

from spokenword.base.engine.parsing import EVERY_SLOT, most_active_path
from spokenword.base.run import Pick
from spokenword.base.words import WordRun


class CompetitionRun(WordRun):
    """A run whose word units stand at places in time, and compete for them."""

    _shared_slots = 0
    _silence = -1

    @abstractmethod
    def _candidates(self, cycle: int | None) -> NDArray:
        """Rows of CANDIDATE that include every unit that a read-out could pick."""

    @abstractmethod
    def _pick(self, row: tuple) -> Pick: ...

    def _speech_slots(self, cycle: int | None) -> NDArray:
        """Which slots hold speech, for a model whose words can be active where none was heard."""
        return EVERY_SLOT

    def _decide(self, cycle: int | None) -> tuple[Pick | None, list[Pick]]:
        return self._decide_among(self._candidates(cycle), self._speech_slots(cycle))

    def _decide_among(self, rows: NDArray, speech: NDArray) -> tuple[Pick | None, list[Pick]]:
        best, path = most_active_path(rows, self._shared_slots, self._silence, speech)
        winner = self._pick(rows.item(best)) if best >= 0 else None
        return winner, [self._pick(rows.item(index)) for index in path.tolist()]

    def parse(self, cycle: int | None = None) -> list[Pick]:
        return self._decide(cycle)[1]

    def winner(self, cycle: int | None = None) -> Pick | None:
        return self._decide(cycle)[0]

    def leaders(self, cycle: int | None = None) -> list[Pick]:
        rows = self._candidates(cycle)
        rows = rows[(rows["activation"] > 0) & ~rows["is_past"]]
        rows = rows[np.lexsort((rows["unit"], rows["onset"], -rows["activation"]))]
        return [self._pick(row) for row in rows.tolist()]
