"""Two-sided tests of whether two learners really differ.

They need only numpy, since importing SciPy takes longer than a small comparison does.
"""

from collections.abc import Sequence
from math import exp, lgamma, log

import numpy as np

from core.arrays import Floats

LEVEL = 0.05
FEWEST_DIFFERENCES = 6  # five out of five one way still gives p = 0.0625
DECIMALS = 12  # accuracies that agree this far are equal


def mcnemar(wins: int, losses: int) -> float:
    """The exact test, on the counts of rows that only one learner, or only the other, gets right.

    It gives the chance of so uneven a count from a fair coin.
    """
    fewer, more = sorted((wins, losses))
    return min(1.0, 2 * _incomplete_beta(more, fewer + 1, 0.5)) if more else 1.0


def corrected_t_test(differences: Floats, test_to_train: float, test_rows: int) -> float:
    """Nadeau and Bengio's paired t-test, on a difference in accuracy for each of several splits.

    Splits share training rows, so the plain test understates the variance. The correction adds
    the ratio of test rows to training rows to its factor of 1/n. If the differences happen to be
    equal, t would be infinite: their variance is then taken as binomial, over `test_rows`.
    """
    count, mean = len(differences), float(differences.mean())
    share = (abs(mean) * test_rows + 0.5) / (test_rows + 1)
    variance = differences.var(ddof=1) if np.ptp(differences) else share * (1 - share) / test_rows
    t_squared, freedom = mean**2 / float((1 / count + test_to_train) * variance), count - 1
    return _incomplete_beta(freedom / 2, 0.5, freedom / (freedom + t_squared))


def wilcoxon(differences: Floats) -> float:
    """The exact signed-rank test. Zeros are dropped, and equal sizes share their mean rank."""
    differences = differences[differences != 0]
    sizes = np.abs(differences)
    ordered = np.sort(sizes)
    doubled_ranks = ordered.searchsorted(sizes, "left") + ordered.searchsorted(sizes, "right") + 1
    chance_of_sum = np.ones(1)
    for rank in doubled_ranks:
        chance_of_sum = (np.pad(chance_of_sum, (0, rank)) + np.pad(chance_of_sum, (rank, 0))) / 2
    smaller = min(doubled_ranks[differences > 0].sum(), doubled_ranks[differences < 0].sum())
    return min(1.0, 2 * float(chance_of_sum[: smaller + 1].sum()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted p-values, which hold the chance of any false claim among them to the level."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(np.argsort(p_values)):
        highest = max(highest, (len(p_values) - rank) * p_values[place])
        adjusted[place] = min(1.0, highest)
    return adjusted


def _incomplete_beta(a: float, b: float, x: float) -> float:
    """The regularised I_x(a, b), which gives the tails of both the binomial and Student's t."""
    if x <= 0:
        return 0.0
    if x > (a + 1) / (a + b + 2):  # beyond this the mirrored series is the quicker one
        return 1 - _incomplete_beta(b, a, 1 - x)
    total, term, step = 1.0, 1.0, 0
    while term > 1e-17 * total:
        term *= x * (a + b + step) / (a + 1 + step)
        total, step = total + term, step + 1
    return total * exp(a * log(x) + b * log(1 - x) + lgamma(a + b) - lgamma(a + 1) - lgamma(b))
