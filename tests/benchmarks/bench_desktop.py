"""Beside Orange and Weka.

On Linux, Orange is measured if ORANGE_PYTHON names a Python that has it, and Weka if `weka` is on
PATH. Launches also need xprop, and a DISPLAY or else Xvfb and openbox. Otherwise figures are
quoted. Times are medians of three, after one run to warm up.

Qt is imported only after the launches, since pages shared with this process would lower our PSS.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from select import select
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import psutil

from tests.benchmarks.bench_start import launched
from tests.benchmarks.harness import Row, best_seconds, seconds_text
from tests.support import REAL_FILES

ON_LINUX = sys.platform == "linux"
ORANGE = ON_LINUX and os.environ.get("ORANGE_PYTHON")
WEKA = ON_LINUX and shutil.which("weka")
PROGRAMS = {
    "ML Lab": [sys.executable, "-m", "gui_lab"],
    "Weka": [WEKA],
    "Orange": [ORANGE, "-m", "Orange.canvas", "--no-splash", "--no-welcome"],
}
RUNS, IDLE_SECONDS, PATIENCE = 4, 2, 30
NODES, POINTS = 2_271, 100_000


def compared(what, measured, quoted, text=seconds_text, limit=None):
    """Less is better, and the lead is over the best peer. A quoted figure fills each gap."""
    ours, peers = measured["ML Lab"], {name: measured.get(name, quoted[name]) for name in quoted}
    words = ", ".join(
        f"{name} {text(figure)}{'' if name in measured else ' (quoted)'}"
        for name, figure in peers.items()
    )
    target = (f"≤ {text(limit)}", ours <= limit) if limit else ()
    return Row(what, text(ours), words, min(peers.values()) / ours, *target)


def warm_median(figures):
    return median(figures[1:])


def in_orange(*words):
    command = [ORANGE, Path(__file__).with_name("orange_side.py"), *map(str, words)]
    return subprocess.run(command, capture_output=True, check=True).stdout


# Launching


def family(process):
    return [parent := psutil.Process(process.pid), *parent.children(recursive=True)]


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            for member in family(process):
                with suppress(psutil.NoSuchProcess):
                    member.terminate()


@contextmanager
def window_lists(screen):
    """Gives a function that waits for the window manager's next list. Polling would take a core."""

    def next_list():
        assert select([spy.stdout], [], [], PATIENCE)[0], "no window appeared"
        line = spy.stdout.readline()
        assert line, "the display cannot be reached"
        return set(re.findall(rb"0x\w+", line))

    command = ["xprop", "-root", "-spy", "_NET_CLIENT_LIST"]
    with running(command, env=screen, stdout=subprocess.PIPE, bufsize=0) as spy:
        yield next_list


def x_screen(stack):
    """The environment of a program on an X display with a window manager, if one can be had."""
    screen = os.environ | {"QT_QPA_PLATFORM": "xcb"}
    needed = ["xprop"] if screen.get("DISPLAY") else ["xprop", "Xvfb", "openbox"]
    if not (ON_LINUX and all(map(shutil.which, needed))):
        return None
    if not screen.get("DISPLAY"):
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x760x24"]
        server = stack.enter_context(running(command, stdout=subprocess.PIPE))
        screen["DISPLAY"] = f":{int(server.stdout.readline())}"
        stack.enter_context(running(["openbox"], env=screen, stdout=subprocess.DEVNULL))
        time.sleep(1)  # for openbox to take over
    return screen


@contextmanager
def on_screen(command, screen):
    """The seconds from starting a program until its window is shown, and the process."""
    with window_lists(screen) as next_list:
        earlier, start = next_list(), time.perf_counter()
        with running(command, env=screen, stdout=subprocess.DEVNULL) as process:
            while next_list() <= earlier:
                pass
            yield time.perf_counter() - start, process


def launch(opening):
    """Seconds to the window, and MiB once it is idle."""
    with opening() as (seconds, process):
        time.sleep(IDLE_SECONDS)
        usage = [member.memory_full_info() for member in family(process)]
    return seconds, sum(getattr(each, "pss", each.rss) for each in usage) / 2**20


def launch_rows():
    if ORANGE:
        in_orange()  # so that it starts offline
    with ExitStack() as stack:
        if screen := x_screen(stack):
            ways = {name: partial(on_screen, c, screen) for name, c in PROGRAMS.items() if c[0]}
        else:
            ways = {"ML Lab": partial(launched, "lab")}
        runs = [{name: launch(way) for name, way in ways.items()} for _ in range(RUNS)]
    seconds, mib = (
        {name: warm_median([run[name][part] for run in runs]) for name in ways} for part in (0, 1)
    )
    note = "" if screen else ", ours with no X display"
    yield compared(f"Launch to window{note}", seconds, {"Weka": 1.84, "Orange": 1.97})
    quoted = {"Weka": 111, "Orange": 388}
    yield compared(f"Idle memory (PSS){note}", mib, quoted, "{:.0f} MiB".format, 190)


# Showing much at once, on the same rows and the same Qt platform


def orange_showing(folder, kind, data, *more):
    if not ORANGE:
        return {}
    np.savez(path := Path(folder, "rows.npz"), data.cells, data.labels)
    return {"Orange": warm_median([*map(float, in_orange(kind, path, *more).split())])}


