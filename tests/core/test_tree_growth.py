import numpy as np
import pytest
from hypothesis import given, settings
from scipy.stats import chi2
from sklearn.tree import DecisionTreeClassifier

from core.dataset import Dataset, Feature, Schema
from core.errors import LabError
from core.evaluation.splits import fold_of_each_row
from core.export.trees import TREE_FORMATS
from core.progress import listening
from core.trees import growth
from core.trees.edits import Edit
from core.trees.learner import fit, growing_split
from core.trees.pruning import ChiSquared, _upper_tail
from core.trees.pruning_curve import pruning_curve
from core.trees.settings import TreeSettings
from tests.core.literal_trees import LiteralTree, reduced_error_leaves, shape_of, walk
from tests.core.tree_data import chain, random_table, tables, tree_settings, weather
from tests.support import table

DEFAULT = TreeSettings()


@settings(max_examples=250)
@given(tables(), tree_settings())
def test_the_tree_is_the_textbook_one(data, choices):
    model, literal = fit(data, choices), LiteralTree(data, choices)
    model.check()
    assert shape_of(model.tree) == literal.shape(literal.root)
    assert model.splits_scored == literal.splits_scored


@pytest.mark.parametrize("criterion", TreeSettings.option("criterion").choices)
def test_larger_tables_give_the_textbook_tree_too(criterion):
    data = random_table(1, 300, ["many numbers", "mirror", "gaps", "few values"], classes=2)
    literal = LiteralTree(data, choices := TreeSettings(criterion=criterion))
    assert shape_of(fit(data, choices).tree) == literal.shape(literal.root)


@given(tables(), tree_settings())
def test_nodes_predict_their_majority_and_empty_ones_their_fallback(data, choices):
    tree = fit(data, choices).tree
    for node, label in enumerate(tree.prediction):
        if tree.sizes[node]:
            assert tree.counts[node, label] == tree.counts[node].max()
        elif choices.empty_branch == "parent":
            assert label == tree.prediction[tree.parent[node]]
        else:
            assert label == data.majority


@given(tables(least_rows=4), tree_settings())
def test_predicting_all_rows_at_once_equals_walking_each(data, choices):
    tree = fit(data.take(slice(0, None, 2)), choices).tree
    assert tree.predict(data).tolist() == [walk(tree, row) for row in data.cells.tolist()]


@given(tables(least_rows=3, most_rows=40), tree_settings(prune=["reduced-error"]))
def test_reduced_error_pruning_is_the_textbook_one(data, choices):
    model, held_out = fit(data, choices), growing_split(data, choices).test
    cut = np.isin(np.arange(len(model.grown)), [*reduced_error_leaves(model.grown, held_out)])
    assert shape_of(model.tree) == shape_of(model.grown.cut(cut))
    assert abs(len(held_out) - len(data) / 3) < 1


@given(tables(), tree_settings(prune=["none"]))
def test_p_values_are_scipys(data, choices):
    literal, tree = LiteralTree(data, choices), fit(data, choices).tree
    if tree.splits:
        assert ChiSquared.of(tree).p[0] == pytest.approx(literal.p_value(literal.root))


@pytest.mark.parametrize("freedom", [1, 2, 3, 8, 25, 4001])
def test_the_chi_squared_tail_is_scipys(freedom):
    for statistic in (1e-9, 0.5, freedom, 3 * freedom, 900):
        assert _upper_tail(statistic, freedom) == pytest.approx(
            chi2.sf(statistic, freedom), rel=1e-9, abs=1e-300
        )


@settings(max_examples=15)
@given(tables(least_rows=5, most_rows=30), tree_settings(prune=["chi2"]))
def test_the_pruning_curve_equals_training_afresh_at_each_level(data, choices):
    curve, fold = pruning_curve(data, choices), fold_of_each_row(data.labels, 5, choices.seed)

    def right(train, test, level):
        return (fit(train, choices.but(significance=level)).predict(test) == test.labels).sum()

    for point, level in enumerate(curve.levels.tolist()):
        held_out = sum(right(data.take(fold != k), data.take(fold == k), level) for k in range(5))
        assert curve.splits[point] == fit(data, choices.but(significance=level)).tree.splits
        assert curve.training[point] == right(data, data, level) / len(data)
        assert curve.cross_validated[point] == held_out / len(data)


@pytest.mark.parametrize(("ours", "theirs"), [("gain", "entropy"), ("gini", "gini")])
def test_scikit_learn_agrees_where_no_ties_arise(ours, theirs):
    random = np.random.default_rng(0)
    cells = random.normal(size=(4000, 4)).astype(np.float32)
    labels = (cells[:, :3] + random.normal(size=(4000, 3))).argmax(axis=1)
    data = table(labels.astype(str).tolist(), **dict(zip("abcd", cells.T.tolist(), strict=True)))
    tree = fit(data, TreeSettings(criterion=ours, max_depth=4, min_leaf=40)).tree
    judge = DecisionTreeClassifier(criterion=theirs, max_depth=4, min_samples_leaf=40)
    judge.fit(cells, data.labels)
    assert sorted(tree.sizes) == sorted(judge.tree_.n_node_samples)


