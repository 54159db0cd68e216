"""The one form that every learner takes: a matrix of cells, a label a row, and what they mean."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from core.arrays import Bools, Floats, Ints, within
from core.errors import require
from core.words import number

NO_CLASS = -1
MISSING = "?"


@dataclass(frozen=True)
class Feature:
    """A column. It is categorical if it has `values`; a missing value is then the value "?"."""

    name: str
    values: tuple[str, ...] | None = None

    @property
    def is_numeric(self) -> bool:
        return self.values is None

    def text(self, cell: float) -> str:
        if self.values is not None:
            return self.values[int(cell)]
        return MISSING if np.isnan(cell) else number(cell)


@dataclass(frozen=True)
class Schema:
    """What the cells and labels stand for.

    A test set's schema is its training set's, with any unseen values and classes added at the
    end, so a code means the same in both.
    """

    features: tuple[Feature, ...]
    target: str | None = None
    classes: tuple[str, ...] = ()
    image_shape: tuple[int, int] | None = None  # height, width

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features)

    @cached_property
    def is_numeric(self) -> Bools:
        return np.array([feature.is_numeric for feature in self.features], dtype=bool)

    @cached_property
    def value_counts(self) -> Ints:
        """How many values each feature has; 0 for a numeric one."""
        return np.array([len(feature.values or ()) for feature in self.features], dtype=np.int64)

    def class_name(self, label: int) -> str:
        return MISSING if label == NO_CLASS else self.classes[label]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows of data. The arrays are shared between data sets, so nothing may write to them.

    cells        (rows, features): a finite number, NaN for a missing one, or a value's code
    labels       (rows,): an index into the classes, or NO_CLASS
    row_numbers  (rows,): each row's place among the rows of its file, from 1
    """

    schema: Schema
    cells: Floats
    labels: Ints
    row_numbers: Ints

    @classmethod
    def of(cls, schema: Schema, cells: object, labels: object = None) -> Self:
        """A data set from anything that numpy can turn into a matrix and a vector."""
        matrix = np.asarray(cells, dtype=np.float64)
        rows = len(matrix)
        codes = np.full(rows, NO_CLASS) if labels is None else np.asarray(labels, dtype=np.int64)
        return cls(schema, matrix, codes, np.arange(1, rows + 1))

    @classmethod
    def of_images(cls, images: Bools, classes: Sequence[str] = (), labels: object = None) -> Self:
        """Images (count, height, width; True is black) as a numeric 0/1 column for each pixel."""
        count, height, width = images.shape
        pixels = tuple(Feature(f"r{row}c{column}") for row, column in np.ndindex(height, width))
        schema = Schema(pixels, "class" if classes else None, tuple(classes), (height, width))
        return cls.of(schema, images.reshape(count, height * width), labels)

    def __reduce__(self) -> tuple[Any, ...]:
        """On the way to a worker, images take a bit for each pixel and not eight bytes."""
        if self.schema.image_shape is None:
            return Dataset, (self.schema, self.cells, self.labels, self.row_numbers)
        return _from_bits, (self.schema, np.packbits(self.images), self.labels, self.row_numbers)

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def images(self) -> Bools:
        """(rows, height, width), True for black."""
        require(self.schema.image_shape, "This data set is a table, not a set of images.")
        return (self.cells > 0).reshape(len(self), *(self.schema.image_shape or ()))

    @cached_property
    def class_counts(self) -> Ints:
        return np.bincount(self.labels[self.labels != NO_CLASS], minlength=len(self.schema.classes))

    @property
    def has_labels(self) -> bool:
        return bool(self.class_counts.any())

    @property
    def majority(self) -> int:
        """The commonest class, which the baseline always predicts. The earlier one wins a tie."""
        return int(self.class_counts.argmax())

    def take(self, rows: Ints | Bools | slice) -> "Dataset":
        """Some rows. The schema stays whole, so learners go by the values that the rows have."""
        return Dataset(self.schema, self.cells[rows], self.labels[rows], self.row_numbers[rows])

    def labelled(self) -> "Dataset":
        has_class = self.labels != NO_CLASS
        return self if has_class.all() else self.take(has_class)

    def with_features(self, columns: Sequence[int]) -> "Dataset":
        features = tuple(self.schema.features[column] for column in columns)
        schema = replace(self.schema, features=features, image_shape=None)
        return replace(self, schema=schema, cells=self.cells[:, list(columns)])

    def followed_by(self, other: "Dataset") -> "Dataset":
        """These rows and then the other's, whose schema must be this one or extend it."""
        schema = replace(other.schema, target=self.schema.target)
        cells = np.concatenate([self.cells, other.cells])
        return Dataset.of(schema, cells, np.concatenate([self.labels, other.labels]))

    def equals(self, other: "Dataset") -> bool:
        return self is other or (
            self.schema == other.schema
            and np.array_equal(self.labels, other.labels)
            and np.array_equal(self.cells, other.cells, equal_nan=True)
        )

    def check(self) -> None:
        """Refuse arrays that do not fit the schema, as in a damaged file."""
        schema, rows = self.schema, (self.labels.size,)
        require(
            self.labels.shape == self.row_numbers.shape == rows
            and self.cells.shape == (*rows, len(schema.features)),
            "its cells do not fit its columns",
        )
        require(within(self.labels, NO_CLASS, len(schema.classes)), "a row has an unknown class")
        require(not np.isinf(self.cells).any(), "a number is infinite")
        codes, limits = self.cells[:, ~schema.is_numeric], schema.value_counts[~schema.is_numeric]
        known = (codes >= 0) & (codes < limits) & (codes == np.floor(codes))
        require(known.all(), "a cell has an unknown value")
        if schema.image_shape:
            height, width = schema.image_shape
            require(height > 0 and height * width == len(schema.features), "its images are cut")


def _from_bits(schema: Schema, bits: Any, labels: Ints, row_numbers: Ints) -> Dataset:
    shape = len(labels), len(schema.features)
    pixels = np.unpackbits(bits, count=shape[0] * shape[1]).reshape(shape)
    return Dataset(schema, pixels.astype(np.float64), labels, row_numbers)
