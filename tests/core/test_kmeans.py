import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score

from core.dataset import Dataset, Feature, Schema
from core.errors import LabError
from core.kmeans.cells import cell
from core.kmeans.learner import KMeansSettings, fit, fit_with_steps
from core.kmeans.lloyd import Lloyd
from core.kmeans.margins import Margins
from core.kmeans.starts import plus_plus
from tests.core import literal_points as literal
from tests.support import table


def unlabelled(cells):
    return Dataset.of(Schema(tuple(Feature(f"x{n}") for n in range(cells.shape[1]))), cells)


@st.composite
def problems(draw):
    """Whole numbers make ties, and starts away from the points make empty clusters."""
    random = np.random.default_rng(draw(st.integers(0, 9999)))
    rows, columns, k = draw(st.integers(1, 60)), draw(st.integers(1, 3)), draw(st.integers(1, 5))
    points, start = random.normal(0, 3, (rows, columns)), random.normal(0, 5, (k, columns))
    if draw(st.booleans()):
        points, start = points.round(), start.round()
    points[: rows // 2] += draw(st.sampled_from([0, 1e5]))
    assume(len(np.unique(points, axis=0)) >= k)
    return points, start


@settings(max_examples=150)
@given(problems())
def test_every_half_step_equals_the_literal_version(problem):
    points, start = problem
    _, *steps = Lloyd(Margins(points), start).half_steps(300)
    expected = literal.lloyd(points.tolist(), start.tolist())
    for step, (clusters, centroids, sse) in zip(steps, expected, strict=True):
        assert step.clusters(points).tolist() == clusters
        assert step.centroids == pytest.approx(np.array(centroids), rel=1e-9, abs=1e-9)
        assert step.sse == pytest.approx(sse, rel=1e-8, abs=1e-12)


@pytest.mark.parametrize(("columns", "k"), [(2, 12), (20, 5)])
def test_equals_scikit_learn_from_the_same_start(columns, k):
    cells = np.random.default_rng(k).normal(size=(6000, columns))
    model = fit(unlabelled(cells), KMeansSettings(k=k, scale="none", restarts=1))
    start = model.scaling.restore(model.start)
    judge = KMeans(k, init=start, n_init=1, tol=0).fit(cells)
    assert (model.clusters == judge.labels_).all()
    assert model.centroids == pytest.approx(judge.cluster_centers_)
    assert (model.sse, model.iterations) == (pytest.approx(judge.inertia_), judge.n_iter_)
    assert "sample of 5,000 rows" in model.notices[0]


@given(st.integers(0, 999), st.integers(2, 8))
def test_silhouette_and_rand_index_equal_scikit_learn(seed, k):
    random = np.random.default_rng(seed)
    data = table(random.choice(list("pqr"), 20), x=random.normal(size=20), y=random.random(20))
    model = fit(data, KMeansSettings(k=k, scale="none", restarts=1))
    assert model.silhouette == pytest.approx(silhouette_score(data.cells, model.clusters), abs=1e-6)
    assert model.adjusted_rand_index == pytest.approx(
        adjusted_rand_score(data.labels, model.clusters)
    )


def test_plus_plus_draws_by_squared_distance():
    points, random = np.array([[0.0], [1], [3]]), np.random.default_rng(0)
    starts = np.array([plus_plus(points, 2, random).ravel() for _ in range(3000)])
    after_zero = starts[starts[:, 0] == 0, 1]
    assert len(after_zero) == pytest.approx(1000, abs=80)
    assert (after_zero == 3).mean() == pytest.approx(9 / 10, abs=0.03)


def test_more_restarts_keep_the_best_run_and_its_steps():
    data = unlabelled(np.random.default_rng(1).random((200, 2)))
    errors = [fit(data, KMeansSettings(k=9, restarts=count)).sse for count in (1, 3, 10)]
    model, steps = fit_with_steps(data, KMeansSettings(k=9))
    assert errors[0] >= errors[1] >= errors[2] == steps[-1].sse < errors[0]
    assert (model.predict(data) == model.clusters).all()


def test_a_large_offset_changes_nothing():
    cells = np.random.default_rng(2).integers(0, 400, (300, 2)) / 8
    near, far = (fit(unlabelled(cells + by), KMeansSettings(scale="none")) for by in (0, 1e9))
    assert (near.clusters == far.clusters).all()
    assert near.sse == pytest.approx(far.sse, rel=1e-12)


def test_categories_are_left_out_and_missing_numbers_take_the_mean():
    data = table("ppqq", colour=list("rgrg"), size=[0, 1, float("nan"), 11])
    model = fit(data, KMeansSettings(k=2))
    assert sorted(model.centroids.ravel()) == pytest.approx([5 / 3, 11])
    assert "colour" in model.notices[0]
    assert "1 missing number" in model.notices[1]
    model.check()


def test_a_run_that_is_cut_short_says_so():
    data = unlabelled(np.random.default_rng(0).random((500, 2)))
    model = fit(data, KMeansSettings(k=7, most_moves=2))
    assert (model.converged, model.iterations) == (False, 3)
    assert "still moving" in model.notices[0]


def test_one_row_makes_one_cluster_with_no_silhouette():
    summary = fit(unlabelled(np.array([[4.0]])), KMeansSettings(k=1)).summary()
    assert (summary["centroids"], summary["sse"], summary["silhouette"]) == ([[4]], 0, None)
    assert "adjusted_rand_index" not in summary


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (table("ppqq", x=[1, 1, 2, 2]), "3 clusters cannot be made from 2 different rows"),
        (table("pqr", colour=list("rgb")), "needs a numeric column"),
    ],
)
def test_impossible_requests_are_refused(data, message):
    with pytest.raises(LabError, match=message):
        fit(data, KMeansSettings())


def test_centroids_given_by_hand_are_in_the_files_units():
    data = table("ppqq", x=[0, 2, 100, 104], y=[5, 5, 7, 7])
    model, steps = fit_with_steps(data, KMeansSettings(start="hand", centroids="90, 6; 0,6"))
    assert model.scaling.restore(steps[0].centroids) == pytest.approx(np.array([[90, 6], [0, 6]]))
    assert model.centroids == pytest.approx(np.array([[102, 7], [1, 5]]))


@pytest.mark.parametrize("text", ["1,2;3", "1,x", "1,nan", "1,2,3"])
def test_a_bad_centroid_is_named(text):
    with pytest.raises(LabError, match="must be 2 numbers with commas between them, for x and y"):
        fit(table("pq", x=[0, 1], y=[0, 1]), KMeansSettings(start="hand", centroids=text))


@given(st.integers(0, 999))
def test_cells_tile_the_box_and_hold_only_their_nearest_places(seed):
    centroids = np.random.default_rng(seed).uniform(-0.5, 1.5, (6, 2))
    box, areas = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]]), []
    for own in range(6):
        x, y = (corners := cell(centroids, own, box)).T
        distances = np.linalg.norm(corners[:, None] - centroids, axis=2)
        assert distances[:, own] == pytest.approx(distances.min(axis=1))
        areas.append((x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2)
    assert sum(areas) == pytest.approx(1)
