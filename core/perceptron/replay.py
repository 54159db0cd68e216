"""An epoch, example by example. Nothing is stored for this: the pass is simply made again."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.perceptron.training import Epoch, Training


@dataclass(frozen=True, eq=False)
class Presentation:
    """One example shown to the perceptron. The weights are in steps, as in an Epoch."""

    row: int
    signs: Ints  # (units,): +1 where its features were added, −1 where subtracted, and else 0
    before: Floats
    after: Floats


class Replay:
    """The pass that follows an epoch. `shown` is always a count of examples shown so far."""

    def __init__(self, training: Training, before: Epoch) -> None:
        self._values, self._start = training.values, before.steps
        self.after, updates = training.next_epoch(before)
        self._order = training.order(self.after.number)
        self._signs = np.zeros(training.wanted.shape, dtype=np.int64)
        places, units, signs = np.array(updates, dtype=np.int64).reshape(-1, 3).T
        self._signs[places, units] = signs
        self._mistakes = np.unique(places)

    def __len__(self) -> int:
        return len(self._order)

    def presentation(self, shown: int) -> Presentation:
        """The last of the examples shown."""
        row, signs = int(self._order[shown - 1]), self._signs[shown - 1]
        earlier = self._mistakes[: self.mistakes_within(shown - 1)]
        before = self._start + self._signs[earlier].T @ self._values[self._order[earlier]]
        return Presentation(row, signs, before, before + np.outer(signs, self._values[row]))

    def mistakes_within(self, shown: int) -> int:
        return int(np.searchsorted(self._mistakes, shown))

    def updates_within(self, shown: int) -> int:
        return int(np.count_nonzero(self._signs[:shown]))

    def next_mistake(self, shown: int) -> int | None:
        made = self.mistakes_within(shown)
        return int(self._mistakes[made]) + 1 if made < len(self._mistakes) else None

    def previous_mistake(self, shown: int) -> int | None:
        made = self.mistakes_within(shown - 1)
        return int(self._mistakes[made - 1]) + 1 if made else None
