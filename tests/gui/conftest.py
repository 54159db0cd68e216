"""A real window for each test, which must leave no worker, window or fault behind."""

import psutil
import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from gui_lab.app import application
from gui_lab.theme import theme
from gui_lab.views.messages import Messages
from gui_lab.window import Window
from tests.gui.driver import Lab


@pytest.fixture(autouse=True)
def private_preferences(qapp, tmp_path, monkeypatch):
    application()
    theme.apply(text_scale=1.0)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "prefs")
    )
    (backups := tmp_path / "backups").mkdir()
    monkeypatch.setattr("gui_lab.backup._backup_folder", lambda: backups)


@pytest.fixture
def faults(monkeypatch):
    """Tracebacks from workers, which the window would show as a message and survive."""
    found, say_failure = [], Messages.say_failure

    def record(messages, failure):
        found.extend(filter(None, [failure.details]))
        say_failure(messages, failure)

    monkeypatch.setattr(Messages, "say_failure", record)
    yield found
    assert not found, found[0]


@pytest.fixture
def lab(qtbot, monkeypatch, faults):
    window = Window()
    window.resize(1280, 720)
    window.show()
    qtbot.waitExposed(window)
    yield Lab(window, qtbot, monkeypatch)
    window.close_without_asking()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    workers = [child for child in psutil.Process().children() if is_worker(child)]
    assert not workers


def is_worker(process):
    try:
        return "gui_lab.jobs.worker" in process.cmdline()
    except psutil.Error:
        return False
