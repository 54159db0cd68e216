"""The perceptron's learning rule: after a mistake, add or subtract the example's features."""

from core.arrays import Floats
from core.perceptron.model import TIE

_FEWEST_AHEAD, _MOST_AHEAD = 16, 256


def present(examples: Floats, is_positive: list[bool], weights: Floats) -> list[int]:
    """Show one unit the examples in turn, correcting `weights` in place. Gives its mistakes.

    examples (examples, features); weights (features,)

    The weights change only at a mistake, so the sums of the next few examples are taken together
    and used up to the first mistake. The result is that of taking them one at a time.
    """
    mistakes, place, ahead = [], 0, _FEWEST_AHEAD
    while place < len(is_positive):
        for total in examples[place : place + ahead].dot(weights).tolist():
            if (total > TIE) is not is_positive[place]:
                if is_positive[place]:
                    weights += examples[place]
                else:
                    weights -= examples[place]
                mistakes.append(place)
                place, ahead = place + 1, _FEWEST_AHEAD
                break
            place += 1
        else:
            ahead = min(2 * ahead, _MOST_AHEAD)
    return mistakes
