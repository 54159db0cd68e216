import gc
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise, product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from core.dataset import Dataset, Feature, Schema
from core.errors import LabError
from core.evaluation.result import train
from core.evaluation.splits import Split
from core.evolution import space as space_module
from core.evolution.cleanup import cleaned
from core.evolution.forest import Forest
from core.evolution.genome import MOST_DEPTH, with_subtree
from core.evolution.learner import LEARNER, fit
from core.evolution.loop import Evolution
from core.evolution.operators import Operators
from core.evolution.questions import thresholds, value_sets
from core.evolution.replacement import survivors
from core.evolution.selection import select
from core.evolution.settings import EvolutionSettings
from core.export.trees import tree_as_text
from core.progress import listening
from core.sources import open_source
from core.trees.tree import Kind
from tests.support import ROOT, table

SMALL = {"population": 10, "generations": 6}


def mixed_data(seed, rows=40, classes=3):
    """Categories and numbers, with gaps, and with a value and a class that no row has."""
    rng = np.random.default_rng(seed)
    features = (
        Feature("a", tuple("pq")),
        Feature("b", tuple("pqrstuv")),
        Feature("x"),
        Feature("y"),
    )
    gappy = np.where(rng.random(rows) < 0.2, np.nan, rng.integers(5, size=rows))
    columns = [rng.integers(2, size=rows), rng.integers(1, 7, rows), rng.normal(size=rows), gappy]
    labels = 1 + (columns[0] + columns[1] + (rng.random(rows) < 0.3)) % classes
    schema = Schema(features, "class", tuple(f"c{n}" for n in range(classes + 1)))
    return Dataset.of(schema, np.column_stack(columns), labels)


datasets = st.builds(mixed_data, st.integers(0, 999), st.integers(3, 150), st.integers(2, 6))
any_settings = st.builds(
    EvolutionSettings,
    population=st.just(10),
    generations=st.just(5),
    seed=st.integers(0, 999),
    splits=st.sampled_from(["binary", "multiway"]),
    selection=st.sampled_from(["proportionate", "rank", "tournament"]),
    replacement=st.sampled_from(["complete", "elitist", "own-parent"]),
    fitness=st.sampled_from(["accuracy", "balanced-accuracy", "precision", "recall", "f1"]),
    positive=st.sampled_from(["first", "second"]),
    fitness_sample=st.sampled_from([None, 0.5]),
    crossover=st.sampled_from([0.3, 1.0]),
    greedy=st.booleans(),
    reshape=st.booleans(),
    tries=st.integers(1, 3),
    max_leaves=st.sampled_from([2, 9, 2000]),
)


def rows_by_node(tree, data):
    """Send each row down on its own, as one would by hand."""
    reached = [[] for _ in range(len(tree))]
    for row, cells in enumerate(data.cells):
        node = 0
        reached[0].append(row)
        while (test := tree.test(node)).kind != Kind.LEAF:
            cell = cells[test.column]
            if test.kind == Kind.THRESHOLD:
                cell = 2 if np.isnan(cell) else cell > test.threshold
            node = tree.children(node)[test.routes[int(cell)]]
            reached[node].append(row)
    return reached


def assert_valid(genome, space):
    tree, data = space.as_tree(genome), space.data
    tree.check()
    reached = rows_by_node(tree, data)
    for node, rows in enumerate(reached):
        counts = np.bincount(data.labels[rows], minlength=len(data.schema.classes))
        assert tree.counts[node].tolist() == counts.tolist()
        parents = tree.prediction[tree.parent[node]]
        assert tree.prediction[node] == (counts.argmax() if rows else parents)
        if tree.kind[node] == Kind.THRESHOLD:
            cells = data.cells[rows, tree.column[node]]
            low, high = (cells <= tree.threshold[node]).sum(), (cells > tree.threshold[node]).sum()
            assert tree.test(node).routes[2] == (high > low)
        assert all(len(reached[child]) < len(rows) for child in tree.children(node))
    assert genome.errors == (tree.predict(data) != data.labels).sum()
    assert (genome.leaves, genome.splits) == (tree.leaves, tree.splits)


