"""How well predictions match the true classes."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Bools, Ints, within
from core.dataset import NO_CLASS
from core.errors import require
from core.words import fraction

Z_95 = 1.959963984540054


class Ratio(NamedTuple):
    """A score that keeps its fraction, so that it can be checked by hand."""

    part: int
    whole: int

    @property
    def value(self) -> float | None:
        """None for 0/0, which is undefined."""
        return self.part / self.whole if self.whole else None

    def __str__(self) -> str:
        return fraction(self.part, self.whole)

    def wilson_interval(self) -> tuple[float, float]:
        """The 95% interval for the true share."""
        centre = self.part + Z_95**2 / 2
        spread = Z_95 * sqrt(self.part * (self.whole - self.part) / self.whole + Z_95**2 / 4)
        scale = self.whole + Z_95**2
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


class ClassScores(NamedTuple):
    precision: Ratio
    recall: Ratio
    f1: Ratio


@dataclass(frozen=True, eq=False)
class Scores:
    """Predictions beside the truth. Rows with no class are predicted but not scored."""

    classes: tuple[str, ...]
    actual: Ints
    predicted: Ints
    baseline_class: int  # the majority of the training rows
    repeated: Bools | None = None  # which rows also occur among the training rows

    @cached_property
    def is_scored(self) -> Bools:
        return np.asarray(self.actual != NO_CLASS)

    @cached_property
    def is_wrong(self) -> Bools:
        return np.asarray(self.is_scored & (self.actual != self.predicted))

    @cached_property
    def total(self) -> int:
        return int(self.is_scored.sum())

    @cached_property
    def accuracy(self) -> Ratio:
        return Ratio(self.total - int(self.is_wrong.sum()), self.total)

    @cached_property
    def baseline(self) -> Ratio:
        return Ratio(int((self.actual[self.is_scored] == self.baseline_class).sum()), self.total)

    @cached_property
    def confusion(self) -> Ints:
        """confusion[actual, predicted] counts rows."""
        size = len(self.classes)
        pairs = (self.actual * size + self.predicted)[self.is_scored]
        return np.bincount(pairs, minlength=size * size).reshape(size, size)

    @cached_property
    def per_class(self) -> tuple[ClassScores, ...]:
        def tally(labels: Ints) -> list[int]:
            return list(map(int, np.bincount(labels, minlength=len(self.classes))))

        actual, predicted = self.actual[self.is_scored], self.predicted[self.is_scored]
        counts = zip(
            tally(actual[actual == predicted]), tally(predicted), tally(actual), strict=True
        )
        return tuple(
            ClassScores(Ratio(hits, claimed), Ratio(hits, real), Ratio(2 * hits, claimed + real))
            for hits, claimed, real in counts
        )

    def macro(self, measure: str) -> float:
        """The mean "precision", "recall" or "f1" of the classes that occur or are predicted.

        An undefined score counts as 0.
        """
        involved = [scores for scores in self.per_class if scores.f1.whole]
        return sum(getattr(scores, measure).value or 0 for scores in involved) / (
            len(involved) or 1
        )

    @cached_property
    def on_new_rows(self) -> "Scores | None":
        """The scores of the rows that training never saw, if some rows are repeats."""
        if self.repeated is None or not self.repeated[self.is_scored].any():
            return None
        new = ~self.repeated
        return Scores(self.classes, self.actual[new], self.predicted[new], self.baseline_class)

    def summary(self) -> dict[str, Any]:
        predictions = {"predictions": [self.classes[label] for label in self.predicted.tolist()]}
        if not self.total:
            return predictions
        facts = {
            "correct": self.accuracy.part,
            "total": self.total,
            "accuracy": self.accuracy.value,
            "interval": self.accuracy.wilson_interval(),
            "baseline_correct": self.baseline.part,
            "classes": self.classes,
            "confusion": self.confusion.tolist(),
            "per_class": {
                name: {measure: ratio.value for measure, ratio in scores._asdict().items()}
                | {"support": scores.recall.whole}
                for name, scores in zip(self.classes, self.per_class, strict=True)
            },
            "macro": {measure: self.macro(measure) for measure in ClassScores._fields},
        }
        if new := self.on_new_rows:
            facts["also_in_training"] = self.total - new.total
            facts["other_rows"] = {"correct": new.accuracy.part, "total": new.total}
        return facts | predictions

    def check(self, rows: int) -> None:
        """Refuse arrays that do not fit together, as in a damaged file."""
        arrays = [self.actual, self.predicted, *([] if self.repeated is None else [self.repeated])]
        require(
            all(array.shape == (rows,) for array in arrays)
            and within(self.actual, NO_CLASS, len(self.classes))
            and within(self.predicted, 0, len(self.classes))
            and 0 <= self.baseline_class < len(self.classes),
            "its scores do not fit its data",
        )
