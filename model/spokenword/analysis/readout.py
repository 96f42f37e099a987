"""From activations to responses: decision times and fixations.

Each function takes labelled arrays whose first dimension is time, from any model.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple, NoReturn, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from spokenword.base.choice import check_labelled, luce
from spokenword.errors import InputError
from spokenword.parameters import check_number, check_whole

if TYPE_CHECKING:
    import xarray as xr


_TIMES = ("cycle", "segment", "ms")


class Never(float):
    """The NaN of a time that never came. Wherever it is shown or refused, it says why."""

    def __new__(cls, _: object = None) -> Self:
        return super().__new__(cls, math.nan)

    def __repr__(self) -> str:
        return "nan (threshold never reached: lower it, or run longer)"

    def __str__(self) -> str:
        return "nan"

    def __int__(self) -> NoReturn:
        raise InputError(f"This time is {self!r}.")


class Decision(NamedTuple):
    """The alternative chosen and the cycle of the choice; None and NaN if none was made."""

    choice: str | None
    time: float


def time_first(array: xr.DataArray) -> xr.DataArray:
    """The array with time as its first dimension, if it has not been cut down to one moment."""
    check_labelled(array)
    if time := next((name for name in _TIMES if name in array.dims), None):
        return array if array.dims[0] == time else array.transpose(time, ...)
    moment = next((name for name in _TIMES if name in array.coords), None)
    if moment and set(array.dims) <= {"word", "phoneme", "slice"}:
        raise InputError(
            f"This needs a course over time, and the array holds only one {moment}. "
            f"Leave out .sel({moment}=...)."
        )
    return array


def one_course(array: xr.DataArray) -> xr.DataArray:
    array = time_first(array)
    if array.ndim > 1 and array.size == len(array):
        array = array.squeeze(array.dims[1:])
    if array.ndim != 1:
        raise InputError(
            "Select one time course first, as with .sel(word=...): "
            f"this array has dimensions {array.dims}."
        )
    return array


def time_to_threshold(course: xr.DataArray, threshold: float) -> float:
    """The first cycle at which one time course reaches the threshold, or NaN if it never does."""
    course = one_course(course)
    reached = course.to_numpy() >= check_number("threshold", threshold)
    return float(course[course.dims[0]].values[reached.argmax()]) if reached.any() else Never()


def decide(
    courses: xr.DataArray, threshold: float | None = None, lead: float | None = None, hold: int = 1
) -> Decision:
    """The first alternative to top the rest and meet the criteria for `hold` cycles running.

    courses: (cycle, alternative) activations or probabilities. The silence word is never chosen.
    threshold: the value that the leader must reach.
    lead: the margin that it must have over the runner-up.
    """
    courses = time_first(courses)
    if courses.ndim != 2:
        raise InputError(f"decide needs (cycle, alternative), not dimensions {courses.dims}.")
    if threshold is None and lead is None:
        raise InputError("Give a threshold, a lead, or both.")
    hold = check_whole("hold", hold, 1, 1_000_000)
    times, names = (courses[name].values for name in courses.dims)
    values, names = courses.to_numpy()[:, names != "-"], names[names != "-"]
    if not len(names) or hold > len(times):
        return Decision(None, Never())

    leader, best = values.argmax(1), values.max(1)
    runner_up = np.partition(values, -2, axis=1)[:, -2] if len(names) > 1 else -np.inf
    met = best > runner_up
    if threshold is not None:
        met &= best >= check_number("threshold", threshold)
    if lead is not None:
        met &= best - runner_up >= check_number("lead", lead, 0)
    spans = sliding_window_view(np.where(met, leader, -1), hold)
    held = (spans == spans[:, :1]).all(1) & (spans[:, 0] >= 0)
    if not held.any():
        return Decision(None, Never())
    at = held.argmax() + hold - 1
    return Decision(str(names[leader[at]]), float(times[at]))


def fixations(displayed: xr.DataArray, k: float = 7, peak: float = 0.6) -> xr.DataArray:
    """Visual-world fixation proportions, from the (time, word) activations of the pictured words.

    Luce probabilities are scaled by the highest activation as a share of `peak`, so that looks
    start from 0 (Allopenna, Magnuson & Tanenhaus 1998). They divide by the highest activation in
    the trial, about 0.6, but then looks at one moment would depend on how long the run goes on.
    """
    shares = luce(displayed, k, "word")
    engaged = (displayed.max("word") / check_number("peak", peak, 1e-9, 1000)).clip(0, 1)
    return (shares * engaged).rename("fixations").assign_attrs(shares.attrs)
