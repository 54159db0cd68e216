"""Evolved trees: test accuracy, leaves and CPU time of the default preset, as means of 10 seeds."""

from importlib.util import find_spec
from time import process_time

import numpy as np
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from core.evaluation.splits import Split
from core.evolution.learner import fit
from core.evolution.settings import EvolutionSettings
from core.sources import open_source
from tests.benchmarks.harness import Row, seconds_text
from tests.support import REAL_FILES

SEEDS = range(10)
# Accuracy in % and CPU seconds: our targets, and evtree 1.0-8's with its defaults and its leaves.
# evtree needs R, so its figures are a stated baseline, from the same kind of machine.
SETS = {
    "votes": ((94.5, 0.35), (95.2, 0.72, 2)),
    "monks-1": ((100, 0.45), (100, 0.92, 8)),
    "monks-2": ((88, 1.3), (65.4, 0.84, 6)),
    "monks-3": ((98, 0.3), (97.2, 0.33, 3)),
    "mushroom": ((99.9, 1), (99.9, 43, 5)),
    "splice": ((94.5, 2), (94.4, 24, 13)),
}


def split_of(name):
    """Only the splice sample has its rows in another order than the UCI file."""
    if name == "splice" and (path := REAL_FILES / "uci" / "splice.data").exists():
        data = open_source(str(path)).train.dataset
        return "splice", Split.holding_out(data, np.arange(len(data)) % 3 == 2)
    return name + " (sample order)" * (name == "splice"), open_source(f"sample:{name}").split


def with_cpu_seconds(work):
    start = process_time()
    return work(), process_time() - start


def ours(split, seed):
    model, seconds = with_cpu_seconds(lambda: fit(split.train, EvolutionSettings(seed=seed)))
    accuracy = 100 * np.mean(model.predict(split.test) == split.test.labels)
    return accuracy, seconds, model.size, model.trees_scored


def scikit_learn(split, seed):
    coder = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(split.train.cells)
    tree, cells = DecisionTreeClassifier(random_state=seed), coder.transform(split.train.cells)
    _, seconds = with_cpu_seconds(lambda: tree.fit(cells, split.train.labels))
    accuracy = 100 * tree.score(coder.transform(split.test.cells), split.test.labels)
    return accuracy, seconds, tree.get_n_leaves()


def gatree_row(name, split, our_pace):
    """One short run, since 100 trees × 100 generations would take it minutes on each set."""
    what = f"{name}: trees scored a second"
    goal = ("≥ 100,000", our_pace >= 100_000) if name == "mushroom" else ("", None)
    if not find_spec("gatree"):
        return Row(what, f"{our_pace:,.0f}", "gatree is not installed", None, *goal)
    from gatree.methods.gatreeclassifier import GATreeClassifier
    from pandas import DataFrame, Series

    trees, generations = (20, 10) if len(split.train) < 1000 else (10, 1)
    peer, data = GATreeClassifier(random_state=0), split.train
    varies = np.ptp(data.cells, axis=0) > 0  # it fails on a constant column
    cells, labels = DataFrame(data.cells[:, varies]), Series(data.labels)
    _, seconds = with_cpu_seconds(
        lambda: peer.fit(cells, labels, population_size=trees, max_iter=generations)
    )
    predicted = peer.predict(DataFrame(split.test.cells[:, varies]))
    accuracy = np.mean(predicted == split.test.labels)
    pace = trees * (generations + 1) / seconds
    run = f"{trees} trees × {generations} generations: {accuracy:.1%} in {seconds_text(seconds)}"
    return Row(what, f"{our_pace:,.0f}", f"gatree {pace:,.0f} ({run})", our_pace / pace, *goal)


def figures(accuracy, seconds, leaves):
    return f"{accuracy:.2f}%, {leaves:.0f} leaves, {seconds_text(seconds)}"


def rows():
    for sample, ((least_accuracy, most_seconds), evtree) in SETS.items():
        name, split = split_of(sample)
        accuracy, seconds, leaves, scored = np.mean([ours(split, seed) for seed in SEEDS], axis=0)
        greedy = np.mean([scikit_learn(split, seed) for seed in SEEDS], axis=0)
        yield Row(
            f"{name}: accuracy",
            figures(accuracy, seconds, leaves),
            f"scikit-learn {figures(*greedy)}",
            target=f"≥ {least_accuracy}%",
            met=bool(accuracy >= least_accuracy),
        )
        yield Row(
            f"{name}: CPU time",
            seconds_text(seconds),
            f"evtree (stated) {figures(*evtree)}",
            evtree[1] / seconds,
            f"≤ {seconds_text(most_seconds)}",
            bool(seconds <= most_seconds),
        )
        yield gatree_row(name, split, float(scored / seconds))