def tree_rows(folder):
    from gui_lab.views.tree.view import EVERY_LEVEL, TreeView
    from tests.benchmarks.bench_trees import numbers, painted, tree_of

    def seconds(depth):
        view, tree = TreeView(), tree_of(NODES)
        view.resize(1280, 720)
        painted(view, view.show)()

        def show():
            view.show_tree(tree)
            if depth:
                view.set_depth(depth)

        taken = best_seconds(painted(view, show), 1)
        view.close()
        return taken

    orange = orange_showing(folder, "tree", numbers(4 * NODES), NODES)
    for how, depth in (
        ("folded as it opens", None),
        ("all unfolded (too small for words)", EVERY_LEVEL),
    ):
        measured = orange | {"ML Lab": warm_median([seconds(depth) for _ in range(RUNS)])}
        what = f"Show a {NODES:,}-node tree, {how}"
        yield compared(what, measured, {"Orange": 1.32}, limit=0.15)


def points_row(folder):
    from gui_lab.tabs.neighbours import NeighboursTab
    from tests.benchmarks.bench_scatter import Stage

    times = []
    for _ in range(RUNS):
        stage = Stage(NeighboursTab, POINTS)
        times.append(stage.shown(partial(stage.tab.show_source, stage.source), 1))
        stage.close()
    measured = orange_showing(folder, "points", stage.source.all_rows)
    measured["ML Lab"] = warm_median(times)
    return compared(f"Show {POINTS:,} points", measured, {"Orange": 0.84}, limit=0.25)


# Using the window


class Student:
    """Clicks the widgets of a new window, and counts."""

    def __init__(self):
        from gui_lab.window import Window

        self.window, self.clicks = Window(), 0
        self.window.resize(1280, 720)
        self.window.show()
        bar = self.window.tabs.tabBar()
        titles = [bar.tabText(place) for place in range(bar.count())]
        self.click(bar, bar.tabRect(titles.index("Decision tree")))
        self.tab = self.window.tabs.current

    def click(self, widget, part):
        from PySide6.QtCore import Qt
        from PySide6.QtTest import QTest

        from tests.benchmarks.watching import watched

        assert widget.isVisible() and widget.isEnabled()
        press = partial(QTest.mouseClick, widget, Qt.MouseButton.LeftButton, pos=part.center())
        watched(press, lambda: not self.window.workspace.jobs.keys)
        self.clicks += 1

    def choose(self, *titles):
        menu = self.window.menuBar()
        for title in titles:
            action = next(a for a in menu.actions() if a.text().replace("&", "").startswith(title))
            self.click(menu, menu.actionGeometry(action))
            menu = action.menu()

    def open(self, paths):
        with patch("gui_lab.opening.ask_files_to_open", return_value=paths):
            self.choose("File", "Open training file")
        self.clicks += 2  # the system's dialog: pick, and Open
        assert [*self.tab.source.train.paths, *self.tab.source.test.paths] == paths

    def train(self):
        from tests.benchmarks.watching import watched

        self.click(self.tab.train_button, self.tab.train_button.rect())
        watched(lambda: None, lambda: self.tab.timeline.is_at_last)
        assert self.tab.headline.facts[0].startswith("Test")
        assert len(self.tab.trees.main.canvas.scene.drawing) > 1
        self.window.close_without_asking()


def clicks_row(what, limit, paths=()):
    student = Student()
    if paths:
        student.open(paths)
    student.train()
    what, clicks = f"Clicks to a tree with its test accuracy, {what}", student.clicks
    peers = "Weka 17, Orange 22: estimates (quoted)"
    return Row(what, str(clicks), peers, None, f"≤ {limit}", clicks <= limit)


def splice_row():
    from gui_lab.views.tree.camera import READABLE
    from gui_lab.views.tree.lettering import letterings

    student = Student()
    student.choose("Samples", "splice")
    student.train()
    canvas = student.tab.trees.main.canvas
    camera, scene = canvas.camera, canvas.scene
    sizes = [each.font.pixelSize() * camera.zoom for each in letterings()]
    screens = (camera.bounds[2] - camera.bounds[0]) * camera.zoom / student.window.width()
    ours = (
        f"zoom {camera.zoom:.0%}, text {min(sizes):.1f} to {max(sizes):.1f} px, {screens:.2f} "
        f"screens wide; folded to {len(scene.drawing)} boxes of {len(scene.tree)} nodes"
    )
    peers = "Orange 37 screens wide at least zoom, Weka an unreadable pile (quoted)"
    met = bool(camera.zoom >= READABLE and camera.sees_all)
    return Row("Splice tree as opened at 1280×720", ours, peers, None, "in view, with words", met)


def rows():
    with TemporaryDirectory() as folder, patch.dict(os.environ):
        for kind in ("CONFIG", "DATA", "CACHE"):  # nobody's own settings are read or changed
            os.environ[f"XDG_{kind}_HOME"] = str(Path(folder, kind))
        yield from launch_rows()

        from gui_lab.app import application

        application()
        yield from tree_rows(folder)
        yield points_row(folder)
        yield clicks_row("on a sample", 2)
        if REAL_FILES.is_dir():
            paths = [
                str(REAL_FILES / f"course/hepatitis-{part}.dat") for part in ("training", "test")
            ]
            yield clicks_row("on two files picked with one drag", 6, paths)
        yield splice_row()
