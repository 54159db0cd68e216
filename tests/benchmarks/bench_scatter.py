"""The scatter plot, and the Neighbours and Clusters tabs."""

from itertools import cycle

from core.readers.reading import Reading
from core.sources import Source
from gui_lab.app import application
from gui_lab.tabs.clusters import ClustersTab
from gui_lab.tabs.neighbours import NeighboursTab
from gui_lab.views.pictures import picture_bytes
from gui_lab.views.scatter.view import MODES
from gui_lab.workspace import Workspace
from tests.benchmarks.harness import best_seconds, timed
from tests.benchmarks.points import train_and_test
from tests.benchmarks.watching import watched

FRAME, AT_ONCE = 0.033, 0.1


class Stage:
    """A tab on show, with a stopwatch that runs until the window has been painted."""

    def __init__(self, kind, rows):
        self.app, self.workspace = application(), Workspace()
        self.tab = kind(self.workspace)
        self.tab.resize(1280, 670)
        self.tab.show()
        self.tab.begin()
        watched(self.workspace.jobs.warm_up, lambda: self.workspace.jobs.workers[0].is_idle)
        train, test = train_and_test(rows - rows // 10, rows // 10, 6)
        self.source = self.workspace.add(Source("points", Reading(train), Reading(test)))

    def shown(self, act, repeats=4):
        return best_seconds(lambda: (act(), self.app.processEvents()), repeats)

    def settled(self, act):
        return watched(act, lambda: not self.workspace.jobs.keys)

    def close(self):
        self.workspace.jobs.shut_down()
        self.tab.close()


def neighbour_rows(rows):
    stage, turns = Stage(NeighboursTab, rows), cycle((3, 5))
    tab, name = stage.tab, f"Neighbours, {rows:,} rows"
    first = stage.shown(lambda: tab.show_source(stage.source), 1)
    if rows < 100_000:  # bench_desktop has the larger one
        yield timed(f"{name}: first picture", first, 0.25)
    yield timed(
        f"{name}: pan", stage.shown(lambda: tab.scatter.pair.getViewBox().translateBy(x=0.1)), FRAME
    )
    for mode in MODES[1:]:
        yield timed(
            f"{name}: {mode.lower()}",
            stage.shown(lambda mode=mode: tab.scatter.mode.setCurrentText(mode), 1),
            0.25,
        )
    tab.scatter.mode.setCurrentIndex(0)
    first, rest = watched(tab.train, lambda: tab.survey), stage.settled(lambda: None)
    yield timed(f"{name}: train, and try every k for the slider", first.seconds)
    yield timed(f"{name}: then cross-validate every k", rest.seconds)
    yield timed(f"{name}: longest event-loop gap meanwhile", max(*first.gaps, *rest.gaps), AT_ONCE)
    yield timed(
        f"{name}: move the k slider",
        stage.shown(lambda: tab.slider.setValue(next(turns))),
        AT_ONCE,
    )
    yield timed(
        f"{name}: select a row", stage.shown(lambda: tab.selection.select([next(turns)])), AT_ONCE
    )
    yield timed(
        f"{name}: move the query",
        stage.shown(lambda: tab.move_query(tab.rows.cells[next(turns)])),
        AT_ONCE,
    )
    yield timed(f"{name}: next fold", stage.shown(lambda: tab.folds.step(1)), AT_ONCE)
    yield timed(
        f"{name}: export as SVG", best_seconds(lambda: picture_bytes(tab.picture(), ".svg"), 1)
    )
    stage.close()


def cluster_rows(rows):
    stage, turns = Stage(ClustersTab, rows), cycle((2, 3))
    tab, name = stage.tab, f"Clusters, {rows:,} rows"
    yield timed(
        f"{name}: first picture", stage.shown(lambda: tab.show_source(stage.source), 1), 0.25
    )
    run = stage.settled(tab.train)
    yield timed(f"{name}: 10 restarts and the silhouette", run.seconds)
    yield timed(f"{name}: longest event-loop gap meanwhile", run.gaps.max(), AT_ONCE)
    yield timed(f"{name}: scrub", stage.shown(lambda: tab.timeline.go_to(next(turns))), FRAME)
    run = stage.settled(lambda: tab.details.setCurrentWidget(tab.elbow))
    yield timed(f"{name}: elbow and silhouette for k up to 10", run.seconds)
    stage.close()


def rows():
    for size in (150, 100_000):
        yield from neighbour_rows(size)
        yield from cluster_rows(size)
