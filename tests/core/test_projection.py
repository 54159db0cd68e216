import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import MinMaxScaler

from core.neighbours.learner import NeighbourSettings, fit
from core.projection import ColumnPlane, ComponentPlane, telling_columns, typical_row
from core.regions import decision_regions
from core.sources import open_source
from tests.support import table

NAN = float("nan")


@pytest.fixture(scope="module")
def iris():
    return open_source("sample:iris").split.train


@pytest.mark.parametrize("columns", [4, 60])
def test_components_equal_scikit_learn(columns):
    random = np.random.default_rng(0)
    cells = random.normal(size=(80, 3)) * [5, 3, 1] @ random.normal(size=(3, columns))
    cells += random.normal(size=cells.shape)
    plane = ComponentPlane(table("p" * 80, **{f"x{n}": x for n, x in enumerate(cells.T)}), "range")
    judge = PCA(2).fit(scaled := MinMaxScaler().fit_transform(cells))
    assert plane.project(cells) == pytest.approx(judge.transform(scaled), abs=1e-6)
    assert f"{judge.explained_variance_ratio_[0]:.0%}" in plane.axes[0].name


@pytest.mark.parametrize(
    "make", [lambda d: ColumnPlane(d, 3, 1), lambda d: ComponentPlane(d, "zscore")]
)
def test_a_lifted_place_lies_there_and_the_anchor_lifts_to_itself(iris, make):
    plane, anchor, places = make(iris), iris.cells[7], np.array([[0.5, 2.0], [-1, 3]])
    assert plane.project(plane.lift(places, anchor)) == pytest.approx(places)
    assert plane.lift(plane.project(anchor[None]), anchor)[0] == pytest.approx(anchor)


def test_the_most_telling_pair_of_iris_is_the_petal(iris):
    assert [iris.schema.names[at] for at in telling_columns(iris)[:2]] == [
        "petal length",
        "petal width",
    ]


def test_a_pair_that_tells_only_together_is_found():
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 200))
    data = table(np.where(b * d > 0, "p", "q"), a=a, b=b, c=c, d=d)
    assert telling_columns(data)[:2] == [1, 3]


def test_missing_numbers_stand_at_the_mean_and_categories_lift_to_real_values():
    data = table("ppq", size=[1, NAN, 5], colour=["red", "blue", "blue"])
    plane = ColumnPlane(data, 0, 1)
    assert plane.project(data.cells)[1].tolist() == typical_row(data).tolist() == [3, 1]
    assert plane.lift(np.array([[2.5, -0.7], [0, 0.6]]), data.cells[0])[:, 1].tolist() == [0, 1]


def test_extreme_numbers_are_shown_in_larger_units():
    data = table("pq", x=[-1e308, 1.5e308], y=[1, 2])
    plane = ColumnPlane(data, 0, 1)
    assert plane.axes[0].name == "x ÷ 1e+308"
    assert plane.project(data.cells)[:, 0] == pytest.approx([-1, 1.5])


def test_regions_are_what_the_model_predicts_at_every_place(iris):
    model, plane, anchor = (
        fit(iris, NeighbourSettings(k=3)),
        ColumnPlane(iris, 2, 3),
        iris.cells[60],
    )
    pictures = decision_regions(model, plane, anchor, np.array([1.0, 0]), np.array([7.0, 3]))
    _, regions = next(pictures), next(pictures)
    up, across = np.indices(regions.classes.shape).reshape(2, -1)
    cells = np.tile(anchor, (len(up), 1))
    cells[:, 2], cells[:, 3] = 1 + 6 * (across + 0.5) / 160, 3 * (up + 0.5) / 120
    predicted = model.predict(iris.of(iris.schema, cells))
    assert set(predicted) == {0, 1, 2}
    assert (predicted == regions.classes.ravel()).mean() > 0.999
