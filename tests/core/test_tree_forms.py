"""A tree in words, in sums, in outline and on the page."""

import shutil
import subprocess
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import LabError
from core.export.trees import tree_as_dot, tree_as_rules, tree_as_text
from core.trees.explanation import candidates, candidates_at, working
from core.trees.layout import tidy_centres
from core.trees.learner import fit
from core.trees.outline import Tidying, counterparts, first_differences, outline, unfolding_order
from core.trees.settings import TreeSettings
from core.trees.tree import LEAF, Kind, NodeTest, Tree
from core.trees.wording import Range, abridged, rule_of
from tests.core.tree_data import tables, tree_settings, weather
from tests.support import table

DEFAULT = TreeSettings()


def grown(data):
    return fit(data, DEFAULT).tree


def test_the_text_form_puts_true_first():
    assert tree_as_text(grown(weather())).splitlines() == [
        "outlook = sunny:",
        "    humidity = high:",
        "        Class no, prob = 1.00 (3/3)",
        "    humidity = normal:",
        "        Class yes, prob = 1.00 (2/2)",
        "outlook = overcast:",
        "    Class yes, prob = 1.00 (4/4)",
        "outlook = rain:",
        "    windy = true:",
        "        Class no, prob = 1.00 (2/2)",
        "    windy = false:",
        "        Class yes, prob = 1.00 (3/3)",
    ]


def test_an_empty_branch_names_its_fallback_class():
    tree = grown(table("ppqrrr", x=list("aaabbb"), y=list("uuvuvw")))
    assert "    y = w:\n        Class p, no training rows" in tree_as_text(tree)


def test_rules_join_the_tests_on_one_number():
    assert tree_as_rules(grown(table("pqp", x=[1, 2, 3]))).splitlines() == [
        "IF x ≤ 1.5 THEN class = p, prob = 1.00 (1/1)",
        "IF 1.5 < x ≤ 2.5 THEN class = q, prob = 1.00 (1/1)",
        "IF x > 2.5 THEN class = p, prob = 1.00 (1/1)",
    ]
    assert tree_as_rules(grown(table("p", x=[1]))) == "ALWAYS class = p, prob = 1.00 (1/1)"


def test_value_sets_are_worded_and_joined():
    schema = table("pqpq", x=list("abcd")).schema
    first, second = (NodeTest(Kind.VALUE_SET, 0, r) for r in [(0, 0, 1, 1, 1), (0, 1, 1, 1, 1)])
    third = NodeTest(Kind.VALUE_SET, 0, (1, 1, 0, 1, 1))
    tests = [first, second, third, *[LEAF] * 4]
    tree = Tree.from_tests(schema, tests, np.ones((7, 2), dtype=int), np.zeros(7, dtype=int))
    tree.check()
    rules = [str(rule_of(tree, node)[0]) for node in range(1, 7)]
    assert rules == [
        "x in {a, b}",
        "x not in {a, b}",
        "x = a",
        "x = b",
        "x = c",
        "x not in {a, b, c}",
    ]


@given(tables(), tree_settings())
def test_a_rule_admits_exactly_the_rows_of_its_node(data, choices):
    data = data.take(~np.isnan(data.cells).any(axis=1) | (np.arange(len(data)) == 0))
    tree = fit(data, choices).tree

    def admits(condition, row):
        column = data.schema.names.index(condition.name)
        if isinstance(condition, Range):
            return condition.above < row[column] <= condition.at_most
        return data.schema.features[column].text(row[column]) in condition.values

    for node in range(0, len(tree), 3):
        admitted = [all(admits(each, row) for each in rule_of(tree, node)) for row in data.cells]
        assert admitted[1:] == tree.subtrees([node])[tree.final_nodes(data.cells)].tolist()[1:]


def test_dot_keeps_users_text():
    data = table(["<=50K", ">50K"], **{"R&D &lt;": ['say "hi"', "\\input{x}"]})
    dot = tree_as_dot(grown(data))
    for label in ('"R&D &amp;lt;\\n2 rows"', '"say \\"hi\\""', '"\\\\input{x}"', '"<=50K\\nprob'):
        assert f"label={label}" in dot


def test_the_working_is_quinlans():
    steps = working(grown(weather()), 0, "gain-ratio")
    assert steps[0][:2] == ("Entropy before", "−5/14 log₂(5/14) − 9/14 log₂(9/14)")
    assert steps[4].formula == "5/14 × 0.9710 + 4/14 × 0 + 5/14 × 0.9710"
    values = [round(step.value, 3) for step in steps]
    assert values == [0.940, 0.971, 0, 0.971, 0.694, 0.247, 1.577, 0.156]
    found = candidates(weather(), DEFAULT, np.arange(14))
    assert [(each.column, round(each.score, 3)) for each in found] == [
        (0, 0.247), (2, 0.152), (3, 0.048), (1, 0.029)
    ]  # fmt: skip


@given(tables(), tree_settings())
def test_the_explanation_of_each_split_agrees_with_the_split(data, choices):
    tree = fit(data, choices).tree
    for node in np.flatnonzero(tree.is_split)[:6].tolist():
        best = candidates_at(tree, node, data, choices)[0]
        assert (best.column, best.threshold or 0) == (tree.column[node], tree.threshold[node])
        score = working(tree, node, choices.criterion)[-1].value
        assert score == pytest.approx(best.score, abs=1e-11)


