"""Decision trees."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from timeit import repeat

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from sklearn.tree import DecisionTreeClassifier

from core.dataset import Dataset, Feature, Schema
from core.evaluation.splits import Holdout
from core.export.trees import TREE_FORMATS
from core.readers.reading import Reading
from core.readers.writers import csv_bytes
from core.sources import Source, open_source
from core.trees.learner import fit
from core.trees.pruning_curve import pruning_curve
from core.trees.settings import TreeSettings
from gui_lab.app import application
from gui_lab.tabs.tree import TreeTab
from gui_lab.views.pictures import picture_bytes
from gui_lab.views.tree.view import EVERY_LEVEL, TreeView
from gui_lab.workspace import Workspace
from tests.benchmarks.harness import best_seconds, raced, timed
from tests.benchmarks.watching import watched
from tests.core.tree_data import chain
from tests.support import REAL_FILES

DEFAULT = TreeSettings()
FRAME = 0.033


def made(cells, labels, values=None):
    features = tuple(Feature(f"column {place}", values) for place in range(cells.shape[1]))
    classes = tuple(f"class {label}" for label in range(labels.max() + 1))
    return Dataset.of(Schema(features, "class", classes), cells, labels)


def categories(rows):
    """20 columns of 4 values; the class follows a rule on three, with 10% noise."""
    random = np.random.default_rng(rows)
    cells = random.integers(4, size=(rows, 20))
    rule = (cells[:, 0] == cells[:, 1]) | (cells[:, 2] == 0)
    return made(cells, (rule ^ (random.random(rows) < 0.1)).astype(int), tuple("abcd"))


def numbers(rows):
    """16 normal columns; 4 classes that follow noisy sums of them."""
    random = np.random.default_rng(rows)
    cells = random.normal(size=(rows, 16))
    sums = cells @ random.normal(size=(16, 4)) + random.normal(size=(rows, 4))
    return made(cells, sums.argmax(axis=1))


def race(what, data, lead):
    """In CPU time, both on one thread. scikit-learn gets its one-hot float32 matrix for free."""
    columns = [
        data.cells[:, [place]] == np.arange(count) if count else data.cells[:, [place]]
        for place, count in enumerate(data.schema.value_counts)
    ]
    matrix = np.hstack(columns).astype(np.float32)
    peer = partial(DecisionTreeClassifier(criterion="entropy").fit, matrix, data.labels)
    repeats = 1 if len(data) > 50_000 else 3 if len(data) > 10_000 else 9
    works = (partial(fit, data, DEFAULT), peer)
    ours, theirs = (
        min(repeat(work, timer=process_time, repeat=repeats, number=1)) for work in works
    )
    return raced(f"Grow: {what}", ours, "scikit-learn", theirs, lead)


def learner_rows():
    for size in (2_000, 20_000, 200_000):
        yield race(f"{size:,} × 20 categories", categories(size), 3)
    for name in ("mushroom", "splice"):
        yield race(name, open_source(f"sample:{name}").all_rows, 3)
    for size in (2_000, 20_000, 200_000):
        yield race(f"{size:,} × 16 numbers", numbers(size), 1)
    if (letters := REAL_FILES / "other" / "letter-recognition.data").exists():
        yield race("letter-recognition", open_source(str(letters)).all_rows, 1)
    data = numbers(20_000)
    for prune in ("chi2", "reduced-error"):
        work = partial(fit, data, TreeSettings(prune=prune))
        yield timed(f"Grow and prune by {prune}, 20,000 × 16", best_seconds(work, 1))
    yield timed(
        "Pruning curve, 20,000 × 16", best_seconds(partial(pruning_curve, data, DEFAULT), 1)
    )
    yield timed(
        "Grow a chain 2,000 levels deep", best_seconds(partial(fit, chain(2000), DEFAULT), 1)
    )


def tree_of(nodes):
    """A grown tree, cut back to just this many nodes."""
    tree = fit(numbers(4 * nodes), DEFAULT).tree
    return tree.cut(tree.marking(np.flatnonzero(tree.is_split)[nodes // 2 :]))


def painted(widget, act):
    def work():
        act()
        application_events()
        widget.repaint()

    return work


def application_events():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def slow_frame(view):
    """The 95th percentile of 60 frames while the picture is dragged about."""
    canvas, times = view.canvas, []
    for step in range(60):
        start = perf_counter()
        canvas.steer(
            canvas.camera.holding(
                canvas.camera.centre, canvas.camera.room / 2 + 9 * np.cos(step / 9)
            )
        )
        canvas.repaint()
        times.append(perf_counter() - start)
    return float(np.percentile(times, 95))


def view_rows():
    view = TreeView()
    view.resize(1280, 720)
    view.show()
    tree = tree_of(20_001)
    name = f"a {len(tree):,}-node tree"
    yield timed(f"Show {name}", best_seconds(painted(view, partial(view.show_tree, tree)), 1))
    unfold = painted(view, partial(view.set_depth, EVERY_LEVEL))
    yield timed(f"Unfold all of {name}", best_seconds(unfold, 1))
    forms = [partial(write, tree) for write in TREE_FORMATS.values()]
    yield timed(
        f"Write {name} as text, rules or DOT: slowest", max(best_seconds(f, 1) for f in forms)
    )
    for suffix in (".png", ".svg", ".pdf"):
        export = partial(picture_bytes, view, suffix)
        yield timed(f"Export {name} as {suffix}", best_seconds(export, 1))
    for name, zoom in (("all in view", None), ("words just shown", 0.43), ("full size", 1)):
        if zoom:
            view.canvas.zoom(zoom / view.canvas.camera.zoom, view.canvas.camera.room / 2)
        yield timed(
            f"Pan {len(tree):,} unfolded nodes, {name}: slow frame", slow_frame(view), FRAME
        )


def tab_rows(size):
    workspace = Workspace()
    tab = TreeTab(workspace)
    tab.resize(1280, 720)
    tab.show()
    source = workspace.add(Source("made", Reading(numbers(size)), holdout=Holdout(0.8)))

    def waiting(act):
        return painted(tab, partial(watched, act, lambda: not tab.is_running("train")))

    tab.form.show_settings(TreeSettings(prune="chi2"))
    tab.show_source(source)
    waiting(tab.train)()
    tab.cancel_jobs()
    for what, act in (
        ("Train to picture", tab.train),
        ("select a node", partial(tab.trees.main.canvas.select, 1)),
        ("select a row", partial(tab.selection.select, [7])),
        ("step back", partial(tab.timeline.step, -1)),
        ("another significance level", partial(tab.form.edit, significance=0.01)),
        ("cut a node", partial(tab.trees.edit_wanted.emit, 1, -1)),
    ):
        yield timed(f"Tab, {size:,} rows: {what}", best_seconds(waiting(act), 1))
    workspace.jobs.shut_down()
    tab.deleteLater()


def command_rows():
    def run(*words):
        return best_seconds(
            partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)
        )

    bare = run("-c", "import numpy")
    yield timed(
        "ml-lab tree sample:hepatitis", run("-m", "gui_lab", "tree", "sample:hepatitis"), 3 * bare
    )
    with TemporaryDirectory() as folder:
        for size in (2_000, 20_000):
            (path := Path(folder, "rows.csv")).write_bytes(csv_bytes(numbers(size)))
            yield timed(f"ml-lab tree, {size:,} × 16", run("-m", "gui_lab", "tree", str(path)))


def rows():
    yield from learner_rows()
    application()
    yield from view_rows()
    for size in (1_000, 100_000):
        yield from tab_rows(size)
    yield from command_rows()