def fitness_afresh(tree, data, settings, rows=slice(None)):
    actual, predicted = data.labels[rows], tree.predict(data)[rows]
    classes = np.unique(data.labels)
    if len(classes) == 2 and settings.fitness != "balanced-accuracy":
        classes = [classes[int(settings.positive == "second")]]
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        actual, predicted, labels=classes, average="macro", zero_division=0
    )
    by_name = {"precision": precision, "recall": recall, "balanced-accuracy": recall, "f1": f1}
    splits = [tree.test(node) for node in np.flatnonzero(tree.is_split)]
    tests = {(t.column, t.threshold if t.kind == Kind.THRESHOLD else t.routes) for t in splits}
    penalty = settings.leaf_penalty * (tree.leaves - 1) + settings.test_penalty * len(tests)
    return by_name.get(settings.fitness, (actual == predicted).mean()) - penalty / len(data)


def last_generation(evolution, start=None):
    return [*evolution.run(start)][-1]


def texts(generation, evolution):
    return [tree_as_text(evolution.space.as_tree(tree)) for tree in generation.trees]


@given(datasets, any_settings)
def test_every_operator_yields_a_valid_tree(data, settings):
    evolution = Evolution(data, settings)
    space, trees = evolution.space, last_generation(evolution).trees
    operators = Operators(evolution.fitness, Random(settings.seed))
    tree = trees[0]
    for mate, name in zip(
        trees, ["insert", "change", "grow", "lift", "regrow", "cut"] * 2, strict=False
    ):
        tree = operators.cross(tree, mate).child_of(tree, 10_000) or tree
        assert_valid(tree, space)
        tree = getattr(operators, name)(tree).child_of(tree, 10_000) or tree
        assert_valid(tree, space)
    for tree in trees:
        assert_valid(tree, space)
        assert tree.leaves <= settings.max_leaves


@given(datasets, st.integers(0, 999))
def test_the_textbook_operators_do_what_they_say(data, seed):
    evolution = Evolution(data, EvolutionSettings.from_preset("textbook", **SMALL, seed=seed))
    operators, trees = Operators(evolution.fitness, Random(seed)), last_generation(evolution).trees
    for tree, mate in pairwise(trees):
        grow, cut, change = operators.grow(tree), operators.cut(tree), operators.change(tree)
        assert grow.old.splits == 0 and grow.new.splits <= 1
        assert cut.new.splits == 0 and min(1, tree.splits) <= cut.old.splits <= 3
        assert change.old.splits >= min(1, tree.splits)
        assert (change.new.asks & ~change.old.asks).bit_count() <= 1
        cross, donor = operators.cross(tree, mate), mate
        for branch in cross.mate_path:
            donor = donor.children[branch]
        assert cross.new.asks | donor.asks == donor.asks and cross.new.splits <= donor.splits


@pytest.mark.parametrize("selection", ["proportionate", "rank", "tournament"])
def test_the_textbook_algorithm_improves_the_best_and_the_mean(selection):
    settings = EvolutionSettings.from_preset("textbook", selection=selection, generations=60)
    data = open_source("sample:monks-1").split.train
    first, *_, last = (each.census for each in Evolution(data, settings).run())
    assert last.best > first.best + 0.05 and last.mean > first.mean + 0.1


@given(datasets, any_settings)
def test_cached_fitness_equals_fitness_computed_afresh(data, settings):
    settings = settings.but(fitness_sample=None, scale_penalties=False)
    evolution = Evolution(data, settings)
    space, last = evolution.space, last_generation(evolution)
    for genome, cached in list(zip(last.trees, last.fitness, strict=True))[::3]:
        assert cached == pytest.approx(fitness_afresh(space.as_tree(genome), data, settings))
    sample = np.arange(len(data)) % 3 != 1
    (on_sample,) = evolution.fitness.of([genome], space.bits.of(sample))
    assert on_sample == pytest.approx(fitness_afresh(space.as_tree(genome), data, settings, sample))


def test_penalties_follow_the_mistakes_of_a_quick_tree():
    hopeless = table("pq" * 27, a=["same"] * 54)
    penalties = Evolution(hopeless, EvolutionSettings(leaf_penalty=1, test_penalty=2)).penalties
    assert (penalties.per_leaf, penalties.per_test) == pytest.approx((3, 6))


def tournament_chances(fitness, size):
    draws = list(product(range(len(fitness)), repeat=size))
    wins = Counter(max(draw, key=fitness.__getitem__) for draw in draws)
    return [wins[place] / len(draws) for place in range(len(fitness))]


