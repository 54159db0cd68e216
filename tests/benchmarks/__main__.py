"""Run the benchmarks, or those named, and print a Markdown table for each."""

import compileall
import gc
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from tests.support import ROOT

VERDICTS = {True: "met", False: "**missed**", None: ""}


def print_table(name):
    module = import_module(f"tests.benchmarks.bench_{name}")
    gc.freeze()  # as the window does
    print(f"\n### {module.__doc__.splitlines()[0].rstrip('.')}\n")
    print("| Work | ML Lab | Peer | Lead | Target | |\n|---|---|---|---|---|---|")
    for row in module.rows():
        lead = "" if row.lead is None else f"{row.lead:.1f}×"
        cells = [row.what, row.ours, row.peer, lead, row.target, VERDICTS[row.met]]
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    for package in ("core", "gui_lab"):  # as pip does, even where Python may not write bytecode
        compileall.compile_dir(ROOT / package, quiet=1)
    known = sorted(path.stem[len("bench_") :] for path in Path(__file__).parent.glob("bench_*.py"))
    names = sys.argv[1:] or known
    if unknown := set(names) - set(known):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Try {', '.join(known)}.")
    if len(names) == 1:
        print_table(names[0])
    else:  # a process each, so that one's memory and imports do not colour the next
        runs = [subprocess.run([sys.executable, "-m", __package__, name]) for name in names]
        sys.exit(max(run.returncode for run in runs))
