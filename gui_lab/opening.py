"""Opening data files in the window."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from core.readers.files import read_like
from core.sources import open_source
from gui_lab.tabs.book import TabBook
from gui_lab.views.dialogs import ask_files_to_open
from gui_lab.workspace import Workspace


class Opener(QObject):
    def __init__(self, workspace: Workspace, tabs: TabBook) -> None:
        super().__init__(tabs)
        self._workspace, self._tabs = workspace, tabs

    def fill_file_menu(self, menu: QMenu) -> None:
        menu.addAction("&Open training file…", "Ctrl+O", self.ask_for_training_file)
        menu.addAction("Open &test file…", "Ctrl+T", self.ask_for_test_file)

    def ask_for(self, part: str) -> None:
        self.ask_for_test_file() if part == "test" else self.ask_for_training_file()

    def ask_for_training_file(self) -> None:
        if paths := ask_files_to_open(self._tabs, "Open a training file"):
            self.open_files(paths)

    def ask_for_test_file(self) -> None:
        if paths := ask_files_to_open(self._tabs, "Open a test file"):
            self.open_test_files(paths)

    def open_files(self, paths: Sequence[str]) -> None:
        """Data files that were chosen, dropped or named on the command line."""
        work = partial(open_source, paths[0], paths[1:])
        self._tabs.current.start_job("open", work, self._workspace.open, doing="Reading")

    def open_test_files(self, paths: Sequence[str]) -> None:
        tab = self._tabs.current
        if source := tab.shown_source:
            tab.start_job(
                "open",
                partial(read_like, paths, source.train),
                lambda test: self._workspace.replace(
                    source, replace(source, test=test, holdout=None, sample=None)
                ),
                doing="Reading",
            )
