"""What the perceptron sees of a row. Feature 0 is always the dummy, which is 1."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints, within
from core.dataset import Dataset, Schema
from core.errors import require
from core.scaling import Scale, Scaling

CONNECTIONS = 4
MATCHES_NEEDED = 3
NUMERIC = -1
DUMMY = "dummy"
COLOURS = ("white", "black")
_BITS = 2 ** np.arange(8, dtype=np.uint8)

Bytes = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class PixelFeatures:
    """Each looks at 4 distinct pixels, and is 1 when at least 3 have the colour that it wants.

    pixels       (features, 4): row × width + column
    wants_black  (features, 4)
    """

    shape: tuple[int, int]
    pixels: Ints
    wants_black: Bools

    @classmethod
    def draw(cls, shape: tuple[int, int], count: int, random: np.random.Generator) -> Self:
        height, width = shape
        require(
            height * width >= CONNECTIONS,
            f"A feature looks at {CONNECTIONS} pixels, but these images are only "
            f"{width}×{height}. Use larger images.",
        )
        pixels = np.zeros((count, CONNECTIONS), dtype=np.int64)
        while (repeats := (np.diff(np.sort(pixels)) == 0).any(axis=1)).any():
            pixels[repeats] = random.integers(height * width, size=(repeats.sum(), CONNECTIONS))
        return cls(shape, pixels, random.random(pixels.shape) < 0.5)

    def __len__(self) -> int:
        return 1 + len(self.pixels)

    def of(self, data: Dataset) -> Bools:
        """(rows, features): which features fire."""
        height, width = self.shape
        require(
            data.schema.image_shape == self.shape,
            f"This perceptron reads only images of {width}×{height} pixels.",
        )
        # A bit stands for an image, so each operation below deals with eight of them at once.
        pixels = _packed(data.images.reshape(len(data), height * width))
        a, b, c, d = np.stack([~pixels, pixels])[self.wants_black.T.astype(int), self.pixels.T]
        fires = (a & b & (c | d)) | (c & d & (a | b))  # at least three of the four match
        dummy = np.full_like(fires[:1], 255)
        return _unpacked(np.concatenate([dummy, fires]))[: len(data)]

    def connections(self, feature: int) -> list[tuple[int, bool]]:
        """Each of a feature's pixels, and whether it is wanted black. The dummy has none."""
        pixels, wanted = self.pixels[feature - 1].tolist(), self.wants_black[feature - 1].tolist()
        return list(zip(pixels, wanted, strict=True)) if feature else []

    def place(self, pixel: int) -> str:
        """'(0,3)': the row and the column, from 0."""
        row, column = divmod(pixel, self.shape[1])
        return f"({row},{column})"

    def using(self, pixel: int) -> Ints:
        """The features that look at a pixel."""
        return 1 + np.flatnonzero((self.pixels == pixel).any(axis=1))

    def onto_pixels(self, weights: Floats) -> Floats:
        """(height, width): the weights that want each pixel black, less those that want it white.

        It shows a tendency and not the exact rule, since features are not sums of pixels.
        """
        signed = np.where(self.wants_black, 1, -1) * weights[1:, None]
        height, width = self.shape
        totals = np.bincount(self.pixels.ravel(), signed.ravel(), minlength=height * width)
        return totals.reshape(self.shape).astype(np.float64)

    def wants(self, feature: int) -> list[str]:
        """['(0,3) black', '(7,2) white', …]."""
        return [f"{self.place(at)} {COLOURS[black]}" for at, black in self.connections(feature)]

    def describe(self, feature: int, schema: Schema) -> str:
        return ", ".join(self.wants(feature)) or DUMMY

    def summary(self, schema: Schema) -> list[dict[str, Any]]:
        rows, columns = np.divmod(self.pixels, self.shape[1])
        parts = zip(rows.tolist(), columns.tolist(), self.wants_black.tolist(), strict=True)
        return [dict(zip(("rows", "columns", "signs"), part, strict=True)) for part in parts]

    def check(self, schema: Schema) -> None:
        require(
            self.shape == schema.image_shape
            and self.pixels.shape == self.wants_black.shape
            and self.pixels.shape[1:] == (CONNECTIONS,)
            and min(self.shape) > 0
            and self.shape[0] * self.shape[1] == len(schema.features)
            and within(self.pixels, 0, len(schema.features)),
            "its features do not fit its images",
        )


@dataclass(frozen=True, eq=False)
class ColumnFeatures:
    """A table's scaled numbers, and a 0/1 feature for each value of a category seen in training.

    columns  (features,): the column that each reads
    codes    (features,): the value that makes it 1, or NUMERIC
    """

    scaling: Scaling
    columns: Ints
    codes: Ints

    @classmethod
    def fit(cls, train: Dataset, scale: Scale) -> Self:
        codes = [
            [NUMERIC] if is_numeric else np.flatnonzero(np.bincount(cells.astype(np.int64)))
            for cells, is_numeric in zip(train.cells.T, train.schema.is_numeric, strict=True)
        ]
        columns = np.repeat(np.arange(len(codes)), [len(some) for some in codes])
        return cls(Scaling.fit(train, scale), columns, np.concatenate(codes))

    def __len__(self) -> int:
        return 1 + len(self.columns)

    def of(self, data: Dataset) -> Floats:
        """(rows, features)."""
        cells = self.scaling.apply(data.cells)[:, self.columns]
        values = np.ones((len(data), len(self)))
        values[:, 1:] = np.where(self.codes == NUMERIC, cells, cells == self.codes)
        return values

    def describe(self, feature: int, schema: Schema) -> str:
        """'petal length', or 'odor = none'."""
        if feature == 0:
            return DUMMY
        column, code = schema.features[self.columns[feature - 1]], self.codes[feature - 1]
        return column.name if code == NUMERIC else f"{column.name} = {column.text(code)}"

    def summary(self, schema: Schema) -> list[dict[str, Any]]:
        return [{"name": self.describe(feature, schema)} for feature in range(1, len(self))]

    def check(self, schema: Schema) -> None:
        self.scaling.check(schema)
        require(
            self.columns.shape == self.codes.shape == (self.codes.size,)
            and within(self.columns, 0, len(schema.features))
            and (self.codes >= NUMERIC).all()
            and (self.codes < schema.value_counts[self.columns]).all(),
            "its features do not fit its columns",
        )


Features = PixelFeatures | ColumnFeatures


def _packed(rows: Bools) -> Bytes:
    """(rows, columns) → (columns, rows ÷ 8). Along this axis, np.packbits is ten times slower."""
    eights = np.pad(rows, ((0, -len(rows) % 8), (0, 0))).reshape(-1, 8, rows.shape[1])
    return np.ascontiguousarray(np.einsum("gbc,b->gc", eights.view(np.uint8), _BITS).T)


def _unpacked(packed: Bytes) -> Bools:
    eights = np.ascontiguousarray(packed.T)[:, None] & _BITS[:, None]
    return (eights > 0).reshape(-1, len(packed))
