"""Opening data files in the window: in a worker, and with a dialog only where one is needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMenu

from core.readers.notes import without_flags
from core.readers.preview import Problem, Request, attempt, attempt_test
from core.readers.reading import Reading, ReadOptions
from core.sources import Source, is_test_file_of
from gui_lab import recent
from gui_lab.tabs.base import Tab
from gui_lab.tabs.book import TabBook
from gui_lab.views.controls import add_action, refilling
from gui_lab.views.dialogs import ask_files_to_open, last_folder
from gui_lab.workspace import Workspace


class Opener(QObject):
    def __init__(self, workspace: Workspace, tabs: TabBook) -> None:
        super().__init__(tabs)
        self._workspace, self._tabs = workspace, tabs

    def fill_file_menu(self, menu: QMenu) -> None:
        menu.addAction("&Open training file…", "Ctrl+O", self._ask_for_training_file)
        menu.addAction("Open &test file…", "Ctrl+T", self._ask_for_test_file)
        menu.addAction("Open a &folder of images…", self._ask_for_folder)
        menu.addAction("Open with o&ptions…", "Ctrl+Shift+O", self._ask_for_file_and_options)
        refilling(menu.addMenu("Open &recent"), self._fill_recent_menu)
        menu.addAction("&How the file is read…", "Ctrl+I", self._ask_for_options)
        menu.addAction("Re&load", "F5", self._reload)

    def ask_for(self, wish: str) -> None:
        """Serve a tab's wish for a "training" or "test" file, other "options", or a "reload"."""
        {
            "training": self._ask_for_training_file,
            "test": self._ask_for_test_file,
            "options": self._ask_for_options,
            "reload": self._reload,
        }[wish]()

    def open_files(self, paths: Sequence[str]) -> None:
        """Data files that were dropped or named on the command line."""
        source = self._tabs.current.shown_source
        training_paths = source.train.paths if source and not source.sample else ()
        if len(paths) == len(training_paths) == 1 and is_test_file_of(training_paths[0], paths[0]):
            self._open_test_files(paths)
        else:
            self._open(Request(paths))

    def _ask_for_training_file(self) -> None:
        if paths := ask_files_to_open(self._tabs, "Open a training file, or it and its test file"):
            self._open(Request(paths))

    def _ask_for_test_file(self) -> None:
        if self._shown_source() and (paths := ask_files_to_open(self._tabs, "Open a test file")):
            self._open_test_files(paths)

    def _ask_for_folder(self) -> None:
        title = "Open a folder with a subfolder of images for each class"
        if folder := QFileDialog.getExistingDirectory(self._tabs, title, str(last_folder())):
            self._open(Request([folder]))

    def _ask_for_file_and_options(self) -> None:
        if paths := ask_files_to_open(self._tabs, "Open a training file"):
            self._show_dialog(Request(paths))

    def _ask_for_options(self) -> None:
        if source := self._source_from_files():
            self._show_dialog(Request.behind(source), source.name)

    def _reload(self) -> None:
        if source := self._source_from_files():
            self._open(Request.behind(source), source.name, may_ask=False)

    def _shown_source(self) -> Source | None:
        tab = self._tabs.current
        if tab.shown_source is None:
            tab.messages.say("error", "Choose the data set on the Data tab first.", "warning")
        return tab.shown_source

    def _source_from_files(self) -> Source | None:
        source = self._shown_source()
        if source and not (source.train.paths and (source.test is None or source.test.paths)):
            text = f"{source.name} was made or changed in the window, so no file holds it."
            self._tabs.current.messages.say("error", text, "warning")
            return None
        return source

    def _fill_recent_menu(self, menu: QMenu) -> None:
        requests = recent.requests()
        for request in requests:
            names = [Path(paths[0]).name for paths in (request.train, request.test) if paths]
            title = f"{' + '.join(names)}  ({Path(request.train[0]).parent.name})"
            add_action(menu, title, partial(self._open, request))
        menu.addSeparator()
        add_action(menu, "Forget these" if requests else "No recent files", recent.forget, requests)

    def _open(self, request: Request, in_place_of: str = "", may_ask: bool = True) -> None:
        """`in_place_of` names the source that this one is to replace."""
        tab = self._tabs.current

        def arrived(found: Source | Problem) -> None:
            if isinstance(found, Problem):
                self._complain(tab, found, in_place_of)
            elif found.train.target_candidates and may_ask:
                self._show_dialog(Request.behind(found), in_place_of)
            else:
                self._keep(found, in_place_of)

        tab.messages.clear("error")
        tab.start_job("open", partial(attempt, request), arrived, doing="Reading")

    def _open_test_files(self, paths: Sequence[str]) -> None:
        tab = self._tabs.current
        if (source := tab.shown_source) is None:
            return

        def arrived(found: Reading | Problem) -> None:
            if isinstance(found, Problem):
                self._complain(tab, found, source.name)
            else:
                self._keep(replace(source, test=found, holdout=None, sample=None), source.name)

        # Only the training file's schema and layout travel to the worker, not its rows.
        training = replace(source.train, dataset=source.train.dataset.take(slice(0)))
        request = Request(source.train.paths, paths, source.train.options)
        tab.messages.clear("error")
        tab.start_job("open", partial(attempt_test, request, training), arrived, doing="Reading")

    def _keep(self, source: Source, in_place_of: str) -> None:
        recent.remember(source)
        if old := self._workspace.sources.get(in_place_of):
            self._workspace.replace(old, source)
        else:
            self._workspace.open(source)

    def _complain(self, tab: Tab, problem: Problem, in_place_of: str) -> None:
        request = problem.request
        actions = [
            (title, partial(self._open, replace(request, options=options), in_place_of))
            for title, options in (problem.ways_out if request.train else ())
        ]
        if problem.may_yield_to_options:
            actions.append(("Options…", partial(self._show_dialog, request, in_place_of)))
        tab.messages.say("error", without_flags(problem.message), "error", actions)
        if problem.ways_out and request.train:
            tab.messages.banners["error"].buttons[0].setFocus()

    def _show_dialog(self, request: Request, in_place_of: str = "") -> None:
        from gui_lab.views.data.import_dialog import ImportDialog

        def chosen(options: ReadOptions) -> None:
            self._open(replace(request, options=options), in_place_of, may_ask=False)

        dialog = ImportDialog(self._tabs, self._workspace.jobs, request)
        dialog.chosen.connect(chosen)
        dialog.open()
