"""Add up the segments' triangles."""

from numpy.typing import NDArray

from spokenword.engine.compiler import BriefKernel


@BriefKernel
def overlay(patterns: NDArray, timing: NDArray, spread: NDArray, speech: NDArray) -> None:
    segments, dimensions, values = patterns.shape
    for segment in range(segments):
        for dimension in range(dimensions):
            peak, reach = timing[0, segment], timing[1, segment] * spread[dimension]
            for at in range(max(0, int(peak - reach)), int(peak + reach) + 1):
                height = max(0.0, 1.0 - abs(at - peak) / reach)
                for value in range(values):
                    speech[at, dimension, value] += height * patterns[segment, dimension, value]
