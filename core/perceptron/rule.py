"""The perceptron's learning rule: after a mistake, add or subtract the example's features."""

import numpy as np

from core.arrays import Bools, Floats
from core.perceptron.model import TIE

_FEWEST_AHEAD, _MOST_AHEAD = 12, 256

Update = tuple[int, int, int]  # the example's place, the unit, and +1 to add or −1 to subtract


def present(values: Floats, wanted: Bools, weights: Floats, first: int = 0) -> list[Update]:
    """Show the examples in turn, correcting `weights` in place. Places count from `first`.

    values (examples, features); wanted (examples, units); weights (units, features)

    The weights change only at a mistake, so the sums of the next few examples are taken together
    and used up to the first mistake. The result is that of taking them one at a time.
    """
    units, by_feature, by_unit = len(weights), weights.T, list(weights)
    zero = np.array(TIE, dtype=weights.dtype)
    updates, place, ahead = [], 0, _FEWEST_AHEAD
    while place < len(values):
        sums = values[place : place + ahead].dot(by_feature)
        is_wrong = ((sums > zero) != wanted[place : place + ahead]).tobytes()
        found = is_wrong.find(True)  # much quicker than numpy's search, at this size
        if found < 0:
            place, ahead = place + ahead, min(2 * ahead, _MOST_AHEAD)
            continue
        passed = found // units
        place += passed
        while found >= 0:
            unit = found % units
            if wanted[place, unit]:
                by_unit[unit] += values[place]
                updates.append((first + place, unit, +1))
            else:
                by_unit[unit] -= values[place]
                updates.append((first + place, unit, -1))
            found = is_wrong.find(True, found + 1, (passed + 1) * units)
        place, ahead = place + 1, _FEWEST_AHEAD
    return updates
