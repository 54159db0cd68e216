"""Made-up tables for the tests of trees."""

import numpy as np
from hypothesis import strategies as st

from core.dataset import Dataset, Feature, Schema
from core.trees.settings import TreeSettings
from tests.support import table

KINDS = ("few values", "many values", "few numbers", "many numbers", "gaps", "twin", "mirror")


def random_table(seed, rows, kinds, classes):
    """The schema has a value and a class more than the rows do, as after `Dataset.take`."""
    random = np.random.default_rng(seed)
    features, columns = [], []
    for place, kind in enumerate(kinds):
        width = 80 if kind.startswith("many") else int(random.integers(1, 6))
        cells = random.integers(width, size=rows).astype(float)
        values = tuple(f"v{code}" for code in range(width + 1)) if "values" in kind else None
        if kind == "gaps":
            cells[random.random(rows) < random.random()] = np.nan
        if kind == "twin" and columns:
            cells, values = columns[-1], features[-1].values
        if kind == "mirror" and columns:
            cells = -columns[-1]
        features.append(Feature(f"x{place}", values))
        columns.append(cells)
    schema = Schema(tuple(features), "class", tuple(f"c{code}" for code in range(classes + 1)))
    return Dataset.of(schema, np.array(columns).T, 1 + random.integers(classes, size=rows))


def tables(least_rows=1, most_rows=70):
    kinds = st.lists(st.sampled_from(KINDS), min_size=1, max_size=5)
    rows = st.integers(least_rows, most_rows) | st.just(most_rows)
    return st.builds(random_table, st.integers(0, 10**6), rows, kinds, st.integers(1, 4))


def tree_settings(prune=("none", "chi2")):
    return st.builds(
        TreeSettings,
        criterion=st.sampled_from(TreeSettings.option("criterion").choices),
        prune=st.sampled_from(prune),
        significance=st.sampled_from([0.05, 0.3]),
        max_depth=st.none() | st.none() | st.integers(0, 4),
        min_leaf=st.none() | st.integers(1, 4),
        empty_branch=st.sampled_from(["parent", "baseline"]),
        seed=st.integers(0, 9),
    )


def chain(depth):
    """Classes that alternate along one number, so that each split peels off a single row."""
    return table(["pq"[row % 2] for row in range(depth + 1)], x=list(range(depth + 1)))


def weather():
    """Quinlan's 14 days."""
    return table(
        "no no yes yes yes no yes no yes yes yes yes yes no".split(),  # noqa: SIM905
        outlook=[{"s": "sunny", "o": "overcast", "r": "rain"}[day] for day in "ssorrrossrsoor"],
        temperature=[{"h": "hot", "m": "mild", "c": "cool"}[day] for day in "hhhmcccmcmmmhm"],
        humidity=[{"h": "high", "n": "normal"}[day] for day in "hhhhnnnhnnnhnh"],
        windy=[{"f": "false", "t": "true"}[day] for day in "ftfffttfffttft"],
    )
