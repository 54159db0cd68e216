"""The nodes that are being split together, and the training rows in them."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.arrays import Ints

T = TypeVar("T", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Level:
    """A node's rows of one class are a group. Only groups with rows are numbered, node by node."""

    rows: Ints
    node: Ints  # of each of those rows
    labels: Ints  # likewise
    counts: Ints  # (nodes, classes)

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def sizes(self) -> Ints:
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def starts(self) -> Ints:
        """Where each node's rows begin, once they are sorted by node."""
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def group(self) -> Ints:
        """Each row's group."""
        numbers = np.cumsum(self.counts > 0) - 1
        return np.asarray(numbers[self.node * self.counts.shape[1] + self.labels])

    @cached_property
    def group_sizes(self) -> Ints:
        return self.counts[self.counts > 0]

    @cached_property
    def first_group(self) -> Ints:
        groups = (self.counts > 0).sum(axis=1)
        return np.asarray(np.cumsum(groups) - groups)

    def by_node(self, values: NDArray[T]) -> NDArray[T]:
        """Sums (…, nodes) from values (…, groups)."""
        return np.add.reduceat(values, self.first_group, axis=-1)
