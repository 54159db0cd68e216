import tracemalloc
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

from core.dataset import Dataset, Feature, Schema
from core.errors import LabError
from core.neighbours import scan, shortlists
from core.neighbours.learner import NeighbourSettings, fit
from tests.core import literal_points as literal
from tests.support import table

NAN = float("nan")
COLUMNS = {
    "grid": lambda random, rows: random.integers(0, 4, rows) / 10,
    "smooth": lambda random, rows: random.normal(size=rows),
    "offset": lambda random, rows: 1e9 + random.integers(0, 9, rows) / 4,
    "outlier": lambda random, rows: np.append(0, 1e14 + random.integers(0, 5, rows - 1)),
    "huge": lambda random, rows: random.normal(size=rows) * 1e40,
    "gaps": lambda random, rows: np.where(random.random(rows) < 0.3, NAN, random.random(rows)),
    "constant": lambda random, rows: np.append(np.zeros(rows - 1), 5),
    "few values": lambda random, rows: np.append(random.integers(0, 3, rows - 1), 50),
    "many values": lambda random, rows: random.integers(30, 40, rows),
}


@st.composite
def problems(draw):
    kinds = draw(st.lists(st.sampled_from(list(COLUMNS)), min_size=1, max_size=4))
    rows, random = draw(st.integers(2, 40)), np.random.default_rng(draw(st.integers(0, 999)))
    values = tuple(map(str, range(40)))
    features = tuple(Feature(kind, values if "values" in kind else None) for kind in kinds)
    cells = np.column_stack([COLUMNS[kind](random, rows + 6) for kind in kinds])
    schema = Schema(features, "class", ("p", "q", "r"))
    data = Dataset.of(schema, cells, random.integers(0, 3, rows + 6))
    chosen = NeighbourSettings(
        k=draw(st.integers(1, min(rows, 6))),
        scale=draw(st.sampled_from(["range", "zscore", "none"])),
        distance=draw(st.sampled_from(["euclidean", "manhattan"])),
        votes=draw(st.sampled_from(["equal", "distance"])),
    )
    return data.take(slice(rows)), data.take(slice(rows - 2, None)), chosen


def numeric_data(cells, labels=None):
    features = tuple(Feature(f"x{column}") for column in range(cells.shape[1]))
    return Dataset.of(Schema(features, "class", ("p", "q")), cells, labels)


@settings(max_examples=150)
@given(problems(), st.booleans())
def test_equals_the_literal_version(problem, by_tree):
    train, test, chosen = problem
    model, queries = fit(train, chosen), test.cells.tolist()
    tree = {"TREE_LEAST_PAIRS": 0, "TREE_ROWS_PER_CORNER": {chosen.distance: 0 if by_tree else 99}}
    with patch.multiple(shortlists, **tree), patch.multiple(scan, TILE_ROWS=1, MOST_PAIRS=50):
        nearest, predicted = model.nearest(test.cells, chosen.k), model.predict(test)
    expected = np.array([literal.neighbours(train, query, chosen) for query in queries])
    assert nearest.rows.tolist() == expected[..., 0].tolist()
    assert nearest.distances == pytest.approx(expected[..., 1], rel=1e-9)
    assert predicted.tolist() == [literal.classify(train, query, chosen) for query in queries]


@given(problems())
def test_the_training_score_leaves_each_row_out(problem):
    train, _, chosen = problem
    rows = enumerate(train.cells.tolist())
    expected = [literal.classify(train, query, chosen, leave_out=row) for row, query in rows]
    assert fit(train, chosen).predict_training(train).tolist() == expected


@pytest.mark.parametrize("columns", [3, 30])
@pytest.mark.parametrize(
    ("distance", "votes", "weights"),
    [("euclidean", "equal", "uniform"), ("manhattan", "distance", "distance")],
)
def test_equals_scikit_learn_where_nothing_ties(columns, distance, votes, weights):
    random = np.random.default_rng(columns)
    train = numeric_data(random.normal(size=(9001, columns)), random.integers(0, 2, 9001))
    test = numeric_data(random.normal(size=(1200, columns)))
    model = fit(train, NeighbourSettings(k=5, scale="none", distance=distance, votes=votes))
    judge = KNeighborsClassifier(5, metric=distance, weights=weights).fit(train.cells, train.labels)
    assert (model.nearest(test.cells, 5).rows == judge.kneighbors(test.cells)[1]).all()
    assert (model.predict(test) == judge.predict(test.cells)).all()


@pytest.mark.parametrize("levels", [2, 12])
def test_the_earliest_of_very_many_equal_rows_win(levels):
    random = np.random.default_rng(0)
    cells = random.integers(0, levels, (20_000, 3))
    queries = random.integers(0, 2 * levels, (600, 3)) / 2
    model = fit(numeric_data(cells, cells[:, 0] % 2), NeighbourSettings(scale="none"))
    expected = [((cells - q) ** 2).sum(axis=1).argsort(kind="stable")[:3] for q in queries[:40]]
    assert (model.nearest(queries, 3).rows[:40] == expected).all()


def test_ties_far_closer_than_most_rows_survive_single_precision():
    random = np.random.default_rng(0)
    cells = np.concatenate([random.normal(size=(3000, 9)), -np.eye(9)[:1] * 1e-4])
    cells = np.concatenate([[np.zeros(9) + 9], np.eye(9) * 1e-4, cells, -cells])
    model = fit(numeric_data(cells, np.zeros(len(cells))), NeighbourSettings(scale="none"))
    assert model.nearest(np.zeros((1, 9)), 4).rows.tolist() == [[1, 2, 3, 4]]


def test_a_chain_of_near_ties_does_not_tie_its_ends():
    model = fit(table("pqr", x=[1 + 1.2e-9, 1 + 0.6e-9, 1]), NeighbourSettings(scale="none"))
    assert model.nearest(np.zeros((1, 1)), 3).rows.tolist() == [[1, 2, 0]]


@pytest.mark.parametrize("labels", ["pq", "qp"])
def test_the_class_with_the_nearer_neighbour_wins_a_tied_vote(labels):
    model = fit(table(labels, x=[0, 10]), NeighbourSettings(k=2))
    ballot = model.ballot(model.nearest(np.array([[9.0], [1.0]]), 2))
    assert (ballot.winner.tolist(), ballot.is_tied.tolist()) == ([1, 0], [True, True])


def test_exact_matches_decide_a_weighted_vote_alone():
    train = table("pqq", x=[1, 1.001, 1.002])
    assert fit(train, NeighbourSettings(k=3, votes="distance")).predict(train)[0] == 0


def test_memory_stays_far_below_a_matrix_of_all_distances():
    random = np.random.default_rng(0)
    train = numeric_data(random.random((20_000, 12)), random.integers(0, 2, 20_000))
    tracemalloc.start()
    fit(train, NeighbourSettings(k=3)).predict(train.take(slice(5000)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000 * 5000 * 8 / 10


def test_one_row_and_no_queries():
    train = table("p", x=[1])
    model = fit(train, NeighbourSettings())
    assert model.predict(train).tolist() == model.predict_training(train).tolist() == [0]
    assert model.predict(train.take(slice(0))).tolist() == []


def test_more_neighbours_than_rows_are_refused():
    with pytest.raises(LabError, match="k is 3, but there are only 2 training rows"):
        fit(table("pq", x=[1, 2]), NeighbourSettings(k=3))
