"""95% confidence intervals, for whatever an experiment samples."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from spokenword.errors import InputError, warn_of_nan


class Interval(NamedTuple):
    """Formats as its numbers do: f"{interval:.1%}" gives "90.0% (95% CI 85.2% to 93.7%)"."""

    mean: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        mean, low, high = (format(value, spec or ".3g") for value in self)
        return mean if np.isnan(self.low) else f"{mean} (95% CI {low} to {high})"


def _sample(values: ArrayLike) -> np.ndarray:
    if len(getattr(values, "columns", ())) > 1:
        raise InputError("An interval is for one column. Name it, as in table['time'].")
    try:
        sample = np.asarray(values, float).ravel()
    except (TypeError, ValueError) as error:
        raise InputError(f"An interval needs numbers or truth values: {error}.") from None
    if not len(sample):
        raise InputError("An interval needs at least one value.")
    return sample


def mean_interval(values: ArrayLike) -> Interval:
    """Student's interval for the mean of independent values. One value alone has no bounds."""
    sample = _sample(values)
    warn_of_nan(np.isnan(sample).sum(), len(sample), "values", "so their mean is NaN")
    mean, count = float(sample.mean()), len(sample)
    # stats.t.interval gives no bounds for values that are all alike.
    margin = stats.t.ppf(0.975, count - 1) * stats.sem(sample) if count > 1 else np.nan
    return Interval(mean, float(mean - margin), float(mean + margin))


def proportion_interval(successes: ArrayLike) -> Interval:
    """The exact (Clopper-Pearson) interval for the share of independent trials that are true."""
    sample = _sample(successes)
    if not np.isin(sample, (0, 1)).all():
        raise InputError(
            "A proportion needs trials that are each true or false, such as times <= 40. "
            "A time that is NaN, because its threshold was never reached, then counts as false."
        )
    test = stats.binomtest(int(sample.sum()), len(sample))
    return Interval(float(test.statistic), *map(float, test.proportion_ci()))
