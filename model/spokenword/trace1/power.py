"""Whether a comparison, paired by token, could find the gain that the chapter reports."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

PUBLISHED_GAIN = 0.90 - 0.79
ENOUGH_POWER = 0.8


def power(gains: ArrayLike) -> float:
    """The chance that so many tokens, as varied as these, would put that gain's interval above 0.

    gains: each token's score with modulation less its score without, from -1 to 1.
    """
    sample = np.asarray(gains, float)
    # Even if it harmed no token, that gain would change 11% of them.
    variance = max(sample.var(), PUBLISHED_GAIN * (1 - PUBLISHED_GAIN))
    errors = PUBLISHED_GAIN / np.sqrt(variance / len(sample))
    return float(stats.norm.cdf(errors - stats.norm.ppf(0.975)))


def doubt(gains: ArrayLike, low: float, high: float) -> str:
    """Why gains with this 95% interval cannot tell no gain from the chapter's. Empty otherwise."""
    if low > 0 or high < 0:
        return ""
    if high >= PUBLISHED_GAIN:
        return "The interval holds both no gain and the chapter's 11 points."
    if (chance := power(gains)) < ENOUGH_POWER:
        return f"The test has only a {chance:.0%} chance of finding the chapter's 11 points."
    return ""


def ceiling(correct: ArrayLike) -> str:
    """Why invariant weights with these scores leave no room for that gain. Empty otherwise."""
    share = float(np.mean(np.asarray(correct, float)))
    if share + PUBLISHED_GAIN <= 1:
        return ""
    return f"Invariant weights get {share:.0%} right, which leaves no room for 11 points."
