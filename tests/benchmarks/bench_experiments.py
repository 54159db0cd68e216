"""Experiments and reports."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from core.dataset import Dataset, Feature, Schema
from core.experiments.notebook import Draft
from core.experiments.pairs import pairs_within
from core.experiments.plan import Experiment
from core.experiments.protocols import Protocol
from core.experiments.runner import completed, run
from core.experiments.studies import Study, ready_made
from core.readers.reading import Reading
from core.reports.folder import write_report
from core.sources import Source, open_source
from gui_lab.app import application
from gui_lab.tabs.experiments import ExperimentsTab
from gui_lab.workspace import Workspace
from tests.benchmarks.harness import Row, best_seconds, raced, seconds_text, timed
from tests.benchmarks.watching import watched

LEARNERS = ("knn --k 3", "tree")


def blobs(count):
    rng = np.random.default_rng(count)
    labels = rng.integers(3, size=count)
    schema = Schema(tuple(Feature(f"x{n}") for n in range(8)), "class", ("p", "q", "r"))
    cells = rng.normal(size=(3, 8))[labels] + rng.normal(size=(count, 8))
    return Source(f"{count} rows", Reading(Dataset.of(schema, cells, labels)))


def command_seconds(*words, repeats=3):
    command = [sys.executable, *words]
    return best_seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats)


def against_scikit_learn(count):
    from sklearn.model_selection import StratifiedKFold, cross_validate
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler
    from sklearn.tree import DecisionTreeClassifier

    source = blobs(count)
    data = source.all_rows
    knn = make_pipeline(MinMaxScaler(), KNeighborsClassifier(3))
    scores, folds = ["accuracy", "precision_macro", "recall_macro"], StratifiedKFold(10)

    def peer():
        for model in (knn, DecisionTreeClassifier(criterion="entropy")):
            cross_validate(model, data.cells, data.labels, cv=folds, scoring=scores, n_jobs=jobs)

    jobs = -1 if count > 5_000 else None  # whichever is the quicker
    ours = best_seconds(lambda: pairs_within(run(Experiment((source,), LEARNERS)), 0), 2)
    what = f"Compare k-NN and a tree in 10 folds, {count:,} rows"
    return raced(what, ours, "scikit-learn", best_seconds(peer, 2))


def on_two_cores():
    outcomes = ready_made("ga", [open_source("sample:votes")]).outcomes
    alone, together = (best_seconds(lambda n=n: completed(outcomes, workers=n), 1) for n in (1, 2))
    return raced("The ga study on votes, 2 workers", together, "1 worker", alone, 1.7)


def report_of(repeats, folder):
    plan = Experiment((blobs(150),), LEARNERS, Protocol(repeats=repeats))
    study = replace(Study.of(plan), outcomes=(run(plan),))
    seconds = best_seconds(lambda: write_report(study, folder))
    return timed(f"Write the report of {plan.run_count:,} runs", seconds)


def gaps_while(tab, start):
    return watched(start, lambda: not tab.is_running("runs")).gaps


def in_the_window():
    application()
    tab = ExperimentsTab(Workspace())
    tab.resize(1280, 660)
    tab.show()
    yield timed("The tab's first results, with a worker to start", gaps_while(tab, tab.begin).sum())
    for repeats in (10, 100):
        tab.form.show_draft(Draft(("iris",), LEARNERS, Protocol(repeats=repeats)))
        yield smoothness(f"{30 * repeats:,} runs", gaps_while(tab, tab.run))
    yield timed("Redraw 3,000 runs", best_seconds(lambda: (tab.results.changed.emit(), tab.grab())))
    yield smoothness("the runs of basics", gaps_while(tab, lambda: tab.run_study("basics")))
    tab.workspace.jobs.shut_down()


def smoothness(what, gaps):
    usual, worst = np.percentile(gaps, 99), gaps.max()
    figures = f"{seconds_text(usual)}; {seconds_text(worst)}"
    title = f"Event-loop gap while {what} fill in: 99th percentile; worst"
    return Row(title, figures, target="33 ms; 100 ms", met=usual <= 0.033 and worst <= 0.1)


def rows():
    # First, since scikit-learn's many objects would lengthen every pause to collect garbage.
    yield from in_the_window()
    limit = 3 * command_seconds("-c", "import numpy")
    words = ["compare", "sample:hepatitis", "--learner", "tree", "--learner", "knn"]
    yield timed("ml-lab compare on hepatitis", command_seconds("-m", "gui_lab", *words), limit)
    yield from map(against_scikit_learn, (150, 1_500, 15_000))
    yield on_two_cores()
    with TemporaryDirectory() as folder:
        for study, most in (("basics", None), ("trees", 60)):
            seconds = command_seconds("-m", "gui_lab", "report", study, "--out", folder, repeats=1)
            yield timed(f"ml-lab report {study}", seconds, most)
        yield from (report_of(repeats, Path(folder)) for repeats in (1, 10, 100))
