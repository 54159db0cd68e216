"""Reading files, and the Data tab."""

import csv
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from core.dataset import Dataset
from core.errors import LabError
from core.evaluation.splits import Holdout
from core.readers.files import read
from core.readers.splitting import split_files
from core.readers.writers import pbm_bytes
from core.sources import open_source
from tests.benchmarks.harness import Row, best_seconds, raced, seconds_text, timed
from tests.core.reading_support import xlsx_bytes

PEAK = """
import sys, psutil
from core.readers.files import read
idle = psutil.Process().memory_info().rss
read(sys.argv[1:])
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024 - idle)
"""


def typical_rows(count):
    """Twelve measurements, four counts, three categories and a class."""
    rng = np.random.default_rng(count)
    labels = rng.integers(3, size=count)
    measured = (rng.normal(size=(count, 12)) * 10 + labels[:, None] * 5).round(3)
    words = np.array(["north", "south", "east", "west"])
    columns = [
        *measured.T,
        *rng.integers(900, size=(4, count)),
        *words[rng.integers(4, size=(3, count))],
        words[labels],
    ]
    header = [*(f"f{n}" for n in range(19)), "class"]
    return [header, *map(list, zip(*(column.tolist() for column in columns), strict=True))]


def as_text(rows, **style):
    output = io.StringIO()
    csv.writer(output, lineterminator="\n", **style).writerows(rows)
    return output.getvalue()


