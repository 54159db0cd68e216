"""What is measured of each run, and how several runs are summed up."""

from collections.abc import Callable, Sequence
from math import fsum, inf, sqrt
from typing import NamedTuple

from core.words import duration, percent


def _amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == round(value) else f"{value:.1f}"


def _decimal(value: float) -> str:
    return f"{value:.4g}"


class Measure(NamedTuple):
    key: str  # a field of Run
    title: str
    text: Callable[[float], str]
    least: float = 0
    most: float = inf

    @property
    def is_share(self) -> bool:
        return self.text is percent


MEASURES = {
    measure.key: measure
    for measure in (
        Measure("accuracy", "Accuracy", percent, most=1),
        Measure("precision", "Precision", percent, most=1),
        Measure("recall", "Recall", percent, most=1),
        Measure("train_accuracy", "Training accuracy", percent, most=1),
        Measure("sse", "SSE", _decimal),
        Measure("silhouette", "Silhouette", _decimal, -1, 1),
        Measure("adjusted_rand", "Adjusted Rand index", _decimal, -1, 1),
        Measure("size", "Size", _amount),
        Measure("seconds", "Time", duration),
        Measure("work", "Work", _amount),
    )
}


class Spread(NamedTuple):
    mean: float
    sd: float | None  # the sample standard deviation, which one value does not have

    @classmethod
    def of(cls, values: Sequence[float]) -> "Spread":
        if min(values) == max(values):
            return cls(values[0], 0.0 if len(values) > 1 else None)
        mean = fsum(values) / len(values)
        squares = fsum((value - mean) * (value - mean) for value in values)
        return cls(mean, sqrt(squares / (len(values) - 1)))

    def text(self, measure: Measure) -> str:
        """'81.5% ± 4.2%'."""
        mean = measure.text(self.mean)
        is_worth_saying = self.sd is not None and (
            measure.is_share or measure.text(self.sd) != measure.text(0)
        )
        return f"{mean} ± {measure.text(self.sd or 0)}" if is_worth_saying else mean
