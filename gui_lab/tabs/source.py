"""A tab that shows one data set at a time."""

from typing import Any, ClassVar

from PySide6.QtGui import QShowEvent

from core.sources import Source
from gui_lab.tabs.base import Tab
from gui_lab.views.chooser import DataChooser
from gui_lab.views.selection import Selection
from gui_lab.workspace import Workspace


class SourceTab(Tab):
    first_sample: ClassVar[str] = "iris"

    source: Source  # set before `source_changed` is first called

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.selection = Selection(self)
        self.chooser = DataChooser(workspace)
        self.controls.addWidget(self.chooser)
        self._latest_seen = workspace.latest
        self.chooser.chosen.connect(self.show_source)
        self.chooser.refused.connect(self.complain)
        workspace.source_replaced.connect(self._follow_replacement)

    def source_changed(self) -> None:
        """Draw `self.source`."""
        raise NotImplementedError

    def suits(self, source: Source) -> bool:
        """Whether to change to a file that was opened in another tab."""
        return True

    def holds_slow_work(self) -> bool:
        """If so, it stays on its data until the user chooses other data in this very tab."""
        return False

    def begin(self) -> None:
        self.show_source(self._suitable_latest() or self.workspace.source_named(self.first_sample))

    @property
    def shown_source(self) -> Source | None:
        return getattr(self, "source", None)

    def show_source(self, source: Source) -> None:
        self._latest_seen = self.workspace.latest
        if source is self.shown_source:
            return
        self.source = source
        self.chooser.show_source(source)
        self.messages.clear("error")
        self.source_changed()

    def restore(self, source: Source | None, state: Any) -> None:
        self.show_source(source or self.workspace.source_named(self.first_sample))

    def complain(self, text: str) -> None:
        self.messages.say("error", text, "error")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        is_news = self._latest_seen != self.workspace.latest and not self.holds_slow_work()
        if is_news and (latest := self._suitable_latest()):
            self.show_source(latest)
        self._latest_seen = self.workspace.latest

    def _suitable_latest(self) -> Source | None:
        latest = self.workspace.sources.get(self.workspace.latest or "")
        return latest if latest and self.suits(latest) else None

    def _follow_replacement(self, old: Source, new: Source | None) -> None:
        if self.shown_source and self.source.name == old.name:
            self.show_source(new or self.workspace.source_named(self.first_sample))
