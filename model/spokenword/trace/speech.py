"""Mock speech: the input to TRACE's feature layer, slice by slice."""

import math
from collections.abc import Sequence, Sized
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.errors import InputError
from spokenword.language.phonology import Phonology
from spokenword.parameters import check_number, check_whole
from spokenword.phonemes import SILENCE
from spokenword.trace.engine.speech import overlay

SLICES_PER_SEGMENT = 6


@dataclass(frozen=True, eq=False)
class Speech:
    """Feature input of shape (slice, dimension, value), with the segments that it came from."""

    values: NDArray[np.float64]
    text: str = "feature array"
    segments: Sequence[str] = ()
    peaks: Sequence[float] = ()
    """The slice at which each segment is strongest."""
    durations: Sequence[float] = ()

    def checked(self, pattern_shape: tuple[int, ...]) -> "Speech":
        """A copy that is safe to present to a Trace whose patterns have this shape."""
        values = np.array(self.values, float, order="C")
        if values.shape[1:] != pattern_shape or not values.size or not (abs(values) <= 100).all():
            raise InputError(
                f"Feature input must have shape (slices, {pattern_shape[0]}, {pattern_shape[1]}) "
                f"and hold numbers from -100 to 100. This has shape {values.shape}."
            )
        return replace(self, values=values)

    @property
    def last_peak(self) -> int:
        """The last slice that a Trace must have."""
        return math.ceil(self.peaks[-1]) if self.peaks else len(self.values) - 1

    @property
    def edges(self) -> NDArray:
        """The slice at which each segment starts, and then the one at which the last ends."""
        halves = SLICES_PER_SEGMENT / 2 * np.array(self.durations or [1.0] * len(self.peaks))
        return np.append(self.peaks - halves, self.peaks[-1] + halves[-1] if self.peaks else 0)

    def slots(self, silence: NDArray) -> NDArray[np.bool_]:
        """Whether each slot holds speech, and not the pattern `silence`. Slot n ends at 3n."""
        if self.peaks:
            return _slots(tuple(self.peaks), tuple([each != SILENCE for each in self.segments]))
        middles = self.values[1::3].clip(min=0)
        sound, hush = (middles[:, cells].sum(1) for cells in (silence == 0, silence > 0))
        return np.append(False, sound > hush)

    def gate(self, last_slice: int) -> "Speech":
        """This speech with the input turned off after a slice."""
        last_slice = check_whole("last_slice", last_slice, 0, limits.SLICES)
        values = self.values.copy()
        values[last_slice + 1 :] = 0
        heard = sum(peak <= last_slice for peak in self.peaks)
        text = f"{self.text} to slice {last_slice}"
        return Speech(
            values, text, self.segments[:heard], self.peaks[:heard], self.durations[:heard]
        )

    def splice(self, ending: "Speech", at: int) -> "Speech":
        """A cross-splice: this speech before slice `at`, and `ending` from there on."""
        at = check_whole("at", at, 1, min(len(self.values), len(ending.values) - 1))
        if self.values.shape[1:] != ending.values.shape[1:]:
            raise InputError("Only speech made with the same phonology can be spliced.")
        before, after = (sum(peak < at for peak in each.peaks) for each in (self, ending))
        return Speech(
            np.concatenate([self.values[:at], ending.values[at:]]),
            f"{self.text} |{at}| {ending.text}",
            [*self.segments[:before], *ending.segments[after:]],
            [*self.peaks[:before], *ending.peaks[after:]],
            [*self.durations[:before], *ending.durations[after:]],
        )


def synthesize(
    text: str, phonology: Phonology, spread: NDArray, durations: float | Sequence[float] = 1.0
) -> Speech:
    """Overlapping triangles, one per segment. A duration of 2 is twice as slow as usual."""
    segments = phonology.notation.read(text).segments
    if isinstance(durations, Sized) and not isinstance(durations, str):
        if len(durations) != len(segments):
            raise InputError(
                f"{text!r} has {len(segments)} segments, silence included, but there are "
                f"{len(durations)} durations. Give one for each, or one number for all."
            )
        each = tuple(durations)
    else:
        each = (check_number("durations", durations, 0.1, 10),) * len(segments)
    timing, peaks, slices = _timing(each, max(spread.tolist()))
    patterns = np.array([phonology.pattern(segment) for segment in segments])
    values = np.zeros((slices, *patterns.shape[1:]))
    overlay(patterns, timing, spread, values)
    return Speech(values, text, segments, peaks, each)


@lru_cache(maxsize=256)
def _timing(durations: tuple[float, ...], spread: float) -> tuple[NDArray, tuple[float, ...], int]:
    """The peaks above the lengths; the peaks again; and the slices that the speech fills."""
    lengths = np.array([check_number("A duration", each, 0.1, 10) for each in durations])
    peaks = (SLICES_PER_SEGMENT * (lengths.cumsum() + (lengths[0] - lengths) / 2)).round(9)
    limits.check_count("slices in the utterance (6 a segment)", int(peaks[-1]), limits.SLICES)
    return np.array([peaks, lengths]), tuple(peaks.tolist()), int(max(peaks + lengths * spread)) + 1


@lru_cache(maxsize=256)
def _slots(peaks: tuple[float, ...], is_speech: tuple[bool, ...]) -> NDArray[np.bool_]:
    """Each segment lasts from halfway after the peak before it to halfway before the next."""
    around = np.array([0, *peaks, 2 * peaks[-1] - (0, *peaks)[-2]])
    edges = (around[:-1] + around[1:]) / 2
    return np.pad(is_speech, 1)[np.searchsorted(edges, np.arange(-1.5, edges[-1], 3))]
