"""Train a perceptron epoch by epoch."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.blocks import blocks
from core.dataset import NO_CLASS, Dataset
from core.errors import require
from core.learners import Learner
from core.perceptron.features import ColumnFeatures, Features, PixelFeatures
from core.perceptron.model import Perceptron, decide, unit_count
from core.perceptron.rule import present
from core.perceptron.settings import PerceptronSettings
from core.progress import report
from core.words import counted, listed

MOST_VALUES = 100_000_000  # rows × features
RANDOM_START = 0.5
_CELLS_AT_ONCE = 2**18
_FEATURES, _START, _ORDER = range(3)  # each has its own stream of random numbers


@dataclass(frozen=True, eq=False)
class Epoch:
    """The state after a pass over the training rows. Epoch 0 is the start."""

    number: int
    steps: Floats  # (units, features): the weights ÷ the rate
    mistakes: int  # the rows that led to an update during this pass
    updates: int  # in all passes so far

    @property
    def converged(self) -> bool:
        return self.number > 0 and self.mistakes == 0


class Training:
    """Labelled rows made ready for a perceptron. The same seed always gives the same epochs."""

    def __init__(
        self, train: Dataset, settings: PerceptronSettings, features: Features | None = None
    ) -> None:
        self.train, self.settings = train, settings
        self.classes = np.flatnonzero(train.class_counts)
        require(
            len(self.classes) > 1,
            f"Every training row has the class {train.schema.classes[train.majority]}, and a "
            "perceptron needs two classes to tell apart. Add examples of another class.",
        )
        self.is_images = train.schema.image_shape is not None
        self.features = features or self._chosen_features()
        require(
            len(train) * len(self.features) <= MOST_VALUES,
            f"{counted(len(train), 'row')} with {len(self.features) - 1:,} features would pass "
            f"the limit of {MOST_VALUES:,} values. Use fewer rows, features or columns.",
        )
        self.wanted = train.labels[:, None] == self.classes[: unit_count(self.classes)]

    @cached_property
    def values(self) -> Floats:
        """(rows, features)."""
        return self._compact_values.astype(self._exact_type(), copy=False)

    @property
    def start(self) -> Epoch:
        weights = np.zeros((unit_count(self.classes), len(self.features)))
        if self.settings.start == "random":
            weights = self._random(_START).uniform(-RANDOM_START, RANDOM_START, weights.shape)
        return Epoch(0, weights / self.settings.rate, mistakes=0, updates=0)

    def epochs(self, after: Epoch | None = None) -> Iterator[Epoch]:
        """Each epoch up to the first with no mistake, or to the limit."""
        epoch = after or self.start
        while not self.ends_with(epoch):
            epoch, _ = self.next_epoch(epoch)
            yield epoch

    def ends_with(self, epoch: Epoch) -> bool:
        return epoch.converged or epoch.number >= self.settings.epochs

    def next_epoch(self, before: Epoch) -> tuple[Epoch, Bools]:
        """One pass, and where it erred: (units, rows), with the rows as they come in `order`."""
        number, steps = before.number + 1, before.steps.astype(self.values.dtype)
        order, rows = self.order(number), len(self.train)
        erred = np.zeros((len(steps), rows), dtype=bool)
        for places in blocks(rows, len(self.features), _CELLS_AT_ONCE):
            report((before.number + places.start / rows) / self.settings.epochs, "Training")
            some = order[places] if self.is_shuffled else places
            examples = self.values[some]
            for unit, is_positive in enumerate(self.wanted[some].T.tolist()):
                erred[unit, places][present(examples, is_positive, steps[unit])] = True
        mistakes, updates = int(np.count_nonzero(erred.any(axis=0))), int(np.count_nonzero(erred))
        return Epoch(number, steps.astype(np.float64), mistakes, before.updates + updates), erred

    @property
    def is_shuffled(self) -> bool:
        order = self.settings.order
        return order == "shuffled" or (order == "auto" and not self.is_images)

    def order(self, epoch: int) -> Ints:
        """The rows in the order in which that epoch presents them."""
        rows = len(self.train)
        return (
            self._random(_ORDER, epoch).permutation(rows) if self.is_shuffled else np.arange(rows)
        )

    def sides(self, unit: int) -> tuple[int, int]:
        """The classes that a unit's high and low sums stand for. NO_CLASS is all the rest."""
        return int(self.classes[unit]), int(self.classes[1]) if len(self.classes) == 2 else NO_CLASS

    def side_names(self, unit: int) -> tuple[str, str]:
        (high, low), names = self.sides(unit), self.train.schema.classes
        return names[high], "the rest" if low == NO_CLASS else names[low]

    def sums(self, steps: Floats) -> Floats:
        """(rows, units), in steps."""
        return self.values @ steps.T.astype(self.values.dtype)

    def count_wrong(self, steps: Floats) -> int:
        return int((decide(self.sums(steps), self.classes) != self.train.labels).sum())

    @cached_property
    def clashes(self) -> list[Ints]:
        """Groups of rows with equal features but different classes, which no weights can part."""
        groups: dict[bytes, list[int]] = {}
        keys = self._compact_values + False  # still compact, but −0.0 becomes 0.0
        for row, key in enumerate(keys):
            groups.setdefault(key.tobytes(), []).append(row)
        labels = self.train.labels.tolist()
        repeated = (rows for rows in groups.values() if len(rows) > 1)
        return [np.array(rows) for rows in repeated if len({labels[row] for row in rows}) > 1]

    def model(self, epoch: Epoch) -> Perceptron:
        features = self.features
        return Perceptron(
            schema=self.train.schema,
            notices=tuple(self._notices(epoch)),
            pixel_features=features if isinstance(features, PixelFeatures) else None,
            column_features=features if isinstance(features, ColumnFeatures) else None,
            classes=self.classes,
            steps=epoch.steps,
            rate=float(self.settings.rate),
            epochs=epoch.number,
            updates=epoch.updates,
            converged=epoch.converged,
            still_wrong=0 if epoch.converged else self.count_wrong(epoch.steps),
        )

    @cached_property
    def _compact_values(self) -> Bools | Floats:
        return self.features.of(self.train)

    def _notices(self, epoch: Epoch) -> Iterator[str]:
        if self.settings.rate != 1 and self.settings.start == "zero":
            yield "From zero weights, the learning rate only scales the weights: no answer changes."
        if not epoch.converged and self.clashes:
            yield self._clash_notice()

    def _clash_notice(self) -> str:
        numbers = listed([str(number) for number in self.train.row_numbers[self.clashes[0]]])
        groups = f" ({len(self.clashes):,} such groups)" if len(self.clashes) > 1 else ""
        cure = " Unless their pixels are equal too, more features can." if self.is_images else ""
        return (
            f"{'Images' if self.is_images else 'Rows'} {numbers} have equal features but different "
            f"classes{groups}, so no weights can tell them apart.{cure}"
        )

    def _chosen_features(self) -> Features:
        if shape := self.train.schema.image_shape:
            return PixelFeatures.draw(shape, self.settings.features, self._random(_FEATURES))
        return ColumnFeatures.fit(self.train, self.settings.scale)

    def _exact_type(self) -> type:
        """float32 is twice as fast, and exact for whole numbers up to 2²⁴.

        An update adds at most n to the squared length of the weights of n 0/1 features, so no sum
        can pass n × √updates.
        """
        largest_sum = len(self.features) * sqrt(len(self.train) * self.settings.epochs)
        is_whole = self.is_images and self.settings.start == "zero"
        return np.float32 if is_whole and largest_sum < 2**24 else np.float64

    def _random(self, *stream: int) -> np.random.Generator:
        return np.random.default_rng([self.settings.seed, *stream])


def fit(train: Dataset, settings: PerceptronSettings) -> Perceptron:
    training = Training(train.labelled(), settings)
    (last,) = deque(training.epochs(), maxlen=1)
    return training.model(last)


LEARNER = Learner(
    "perceptron", "Perceptron", PerceptronSettings, Perceptron, fit, is_random=lambda settings: True
)
