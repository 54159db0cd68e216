"""Evolved trees on five other sets: accuracy and leaves in cross-validation."""

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from core.evaluation.result import train
from core.evaluation.splits import Split, fold_of_each_row
from core.learners import learner_named
from core.sources import open_source
from tests.benchmarks.harness import Row, seconds_text
from tests.support import REAL_FILES

FOLDS = {
    "other/car.data": 10,
    "other/tic-tac-toe.data": 10,
    "other/wine.data": 10,
    "course-2022/ionosphere.data": 10,
    "other/letter-recognition.data": 3,
}


def ours(name, split, **settings):
    learner = learner_named(name)
    result = train(learner, split, learner.settings(**settings))
    return result.test.accuracy.value, result.model.size, result.seconds


def scikit_learn(split):
    categories = ("values", OneHotEncoder(handle_unknown="ignore"), ~split.train.schema.is_numeric)
    tree = DecisionTreeClassifier(random_state=0)
    peer = make_pipeline(ColumnTransformer([categories], remainder="passthrough"), tree)
    peer.fit(split.train.cells, split.train.labels)
    return peer.score(split.test.cells, split.test.labels), tree.get_n_leaves(), 0


def three_learners(split, seed):
    return ours("evolve", split, seed=seed), ours("tree", split, prune="chi2"), scikit_learn(split)


def row(what, means, target="", met=None):
    evolved, pruned, peer = (
        f"{accuracy:.1%}, {leaves:,.0f} leaves" for accuracy, leaves, _ in means
    )
    peers = f"ID3 with chi2 {pruned}; scikit-learn {peer}"
    return Row(what, f"{evolved}, {seconds_text(means[0, 2])}", peers, None, target, met)


def rows():
    if not REAL_FILES.is_dir():
        yield Row("Five other sets", "not run: the UCI files are not beside this checkout")
        return
    by_set = []
    for path, folds in FOLDS.items():
        source = open_source(str(REAL_FILES / path))
        data = source.train.dataset
        fold = fold_of_each_row(data.labels, folds)
        runs = [three_learners(Split.holding_out(data, fold == at), at) for at in range(folds)]
        by_set.append(np.mean(runs, axis=0))
        yield row(f"{source.name}, {folds} folds", by_set[-1])
    evolved, pruned, _ = means = np.mean(by_set, axis=0)
    is_met = bool(evolved[0] >= pruned[0] and evolved[1] < pruned[1])
    yield row("Mean", means, "as accurate as ID3, and smaller", is_met)
