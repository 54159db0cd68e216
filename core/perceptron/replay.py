"""Step through a run by example, mistake or epoch. A pass is not stored: it is made again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.arrays import Floats, Ints
from core.perceptron.training import Epoch, Training

Stride = Literal["epoch", "mistake", "example"]


@dataclass(frozen=True, eq=False)
class Presentation:
    """One example shown to the perceptron. The weights are in steps, as in an Epoch."""

    count: int  # it is this pass's first, second, … example
    mistakes: int  # in this pass so far
    row: int
    signs: Ints  # (units,): +1 where its features were added, −1 where subtracted, and else 0
    before: Floats
    after: Floats


@dataclass(frozen=True, eq=False)
class Moment:
    """The end of an epoch, or an example of the pass that follows it."""

    epoch: Epoch
    example: Presentation | None = None

    @property
    def steps(self) -> Floats:
        return self.example.after if self.example else self.epoch.steps


class Replay:
    """The pass that follows an epoch."""

    def __init__(self, training: Training, before: Epoch) -> None:
        self._values, self.before = training.values, before
        self.after, erred = training.next_epoch(before)
        self._order = training.order(self.after.number)
        self._signs = np.where(training.wanted[self._order], 1, -1) * erred.T
        self._mistakes = np.flatnonzero(erred.any(axis=0))

    def stops(self, stride: Stride) -> Ints:
        """The counts of examples at which stepping stops. 0 is the end of the epoch before."""
        places = {"epoch": self._mistakes[:0], "mistake": self._mistakes}
        return np.append(0, 1 + places.get(stride, np.arange(len(self._order))))

    def moment(self, count: int) -> Moment:
        if count == 0:
            return Moment(self.before)
        row, signs = int(self._order[count - 1]), self._signs[count - 1]
        earlier = self._mistakes[self._mistakes < count - 1]
        changes = (
            self._signs[earlier].T.astype(self._values.dtype) @ self._values[self._order[earlier]]
        )
        before, mistakes = self.before.steps + changes, len(earlier) + int(signs.any())
        after = before + np.outer(signs, self._values[row])
        return Moment(self.before, Presentation(int(count), mistakes, row, signs, before, after))


class Stepper:
    """`known` is always some of the run's epochs in order, with its first and its last."""

    def __init__(self, training: Training) -> None:
        self._training = training
        self._latest: Replay | None = None

    def forward(self, moment: Moment, stride: Stride, known: Sequence[Epoch]) -> Moment:
        if moment.epoch.number >= known[-1].number:
            return moment
        if stride == "epoch":
            return Moment(self._epoch(moment.epoch.number + 1, known))
        replay = self._replay(moment.epoch)
        stops = replay.stops(stride)
        later = stops[stops > (moment.example.count if moment.example else 0)]
        return replay.moment(later[0]) if len(later) else Moment(replay.after)

    def back(self, moment: Moment, stride: Stride, known: Sequence[Epoch]) -> Moment:
        if moment.example:
            replay = self._replay(moment.epoch)
            stops = replay.stops(stride)
            return replay.moment(stops[stops < moment.example.count][-1])
        if moment.epoch.number == 0:
            return moment
        before = self._epoch(moment.epoch.number - 1, known)
        if stride == "epoch":
            return Moment(before)
        replay = self._replay(before)
        return replay.moment(replay.stops(stride)[-1])

    def _epoch(self, number: int, known: Sequence[Epoch]) -> Epoch:
        epoch = next(epoch for epoch in reversed(known) if epoch.number <= number)
        while epoch.number < number:
            epoch, _ = self._training.next_epoch(epoch)
        return epoch

    def _replay(self, before: Epoch) -> Replay:
        if self._latest is None or self._latest.before.number != before.number:
            self._latest = Replay(self._training, before)
        return self._latest