def written(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return str(folder / name)


def styles(rows):
    plain = as_text(rows)
    gappy = [
        [("NA" if n % 50 == 9 and p < 16 else c) for p, c in enumerate(r)]
        for n, r in enumerate(rows)
    ]
    kinds = ["numeric"] * 16 + ["{north,south,east,west}"] * 4
    attributes = "".join(f"@attribute {n} {kind}\n" for n, kind in zip(rows[0], kinds, strict=True))
    digits = np.random.default_rng(0).integers(10, size=(len(rows) - 1, 20)).tolist()
    return {
        "CSV": plain,
        "CSV with quotes and gaps": as_text(gappy, quoting=csv.QUOTE_NONNUMERIC),
        "semicolons and decimal commas": plain.replace(",", ";").replace(".", ","),
        "runs of spaces": plain.replace(",", "  "),
        "single digits": as_text(digits),
        "ARFF": f"@relation r\n{attributes}@data\n" + plain.split("\n", 1)[1],
    }


def memory_row(what, path):
    times = (
        int(subprocess.check_output([sys.executable, "-c", PEAK, path])) / Path(path).stat().st_size
    )
    return Row(f"Memory to read {what}", f"{times:.1f}× the file", target="≤ 10×", met=times <= 10)


def reading_rows(folder, rows):
    for name, text in styles(rows).items():
        path = written(folder, "table", text)
        seconds = best_seconds(lambda path=path: read([path]))
        yield timed(f"Read 100,000 × 20, {name}", seconds, 0.5)
        if name == "CSV":
            numpy = best_seconds(
                lambda path=path: np.genfromtxt(path, None, delimiter=",", names=True), 1
            )
            yield raced("… against numpy, told the layout", seconds, "genfromtxt", numpy)
        if sys.platform == "linux" and name in ("CSV", "single digits"):
            yield memory_row(name, path)
    book = written(folder, "book", xlsx_bytes(S=rows[:10_001]))
    yield timed("Read 10,000 × 20, xlsx", best_seconds(lambda: read([book])))
    cells = np.random.default_rng(0).random((200, 10_000)).round(4)
    wide = written(folder, "wide", as_text(cells.tolist()))
    yield timed("Read 200 × 10,000, CSV", best_seconds(lambda: read([wide]), 1))
    pictures = Dataset.of_images(
        np.random.default_rng(0).random((10_000, 28, 28)) < 0.2, "XO", [0, 1] * 5000
    )
    images = written(folder, "images", pbm_bytes(pictures))
    yield timed("Read 10,000 images of 28×28", best_seconds(lambda: read([images])))


def refusal_rows(folder):
    def refused(path):
        try:
            read([path])
        except LabError:
            return
        raise AssertionError(f"{path} was read")

    for name, content in {
        "3,000,000 rows": "1.5,2,a\n" * 3_000_000,
        "a 10⁹ × 10⁹ image": "P1 1000000000 1000000000 1",
    }.items():
        path = written(folder, "vast", content)
        yield timed(f"Refuse {name}", best_seconds(lambda path=path: refused(path), 1), 2)


def command_rows(folder, paths):
    def run(*words):
        return best_seconds(
            lambda: subprocess.run(
                [sys.executable, *words], check=True, capture_output=True, cwd=folder
            ),
            5,
        )

    limit = 3 * run("-c", "import numpy")
    yield timed(
        "`inspect sample:hepatitis`", run("-m", "gui_lab", "inspect", "sample:hepatitis"), limit
    )
    yield timed(
        "`split sample:hepatitis`",
        run("-m", "gui_lab", "split", "sample:hepatitis", "100", "a", "--force"),
        limit,
    )
    yield timed("`inspect`, 100,000 × 20", run("-m", "gui_lab", "inspect", paths[100_000]))
    source = open_source(paths[100_000], holdout=Holdout(0.7))
    yield timed("Split 100,000 × 20 into two files", best_seconds(lambda: split_files(source), 1))


def window_rows(paths):
    from PySide6.QtCore import Qt

    from gui_lab.app import application
    from gui_lab.window import Window
    from tests.benchmarks.watching import watched

    app, window = application(), Window()
    window.resize(1280, 720)
    window.show()
    tab = window.tabs.go_to("data")
    table, bar = tab.browser.table, tab.browser.table.verticalScrollBar()

    def drawn(act):
        return best_seconds(lambda: (act(), app.processEvents()), 1)

    def opening(path):
        """Seconds until it is on screen, and the longest pause of the window meanwhile."""
        watch = watched(lambda: window.open_paths([path]), lambda: not window.workspace.jobs.keys)
        return watch.seconds + drawn(tab.update), watch.gaps.max()

    opening(paths[1000])  # starts the worker
    for count, path in paths.items():
        seconds, pause = opening(path)
        yield Row(
            f"Open {count:,} × 20 in the Data tab",
            f"{seconds_text(seconds)}; longest pause {seconds_text(pause)}",
        )
        if count < max(paths):
            continue  # the table's speed tells something only at the largest size
        for _ in range(20):
            app.processEvents()
        frames = [drawn(lambda n=n: bar.setValue(bar.maximum() * n // 20)) for n in range(1, 21)]
        yield timed("… scroll, median frame", np.median(frames), 0.033)
        yield timed("… sort", drawn(lambda: table.sortByColumn(3, Qt.SortOrder.DescendingOrder)))
        tab.browser.filter.setText("f1 > 3 and class = north")
        yield timed("… filter", drawn(lambda: tab.browser.subset.activated.emit(0)))
        yield timed("… select a row", drawn(lambda: table.selectRow(5)), 0.1)
    window.close_without_asking()


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder, table = Path(name), typical_rows(100_000)
        header, body = as_text(table).split("\n", 1)
        contents = {
            1000: as_text(table[:1001]),
            100_000: f"{header}\n{body}",
            1_000_000: f"{header}\n{body * 10}",
        }
        paths = {count: written(folder, f"{count}.csv", text) for count, text in contents.items()}
        yield from reading_rows(folder, table)
        del table, contents, body
        yield timed(
            "Read 1,000,000 × 20, CSV", best_seconds(lambda: read([paths[1_000_000]]), 1), 5
        )
        yield from refusal_rows(folder)
        yield from command_rows(folder, paths)
        yield from window_rows(paths)
