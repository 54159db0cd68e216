"""Evolved trees in the window and on the command line."""

import json
import subprocess
import sys
from itertools import cycle
from time import perf_counter

import numpy as np

from core.evolution.settings import EvolutionSettings
from core.readers.reading import Reading
from core.sources import Source
from gui_lab.app import application
from gui_lab.tabs.evolution import EvolutionTab
from gui_lab.workspace import Workspace
from tests.benchmarks.evolving import noisy_table
from tests.benchmarks.harness import Row, best_seconds, timed
from tests.benchmarks.watching import watched

WATCHED_SECONDS = 6


def tab_rows(app, workspace, source, population, has_targets=False):
    name, tab = f"{source.name}, population {population:,}", EvolutionTab(workspace)
    tab.resize(1280, 670)
    tab.form.show_settings(EvolutionSettings(population=population).lasting(100_000))

    def shown(act, repeats=5):
        return best_seconds(lambda: (act(), app.processEvents()), repeats)

    def row(what, seconds, limit=None):
        return timed(f"{name}: {what}", seconds, limit if has_targets else None)

    yield row("first picture", shown(lambda: (tab.show_source(source), tab.show()), 1))
    watched(app.processEvents, lambda: not workspace.jobs.keys)
    end = perf_counter() + WATCHED_SECONDS
    gaps = watched(tab.train, lambda: perf_counter() > end and tab.timeline.position > 2).gaps
    yield row("event-loop gap, 99th percentile", np.percentile(gaps, 99), 0.033)
    yield row("event-loop gap, worst", gaps.max(), 0.1)
    tab.timeline.skip_to_end()
    stopping = watched(tab.playback.stop.click, lambda: tab.result)
    yield row("from Stop to the scored result", stopping.seconds, 0.2)
    places = cycle([0, len(tab.timeline.snapshots) - 2])
    yield row("scrub to another tree", shown(lambda: tab.timeline.go_to(next(places))))
    tab.close()


def command_rows():
    def run(*words):
        start = perf_counter()
        printed = subprocess.run([sys.executable, *words], check=True, capture_output=True).stdout
        return perf_counter() - start, printed

    floor = 3 * min(run("-c", "import numpy")[0] for _ in range(3))
    runs = [run("-m", "gui_lab", "evolve", "sample:mushroom", "--json") for _ in range(3)]
    seconds, printed = min(runs)
    facts = json.loads(printed)
    yield timed("ml-lab evolve sample:mushroom", seconds, floor + facts["seconds"])
    pace, accuracy = facts["model"]["trees_scored"] / facts["seconds"], facts["test"]["accuracy"]
    yield Row("… trees scored a second", f"{pace:,.0f}", target="≥ 100,000", met=pace >= 100_000)
    yield Row("… test accuracy", f"{accuracy:.2%}", target="> 99.5%", met=accuracy > 0.995)


def rows():
    yield from command_rows()
    app, workspace = application(), Workspace()
    workspace.jobs.warm_up()
    yield from tab_rows(app, workspace, workspace.source_named("splice"), 1_000, has_targets=True)
    yield from tab_rows(app, workspace, workspace.source_named("mushroom"), 50, has_targets=True)
    for count in (10_000, 100_000):
        source = workspace.add(Source(f"{count:,} rows", Reading(noisy_table(count))))
        yield from tab_rows(app, workspace, source, 50)
    workspace.jobs.shut_down()
