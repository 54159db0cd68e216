"""A tab that trains one learner: settings in, a job out, and snapshots and a result back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from core.arrays import Ints
from core.dataset import Dataset
from core.errors import LabError, require
from core.evaluation.result import M, Result, S, train
from core.evaluation.splits import Split
from core.export.scores import headline
from core.learners import Learner
from core.readers.notes import without_flags
from core.sources import Source
from gui_lab.tabs.run_actions import RunActions
from gui_lab.tabs.source import SourceTab
from gui_lab.views.playback import PlaybackBar
from gui_lab.views.rows import RowsPanel
from gui_lab.views.scores import ScoresPanel
from gui_lab.views.settings_form import SettingsForm
from gui_lab.views.timeline import Timeline
from gui_lab.workspace import Workspace

T = TypeVar("T")
X = TypeVar("X")

QUICK_SECONDS = 0.5
OUT_OF_DATE = "The settings have changed since this result was made."


@dataclass(frozen=True, eq=False)
class LearnerState(Generic[S, M, T, X]):
    settings: S
    result: Result[S, M] | None
    snapshots: tuple[T, ...]
    position: int
    extra: X | None


class LearnerTab(SourceTab, Generic[S, M, T]):
    """S is the learner's settings, M its model and T its snapshot.

    A subclass adds its views in `__init__` and overrides the hooks below. Always `show_data` comes
    first, then `show_snapshot` and `show_result` in any order.
    """

    learner: ClassVar[Learner]
    snapshot_type: ClassVar[Any] = None  # None: the learner has no playback bar
    extra_type: ClassVar[Any] = None  # what `extra_state` gives

    split: Split
    rows: Dataset  # what the views show: the rows trained on, and then the test rows
    training_count: int

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.result: Result[S, M] | None = None
        self.run_settings: S | None = None  # of the result, or of the run under way
        self.timeline: Timeline[T] = Timeline(self)
        self.form: SettingsForm[S] = SettingsForm(self.learner.settings())  # type: ignore[arg-type]
        self.train_button = self.main_button("Train", "Train with these settings", self.train)
        self.playback = PlaybackBar(self.timeline)
        self.scores, self.rows_panel = ScoresPanel(self.selection), RowsPanel(self.selection)
        self.run_actions = RunActions(self, self.learner, self.form)
        self._is_live = False  # the run, or its first playing, has not ended
        self._reruns = False
        self._kept: dict[str, tuple[Source, LearnerState[S, M, T, Any]]] = {}
        self._place_parts()
        self._connect_parts()

    # Hooks

    def show_data(self) -> None:
        """Draw `self.rows`, with no model. A LabError raised here becomes a message."""

    def show_result(self) -> None:
        """Draw `self.result`, which is None when a run begins or the data changes."""

    def show_snapshot(self, snapshot: T) -> None:
        """Draw one moment of the run, and set `self.playback.caption`."""

    def show_selection(self) -> None:
        """Mark and explain `self.selection`."""

    def job(self, settings: S) -> Callable[[], Any]:
        """A function that returns a Result, or a generator of snapshots that returns one."""
        return partial(train, self.learner, self.split, settings)

    def job_after_stop(self, snapshot: T, settings: S) -> Callable[[], Result[S, M]] | None:
        """Makes the result of a run that was stopped at this snapshot."""
        return None

    def snapshots_added(self, snapshots: Sequence[T]) -> None:
        """The timeline has just grown by these."""

    def take_step(self, direction: int) -> None:
        self.timeline.step(direction)

    def is_quick(self) -> bool:
        """Whether a change of settings or data trains again at once."""
        return self.result is not None and self.result.seconds < QUICK_SECONDS

    def facts(self) -> list[str]:
        """The headline."""
        if self.result is None:
            return [
                "Training…" if self.is_running("train") else f"Press {self.train_button.text()}"
            ]
        facts = headline(self.result)
        return facts if self.timeline.is_at_last else [f"At the end: {facts[0]}", *facts[1:]]

    def extra_state(self) -> Any:
        """What else a workspace should keep. It is always of `extra_type`, or None."""
        return None

    def restore_extra(self, extra: Any) -> None:
        """Called last, and only with something that `extra_state` gave."""

    # Running

    def train(self, playing: bool = True) -> None:
        self.timeline.reset()
        self.run(self.job(self.form.settings), self.form.settings, playing)

    def run(self, work: Callable[[], Any], settings: S, playing: bool = True) -> None:
        """Start a job whose snapshots follow those that the timeline has, as when continuing."""
        self.messages.clear("error")
        self.run_settings, self._is_live = settings, True
        self.start_job(
            "train", work, self._finish, on_items=self._receive, on_failed=self._show_no_run,
            doing="Training", on_cancel=self.stop,
        )  # fmt: skip
        self.set_result(None)
        if self.snapshot_type:
            self.timeline.set_growing(True)
            self.timeline.play() if playing else self.timeline.pause()
            if self.train_button.hasFocus():
                self.playback.setFocus()  # so that Space pauses, and does not train again

    def stop(self) -> None:
        snapshot, settings, timeline = self.timeline.current, self.run_settings, self.timeline
        self.cancel_job("train")
        work = (
            None
            if snapshot is None or settings is None
            else self.job_after_stop(snapshot, settings)
        )
        if work is None:
            self._show_no_run()
            return
        self._is_live = False
        self.start_job("train", work, self._finish, on_failed=self._show_no_run, doing="Scoring")
        self.set_result(None)
        timeline.reset(timeline.snapshots[: timeline.position + 1])

    def set_result(self, result: Result[S, M] | None) -> None:
        self.result = result
        if result:
            self.run_settings = result.settings
        self.scores.show_result(result)
        self.rows_panel.show_predictions(_predictions(result))
        notices = (*map(without_flags, self.source.notices), *(result.notices if result else ()))
        if result or not self.is_running("train"):  # else the picture would jump on every run
            self.messages.say_notices("notices", notices)
        self.show_result()
        self.refresh()
        if result:
            self.workspace.note_edit()

    def show_finished(self, source: Source, result: Result[S, M]) -> None:
        """Show a result that was made elsewhere."""
        self.restore(source, LearnerState(result.settings, result, (), 0, None))

    @property
    def is_stale(self) -> bool:
        return self.run_settings not in (None, self.form.settings)

    def refresh(self) -> None:
        """The one place that derives the headline, the warning and Stop's state."""
        if not self.is_running("train") and self.timeline.is_at_last:
            self._is_live = False
        self.playback.stop.setEnabled(self._is_live)
        self.headline.show_facts(self.facts())
        self.headline.setEnabled(self.result is not None and not self.is_stale)
        if not self.is_stale:
            self.messages.clear("stale")
        elif not self.messages.text("stale"):
            self.messages.say("stale", OUT_OF_DATE, "warning", [("Train again", self.train)])

    # Data and saved state

    def show_source(self, source: Source) -> None:
        """A result waits with its data, so that a look at another data set loses nothing."""
        if source is (before := self.shown_source):
            return
        if before and self.result:
            self._kept[before.name] = (before, self.state())
        trains_again = before and self.is_quick() and self.suits(source)
        self._kept = {
            name: kept
            for name, kept in self._kept.items()
            if self.workspace.sources.get(name) is kept[0]
        }
        super().show_source(source)
        if kept := self._kept.pop(source.name, None):
            self._show_state(replace(kept[1], settings=self.form.settings))
        if trains_again and (self.is_stale or not self.result):
            self.train()

    def source_changed(self) -> None:
        self.cancel_jobs()
        self.run_actions.forget()
        uses_classes = self.learner.uses_classes
        self.split = self.source.split if uses_classes else Split(self.source.all_rows)
        self.rows, self.training_count = _shown_rows(self.split, uses_classes)
        self.chooser.show_source(self.source, uses_classes)
        self.rows_panel.show_data(self.rows, self.training_count)
        self.selection.rows = self.selection.rows[:0]
        self._show_no_run()
        self.inspector.clear()
        self.selection.clear()

    def suits(self, source: Source) -> bool:
        data = source.train.dataset
        return not data.schema.image_shape and (data.has_labels or not self.learner.uses_classes)

    def holds_slow_work(self) -> bool:
        return self.is_running("train") or (self.result is not None and not self.is_quick())

    @classmethod
    def state_type(cls) -> Any:
        generic: Any = LearnerState
        return generic[cls.learner.settings, cls.learner.model, cls.snapshot_type, cls.extra_type]

    def state(self) -> LearnerState[S, M, T, Any]:
        snapshots = tuple(self.timeline.snapshots) if self.result else ()
        position = self.timeline.position if self.result and not self._is_live else -1
        return LearnerState(
            self.form.settings, self.result, snapshots, position, self.extra_state()
        )

    def restore(self, source: Source | None, state: LearnerState[S, M, T, Any]) -> None:
        super().restore(source, state)
        self._show_state(state)

    def fill_export_menu(self, menu: QMenu) -> None:
        super().fill_export_menu(menu)
        self.run_actions.fill_export_menu(menu, self.result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.snapshot_type and self.playback.takes_key(event)):
            super().keyPressEvent(event)

    def _show_state(self, state: LearnerState[S, M, T, Any]) -> None:
        if result := state.result:
            require(
                result.model.schema.names == self.rows.schema.names, "its model is of other data"
            )
            for scores, rows in (
                (result.train, self.training_count),
                (result.test, len(self.rows) - self.training_count),
            ):
                if scores:
                    scores.check(rows)
        self.form.show_settings(state.settings)
        self.set_result(result)
        self.timeline.reset(state.snapshots, state.position)
        if state.extra is not None:
            self.restore_extra(state.extra)

    def _place_parts(self) -> None:
        self.controls.addWidget(self.form)
        self.actions_area.addWidget(self.train_button)
        self.footer.addWidget(self.playback)
        self.playback.setVisible(self.snapshot_type is not None)
        if self.learner.uses_classes:
            self.add_details(self.scores, "Scores")
        else:
            self.scores.setParent(self)
            self.scores.hide()
        self.add_details(self.rows_panel, "Rows")

    def _connect_parts(self) -> None:
        self.form.changed.connect(self._follow_settings)
        self.form.refused.connect(self.complain)
        self.selection.changed.connect(self.show_selection)
        self.timeline.moved.connect(self._show_current)
        self.timeline.changed.connect(self._follow_timeline)
        self.playback.run_wanted.connect(self.train)
        self.playback.step_wanted.connect(self.take_step)
        self.playback.stop_wanted.connect(self.stop)
        self.chooser.menu_opening.connect(self.run_actions.fill_test_menu)

    def _follow_settings(self) -> None:
        self.workspace.note_edit()
        self.run_actions.forget()
        # While a quick run is under way there is no result to judge by, so that is remembered.
        self._reruns = self._reruns if self.result is None else self.is_quick()
        if self._reruns and (self.run_settings or self.messages.text("error")):
            self.train()
        else:
            self.refresh()

    def _follow_timeline(self) -> None:
        if self.shown_source:
            self.refresh()

    def _show_current(self) -> None:
        if (snapshot := self.timeline.current) is not None:
            self.show_snapshot(snapshot)

    def _receive(self, snapshots: list[T]) -> None:
        self.timeline.extend(snapshots)
        self.snapshots_added(snapshots)

    def _finish(self, result: Result[S, M]) -> None:
        self.set_result(result)
        self.timeline.set_growing(False)

    def _show_no_run(self) -> None:
        self.result = self.run_settings = None
        self.timeline.reset()
        self.playback.caption.clear()
        try:
            self.show_data()
        except LabError as error:
            self.complain(str(error))
        self.set_result(None)


def _shown_rows(split: Split, uses_classes: bool) -> tuple[Dataset, int]:
    rows = split.train.labelled() if uses_classes and split.train.has_labels else split.train
    if split.test is None:
        return rows, len(rows)
    numbers = np.concatenate([rows.row_numbers, split.test.row_numbers])
    return replace(rows.followed_by(split.test), row_numbers=numbers), len(rows)


def _predictions(result: Result[Any, Any] | None) -> Ints | None:
    parts = [scores.predicted for scores in (result.train, result.test) if scores] if result else []
    return np.concatenate(parts) if parts else None
