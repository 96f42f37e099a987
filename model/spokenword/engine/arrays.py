"""Arrays for kernels, whose rows are whole lanes."""

import numpy as np
from numpy.typing import NDArray

from spokenword.engine.compiler import setup, step
from spokenword.engine.lanes import WIDTH, splat, store


@setup
def zeros(rows: int, columns: int) -> NDArray:
    """Rows that start on a cache line, as long as `columns` is a multiple of WIDTH."""
    flat = np.zeros(rows * columns + WIDTH)
    skip = -(np.int64(flat.ctypes.data) // 8) % WIDTH
    return flat[skip : skip + rows * columns].reshape((rows, columns))


@step
def fill(array: NDArray, value: float) -> None:
    for index in range(0, array.size, WIDTH):
        store(array, index, splat(value))
