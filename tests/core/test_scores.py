import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

from core.dataset import NO_CLASS
from core.evaluation.scores import Ratio, Scores
from core.export import scores as tables

pairs = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=40)


def scores_of(actual, predicted, classes="abcd", **more):
    return Scores(tuple(classes), np.array(actual), np.array(predicted), 0, **more)


@given(pairs)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_scores_equal_scikit_learns(rows):
    actual, predicted = zip(*rows, strict=True)
    scores = scores_of(actual, predicted)
    assert scores.accuracy.value == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert (scores.confusion == metrics.confusion_matrix(actual, predicted, labels=range(4))).all()
    macro = metrics.precision_recall_fscore_support(
        actual, predicted, average="macro", zero_division=0
    )
    assert [scores.macro(name) for name in ("precision", "recall", "f1")] == pytest.approx(
        macro[:3]
    )


@given(st.integers(1, 500), st.floats(0, 1))
def test_the_wilson_interval_equals_scipys(whole, share):
    part = round(share * whole)
    expected = binomtest(part, whole).proportion_ci(method="wilson")
    assert Ratio(part, whole).wilson_interval() == pytest.approx(tuple(expected), abs=1e-12)


def test_a_class_that_is_never_predicted_has_an_undefined_precision():
    scores = scores_of([0, 0, 1], [0, 0, 0], "ab")
    assert scores.summary()["per_class"]["b"] == {
        "precision": None,
        "recall": 0,
        "f1": 0,
        "support": 1,
    }
    text = "\n".join(tables.as_sections({"Test": scores}))
    assert "0/0 = undefined" in text and tables.MACRO_NOTE in text


def test_rows_with_no_class_are_predicted_but_not_scored():
    summary = scores_of([0, NO_CLASS, 1], [0, 1, 0]).summary()
    assert (summary["correct"], summary["total"], summary["predictions"]) == (1, 2, ["a", "b", "a"])
    assert scores_of([NO_CLASS], [1]).summary() == {"predictions": ["b"]}


def test_rows_seen_in_training_are_also_scored_apart():
    scores = scores_of([0, 1, 1], [0, 1, 0], repeated=np.array([True, False, False]))
    assert (scores.accuracy, scores.on_new_rows.accuracy) == ((2, 3), (1, 2))


def test_the_positive_class_can_be_changed():
    parts = {"Test": scores_of([0, 0, 1], [0, 1, 1], "ab")}
    assert ["Recall (a)", "1/2 = 50.0%"] in tables.overview(parts).rows
    assert ["Recall (b)", "1/1 = 100.0%"] in tables.overview(parts, positive=1).rows


def test_a_lone_mistake_is_never_rounded_away():
    shown = [str(Ratio(part, 5000)).partition(" = ")[2] for part in (0, 1, 4999, 5000)]
    assert shown == ["0.0%", "0.1%", "99.9%", "100.0%"]