@given(
    st.lists(st.sampled_from([-0.3, 0.0, 0.2, 0.5, 0.9]), min_size=2, max_size=6),
    st.sampled_from(["proportionate", "rank", "tournament"]),
    st.integers(1, 4),
)
def test_each_selection_scheme_draws_with_its_stated_probabilities(fitness, scheme, size):
    from scipy.stats import rankdata

    floored = np.maximum(fitness, 0)
    weights = {
        "proportionate": floored if floored.any() else np.ones(len(fitness)),
        "rank": rankdata(fitness),
        "tournament": np.array(tournament_chances(fitness, size)),
    }[scheme]
    chances, count = weights / weights.sum(), 40_000
    settings = EvolutionSettings(selection=scheme, tournament_size=size)
    drawn = select(np.array(fitness), count, settings, np.random.default_rng(0))
    shares = np.bincount(drawn, minlength=len(fitness)) / count
    assert (abs(shares - chances) <= 4.5 * np.sqrt(chances * (1 - chances) / count)).all()


def test_who_survives():
    old = [0.5, 0.9, 0.7]

    def kept(scheme, children, parents):
        return survivors(old + children, parents, EvolutionSettings(replacement=scheme))

    assert kept("complete", [0.1, 0.2, 0.3], [1, 1, 1]) == [3, 4, 5]
    assert kept("elitist", [0.1], [0]) == [1, 2, 3]
    assert kept("own-parent", [0.8, 0.6, 0.7], [0, 0, 2]) == [3, 1, 5]


@given(datasets, any_settings, st.sampled_from(["elitist", "own-parent"]), st.integers(1, 20))
def test_elitism_never_loses_the_best(data, settings, replacement, elites):
    settings = settings.but(replacement=replacement, elites=elites, fitness_sample=None)
    generations = [*Evolution(data, settings).run()]
    assert all(a.census.best <= b.census.best for a, b in pairwise(generations))
    assert all(each.census.best == each.champion.fitness for each in generations)
    assert {len(each.trees) for each in generations} == {10}


@pytest.mark.parametrize("sample", [None, 0.1])
def test_the_result_is_the_best_tree_ever_seen_on_all_rows(sample):
    data = mixed_data(1, 120)
    settings = EvolutionSettings.from_preset(
        "textbook", population=10, replacement="complete", mutation=1, fitness_sample=sample
    )
    evolution = Evolution(data, settings)
    bests = [max(evolution.fitness.of(each.trees)) for each in evolution.run()]
    model = fit(data, settings)
    assert bests[-1] < max(bests) == model.fitness
    assert model.best_generation == bests.index(max(bests))


def test_changing_the_test_rows_changes_nothing_in_the_tree():
    data, settings = mixed_data(2, 90), EvolutionSettings(**SMALL)
    tests = (None, mixed_data(3), mixed_data(4, 7))
    assert len({train(LEARNER, Split(data, test), settings).model.text() for test in tests}) == 1


@given(datasets, any_settings, st.integers(0, 4))
def test_a_continued_run_equals_an_unbroken_one(data, settings, pause):
    whole, resumed = Evolution(data, settings), Evolution(data, settings)
    generations = [*whole.run()]
    start = pickle.loads(pickle.dumps(generations[min(pause, len(generations) - 1)].moment()))
    last = last_generation(resumed, start)
    assert last.census == generations[-1].census
    assert last.champion.generation == generations[-1].champion.generation
    assert texts(last, resumed) == texts(generations[-1], whole)


def test_forgetting_regions_changes_nothing(monkeypatch):
    data, settings = mixed_data(5, 150), EvolutionSettings(population=20, generations=20)
    usual = fit(data, settings)
    monkeypatch.setattr(space_module, "MOST_REGIONS", 30)
    evolution = Evolution(data, settings)
    for generation in evolution.run():
        scored = generation.census.trees_scored
        assert 0 < len(evolution.space._regions) < 40
        assert gc.isenabled()
    assert scored == usual.trees_scored
    assert not evolution.space._regions
    assert fit(data, settings).text() == usual.text()


