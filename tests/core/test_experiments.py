from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import precision_score, recall_score

from core.errors import LabError
from core.evaluation.result import train
from core.experiments.axes import Axis, suggested_values
from core.experiments.outcome import Outcome
from core.experiments.pairs import pairs_across, pairs_within
from core.experiments.plan import NOT_FOR_CHOOSING, Experiment, Place
from core.experiments.protocols import Protocol, Splits
from core.experiments.runner import run
from core.learners import MODULES, learner_named
from core.readers.reading import Reading
from core.sources import Source, open_source
from tests.support import input_file, table

SMALL_GA = "evolve --population 10 --generations 5"


def outcome_of(data, *learners, vary=(), **protocol):
    names = data.split() if isinstance(data, str) else ()
    sources = tuple(open_source(f"sample:{name}") for name in names) or (data,)
    axes = tuple(map(Axis.parse, vary))
    return run(Experiment(sources, learners, Protocol(**protocol), axes), workers=1)


def accuracies(group):
    return np.array([value for _, value in group.measured("accuracy")])


@given(
    st.lists(st.sampled_from("pqr"), min_size=5, max_size=40), st.integers(2, 5), st.integers(0, 99)
)
def test_each_repeat_tests_every_row_once_and_never_trains_on_it(labels, folds, seed):
    source = Source("rows", Reading(table(labels, x=list(range(len(labels))))))
    splits = Splits.of(source, Protocol(folds=folds, repeats=2, seed=seed))
    everyone = list(range(1, len(labels) + 1))
    for repeat in range(2):
        parts = [splits[repeat * folds + fold] for fold in range(folds)]
        assert sorted(row for part in parts for row in part.test.row_numbers) == everyone
        for part in parts:
            assert sorted([*part.train.row_numbers, *part.test.row_numbers]) == everyone
            assert len(part.train) >= splits.fewest_training_rows


def test_repeated_splits_have_an_exact_size_and_all_differ():
    source, protocol = (
        open_source("sample:hepatitis"),
        Protocol(kind="splits", repeats=10, train_size=100),
    )
    splits = [Splits.of(source, protocol.but(seed=seed))[n] for seed in (0, 1) for n in range(10)]
    assert {(len(split.train), len(split.test)) for split in splits} == {(100, 37)}
    assert len({split.test.row_numbers.tobytes() for split in splits}) == 20


def test_a_test_file_that_holds_the_training_rows_is_not_pooled_twice():
    splits = Splits.of(open_source("sample:monks-1"), Protocol())
    assert len(splits.rows) == 432
    assert not splits[0].repeated.any()
    assert "124 copies are left out" in splits.notices[0]


@pytest.mark.parametrize("vary", [(), ("train-size=0.5",)])
@pytest.mark.parametrize(
    "learner", ["knn", "tree --prune reduced-error", SMALL_GA, "perceptron --epochs 9"]
)
def test_nothing_from_a_test_fold_reaches_training(learner, vary):
    """Wild values in the first fold's test rows leave its model exactly as it was."""
    data = open_source("sample:iris").all_rows
    protocol, axes = Protocol(folds=3), tuple(map(Axis.parse, vary))
    tested = Splits.of(Source("iris", Reading(data)), protocol)[0].test.row_numbers - 1
    cells = data.cells.copy()
    cells[tested[::2]] *= -1000
    runs = []
    for rows in (data, replace(data, cells=cells)):
        plan = Experiment(
            (Source("iris", Reading(rows)),), (learner,), protocol, axes, shows_models=True
        )
        runs.append(run(plan, workers=1).runs[0])
    assert runs[0].model_text == runs[1].model_text != ""
    assert runs[0].scores.predicted[1::2].tolist() == runs[1].scores.predicted[1::2].tolist()
    assert runs[0].accuracy != runs[1].accuracy


def test_all_learners_and_the_baseline_see_the_same_splits():
    groups = outcome_of("votes", "knn", "tree", "baseline", folds=4).groups[0]
    assert [group.label for group in groups] == ["knn", "tree", "baseline"]
    truths = [[of.scores.actual.tolist() for of in group.runs] for group in groups]
    assert truths[0] == truths[1] == truths[2]
    assert accuracies(groups[2]) == pytest.approx(267 / 435, abs=0.01)


