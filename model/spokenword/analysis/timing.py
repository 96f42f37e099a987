"""When to stop a run, and when its answer stopped changing."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from spokenword import limits
from spokenword.analysis.readout import Never, one_course
from spokenword.errors import InputError
from spokenword.parameters import check_whole
from spokenword.phonemes import SILENCE

if TYPE_CHECKING:
    import xarray as xr

    from spokenword.trace.model import Trace
    from spokenword.trace.run import TraceRun


def run_past(trace: Trace, stimulus: str, delay: int, segment: int | None = None) -> TraceRun:
    """TRACE's run, stopped `delay` cycles after the peak of the last sound that is not silence.

    segment: another to count from. The first is 0, and silences count.
    """
    if not hasattr(trace, "speech"):
        raise InputError(f"run_past needs a Trace, not a {type(trace).__name__}.")
    speech = trace.speech(stimulus)
    if segment is None:
        spoken = [at for at, sound in enumerate(speech.segments) if sound != SILENCE]
        if not spoken:
            raise InputError(f"{stimulus[:60]!r} is all silence. Name a segment to count from.")
        segment = spoken[-1]
    peak = speech.peaks[check_whole("segment", segment, 0, len(speech.segments) - 1)]
    return trace.run(speech, math.ceil(peak) + check_whole("delay", delay, 0, limits.CYCLES))


def settling_time(holds: xr.DataArray) -> float:
    """The time from which a condition, such as `p > b`, is true to the end, or else NaN."""
    holds = one_course(holds)
    if holds.dtype != bool:
        raise InputError(
            f"settling_time needs truth values, such as course > 0.5, not {holds.dtype}."
        )
    stays = np.logical_and.accumulate(holds.to_numpy()[::-1]).sum()
    return float(holds[holds.dims[0]].values[-stays]) if stays else Never()
