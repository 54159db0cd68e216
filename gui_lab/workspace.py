"""What the tabs share: the data sets opened so far, the job runner and the pinned tree."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count

from PySide6.QtCore import QObject, Signal

from core.learners import Learner
from core.samples import SAMPLE_PREFIX, SAMPLES
from core.settings import Settings
from core.sources import Source, open_source
from core.trees.pinned import Pinned
from gui_lab.jobs.runner import Runner


@dataclass(frozen=True)
class RunRecipe:
    learner: Learner
    settings: Settings
    source: Source


class Workspace(QObject):
    sources_changed = Signal()
    source_going = Signal(object)  # it is about to be replaced or removed
    source_replaced = Signal(object, object)  # the old source; the new one, or None if it has gone
    source_opened = Signal(object)  # the user has just asked for this one
    pin_changed = Signal()
    edited = Signal()  # there is something new to save; say so with `note_edit`
    # Requests from a tab to the window:
    experiment_wanted = Signal(object)  # add this RunRecipe to the experiments
    run_wanted = Signal(object)  # train this RunRecipe in its learner's tab
    tab_wanted = Signal(str)  # show the tab of this name, on the current tab's source
    file_wanted = Signal(str)  # ask for a "training" or a "test" file

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Runner(self)
        self.sources: dict[str, Source] = {}  # samples join when they are first used
        self.latest: str | None = None  # the name of the source that was opened last
        self.pinned: Pinned | None = None
        self._is_restoring = False

    @property
    def own_names(self) -> list[str]:
        return [name for name in self.sources if name not in SAMPLES]

    def source_named(self, name: str) -> Source:
        if name not in self.sources:
            self.sources[name] = open_source(SAMPLE_PREFIX + name)
        return self.sources[name]

    def add(self, source: Source) -> Source:
        """Keep a source under a name of its own, and return it as kept."""
        if source.sample != source.name or source.name in self.sources:
            source = self._uniquely_named(source)
        self.sources[source.name] = source
        self.sources_changed.emit()
        self.note_edit()
        return source

    def like(self, source: Source) -> Source | None:
        """The kept source of that name, or a numbered one, that has the same rows and split."""
        namesakes = (kept for name, kept in self.sources.items() if name.startswith(source.name))
        return next((kept for kept in namesakes if kept.split.equals(source.split)), None)

    def open(self, source: Source) -> Source:
        """Show a source in the current tab, adding it if it is new."""
        kept = self.sources.get(source.name)
        if kept and kept.sample == source.sample == source.name and kept.split.equals(source.split):
            source = kept
        elif kept is not source:
            source = self.add(source)
        self.latest = source.name
        self.source_opened.emit(source)
        return source

    def replace(self, old: Source, new: Source) -> Source:
        """Every tab that shows the old source changes to the new one, which takes its name."""
        self.source_going.emit(old)
        new = self.sources[old.name] = new if new.name == old.name else replace(new, name=old.name)
        self.source_replaced.emit(old, new)
        self.note_edit()
        return new

    def remove(self, source: Source) -> None:
        self.source_going.emit(source)
        del self.sources[source.name]
        self.latest = None if self.latest == source.name else self.latest
        self.source_replaced.emit(source, None)
        self.sources_changed.emit()
        self.note_edit()

    def pin(self, pinned: Pinned | None) -> None:
        self.pinned = pinned
        self.pin_changed.emit()
        self.note_edit()

    def note_edit(self) -> None:
        if not self._is_restoring:
            self.edited.emit()

    @contextmanager
    def restoring(self) -> Iterator[None]:
        """Showing saved work again makes nothing new to save."""
        self._is_restoring = True
        try:
            yield
        finally:
            self._is_restoring = False

    def reset(self, sources: Iterable[Source], pinned: Pinned | None) -> None:
        self.sources = {source.name: source for source in sources}
        self.latest, self.pinned = None, pinned

    def _uniquely_named(self, source: Source) -> Source:
        names = (source.name if n == 1 else f"{source.name} ({n})" for n in count(1))
        name = next(name for name in names if name not in self.sources and name not in SAMPLES)
        return source if name == source.name else replace(source, name=name)
