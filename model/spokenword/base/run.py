"""What every run offers: its time, its winners and a figure."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spokenword.errors import InputError
from spokenword.parameters import check_number, check_whole
from spokenword.phonemes import SILENCE

if TYPE_CHECKING:
    import pandas as pd
    import xarray as xr
    from matplotlib.figure import Figure

_NOTHING = (None, np.nan, np.nan)


class Pick(NamedTuple):
    """A word in a parse. `onset` is in the model's own time: a slice or a segment."""

    word: str
    onset: int
    activation: float
    pronunciation: str


class Run(ABC):
    """A model's response to one stimulus. A `cycle` of None means the last.

    Unless a subclass says otherwise, a cycle is one segment of the input, counted from 0.
    """

    time_dimension: ClassVar[str] = "segment"
    cycles_per_segment: ClassVar[int] = 1
    ms_per_cycle = 150.0
    """By default a segment lasts as long in every model as it does in TRACE."""
    oscillates = False
    """Whether its steps overshot, so that its activations zigzag."""

    def __init__(self, model: Any, stimulus: str, segments: Sequence[str]) -> None:
        self.model, self.parameters = model, model.parameters
        self.stimulus, self.segments = stimulus, segments

    @abstractmethod
    def parse(self, cycle: int | None = None) -> list[Pick]:
        """The winning words in order, without silence."""

    @abstractmethod
    def winner(self, cycle: int | None = None) -> Pick | None:
        """The most active word, never silence. None if there is no word to choose."""

    @abstractmethod
    def leaders(self, cycle: int | None = None) -> list[Pick]:
        """Every unit above 0, most active first."""

    @abstractmethod
    def plot(self) -> Figure:
        """A finished figure."""

    @property
    def steps(self) -> range:
        """The cycles at which it can be read."""
        return range(len(self.segments))

    @property
    def peaks(self) -> Sequence[float]:
        """The cycle at which each segment is heard. A word that starts there has this onset."""
        return range(len(self.segments))

    @property
    def ends(self) -> list[int]:
        """The cycle by which each segment has been heard to its end."""
        return np.ceil(self._edges[1:].round(6)).astype(int).tolist()

    @property
    def _edges(self) -> NDArray:
        """The cycle at which each segment starts, and then the one at which the last ends."""
        return np.arange(-1.0, len(self.segments))

    @property
    def _speech_onset(self) -> float:
        return self._edges[np.argmax([each != SILENCE for each in self.segments])]

    def ms(self, cycles: ArrayLike | None = None) -> Any:
        """The time of these cycles, or of all, in ms from the end of any opening silence."""
        since = np.subtract(self.steps if cycles is None else cycles, self._speech_onset)
        return since * self.ms_per_cycle

    def in_ms(self, array: xr.DataArray) -> xr.DataArray:
        """One of this run's arrays, with the dimension `ms` in place of its cycles."""
        name = self.time_dimension
        if name not in getattr(array, "dims", ()):
            raise InputError(f"in_ms needs an array over {name}s, such as run.activations().")
        return array.assign_coords({name: self.ms(array[name].values)}).rename({name: "ms"})

    def timeline(self) -> pd.DataFrame:
        """A row per segment: its `sound`, the cycle of its `peak`, and `start_ms` and `end_ms`."""
        import pandas as pd

        edges = self.ms(self._edges)
        columns = {"peak": self.peaks, "start_ms": edges[:-1], "end_ms": edges[1:]}
        return pd.DataFrame({"sound": self.segments, **columns}).rename_axis("segment")

    def at_rate(
        self, *, ms_per_cycle: float | None = None, ms_per_segment: float | None = None
    ) -> Self:
        """The same run on another clock. Its activations do not change."""
        if (ms_per_cycle is None) == (ms_per_segment is None):
            raise InputError("Give either ms_per_cycle or ms_per_segment.")
        timed = copy(self)
        if ms_per_cycle is None:
            per_segment = check_number("ms_per_segment", ms_per_segment, 1e-3, 1e6)
            timed.ms_per_cycle = per_segment / self.cycles_per_segment
        else:
            timed.ms_per_cycle = check_number("ms_per_cycle", ms_per_cycle, 1e-3, 1e6)
        return timed

    def _cycle(self, cycle: int | None) -> int:
        steps = self.steps
        return steps[-1] if cycle is None else check_whole("cycle", cycle, steps[0], steps[-1])

    @property
    def attrs(self) -> dict[str, Any]:
        """What made this run, as each of its tables and arrays carries it."""
        return {"stimulus": self.stimulus, **self.model.attrs}

    def _array(self, values: NDArray, **axes: Any) -> xr.DataArray:
        import xarray as xr

        coords = {self.time_dimension: np.array(self.steps), **axes}
        return xr.DataArray(values, coords, list(coords), name="activation", attrs=self.attrs)

    def _decide(self, cycle: int | None) -> tuple[Pick | None, list[Pick]]:
        return self.winner(cycle), self.parse(cycle)

    def summary(self) -> dict[str, Any]:
        """This run's row in `recognize`."""
        best, picks = self._decide(None)
        word, onset, activation = (str(best.word), *best[1:3]) if best else _NOTHING
        parse = " ".join([pick.word for pick in picks])
        return {"winner": word, "onset": onset, "activation": activation, "parse": parse}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.stimulus[:60]!r}: {self.summary()['parse'][:200]}>"