def test_the_measures_are_scikit_learns():
    group = outcome_of("iris", "knn", folds=5).groups[0][0]
    for key, judge in (("precision", precision_score), ("recall", recall_score)):
        values = [
            judge(of.scores.actual, of.scores.predicted, average="macro") for of in group.runs
        ]
        assert group.spread(key) == pytest.approx((np.mean(values), np.std(values, ddof=1)))


def test_one_test_set_takes_mcnemar():
    k1_k3, k1_baseline, _ = pairs_within(
        outcome_of("iris", "knn --k 1", "knn --k 3", kind="test"), 0
    )
    assert (k1_k3.test, k1_k3.only_right) == ("exact McNemar test", (0, 4))
    assert k1_k3.p == pytest.approx(0.125)
    assert "only 4 test rows: too few for the test to reach 0.05" in k1_k3.verdict
    assert k1_baseline.p_adjusted == pytest.approx(2 * k1_baseline.p)
    assert k1_baseline.verdict == "knn --k 1 is significantly better than baseline, by 57.3 points."


@pytest.mark.parametrize(
    ("protocol", "ratio"),
    [
        ({"folds": 4, "repeats": 2}, 1 / 3),
        ({"kind": "splits", "repeats": 8, "train_size": 100}, 0.37),
    ],
)
def test_many_splits_take_the_corrected_t_test_with_seeds_counted_once(protocol, ratio):
    outcome = outcome_of("hepatitis", "tree --prune reduced-error", "knn", seeds=3, **protocol)
    random, steady, _ = map(accuracies, outcome.groups[0])
    differences = random.reshape(8, 3).mean(axis=1) - steady
    t = differences.mean() / np.sqrt((1 / 8 + ratio) * differences.var(ddof=1))
    pair = pairs_within(outcome, 0)[0]
    assert pair.test == "Nadeau–Bengio corrected t-test"
    assert pair.p == pytest.approx(2 * stats.t.sf(abs(t), 7))


def test_a_random_learner_on_one_test_set_is_tested_seed_by_seed():
    outcome = outcome_of("monks-1", SMALL_GA, "tree", kind="test", seeds=3)
    evolved, grown, _ = outcome.groups[0]
    pair, _, steady = pairs_within(outcome, 0)
    assert (len(evolved.runs), len(grown.runs), steady.per_seed) == (3, 1, ())
    assert pair.test == "exact McNemar test, per seed"
    assert "3 seeds" in pair.verdict
    for one, of in zip(pair.per_seed, evolved.runs, strict=True):
        ours, theirs = of.scores.is_wrong, grown.runs[0].scores.is_wrong
        assert one.p == pytest.approx(
            stats.binomtest(sum(ours & ~theirs), sum(ours ^ theirs)).pvalue
        )


def test_leave_one_out_pools_its_rows_and_names_mcnemar_as_approximate():
    outcome = outcome_of("iris", "knn --scale none", kind="leave-one-out")
    group = outcome.groups[0][0]
    assert (len(group.runs), accuracies(group).tolist()) == (150, [144 / 150])
    assert "approximate" in pairs_within(outcome, 0)[0].test


@pytest.mark.parametrize("kind", ["test", "folds", "leave-one-out"])
def test_identical_results_are_called_so(kind):
    pair = pairs_within(outcome_of("golf", "tree", "tree", kind=kind), 0)[0]
    assert pair.p == 1
    assert pair.verdict.startswith("tree and tree (2) have identical results")


def test_data_sets_take_wilcoxon():
    outcome = outcome_of("iris votes golf monks-1 monks-2 monks-3 xo", "tree", "knn", kind="test")
    tree, knn, _ = np.array([[accuracies(group)[0] for group in of] for of in outcome.groups]).T
    differences = (tree - knn)[tree != knn]
    assert pairs_across(outcome)[0].p == pytest.approx(stats.wilcoxon(differences).pvalue)
    few = pairs_across(outcome_of("iris votes", "tree", kind="test"))[0]
    assert "only 2 data sets: too few" in few.verdict


def test_a_sweep_sets_each_pair_of_values():
    outcome = outcome_of("iris", "knn", vary=["k=1,3", "scale=range,none"], kind="test")
    assert [of.scores.accuracy.part for of in outcome.runs] == [68, 71, 72, 69, 25]
    assert outcome.notices == (NOT_FOR_CHOOSING,)
    assert not outcome_of("iris", "knn", vary=["k=1,3"], rows="training", folds=2).notices


