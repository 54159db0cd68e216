"""Saving and reopening the workspace, and backing it up."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from core.errors import LabError
from core.saving.kinds import WORKSPACE_SUFFIX
from gui_lab.backup import Backup
from gui_lab.jobs.protocol import Failure
from gui_lab.jobs.runner import Job, ignore
from gui_lab.tabs.book import TabBook
from gui_lab.tabs.catalogue import TABS, tab_class
from gui_lab.views.dialogs import Button, ask, ask_file_to_save, ask_files_to_open
from gui_lab.workspace import Workspace

BACKUP_DELAY_MS = 10_000
BACKUP_SHARE = 0.02  # of the time, at most, goes on backups of a large workspace


class Saver(QObject):
    """The work is unsaved while it has had edits since the last save began."""

    changed = Signal()

    def __init__(self, workspace: Workspace, tabs: TabBook) -> None:
        super().__init__(tabs)
        self.path: Path | None = None
        self._workspace, self._tabs = workspace, tabs
        self._edits = self._saved_edits = 0
        self._backup: Backup | None = None
        self.backup_timer = QTimer(self, singleShot=True, interval=BACKUP_DELAY_MS)
        self.backup_timer.timeout.connect(self.back_up)
        workspace.edited.connect(self._note_edit)

    @property
    def is_unsaved(self) -> bool:
        return self._edits != self._saved_edits

    def after_asking(self, go_on: Callable[[], object]) -> None:
        """Go on once the work is saved, or the user has let it go."""
        choices = Button.Save | Button.Discard | Button.Cancel
        question = "Save this workspace first? It holds your data, settings and results."
        answer = ask(self._tabs, question, choices) if self.is_unsaved else Button.Discard
        if answer == Button.Save:
            self.save(go_on)
        elif answer == Button.Discard:
            go_on()

    def save(self, then: Callable[[], object] = ignore) -> None:
        self.save_to(self.path, then) if self.path else self.save_as(then)

    def save_as(self, then: Callable[[], object] = ignore) -> None:
        name = self.path.stem if self.path else "workspace"
        if path := ask_file_to_save(self._tabs, name, {WORKSPACE_SUFFIX: "ML Lab workspace"}):
            self.save_to(path, then)

    def save_to(self, path: Path, then: Callable[[], object] = ignore) -> None:
        edits = self._edits

        def done(_: None) -> None:
            self._mark_saved(path, edits)
            then()

        self._tabs.current.start_job("save", self._writing(path), done, doing="Saving")

    def ask_to_open(self) -> None:
        kinds = f"ML Lab workspace (*{WORKSPACE_SUFFIX});;All files (*)"
        if paths := ask_files_to_open(self._tabs, "Open a workspace", kinds):
            self.open(Path(paths[0]))

    def open(self, path: Path) -> None:
        self.after_asking(lambda: self._load(path, lambda: self._mark_saved(path, self._edits)))

    def back_up(self) -> None:
        if not self.is_unsaved:
            return
        began = monotonic()

        def done(_: None) -> None:
            patience = round((monotonic() - began) / BACKUP_SHARE * 1000)
            self.backup_timer.setInterval(max(BACKUP_DELAY_MS, patience))

        def failed(failure: Failure) -> None:
            text = f"No copy is being kept against a crash. {failure.message}"
            self._tabs.current.messages.say("backup", text, "warning")

        self._backup = self._backup or Backup.new()
        self._workspace.jobs.start(Job("backup", self._writing(self._backup.path), done, failed))

    def offer_recovery(self) -> None:
        if (found := Backup.left_by_a_crash()) is None:
            return
        messages = self._tabs.current.messages

        def adopt() -> None:
            self.discard_backup()
            self._backup, self.path = found, None
            self._note_edit()

        def discard() -> None:
            found.discard()
            messages.clear("recovery")

        actions = [
            ("Restore it", lambda: self.after_asking(lambda: self._load(found.path, adopt))),
            ("Discard it", discard),
        ]
        messages.say(
            "recovery", "ML Lab did not close properly, and had unsaved work.", "warning", actions
        )

    def discard_backup(self) -> None:
        self._workspace.jobs.cancel("backup")
        self.backup_timer.stop()
        if self._backup:
            self._backup.discard()
            self._backup = None

    def _note_edit(self) -> None:
        self._edits += 1
        if not self.backup_timer.isActive():
            self.backup_timer.start()
        self.changed.emit()

    def _mark_saved(self, path: Path, edits: int) -> None:
        self.path, self._saved_edits = path, edits
        if not self.is_unsaved:
            self.discard_backup()
        self.changed.emit()

    def _writing(self, path: Path) -> Callable[[], None]:
        from core.saving.workspaces import SavedTab, SavedWorkspace, pack, write_workspace

        tabs = {name: SavedTab(*state) for name, state in self._tabs.states().items()}
        sources = tuple(self._workspace.sources.values())
        saved = SavedWorkspace(sources, tabs, self._tabs.current_name, self._workspace.pinned)
        return partial(write_workspace, pack(saved), path)

    def _load(self, path: Path, then: Callable[[], None]) -> None:
        from core.saving.workspaces import read_workspace, unpack

        def show(packed: Any) -> None:
            try:
                saved = unpack(packed, {name: tab_class(name).state_type() for name in TABS}, path)
            except LabError as error:
                self._tabs.current.messages.say_failure(Failure.of(error))
                return
            self._workspace.reset(saved.sources, saved.pinned)
            states = {name: (tab.source, tab.state) for name, tab in saved.tabs.items()}
            self._tabs.restore(states, saved.current_tab)
            then()

        self._tabs.current.start_job("open", partial(read_workspace, path), show, doing="Opening")
