"""Processing noise that depends only on the seed, the cycle and the unit.

So any unit's history can be replayed alone, and threads cannot change a result. A draw is the
difference of two values, picked by a hash, from a table of normal quantiles: that is several
times faster than a generator, which would take longer than the model itself.
"""

from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from spokenword.engine.compiler import step
from spokenword.engine.lanes import WIDTH, Lanes, load

SIZE = 2048
"""Few enough values to stay in the processor's first cache."""


@cache
def table() -> NDArray[np.float64]:
    """A ring of normal values with variance 1/2, ordered so that no lag has any correlation."""
    quantiles = np.array([NormalDist().inv_cdf((index + 0.5) / SIZE) for index in range(SIZE)])
    ring = np.random.RandomState(0).permutation(quantiles)  # NumPy never changes this generator
    for _ in range(20):  # in turn, make the values exactly normal and their spectrum exactly flat
        spectrum = np.fft.rfft(quantiles[ring.argsort().argsort()])
        ring = np.fft.irfft(np.append(0, spectrum[1:] / abs(spectrum[1:])))
    return np.resize(ring / ring.std() / np.sqrt(2), SIZE + WIDTH)


@step
def mix(key: np.uint64, index: int) -> np.uint64:
    """A new key from a key and an index, by the SplitMix64 hash."""
    bits = key + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@step
def label(unit: int, column: int) -> np.uint64:
    """Random bits that stand for a block of units."""
    return mix(np.uint64(unit << 32), column)


@step
def normal(normals: NDArray, key: np.uint64, label: np.uint64) -> Lanes:
    """Standard normal lanes. Key and label are random already, so one product mixes them enough."""
    bits = np.int64(((key ^ label) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(40))
    return load(normals, bits % SIZE) - load(normals, bits // SIZE % SIZE)
