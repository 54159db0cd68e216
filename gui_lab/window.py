"""The main window: the tabs, the File menu, and files that are dropped on it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from core.saving.kinds import MODEL_SUFFIX, is_model, is_workspace
from gui_lab import menus
from gui_lab.opening import Opener
from gui_lab.saving import Saver
from gui_lab.tabs.book import TabBook
from gui_lab.views.controls import refilling
from gui_lab.views.dialogs import ask_files_to_open
from gui_lab.workspace import Workspace

Key = QKeySequence.StandardKey
USUAL_SIZE = QSize(1440, 860)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.workspace = Workspace(self)
        self.tabs = TabBook(self.workspace)
        self.opener = Opener(self.workspace, self.tabs)
        self.saver = Saver(self.workspace, self.tabs)
        self._has_painted = self._may_close = False
        self.setCentralWidget(self.tabs)
        self._add_menus()
        self._show_title()
        self.saver.changed.connect(self._show_title)
        self.workspace.file_wanted.connect(self.opener.ask_for)
        self.tabs.current.setFocus()

    def show_to_fit(self) -> None:
        """On a small screen, only the window manager knows how much room the frame leaves."""
        room = self.screen().availableSize() - QSize(20, 60)
        self.resize(USUAL_SIZE.boundedTo(room))
        self.show() if self.size() == USUAL_SIZE else self.showMaximized()

    def open_paths(self, paths: Sequence[str]) -> None:
        """Whatever they hold: a workspace, a model to apply, or data."""
        first = Path(paths[0])
        if is_workspace(first):
            self.saver.open(first)
        elif is_model(first):
            self.apply_model(first, paths[1:])
        else:
            self.opener.open_files(paths)

    def apply_model(self, model: Path, data_paths: Sequence[str] = ()) -> None:
        from core.saving.models import apply_model_file
        from gui_lab.views.predictions import PredictionsDialog

        def show(found: Any) -> None:
            PredictionsDialog(self, f"{model.name} on {Path(paths[0]).name}", found).show()

        if paths := data_paths or ask_files_to_open(
            self, f"Choose a file for {model.name} to predict"
        ):
            work = partial(apply_model_file, model, paths)
            self.tabs.current.start_job("open", work, show, doing="Predicting")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._has_painted:  # what follows can wait until the user has something to look at
            self._has_painted = True
            QTimer.singleShot(0, self, self.workspace.jobs.warm_up)
            QTimer.singleShot(0, self, self.saver.offer_recovery)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        QTimer.singleShot(
            0, self, lambda: self.open_paths(paths)
        )  # a dialog must not hold the drag

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.saver.is_unsaved and not self._may_close:
            event.ignore()
            self.saver.after_asking(lambda: QTimer.singleShot(0, self, self.close_without_asking))
            return
        self.workspace.jobs.shut_down()
        self.saver.discard_backup()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _add_menus(self) -> None:
        bar = self.menuBar()
        self._fill_file_menu(bar.addMenu("&File"))
        menus.fill_samples_menu(bar.addMenu("&Samples"), self.workspace)
        menus.fill_view_menu(bar.addMenu("&View"), self.tabs)
        menus.fill_help_menu(bar.addMenu("&Help"), self.tabs)

    def _fill_file_menu(self, menu: QMenu) -> None:
        self.opener.fill_file_menu(menu)
        menu.addSeparator()
        menu.addAction("Open &workspace…", "Ctrl+Shift+W", self.saver.ask_to_open)
        menu.addAction("&Save workspace", Key.Save, lambda: self.saver.save())
        menu.addAction("Save workspace &as…", "Ctrl+Shift+S", lambda: self.saver.save_as())
        menu.addSeparator()
        menu.addAction("Apply a saved &model…", self._ask_for_model)
        refilling(
            menu.addMenu("&Export"), lambda export: self.tabs.current.fill_export_menu(export)
        )
        menu.addSeparator()
        menu.addAction("&Quit", "Ctrl+Q", self.close)

    def _ask_for_model(self) -> None:
        kinds = f"ML Lab model (*{MODEL_SUFFIX});;All files (*)"
        if paths := ask_files_to_open(self, "Choose a saved model", kinds):
            self.apply_model(Path(paths[0]))

    def _show_title(self) -> None:
        path = self.saver.path
        self.setWindowTitle(f"{path.name}[*] – ML Lab" if path else "ML Lab[*]")
        self.setWindowModified(self.saver.is_unsaved)
