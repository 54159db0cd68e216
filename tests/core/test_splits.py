import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import LabError
from core.evaluation.splits import Holdout, Split, fold_notices, fold_of_each_row
from tests.support import table

labels = st.lists(st.integers(0, 3), min_size=5, max_size=80).map(np.array)
seeds = st.integers(0, 1000)


@given(labels, st.data(), seeds)
def test_a_holdout_has_the_exact_size_and_each_class_its_share(labels, data, seed):
    count = data.draw(st.integers(1, len(labels) - 1))
    is_test = Holdout(count, seed=seed).is_test(labels)
    assert (~is_test).sum() == count
    fair = np.bincount(labels, minlength=4) * count / len(labels)
    assert np.abs(np.bincount(labels[~is_test], minlength=4) - fair).max() <= 1


def test_a_holdout_follows_its_seed():
    labels = np.arange(60) % 2
    first, again, other = (Holdout(0.5, seed=seed).is_test(labels) for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


@pytest.mark.parametrize("size", [0, -3, 10, 11, 2.5, 0.01, float("nan"), float("inf")])
def test_an_impossible_training_size_is_refused(size):
    with pytest.raises(LabError, match="training size"):
        Holdout(size).is_test(np.zeros(10, int))


@given(labels, st.integers(2, 5), seeds)
def test_folds_are_even_in_size_and_in_every_class(labels, folds, seed):
    fold = fold_of_each_row(labels, folds, seed)
    for rows in (labels >= 0, *(labels == label for label in range(4))):
        assert np.ptp(np.bincount(fold[rows], minlength=folds)) <= 1


def test_a_rare_class_is_named():
    assert "b has 2 rows" in fold_notices(table("aaaaabb", x=[*range(7)]), 5)[0]


def test_repeated_rows_match_on_missing_numbers_and_signed_zeros():
    train, test = table("pq", x=[np.nan, 0.0]), table("pqp", x=[-np.nan, -0.0, 1.0])
    assert Split(train, test).repeated.tolist() == [True, True, False]
