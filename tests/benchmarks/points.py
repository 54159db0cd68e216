"""Seeded clouds of points for the benchmarks of neighbours, clusters and the scatter plot."""

import numpy as np

from core.dataset import Dataset, Feature, Schema

CLASSES = tuple("abcdefgh")


def blobs(rows, columns, apart=1.5):
    """Eight round classes whose centres lie about `apart` spreads from 0 in each column."""
    random = np.random.default_rng([rows, columns])
    labels = random.integers(len(CLASSES), size=rows)
    centres = random.normal(0, apart, (len(CLASSES), columns))
    features = tuple(Feature(f"x{column}") for column in range(columns))
    cells = centres[labels] + random.normal(size=(rows, columns))
    return Dataset.of(Schema(features, "class", CLASSES), cells, labels)


def train_and_test(rows, queries, columns):
    data = blobs(rows + queries, columns)
    return data.take(slice(rows)), data.take(slice(rows, None))
