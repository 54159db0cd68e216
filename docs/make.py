"""Make the screenshots and transcripts in docs/ from the product itself.

python docs/make.py           (on Linux without a desktop: xvfb-run python docs/make.py)
"""

import subprocess
import sys
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QStandardPaths
from PySide6.QtTest import QTest

from gui_lab.app import application
from gui_lab.theme import theme
from gui_lab.window import Window

DOCS = Path(__file__).parent
# tab: (sample, theme, the row to select)
SCREENS = {
    "data": ("iris", "light", None),
    "knn": ("iris", "light", 108),
    "kmeans": ("iris", "dark", None),
    "tree": ("hepatitis", "light", None),
    "evolve": ("monks-1", "dark", None),
    "perceptron": ("xo", "light", None),
    "experiments": (None, "light", None),
}
TRANSCRIBED = ("votes", "monks-1", "monks-2", "monks-3", "mushroom", "splice")
TREE_LINES = 8
INTRODUCTION = f"""# Transcripts

What `tree` and `evolve` print for the samples, cut to the first {TREE_LINES} lines of each tree
and the main scores. `python docs/make.py` writes this page. Each time is the whole command's,
start-up included, on the machine named in [Performance](performance.md).
"""


def settle(window):
    QTest.qWait(300)
    while window.workspace.jobs.keys:
        QTest.qWait(50)
    QTest.qWait(700)


def make_screenshots():
    QStandardPaths.setTestModeEnabled(True)  # so that the user's own unsaved work is not offered
    application()
    window = Window()
    window.resize(1280, 720)
    window.show()
    for name, (sample, mode, row) in SCREENS.items():
        theme.apply(mode)
        tab = window.tabs.go_to(name)
        if sample:
            tab.show_source(window.workspace.source_named(sample))
        if name == "knn":
            tab.form.edit(k=5)
        if hasattr(tab, "timeline"):
            tab.train()
            settle(window)
            tab.timeline.skip_to_end()
        elif name == "experiments":
            tab.run()
        settle(window)
        if row is not None:
            tab.selection.select([row])
            settle(window)
        window.grab().save(str(DOCS / "images" / f"{name}.png"), "PNG", 0)
    window.close_without_asking()


def transcript(learner, sample):
    start = perf_counter()
    command = [sys.executable, "-m", "gui_lab", learner, f"sample:{sample}"]
    output = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    seconds = perf_counter() - start
    tree, *others, work = (section.splitlines() for section in output.split("\n\n"))
    scores = next(section for section in others if section[0].startswith("Score"))
    more = [f"… {len(tree) - TREE_LINES} more lines"] * (len(tree) > TREE_LINES)
    main = [line for line in scores if line.startswith(("Score", "Accuracy", "Baseline"))]
    lines = [f"$ ml-lab {learner} sample:{sample}", *tree[:TREE_LINES], *more, "", *main, "", *work]
    return "\n".join([f"About {seconds:.1f} s:", "", "```console", *lines, "```", ""])


def make_transcripts():
    parts = [INTRODUCTION]
    for sample in TRANSCRIBED:
        parts += [f"## {sample}\n", transcript("tree", sample), transcript("evolve", sample)]
    (DOCS / "transcripts.md").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    make_transcripts()
    make_screenshots()
