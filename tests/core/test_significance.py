from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.dataset import Dataset, Feature, Schema
from core.evaluation.significance import corrected_t_test, holm, mcnemar, wilcoxon
from core.experiments.pairs import pairs_within
from core.experiments.plan import Experiment
from core.experiments.protocols import Protocol
from core.experiments.runner import run
from core.readers.reading import Reading
from core.sources import Source


@given(st.integers(0, 60) | st.integers(0, 50_000), st.integers(1, 60) | st.integers(1, 50_000))
def test_mcnemar_is_scipys_exact_binomial_test(wins, losses):
    expected = stats.binomtest(wins, wins + losses).pvalue
    assert mcnemar(wins, losses) == pytest.approx(expected, rel=1e-7, abs=1e-300)


def test_mcnemar_by_hand():
    assert mcnemar(0, 0) == 1
    assert mcnemar(5, 0) == pytest.approx(2 / 32)
    assert mcnemar(1, 9) == pytest.approx(2 * 11 / 1024)


@given(st.integers(0, 999), st.sampled_from([2, 3, 10, 100, 5000]), st.floats(0, 0.2))
def test_the_corrected_t_test_is_scipys_with_a_wider_variance(seed, count, lead):
    differences = np.random.default_rng(seed).normal(lead, 0.03, count)
    plain = stats.ttest_1samp(differences, 0)
    assert corrected_t_test(differences, 0, 30) == pytest.approx(plain.pvalue, rel=1e-7, abs=1e-300)
    t = plain.statistic / np.sqrt(1 + count / 9)
    expected = 2 * stats.t.sf(abs(t), count - 1)
    assert corrected_t_test(differences, 1 / 9, 30) == pytest.approx(expected, rel=1e-7)


def test_equal_differences_are_judged_by_their_size():
    assert corrected_t_test(np.full(5, 19 / 30), 1 / 4, 30) < 0.001
    assert corrected_t_test(np.full(2, 1 / 30), 1, 30) > 0.3
    assert 0 < corrected_t_test(np.full(2, 1.0), 1, 2) < 1


@given(
    st.lists(st.integers(-4, 4), min_size=2, max_size=8).filter(lambda d: np.count_nonzero(d) > 1)
)
def test_wilcoxon_is_scipys_with_ties_and_zeros(differences):
    nonzero = [difference for difference in differences if difference]
    expected = stats.wilcoxon(nonzero, method=stats.PermutationMethod()).pvalue
    assert wilcoxon(np.array(differences, float)) == pytest.approx(expected)


def test_wilcoxon_is_exact_for_many_data_sets():
    differences = np.random.default_rng(0).normal(0.3, 1, 40)
    assert wilcoxon(differences) == pytest.approx(
        stats.wilcoxon(differences, method="exact").pvalue
    )


def test_holm_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]


@pytest.mark.parametrize(
    "protocol",
    [
        Protocol(kind="test"),
        Protocol(folds=5),
        Protocol(kind="splits", repeats=8, train_size=0.8),
    ],
    ids=lambda protocol: protocol.kind,
)
def test_equally_good_learners_are_seldom_told_apart(protocol):
    """Each learner sees one of two columns that tell equally much about the class."""
    schema = Schema((Feature("x"), Feature("y")), "class", ("p", "q"))
    learners, trials, rejections = ("knn --k 3 --columns x", "knn --k 3 --columns y"), 120, 0
    for seed in range(trials):
        rng = np.random.default_rng(seed)
        labels = rng.integers(2, size=120)
        data = Dataset.of(schema, labels[:, None] + rng.normal(size=(120, 2)), labels)
        source = Source("twins", Reading(data.take(slice(60))), Reading(data.take(slice(60, None))))
        pair = pairs_within(run(Experiment((source,), learners, protocol), workers=1), 0)[0]
        rejections += pair.p < 0.05
    assert stats.binomtest(rejections, trials, 0.05, alternative="greater").pvalue > 0.05


def test_wilcoxon_rejects_at_its_stated_rate_when_signs_are_chance():
    every_outcome = np.array(list(product((-1, 1), repeat=9))) * np.arange(1, 10)
    assert 0.03 < np.mean([wilcoxon(row) < 0.05 for row in every_outcome]) <= 0.05
