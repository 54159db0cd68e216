"""Saving, reopening, closing and crashing."""

import os
import shutil
import subprocess
import sys

import psutil
import pytest
from PySide6.QtWidgets import QMessageBox

from core.learners import MODULES
from core.saving.workspaces import SavedTab, SavedWorkspace, pack, write_workspace
from gui_lab.tabs.catalogue import TABS
from tests.fuzz_workspaces import try_one
from tests.support import ROOT, SAVED, input_file

Answer = QMessageBox.StandardButton


@pytest.fixture
def answer(monkeypatch):
    return lambda button: monkeypatch.setattr(QMessageBox, "exec", lambda _: button)


def what_is_shown(lab):
    tabs = {name: lab.go_to(TABS[name][0]) for name in MODULES}
    return {
        name: (
            tab.source.name,
            tab.form.settings,
            tab.result.summary(),
            len(tab.timeline.snapshots),
        )
        for name, tab in tabs.items()
    }


def test_a_workspace_opens_whole_without_its_files(lab, tmp_path):
    shutil.copy(input_file("markup.csv"), tmp_path)
    for name in MODULES:
        lab.go_to(TABS[name][0])
        lab.set(seed=3)
        lab.train()
    lab.go_to("Decision tree")
    lab.open(tmp_path / "markup.csv")
    for name in MODULES:  # some follow the new file
        lab.go_to(TABS[name][0])
        lab.wait()
        if not lab.tab.result:
            lab.train()
    before = what_is_shown(lab)
    (tmp_path / "markup.csv").unlink()
    lab.save_and_reopen(tmp_path / "work.mllab")
    lab.save_and_reopen(tmp_path / "again.mllab")  # while most tabs are still unopened
    assert what_is_shown(lab) == before and before["tree"][0] == "markup.csv"
    lab.wait()
    assert not lab.window.isWindowModified() and "again.mllab" in lab.window.windowTitle()


def test_a_workspace_of_version_1_opens_whole(lab):
    lab.window.open_paths([str(SAVED / "version-1.mllab")])
    lab.wait()
    shown = what_is_shown(lab)
    tests = {name: facts.get("test", {}).get("correct") for name, (_, _, facts, _) in shown.items()}
    assert tests == {"knn": 72, "kmeans": None, "tree": 22, "evolve": 432, "perceptron": 93}
    assert shown["kmeans"][2]["model"]["sse"] == pytest.approx(6.9981, abs=1e-4)
    assert len(lab.go_to("Evolution").timeline.snapshots) == 21
    assert lab.workspace.pinned.tree.splits == 28
    assert len(lab.go_to("Experiments").history.outcome.runs) == 9
    assert lab.go_to("Data").source.all_rows.schema.classes == ("<=50K", ">50K")
    assert not any(tab.messages.text("error") for tab in lab.window.tabs.built.values())


def test_a_damaged_workspace_changes_nothing(lab, tmp_path):
    lab.train()
    tab = lab.save_and_reopen(path := tmp_path / "work.mllab")
    path.write_bytes(path.read_bytes()[:-200])
    lab.pick("File", "Open workspace")
    lab.wait()
    assert "work.mllab is damaged" in tab.messages.text("error")
    assert lab.tab is tab and tab.result.test.accuracy == (68, 75)


def test_a_workspace_damaged_behind_its_checksums_loads_or_is_refused(tmp_path):
    assert {try_one(seed, tmp_path) for seed in range(60)} == {True, False}


def test_a_result_that_does_not_fit_its_data_costs_only_that_tab(lab, tmp_path):
    lab.train()
    lab.go_to("Decision tree")
    lab.train()
    (_, neighbours), (_, tree) = map(lab.window.tabs.states().get, ("knn", "tree"))
    tabs = {"knn": SavedTab("iris", neighbours), "tree": SavedTab("iris", tree)}
    saved = SavedWorkspace((lab.workspace.sources["iris"],), tabs, "tree")
    lab.save_and_reopen(tmp_path / "work.mllab")
    write_workspace(pack(saved), tmp_path / "work.mllab")
    lab.pick("File", "Open workspace")
    lab.wait()
    assert "damaged" in lab.tab.messages.text("error") and lab.train().test.total == 27
    assert lab.go_to("Neighbours").result.test.accuracy == (68, 75)


