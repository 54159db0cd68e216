"""Saving and reopening a workspace and a model, with a tree grown on 20 columns of 4 values."""

import sys
from pathlib import Path
from subprocess import run
from tempfile import TemporaryDirectory

from core.readers.reading import Reading
from core.readers.writers import csv_bytes
from core.saving.models import SavedModel, load_model, save_model
from core.sources import Source
from gui_lab.app import application
from gui_lab.window import Window
from tests.benchmarks.bench_trees import categories
from tests.benchmarks.harness import Row, best_seconds, seconds_text, timed
from tests.benchmarks.watching import watched


def window_row(what, window, act):
    watch = watched(act, lambda: not window.workspace.jobs.keys)
    return Row(
        what, f"{seconds_text(watch.seconds)}; longest pause {seconds_text(max(watch.gaps))}"
    )


def rows_at(size, window, folder):
    data, about = categories(size), f"{size:,} rows"
    window.workspace.open(Source(about, Reading(data)))
    tab = window.tabs.current
    watched(tab.train, lambda: tab.result)
    saved, model = (
        SavedModel.of(tab.learner, tab.result, Reading(data).layout),
        folder / "model.json",
    )
    work = folder / "work.mllab"
    yield window_row(
        f"Window: save the workspace, {about}", window, lambda: window.saver.save_to(work)
    )
    yield window_row(f"Window: reopen it, {about}", window, lambda: window.saver.open(work))
    both = best_seconds(lambda: (save_model(saved, model), load_model(model)))
    yield timed(f"`core`: save and load the model, {about}", both)
    (folder / "new.csv").write_bytes(csv_bytes(data))
    command = [sys.executable, "-m", "gui_lab", "predict", model, folder / "new.csv", "--json"]
    seconds = best_seconds(lambda: run(command, capture_output=True, check=True))
    yield timed(f"`ml-lab predict`, {about}", seconds)


def rows():
    application()
    window = Window()
    window.show()
    window.tabs.go_to("tree")
    with TemporaryDirectory() as folder:
        for size in (1_000, 10_000, 100_000):
            yield from rows_at(size, window, Path(folder))
    window.close_without_asking()