@pytest.mark.parametrize(
    ("learners", "vary", "names"),
    [
        (("knn --k 3 --scale none",), "k=1,5", ["knn --scale none"]),
        (("tree", "tree --prune=chi2"), "prune=none,chi2", ["tree"]),
        (("evolve --no-grow --elites 2",), "grow=true,false", ["evolve --elites 2"]),
        (("evolve --fitness-sample 0.5",), "fitness=f1", ["evolve --fitness-sample 0.5"]),
    ],
)
def test_a_learners_name_never_contradicts_the_sweep(learners, vary, names):
    assert Experiment((), learners, axes=(Axis.parse(vary),)).learner_names == names


def test_a_heading_tells_protocols_apart():
    plan = Experiment((open_source("sample:iris"),), ("knn",), Protocol(folds=5, repeats=2))
    assert plan.heading == "knn on iris (2 × 5 folds)"


def test_a_learning_curve_trains_on_fewer_rows_for_each_seed():
    outcome = outcome_of("iris", "knn", vary=["train-size=9,0.4,all"], kind="test", seeds=2)
    assert [of.train_rows for of in outcome.runs] == [9, 9, 30, 30, 75, 75]


def test_clustering_can_be_swept():
    outcome = outcome_of("iris", "kmeans --scale none", vary=["k=2..3"])
    assert [of.size for of in outcome.runs] == [2, 3]
    assert outcome.runs[1].sse == pytest.approx(78.9408, abs=1e-3)
    assert outcome.runs[1].adjusted_rand == pytest.approx(0.730, abs=1e-3)


def test_a_reopened_run_gives_the_same_model():
    outcome = outcome_of("votes", SMALL_GA, vary=["train-size=50,all"], folds=2, seeds=2, seed=7)
    for of in outcome.runs[:-2]:
        learner, settings, source = outcome.reopened(of.place)
        again = train(learner, source.split, settings)
        assert again.test.predicted.tolist() == of.scores.predicted.tolist()
        assert (again.model.size, settings.seed) == (of.size, 7 + of.place.trial)


def test_a_rare_class_gets_a_notice():
    outcome = outcome_of(open_source(input_file("rare-class.csv")), "tree", folds=5)
    assert "rare has 2 rows" in outcome.notices[0]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("k=1..7:3", "1 4 7"),
        ("Max_Depth = 1, 2,2,off", "1 2 off"),
        ("x=0.1..0.3:0.1", "0.1 0.2 0.3"),
    ],
)
def test_values_may_be_lists_or_ranges(text, values):
    assert Axis.parse(text).values == tuple(values.split())


@pytest.mark.parametrize("name", MODULES)
def test_suggested_values_are_allowed(name):
    for option in learner_named(name).settings.options():
        if not option.is_free_text:
            values = [option.parse(text) for text in suggested_values(option).split(",")]
            assert len(set(values)) > 1, option.name


@pytest.mark.parametrize(
    ("learners", "plan", "message"),
    [
        (["baseline"], {}, "at least one learner"),
        (["knn", "kmeans"], {}, "experiment of its own"),
        (["knn"], {"folds": 99}, "golf: 99 folds need"),
        (["knn"], {"kind": "splits", "train_size": 14}, "nothing to test on"),
        (["knn"], {"vary": ["k"]}, "needs a setting and its values"),
        (["knn"], {"vary": ["k=0"]}, "k must be a whole number"),
        (["knn"], {"vary": ["k=5..1"]}, "must rise"),
        (["knn"], {"vary": ["k=1", "k=2"]}, "two different ones"),
        (["knn"], {"vary": ["depth=1"]}, "no setting called 'depth'"),
        (["knn"], {"vary": ["train-size=500"]}, "from 1 to 12"),
        (["knn"], {"vary": ["train-size=nan"]}, "from 1 to 12"),
        (["knn"], {"vary": ["k=1..99"], "repeats": 9999}, "at most"),
        (["tree"], {"vary": ["significance=0.1"]}, "no effect unless prune is chi2"),
    ],
)
def test_impossible_experiments_are_refused(learners, plan, message):
    with pytest.raises(LabError, match=message):
        outcome_of("golf", *learners, **plan)


def test_runs_that_do_not_fit_their_experiment_are_refused():
    outcome = outcome_of("golf", "tree", folds=2)
    outcome.check()
    first = outcome.runs[0]
    cut = replace(first.scores, predicted=first.scores.predicted[1:])
    for damage in ({"place": Place(0, 9, 0, 0)}, {"scores": None}, {"scores": cut}):
        with pytest.raises(LabError):
            Outcome(outcome.experiment, (replace(first, **damage),)).check()
