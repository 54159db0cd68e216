"""A trained perceptron, and how it decides."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, within
from core.blocks import blocks
from core.dataset import Dataset
from core.errors import require
from core.export.tables import Cell, Table, as_text
from core.model import Model
from core.perceptron.features import ColumnFeatures, Features, PixelFeatures
from core.progress import report
from core.words import counted

TIE = 1e-12  # sums this close are equal, as they would be in a calculation by hand
_CELLS_AT_ONCE = 2**19


def decide(sums: Floats, classes: Ints) -> Ints:
    """(rows, units) → a class a row.

    A lone unit says the first class if its sum is above 0, and else the second. With a unit for
    each class the largest sum wins, and the earlier class wins a tie.
    """
    if sums.shape[1] == 1:
        return np.asarray(np.where(sums[:, 0] > TIE, classes[0], classes[1]))
    return np.asarray(classes[(sums >= sums.max(axis=1, keepdims=True) - TIE).argmax(axis=1)])


def unit_count(classes: Ints) -> int:
    return 1 if len(classes) == 2 else len(classes)


@dataclass(frozen=True, eq=False, kw_only=True)
class Perceptron(Model):
    """One unit for two classes; for more, one for each class against the rest.

    classes  the codes of the classes in the training rows; unit i stands for classes[i]
    steps    (units, features): the weights ÷ the rate. From zero weights on images these are
             whole numbers, so that no rate brings rounding into a decision.
    """

    size_units = "weight", "weights"

    pixel_features: PixelFeatures | None = None
    column_features: ColumnFeatures | None = None
    classes: Ints
    steps: Floats
    rate: float
    epochs: int
    updates: int
    converged: bool
    still_wrong: int

    @property
    def features(self) -> Features:
        features = self.pixel_features or self.column_features
        assert features is not None
        return features

    @property
    def weights(self) -> Floats:
        return self.steps * self.rate

    @property
    def class_names(self) -> list[str]:
        return [self.schema.classes[label] for label in self.classes.tolist()]

    def predict(self, data: Dataset) -> Ints:
        predicted = np.empty(len(data), dtype=np.int64)
        for some in blocks(len(data), len(self.features), _CELLS_AT_ONCE):
            report(some.start / len(data), "Classifying")
            values = self.features.of(data.take(some)).astype(np.float64, copy=False)
            predicted[some] = decide(values @ self.steps.T, self.classes)
        return predicted

    @property
    def size(self) -> int:
        return self.steps.size

    @property
    def work(self) -> dict[str, int]:
        return {"epochs": self.epochs, "updates": self.updates}

    @property
    def outcome(self) -> str:
        epochs = counted(self.epochs, "epoch")
        if self.converged:
            return f"Converged after {epochs}"
        wrong = counted(self.still_wrong, "image" if self.pixel_features else "row")
        return f"Not converged after {epochs}: {wrong} still wrong"

    def weight_table(self) -> Table:
        names = self.class_names
        headers = ["Weight"] if len(self.steps) == 1 else [f"Weight for {name}" for name in names]
        rows: list[list[Cell]] = [
            [self.features.describe(feature, self.schema), feature, *weights]
            for feature, weights in enumerate(self.weights.T.tolist())
        ]
        first = "Pixels wanted (row,column)" if self.pixel_features else "Column"
        return Table([first, "Feature", *headers], rows)

    def summary(self) -> dict[str, Any]:
        return {
            "converged": self.converged,
            **self.work,
            "still_wrong": self.still_wrong,
            "classes": self.class_names,
            "features": self.features.summary(self.schema),
            "weights": (self.weights[0] if len(self.steps) == 1 else self.weights).tolist(),
        }

    def text(self) -> str:
        first, second, *others = self.class_names
        rule = f"A sum above 0 means {first}, and any other {second}."
        rule = "The class with the largest sum wins." if others else rule
        return f"{as_text(self.weight_table())}\n\n{rule}\n{self.outcome}."

    def check(self) -> None:
        require(
            (self.pixel_features is None) != (self.column_features is None),
            "it needs features of pixels or of columns",
        )
        self.features.check(self.schema)
        require(
            self.classes.shape == (self.classes.size,)
            and len(self.classes) >= 2
            and within(self.classes, 0, len(self.schema.classes))
            and self.steps.shape == (unit_count(self.classes), len(self.features))
            and (np.abs(self.steps) < 1e150).all()
            and 0 < self.rate < 1e150,
            "its weights do not fit its features and classes",
        )
