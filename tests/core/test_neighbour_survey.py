import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from core import progress
from core.errors import LabError
from core.evaluation.result import train
from core.neighbours.explanation import explain
from core.neighbours.learner import LEARNER, NeighbourSettings, fit
from core.neighbours.survey import cross_validate, survey
from core.sources import open_source
from tests.support import table


def test_folds_equal_scikit_learn_with_scaling_inside_each_fold():
    random = np.random.default_rng(0)
    x, y = random.standard_cauchy((2, 61))
    data = table(np.where(x + y + random.normal(size=61) > 0, "p", "q"), x=x, y=y)
    found = cross_validate(data, NeighbourSettings(), tuple(range(1, 8)), 4)
    for k in (1, 3, 7):
        judge = make_pipeline(MinMaxScaler(), KNeighborsClassifier(k))
        scores = cross_val_score(judge, data.cells, data.labels, cv=PredefinedSplit(found.fold))
        assert [score.value for score in found.fold_scores(k)] == pytest.approx(scores)
        assert found.accuracies[k - 1] == pytest.approx(scores.mean())


@pytest.mark.parametrize("sample", ["iris", "golf"])
def test_the_result_for_another_k_is_that_of_training_again(sample):
    split, settings = open_source(f"sample:{sample}").split, NeighbourSettings()
    found, first = survey(split, settings), train(LEARNER, split, settings)
    for k in (2, 5, found.ks[-1]):
        quick, fresh = found.result_for(k, first), train(LEARNER, split, settings.but(k=k))
        assert quick.summary() | {"seconds": 0} == fresh.summary() | {"seconds": 0}


@pytest.mark.parametrize("with_folds", [False, True])
def test_progress_only_rises(with_folds):
    split, settings, shares = open_source("sample:iris").split, NeighbourSettings(), []
    with progress.listening(lambda share, _: shares.append(share)):
        cross_validate(split.train, settings, (1, 3), 5) if with_folds else survey(split, settings)
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_an_explanation_flags_both_kinds_of_tie():
    model = fit(table("pqqp", x=[0, 3, -3, 9]), NeighbourSettings(k=2, scale="none"))
    why = explain(model, np.array([0.0]))
    assert (why.rows.tolist(), why.passed_over, why.is_vote_tied) == ([0, 1], 2, True)
    why = explain(model, np.array([0.0]), own_row=0)
    assert (why.tally, why.passed_over, why.is_vote_tied) == ({1: 2}, None, False)


def test_only_the_listed_columns_count():
    split = open_source("sample:iris").split
    alone = fit(split.train.with_features([0, 1]), NeighbourSettings())
    listed = fit(split.train, NeighbourSettings(columns="sepal length, 2"))
    assert (listed.predict(split.test) == alone.predict(split.test.with_features([0, 1]))).all()
    with pytest.raises(LabError, match="no feature '5'"):
        fit(split.train, NeighbourSettings(columns="5"))