def test_tied_columns_are_all_marked():
    data = table("ppqq", other=list("abab"), left=list("aabb"), right=list("ccdd"))
    found = candidates(data, DEFAULT, np.arange(4))
    assert [(each.column, each.is_best) for each in found] == [(1, True), (2, True), (0, False)]


@given(st.lists(st.tuples(st.integers(0, 4), st.floats(1, 200)), min_size=1, max_size=80))
def test_laid_out_nodes_never_overlap(nodes):
    parents = [-1]
    for node, (children, _) in enumerate(nodes):
        parents += [node] * children * (node < len(parents))
    parents, breadths = parents[: len(nodes)], [breadth for _, breadth in nodes]
    centres, depths = tidy_centres(parents, breadths), [0]
    for parent in parents[1:]:
        depths.append(depths[parent] + 1)
    for a, b in pairwise(range(len(parents))):
        if depths[a] == depths[b]:
            assert centres[b] - centres[a] >= (breadths[a] + breadths[b]) / 2 - 1e-6
    for parent in set(parents[1:]):
        children = centres[np.array(parents) == parent]
        assert centres[parent] == pytest.approx((children[0] + children[-1]) / 2, abs=1e-6)


def test_a_leaf_tucks_in_above_its_siblings_children():
    assert tidy_centres([-1, 0, 0, 2, 2, 2], [10] * 6).tolist() == [0, -5, 5, -5, 5, 15]


def test_like_leaves_merge_and_empty_ones_hide():
    tree = grown(table("ppqqrrrr", x=list("aaaabbbb"), y=list("uvwwuvwz")))

    def labels(tidying, folded=()):
        boxes = outline(tree, tree.is_split, np.isin(np.arange(len(tree)), folded), tidying)
        return [box.condition.label for box in boxes[1:]]

    assert labels(Tidying()) == ["a", "b", "u, v", "w"]
    assert labels(Tidying(merge_leaves=False, hide_empty=False)) == [*"abuvwz"]
    assert labels(Tidying(), folded=[1]) == ["a", "b"]


@given(tables())
def test_unfolding_never_opens_a_child_before_its_parent(data):
    tree = grown(data)
    order = unfolding_order(tree, tree.is_split, wanted=[len(tree) - 1]).tolist()
    assert order[: tree.depth] == tree.path(len(tree) - 1)[:-1]
    assert all(order.index(tree.parent[node]) < order.index(node) for node in order[1:])


def test_counterparts_follow_the_same_branches():
    tree = grown(weather())
    smaller = tree.cut(np.arange(len(tree)) == 1)
    assert counterparts(tree, smaller).tolist() == [0, 1, 2, 3, -1, -1, 4, 5]


@given(st.sampled_from(["parent", "kind", "column", "routes", "prediction"]), st.data())
def test_a_damaged_tree_is_refused_or_still_safe_to_use(field, draw):
    data = table("pqpqq", x=[1, 2, 3, 4, 5], y=list("aabbc"))
    tree = grown(data)
    array = getattr(tree, field).copy()
    array[draw.draw(st.integers(0, len(array) - 1))] = draw.draw(st.integers(-3, 9))
    damaged = replace(tree, **{field: array})
    try:
        damaged.check()
    except LabError:
        assert (array != getattr(tree, field)).any()
    else:
        assert len(damaged.predict(data)) == 5 and tree_as_text(damaged) and tree_as_rules(damaged)


@pytest.mark.parametrize("field", ["parent", "threshold", "routes", "counts"])
def test_a_cut_off_array_is_refused(field):
    tree = grown(weather())
    with pytest.raises(LabError):
        replace(tree, **{field: getattr(tree, field)[:-1]}).check()


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_users_text_letter_for_letter():
    names = ["R&D &lt;", 'say "hi"', "\\input{x} \\N", "<=50K", "<b>é</b>"]
    dot = tree_as_dot(grown(table(names[3:], **{names[0]: names[1:3]})))
    svg = subprocess.run(
        ["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True
    ).stdout
    assert set(names) <= {each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")}


@pytest.mark.parametrize(
    ("whole", "short"),
    [
        ("≤ 2.45", "≤ 2.45"),
        ("≤ 1700000000.5", "≤ 1700000000.5"),
        ("> -0.000123456789", "> -0.0001234…"),
        ("> 1.23456789e-07", "> 1.2345…e-07"),
    ],
)
def test_a_long_threshold_loses_only_its_last_decimals(whole, short):
    assert abridged(whole) == short


@given(tables(), tree_settings(), tree_settings())
def test_two_trees_part_where_a_walk_down_both_first_disagrees(data, first, second):
    tree, other = fit(data, first).tree, fit(data, second).tree

    def walk(node, twin):
        leaves_differ = not tree.is_split[node] and tree.prediction[node] != other.prediction[twin]
        if leaves_differ or tree.test(node) != other.test(twin):
            return [node]
        pairs = zip(tree.children(node), other.children(twin), strict=True)
        return [found for pair in pairs for found in walk(*pair)]

    assert first_differences(tree, other).tolist() == sorted(walk(0, 0))