def test_another_process_finds_the_same_tree_and_another_seed_does_not():
    code = (
        "from core.evolution.learner import *; from core.sources import open_source;"
        "m = fit(open_source('sample:monks-2').split.train, EvolutionSettings(generations=9));"
        "print(m.fitness, m.trees_scored)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    data = open_source("sample:monks-2").split.train
    same, other = (fit(data, EvolutionSettings(generations=9, seed=seed)) for seed in (0, 1))
    assert printed.split() == [str(same.fitness), str(same.trees_scored)]
    assert other.trees_scored != same.trees_scored


def test_endings():
    data = open_source("sample:monks-1").split.train
    base = EvolutionSettings(population=10).lasting(10_000_000)
    assert fit(data, base.but(generations=7)).generations == 7
    patient = fit(data, base.but(patience=5))
    assert patient.generations == patient.best_generation + 5
    aimed = fit(data, base.but(target_fitness=0.85))
    assert aimed.fitness >= 0.85 and aimed.generations == aimed.best_generation
    assert fit(data, base.but(seconds=0.01)).generations < 10_000_000


def test_progress_is_that_of_this_run_towards_its_nearest_ending():
    def shares(settings, start=None):
        heard = []
        with listening(lambda share, doing: doing == "Evolving" and heard.append(share)):
            last_generation(Evolution(mixed_data(0), settings), start)
        return heard

    settings = EvolutionSettings(**SMALL)
    start = last_generation(Evolution(mixed_data(0), settings)).moment()
    assert sorted(set(shares(settings.lasting(10), start))) == [0, 0.25, 0.5, 0.75]
    assert max(shares(settings.lasting(10_000_000).but(seconds=0.2))) > 0.01


def test_a_longer_run_leaves_no_more_for_the_paused_collector(monkeypatch):
    def garbage(generations):
        gc.collect()
        with space_module.collector_paused():
            fit(mixed_data(5, 150), EvolutionSettings(population=20).lasting(generations))
            return gc.collect()

    monkeypatch.setattr(space_module, "MOST_REGIONS", 30)
    assert garbage(50) < garbage(1) + 500


def test_plain_copies_are_not_counted_as_scored():
    settings = EvolutionSettings(**SMALL, crossover=0)
    assert fit(mixed_data(0), settings.but(mutation=0)).trees_scored == 10
    assert 10 < fit(mixed_data(0), settings.but(tries=1)).trees_scored <= 70


@pytest.mark.parametrize("only", ["change", "grow", "cut", "reshape", None])
def test_each_mutation_can_be_switched_off(only):
    switches = {name: name == only for name in ("change", "grow", "cut", "reshape")}
    settings = EvolutionSettings.from_preset(
        "textbook", population=10, generations=30, mutation=1, crossover=float(only is None),
        leaf_penalty=30 if only == "cut" else 0, splits="binary", seed=3, **switches,
    )  # fmt: skip
    runs = (Evolution(mixed_data(seed, 150), settings).run() for seed in range(4))
    used = {step.operator for run in runs for each in run for step in each.champion.steps}
    allowed = {"reshape": {"insert", "raise"}, None: {"crossover"}}.get(only, {only})
    assert used and used <= allowed


@given(datasets, any_settings)
def test_clean_up_leaves_no_redundant_split(data, settings):
    evolution = Evolution(data, settings.but(leaf_penalty=0, test_penalty=0))
    space, fitness = evolution.space, evolution.fitness
    tree = max(last_generation(evolution).trees, key=lambda tree: tree.leaves)
    tidy = cleaned(tree, fitness)
    assert_valid(tidy, space)
    cuts = [with_subtree(tidy, path, at.leaf) for node, at, path in space.walk(tidy) if node.splits]
    before, after, *without = fitness.of([tree, tidy, *cuts])
    assert before <= after and all(score < after for score in without)


@given(datasets, st.sampled_from(["binary", "multiway"]))
def test_greedy_help_suggests_the_test_with_the_most_gain(data, splits):
    data = data.with_features([0, 1, 2])
    space = Evolution(data, EvolutionSettings(splits=splits)).space
    singles = [space.bits.of(np.arange(len(data)) == row) for row in range(len(data))]

    def gain(question):
        parts = space.questions[question].divide(space.root.rows)
        branch = [next(at for at, part in enumerate(parts) if part & row) for row in singles]
        joint = Counter(zip(branch, data.labels.tolist(), strict=True))
        sizes = Counter(branch)
        return sum(n * np.log(n / sizes[at]) for (at, _), n in joint.items())

    if space.root.leaf.errors:
        best = max(map(gain, range(len(space.questions))))
        assert gain(space.root.best_question()) == pytest.approx(best)


def test_thresholds_lie_between_values():
    assert thresholds(np.array([3, 1, np.nan, 1, 2.0]), 9).tolist() == [1.5, 2.5]
    assert thresholds(np.arange(100.0), 3).tolist() == [24.5, 49.5, 74.5]
    assert thresholds(np.array([1e308, 1.7e308]), 3).tolist() == [1.35e308]
    close = np.nextafter(1.0, 2) + np.array([0, np.spacing(1.0)])
    assert thresholds(close, 3).tolist() == [close[0]]
    assert not len(thresholds(np.array([np.nan]), 3))


def test_value_sets_hold_every_division_of_four_values_and_the_pure_one_of_many():
    assert len(value_sets(np.arange(8) % 4, np.arange(8) % 2, 255)) == 7
    codes = np.arange(40) % 10
    assert (0, 2, 4, 6, 8) in value_sets(codes, codes % 2, 255)


@pytest.mark.parametrize("preset", ["best", "textbook"])
@pytest.mark.parametrize(
    ("data", "least_right"),
    [
        (table("p", x=[1.0]), 1),
        (table("ppp", x=[1, 2, 3]), 3),
        (table("ppq", x=[1, 1, 1], a=["k"] * 3), 2),
        (table("ppq", x=[np.nan] * 3), 2),
        (table("pqpq" * 3, x=[-1.7e308, 1.7e308] * 6), 12),
        (table([f"c{n}" for n in range(500)], x=range(500)), 1),
        (table("pq" * 1500, name=[f"n{n}" for n in range(3000)]), 1500),
        (
            Dataset.of_images(
                np.eye(4, dtype=bool)[[0, 1] * 6].reshape(-1, 2, 2), "xo", [0, 1] * 6
            ),
            12,
        ),
    ],
)
def test_degenerate_data(data, least_right, preset):
    model = fit(data, EvolutionSettings.from_preset(preset, **SMALL))
    model.check()
    assert (model.predict(data) == data.labels).sum() >= least_right


def test_no_tree_grows_too_deep():
    names = [f"v{n}" for n in range(120)] * 3
    data = table(names, **{name: [float(each == name) for each in names] for name in names[:120]})
    settings = EvolutionSettings(**SMALL, leaf_penalty=0, test_penalty=0)
    assert fit(data, settings).tree.depth == MOST_DEPTH


def test_values_never_seen_and_missing_numbers():
    seen = table("pppqq", a=list("xxxyy"), n=[1, 1, 1, 9, 9])
    wider = replace(seen.schema, features=(Feature("a", ("x", "y", "z")), Feature("n")))
    new = Dataset.of(wider, [[2, np.nan]])
    for column, splits in ((0, "multiway"), (1, "binary")):
        model = fit(seen.with_features([column]), EvolutionSettings(**SMALL, splits=splits))
        assert model.size == 2 and model.predict(new.with_features([column])).tolist() == [0]


def test_notices():
    data = table("pq" * 5, name=[f"n{n}" for n in range(10)], x=[0, 1] * 5)
    settings = EvolutionSettings(**SMALL, fitness="recall", splits="multiway", max_leaves=5)
    model = fit(data, settings)
    recall, wide = model.notices[:2]
    assert "top-down" in model.text() and "One leaf" in recall and wide.endswith("each: name.")
    plain = fit(data, EvolutionSettings.from_preset("textbook", **SMALL))
    assert not plain.notices and "top-down" not in plain.text()


@given(st.lists(st.integers(-2, 12), max_size=12), st.integers(-2, 12))
def test_damaged_genes_give_a_valid_tree_or_a_message(genes, root):
    space = Evolution(mixed_data(0), EvolutionSettings()).space
    try:
        (tree,) = Forest(np.array(genes, dtype=np.int64), np.array([root])).trees(space)
    except LabError as error:
        assert "do not fit" in str(error)
    else:
        assert_valid(tree, space)


def test_snapshots_do_not_change_as_the_run_goes_on():
    evolution = Evolution(mixed_data(7, 100), EvolutionSettings(population=10))
    generations = evolution.run()
    before = texts(first := next(generations), evolution)
    assert texts([*islice(generations, 20)][-1], evolution) != before == texts(first, evolution)
