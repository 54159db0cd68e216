import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from core.errors import LabError
from core.scaling import Scaling
from tests.support import table

NAN = float("nan")


@pytest.mark.parametrize(("scale", "judge"), [("range", MinMaxScaler), ("zscore", StandardScaler)])
def test_agrees_with_scikit_learn_on_new_rows(scale, judge):
    train, test = np.random.default_rng(0).normal(5, 3, (2, 30, 2))
    scaling = Scaling.fit(table("p" * 30, a=train[:, 0], b=train[:, 1]), scale)
    assert scaling.apply(test) == pytest.approx(judge().fit(train).transform(test))
    assert scaling.restore(scaling.apply(test)) == pytest.approx(test)


def test_a_missing_number_takes_the_training_mean():
    scaling = Scaling.fit(table("pppp", a=[0, 2, NAN, 10]), "range")
    assert scaling.apply(np.array([[NAN]])) == pytest.approx(0.4)


@pytest.mark.parametrize("scale", ["range", "zscore", "none"])
def test_constant_and_empty_columns_scale_to_zero_and_categories_keep_their_codes(scale):
    data = table("ppp", same=[0.1] * 3, empty=[NAN] * 3, colour=["r", "g", "b"])
    assert Scaling.fit(data, scale).apply(np.array([[7.0, 3, 2]])).tolist() == [[0, 0, 2]]


@pytest.mark.parametrize("size", [1e308, 1e-300])
def test_extreme_numbers_are_scaled_but_refused_unscaled(size):
    data = table("pppp", a=[0, size, size, 0])
    assert Scaling.fit(data, "zscore").apply(data.cells).ravel() == pytest.approx([-1, 1, 1, -1])
    with pytest.raises(LabError, match="scal"):
        Scaling.fit(data, "none").apply(data.cells)


def test_a_range_that_overflows_names_its_column():
    with pytest.raises(LabError, match="column b holds a number too large"):
        Scaling.fit(table("pp", a=[1, 2], b=[-1e308, 1e308]), "range")


def test_a_long_column_with_gaps():
    values = np.random.default_rng(0).normal(size=70_001)
    values[::7], values[1], values[-1] = NAN, -9, 9
    scaling = Scaling.fit(table("p" * len(values), a=values), "range")
    assert (scaling.origin, scaling.spread) == (-9, 18)
    assert scaling.fill == pytest.approx(np.nanmean(values))