def test_closing_asks_about_unsaved_work(lab, answer, tmp_path):
    lab.train()
    answer(Answer.Cancel)
    lab.window.close()
    lab.wait()
    assert lab.window.isVisible()
    answer(Answer.Save)
    lab.will_save(tmp_path / "no-such-folder" / "work.mllab")
    lab.window.close()
    lab.wait()
    assert lab.window.isVisible() and "Cannot write" in lab.tab.messages.text("error")
    lab.will_save(tmp_path / "work")
    lab.window.close()
    lab.wait_until(lambda: not lab.window.isVisible())
    assert (tmp_path / "work.mllab").exists()


MID_RUN = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox
import gui_lab.app, gui_lab.backup

gui_lab.backup._backup_folder = lambda: Path(sys.argv[1])
QMessageBox.exec = lambda box: QMessageBox.StandardButton.Discard

class Window(gui_lab.app.Window):
    def show_to_fit(self):
        super().show_to_fit()
        self.tabs.current.form.edit(k=3)
        self.tab = self.tabs.go_to("evolve")
        self.tab.form.edit(generations=100_000, patience=None)
        self.tab.train()
        self.saver.back_up()
        self.watch = QTimer(self, interval=20, timeout=self.look)
        self.watch.start()

    def look(self):
        if self.tab.timeline.snapshots and "backup" not in self.workspace.jobs.keys:
            self.watch.stop()
            print("running", flush=True)
            if sys.stdin.readline():
                self.close()

gui_lab.app.Window = Window
sys.exit(gui_lab.app.run_window([]))
"""


@pytest.fixture
def in_mid_run(tmp_path):
    """Another ML Lab, with unsaved work and a run under way, and its workers."""
    command = [sys.executable, "-c", MID_RUN, tmp_path / "backups"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    with subprocess.Popen(command, cwd=ROOT, env=environment, text=True, **pipes) as window:
        assert window.stdout.readline() == "running\n", window.stderr.read()
        workers = psutil.Process(window.pid).children(recursive=True)
        assert workers
        yield window, workers
        window.kill()


def have_ended(processes):
    try:
        return all(not each.is_running() or each.status() == "zombie" for each in processes)
    except psutil.NoSuchProcess:
        return False


def test_closing_in_mid_run_exits_cleanly(in_mid_run, tmp_path):
    window, workers = in_mid_run
    _, errors = window.communicate("close\n", timeout=60)
    assert window.returncode == 0 and "Traceback" not in errors and have_ended(workers)
    assert not list((tmp_path / "backups").iterdir())


def test_after_a_kill_no_worker_stays_and_the_work_is_offered_back(in_mid_run, lab):
    window, workers = in_mid_run
    lab.window.saver.offer_recovery()
    assert not lab.tab.messages.text("recovery")  # that window is still alive
    window.kill()
    window.wait()
    lab.wait_until(lambda: have_ended(workers))
    lab.window.saver.offer_recovery()
    lab.click(lab.tab.messages.banners["recovery"].buttons[0])
    lab.wait()
    assert lab.tab.form.settings.generations == 100_000 and lab.window.isWindowModified()
    assert lab.go_to("Neighbours").form.settings.k == 3


FAULTY = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import gui_lab.app, gui_lab.backup

gui_lab.backup._backup_folder = lambda: Path(sys.argv[1])

class Window(gui_lab.app.Window):
    def show_to_fit(self):
        super().show_to_fit()
        QTimer.singleShot(0, lambda: 1 / 0)
        QTimer.singleShot(1, self.copy_details)

    def copy_details(self):
        self.tabs.current.messages.banners["error"].buttons[0].click()
        print(QApplication.clipboard().text())
        self.close()

gui_lab.app.Window = Window
sys.exit(gui_lab.app.run_window([]))
"""


def test_an_unexpected_error_leaves_the_window_alive_and_offers_its_details(tmp_path):
    command = [sys.executable, "-c", FAULTY, tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert run.returncode == 0 and "ZeroDivisionError" in run.stdout
