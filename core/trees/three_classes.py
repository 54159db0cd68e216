"""A small case in which the product impurity prefers the poor split once there is a third class."""

import numpy as np

from core.dataset import Dataset, Feature, Schema
from core.export.tables import Table
from core.trees.explanation import candidates, figure
from core.trees.settings import TreeSettings

SCHEMA = Schema((Feature("good", ("1", "2")), Feature("poor", ("1", "2"))), "class", tuple("ABC"))


def example(rows_of_c: int) -> Dataset:
    """`good` nearly parts 40 A from 40 B. `poor` only sets one B aside, with all the C."""
    good = np.repeat([0, 1, 0, 1], [36, 4, 4, 36]).tolist() + [row % 2 for row in range(rows_of_c)]
    poor = np.repeat([0, 1], [79, 1 + rows_of_c])
    return Dataset.of(
        SCHEMA, np.column_stack([good, poor]), np.repeat([0, 1, 2], [40, 40, rows_of_c])
    )


def branch_table(data: Dataset) -> Table:
    def mix(column: int, value: int) -> str:
        counts = data.take(data.cells[:, column] == value).class_counts
        return " ".join(
            f"{count}{name}" for count, name in zip(counts, SCHEMA.classes, strict=True) if count
        )

    rows = [[name, mix(column, 0), mix(column, 1)] for column, name in enumerate(SCHEMA.names)]
    return Table(["Split", "One branch", "The other"], rows)


def score_table(data: Dataset) -> Table:
    rows = []
    for criterion in ("impurity", "gini", "gain"):
        found = candidates(data, TreeSettings().but(criterion=criterion), np.arange(len(data)))
        scores = [figure(each.score) for each in sorted(found)]
        rows.append([criterion, *scores, SCHEMA.names[found[0].column]])
    return Table(["Criterion", *SCHEMA.names, "Chooses"], rows)
