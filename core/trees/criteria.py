"""How mixed a group of rows is, and so how much a split helps.

Each measure needs only the group's size and the sum of one term for each class's count. So the
terms can be looked up in a table, and moving one row between groups changes a single term.
"""

from abc import ABC, abstractmethod

import numpy as np

from core.arrays import Floats, Ints
from core.trees.settings import Criterion

TIE = 1e-12  # scores this close are equal


class Impurity(ABC):
    """A measure for groups of up to `rows` rows, out of `classes` classes."""

    name: str

    def __init__(self, rows: int, classes: int) -> None:
        self.classes = classes
        self.count: Floats = np.arange(rows + 1.0)
        self.divisor: Floats = np.maximum(self.count, 1)  # so that an empty group comes out as 0
        self.n_log_n: Floats = self.count * np.log2(self.divisor)
        self.term = self._terms()

    @abstractmethod
    def _terms(self) -> Floats:
        """The term for each count, which is 0 for a count of 0."""

    @abstractmethod
    def weighted(self, sizes: Ints, term_sums: Floats) -> Floats:
        """Each group's impurity times its size."""

    def of(self, counts: Ints) -> Floats:
        """The impurity of each group, from counts (groups, classes)."""
        sizes = counts.sum(axis=1)
        return np.asarray(self.weighted(sizes, self.term[counts].sum(axis=1)) / self.divisor[sizes])


class Entropy(Impurity):
    """n · −Σ p log p  =  n log n − Σ c log c"""

    name = "entropy"

    def _terms(self) -> Floats:
        return self.n_log_n

    def weighted(self, sizes: Ints, term_sums: Floats) -> Floats:
        return self.n_log_n.take(sizes) - term_sums


class Gini(Impurity):
    """n · (1 − Σ p²)  =  n − Σ c² / n"""

    name = "Gini"

    def _terms(self) -> Floats:
        return self.count**2

    def weighted(self, sizes: Ints, term_sums: Floats) -> Floats:
        return sizes - term_sums / self.divisor.take(sizes)


class Product(Impurity):
    """n · Π p  =  n · exp(Σ log c − classes · log n)"""

    name = "impurity"
    # A class earns this by being present, so an absent one leaves a factor of e⁻⁴⁰ in place of 0.
    PRESENT = 40

    def _terms(self) -> Floats:
        return np.where(self.count > 0, np.log(self.divisor) + self.PRESENT, 0)

    def weighted(self, sizes: Ints, term_sums: Floats) -> Floats:
        return np.exp(term_sums - self.classes * self.term.take(sizes)) * sizes


IMPURITIES: dict[Criterion, type[Impurity]] = {
    "gain": Entropy,
    "gain-ratio": Entropy,
    "gain-per-value": Entropy,
    "impurity": Product,
    "gini": Gini,
}
