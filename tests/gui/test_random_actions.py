"""A short run by default. For a long one:

python run.py test tests/gui/test_random_actions.py --actions 10000 -s -n0
"""

import ctypes
import gc
import platform

import numpy as np
import psutil
from PySide6.QtWidgets import QApplication

from gui_lab.tabs.learner import LearnerTab
from tests.gui.monkey import Monkey

LONG_RUN = 2000  # from here on, growth can be told from warming up
MOST_GROWTH_MIB = 60


def assert_nothing_is_stale(window):
    for tab in window.tabs.built.values():
        source = tab.shown_source
        assert source is None or window.workspace.sources[source.name] is source
        if isinstance(tab, LearnerTab) and (result := tab.result):
            assert result.model.schema.names == tab.rows.schema.names
            assert tab.headline.isEnabled() == (result.settings == tab.form.settings)
            scored = [scores.actual for scores in (result.train, result.test) if scores]
            assert not scored or np.array_equal(np.concatenate(scored), tab.rows.labels)


def mib_in_use():
    gc.collect()
    if platform.libc_ver()[0] == "glibc":  # it keeps freed memory for later, which is no leak
        ctypes.CDLL("libc.so.6").malloc_trim(0)
    return psutil.Process().memory_info().rss / 2**20


def test_random_actions_break_nothing(lab, faults, tmp_path, monkeypatch, pytestconfig):
    actions, seed = pytestconfig.getoption("actions"), pytestconfig.getoption("action_seed")
    (folder := tmp_path / "out").mkdir()
    monkey, memory = Monkey(lab, seed, folder, monkeypatch), []
    try:
        with lab.qtbot.captureExceptions() as exceptions:
            for done in range(1, actions + 1):
                monkey.act()
                assert_nothing_is_stale(lab.window)
                if exceptions:
                    raise exceptions[0][1]
                assert not faults, faults[0]
                if done % 250 == 0:
                    memory.append(mib_in_use())
                    print(f"{done}: {memory[-1]:.0f} MiB, {len(QApplication.allWidgets())} widgets")
    except BaseException:
        print("The last actions:", *monkey.log[-25:], sep="\n")
        raise
    if actions >= LONG_RUN:
        _, second, _, last = map(np.median, np.array_split(memory, 4))
        assert last - second < MOST_GROWTH_MIB
