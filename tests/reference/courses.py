"""What counts as an artefact in a time course, for the tests and the benchmarks alike."""

import numpy as np


def zigzags(course):
    """Whether it turns in two cycles running, by over 0.002 each way."""
    change = np.diff(course)
    turns = (change[1:] * change[:-1] < 0) & (np.minimum(abs(change[1:]), abs(change[:-1])) > 0.002)
    return bool((turns[1:] & turns[:-1]).any())
