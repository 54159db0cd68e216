"""Starting: the window, and commands on course-sized files."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

from tests.benchmarks.harness import Row, best_seconds, seconds_text
from tests.support import REAL_FILES

COURSE_FILES = {
    "inspect": ["course/hepatitis.dat"],
    "knn": ["course/iris-training.txt", "course/iris-test.txt"],
    "kmeans": ["course/iris.data"],
    "tree": ["course/hepatitis-training.dat", "course/hepatitis-test.dat"],
    "evolve": ["course/hepatitis-training.dat", "course/hepatitis-test.dat"],
    "perceptron": ["course/image.data"],
}
UNAIDED = [
    "course/iris-training.txt", "course/hepatitis.dat", "uci/monks-1.train",
    "uci/agaricus-lepiota.data", "uci/splice.data", "course/image.data",
]  # fmt: skip


@contextmanager
def launched(kind):
    """The seconds from starting the process to its first painted window, and the process."""
    start, command = time.perf_counter(), [sys.executable, "-m", "tests.benchmarks.launching", kind]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout.readline().strip() == b"painted"
        yield time.perf_counter() - start, process
        process.kill()


def launch_seconds(kind):
    with launched(kind) as (seconds, _):
        return seconds


def python(*words):
    return subprocess.run([sys.executable, *map(str, words)], capture_output=True)


def window_row():
    trials = [(launch_seconds("lab"), launch_seconds("bare")) for _ in range(9)]
    ours, bare = map(median, zip(*trials, strict=True))
    figure = f"{seconds_text(ours)}, {ours / bare:.2f} times a bare window's {seconds_text(bare)}"
    return Row("Launch, with iris drawn", figure, target="≤ 1.7 times", met=ours <= 1.7 * bare)


def command_row(command, files):
    words = ["-m", "gui_lab", command, *(REAL_FILES / name for name in files), "--json"]
    training = min(json.loads(python(*words).stdout).get("seconds", 0) for _ in range(3))
    ours = best_seconds(lambda: python(*words), 9)
    numpy = best_seconds(lambda: python("-c", "import numpy"), 9)
    limit = 3 * numpy + training
    target = f"≤ 3 × {seconds_text(numpy)} + {seconds_text(training)}"
    return Row(f"`ml-lab {command}`", seconds_text(ours), target=target, met=ours <= limit)


def rows():
    yield window_row()
    if not REAL_FILES.is_dir():
        yield Row("Commands on course files", "skipped: the files are not beside this checkout")
        return
    opened = sum(
        not python("-m", "gui_lab", "tree", REAL_FILES / name).returncode for name in UNAIDED
    )
    peer = "Orange and Weka 0 of 6 (quoted)"
    yield Row("Course files opened unaided", f"{opened} of 6", peer, None, "6 of 6", opened == 6)
    for command, files in COURSE_FILES.items():
        yield command_row(command, files)