def test_a_tie_between_classes_is_drawn_with_the_seed():
    data = table("pqrr", x=["a", "a", "b", "b"])
    drawn = [fit(data, TreeSettings(seed=seed)).predict(data)[0] for seed in range(60)]
    assert 15 < drawn.count(0) < 45 and set(drawn) == {0, 1}
    assert drawn[7] == fit(data, TreeSettings(seed=7)).predict(data)[0]


@pytest.mark.parametrize(("rule", "expected"), [("parent", "q"), ("baseline", "p")])
def test_a_value_never_seen_follows_the_rule_for_empty_branches(rule, expected):
    data = table("ppppqqp", x=list("aaaabbb"), y=list("uuvvuuv"))
    forced = [Edit((), column=0)]
    model = fit(data, TreeSettings(empty_branch=rule), forced)
    schema = Schema(
        (Feature("x", ("a", "b")), Feature("y", ("u", "v", "new"))), "class", ("p", "q")
    )
    assert schema.classes[model.predict(Dataset.of(schema, [[1, 2]]))[0]] == expected


@pytest.mark.parametrize(
    "numbers", [[1e308, 1.7e308], [-1.7e308, 1.7e308], [1, np.nextafter(1, 2)], [0, 5e-324]]
)
def test_extreme_numbers_are_told_apart(numbers):
    data = table("pq", x=numbers)
    assert fit(data, DEFAULT).predict(data).tolist() == [0, 1]


@pytest.mark.parametrize("column", [[1, 1, 1], [np.nan] * 3, [2, np.nan, 2], ["a"] * 3])
def test_a_column_that_tells_nothing_gives_one_leaf(column):
    assert fit(table("pqp", x=column), DEFAULT).text() == "Class p, prob = 0.67 (2/3)"


@pytest.mark.parametrize("criterion", TreeSettings.option("criterion").choices)
def test_500_classes_and_an_all_distinct_column(criterion):
    names = [f"n{row}" for row in range(1000)]
    data = table([f"c{row // 2}" for row in range(1000)], name=names)
    assert (fit(data, TreeSettings(criterion=criterion)).predict(data) == data.labels).all()


def test_a_tree_too_large_to_hold_is_refused_with_its_cause(monkeypatch):
    monkeypatch.setattr(growth, "MOST_NODES", 50)
    with pytest.raises(LabError, match="a split on name has 60 branches"):
        fit(table("pq" * 30, name=[f"n{row}" for row in range(60)]), DEFAULT)


def test_reduced_error_pruning_needs_three_rows():
    with pytest.raises(LabError, match="at least 3"):
        fit(table("pq", x=[1, 2]), TreeSettings(prune="reduced-error"))


def test_notices():
    three = table("pqr", x=[1, 2, 3])
    assert "3 classes" in fit(three, TreeSettings(criterion="impurity")).notices[0]
    assert fit(three, DEFAULT).notices == ()
    assert "numbers in x follow" in fit(table("pqq", x=[1, 2, np.nan]), DEFAULT).notices[0]


def test_a_chain_2000_levels_deep_trains_predicts_and_exports():
    data, shares = chain(2000), []
    with listening(lambda share, doing: shares.append(share)):
        model = fit(data, DEFAULT)
    assert model.tree.depth == 2000 and shares == sorted(shares) and shares[-1] > 0.99
    assert (model.predict(data) == data.labels).all()
    lines = {name: write(model.tree).count("\n") + 1 for name, write in TREE_FORMATS.items()}
    assert lines == {"text": 6001, "rules": 2001, "dot": 8005}


class TestWhatIf:
    def test_a_forced_column_splits_the_node_and_the_tree_grows_on_below(self):
        data = weather()
        model = fit(data, DEFAULT, [Edit((), column=1)])
        assert model.summary()["root"] == "temperature" and model.summary()["edited"]
        assert (model.predict(data) == data.labels).all()

    def test_a_cut_changes_nothing_else(self):
        data = random_table(3, 80, ["few values", "few numbers", "few values"], classes=2)
        tree = fit(data, DEFAULT).tree
        for node in np.flatnonzero(tree.is_split).tolist():
            edited = fit(data, DEFAULT, [Edit.at(tree, node)]).tree
            expected = tree.cut(np.arange(len(tree)) == node)
            assert shape_of(edited) == shape_of(expected)
            assert (edited.prediction == expected.prediction).all()

    def test_an_edit_replaces_those_below_it(self):
        edits = [Edit((0,)), Edit((), column=0)]
        assert fit(weather(), DEFAULT, edits).tree.splits == 3
        assert fit(weather(), DEFAULT, edits[::-1]).tree.splits == 2

    def test_pruning_spares_a_forced_split(self):
        strict = TreeSettings(prune="chi2", significance=1e-9)
        assert fit(weather(), strict).tree.splits == 0
        assert fit(weather(), strict, [Edit((0,), column=3)]).tree.splits == 2

    def test_a_column_that_cannot_split_the_node_is_refused(self):
        with pytest.raises(LabError, match="outlook cannot split"):
            fit(weather(), DEFAULT, [Edit((0,), column=0)])
