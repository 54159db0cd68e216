"""The Perceptron tab."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast, get_args

import numpy as np
from PySide6.QtWidgets import QMenu

from core.arrays import Bools, Ints
from core.errors import LabError
from core.evaluation.result import assess, training_rows
from core.perceptron import LEARNER
from core.perceptron.model import Perceptron
from core.perceptron.replay import Moment, Stepper, Stride
from core.perceptron.settings import PerceptronSettings
from core.perceptron.training import Epoch, Training
from core.perceptron.watching import (
    PerceptronResult,
    Snapshot,
    check_history,
    history,
    result_at,
    watch,
)
from core.sources import Source
from gui_lab.tabs.image_actions import ImageActions
from gui_lab.tabs.learner import LearnerTab
from gui_lab.views.controls import combo_box
from gui_lab.views.images.captions import advice, caption, ending
from gui_lab.views.images.gallery_panel import CLASHES, WRONG
from gui_lab.views.images.presenter import Presenter
from gui_lab.views.images.titled import Collage
from gui_lab.views.pictures import Picture
from gui_lab.views.text import label
from gui_lab.workspace import Workspace


@dataclass(frozen=True, eq=False)
class PerceptronExtra:
    drawing: Bools
    is_drawing: bool


class PerceptronTab(LearnerTab[PerceptronSettings, Perceptron, Snapshot]):
    name = "perceptron"
    first_sample = "xo"
    learner = LEARNER
    snapshot_type = Snapshot
    extra_type = PerceptronExtra

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.presenter = Presenter(self.selection, self.inspector)
        self.views = self.presenter.dashboard
        self.images = ImageActions(self, self.presenter, self._adopt)
        self.stride = combo_box("Step by", "How far one step goes.", get_args(Stride))
        self._stepper: Stepper | None = None
        self.stage.addWidget(self.views)
        self.controls.addSpacing(6)
        self.controls.addWidget(self.images.tools)
        self.add_details(self.presenter.feature_list, "Features")
        self.playback.extras.addWidget(label("Step by"))
        self.playback.extras.addWidget(self.stride)
        self.stride.currentIndexChanged.connect(self._show_caption)
        self.playback.first.clicked.connect(self._rewind)
        self.form.changed.connect(self._preview_settings)
        self.views.curve.clicked.connect(self._go_near)
        self.images.tools.draw.clicked.connect(self._train_for_drawing)

    def suits(self, source: Source) -> bool:
        return source.train.dataset.schema.image_shape is not None

    def show_data(self) -> None:
        self.form.hide_settings("scale" if self.rows.schema.image_shape else "features")
        self.messages.clear("outcome")
        self.presenter.show_data(self.rows, self.training_count)
        self.images.show_data()
        self._prepare(self.form.settings)

    def show_result(self) -> None:
        self.presenter.model = model = self.result.model if self.result else None
        if self.run_settings:
            self._prepare_run(self.run_settings, model)
        if self.result:
            self._point_out_trouble(self.result)
        if model and not self.timeline.snapshots:
            self._show_moment(Moment(Epoch(model.epochs, model.steps, 0, model.updates)))
        elif self.timeline.snapshots:
            self.presenter.show_moment(self.presenter.moment)
        self.views.curve.show_history(self.timeline.snapshots)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self._show_moment(Moment(snapshot.epoch))

    def show_selection(self) -> None:
        if len(self.selection.rows):
            self.images.tools.draw.setChecked(False)
        self.presenter.show_row(int(next(iter(self.selection.rows), self.presenter.row)))

    def snapshots_added(self, snapshots: Sequence[Snapshot]) -> None:
        self.views.curve.show_history(self.timeline.snapshots)

    def job(self, settings: PerceptronSettings) -> Callable[[], Any]:
        return partial(watch, self.split, settings)

    def job_after_stop(self, snapshot: Snapshot, settings: PerceptronSettings) -> Callable[[], Any]:
        return partial(result_at, self.split, settings, snapshot)

    def take_step(self, direction: int) -> None:
        known, moment = [each.epoch for each in self.timeline.snapshots], self.presenter.moment
        if not (known and moment and self._stepper):
            return
        step = self._stepper.forward if direction > 0 else self._stepper.back
        moment = step(moment, cast(Stride, self.stride.currentText()), known)
        self.timeline.go_to(sum(epoch.number <= moment.epoch.number for epoch in known) - 1)
        self._show_moment(moment)
        if moment.example:
            self.selection.select([moment.example.row], self)

    def facts(self) -> list[str]:
        facts = super().facts()
        if self.result is None:
            return facts
        # Fewer facts while playing, so that the longer first one does not wrap the line.
        kept = facts[:-1] if self.timeline.is_at_last else facts[:1]
        return (
            [*kept, ending(self.result)] if len(kept) < 3 or self.result.model.converged else kept
        )

    def picture(self) -> Picture:
        return Collage(self.views)

    def fill_export_menu(self, menu: QMenu) -> None:
        super().fill_export_menu(menu)
        if self.rows.schema.image_shape:
            self.images.fill_save_menu(menu)

    def show_finished(self, source: Source, result: PerceptronResult) -> None:
        super().show_finished(source, result)
        self.start_job(
            "history", partial(history, self.split, result.settings), self.timeline.reset
        )

    def restore(self, source: Source | None, state: Any) -> None:
        if source and state.result:
            check_history(state.snapshots, state.result.model, source.split.train)
        super().restore(source, state)

    def extra_state(self) -> PerceptronExtra:
        return PerceptronExtra(self.images.drawing, self.images.tools.draw.isChecked())

    def restore_extra(self, extra: PerceptronExtra) -> None:
        self.images.tools.draw.setChecked(extra.is_drawing and bool(self.rows.schema.image_shape))
        self.images.show_drawing(extra.drawing)

    def _prepare(self, settings: PerceptronSettings, model: Perceptron | None = None) -> None:
        """Draw the features of these settings, or raise the reason why there can be none."""
        training, features = None, model.features if model else None
        try:
            training = Training(training_rows(self.split.train), settings, features)
        finally:
            self._stepper = Stepper(training) if training else None
            self.presenter.show_training(training)

    def _prepare_run(self, settings: PerceptronSettings, model: Perceptron | None) -> None:
        training = self.presenter.training
        if not (training and training.settings == settings and self.timeline.snapshots):
            with suppress(LabError):  # the job reports it
                self._prepare(settings, model)

    def _preview_settings(self) -> None:
        if self.run_settings is None:
            self.messages.clear("error")
            try:
                self._prepare(self.form.settings)
            except LabError as error:
                self.complain(str(error))

    def _show_moment(self, moment: Moment) -> None:
        self.presenter.show_moment(moment)
        share = moment.example.count / self.training_count if moment.example else 0
        self.views.curve.show_history(self.timeline.snapshots)
        self.views.curve.mark(moment.epoch.number + share)
        self._show_caption()

    def _show_caption(self) -> None:
        moment, training = self.presenter.moment, self.presenter.training
        if moment and training and self.timeline.snapshots:
            is_last = self.timeline.is_at_last and not self.timeline.is_growing
            is_last = is_last or training.ends_with(moment.epoch)
            stride = None if is_last else self.stride.currentText()
            self.playback.caption.setText(caption(moment, training, stride))

    def _rewind(self) -> None:
        """The timeline does not move if only examples of the first epoch have been shown."""
        if snapshot := self.timeline.current:
            self.show_snapshot(snapshot)

    def _go_near(self, epoch: float) -> None:
        if numbers := [snapshot.epoch.number for snapshot in self.timeline.snapshots]:
            self.timeline.go_to(int(np.abs(np.subtract(numbers, epoch)).argmin()))

    def _point_out_trouble(self, result: PerceptronResult) -> None:
        model = result.model
        actions = [("Show them", self._show_wrong)] * bool(model.still_wrong)
        if not model.converged and self.presenter.training and self.presenter.training.clashes:
            actions.append(("Show equal features", self._show_clashes))
        self.messages.say("outcome", advice(result), "warning", actions)

    def _show_wrong(self) -> None:
        if self.result and self.result.train:
            self._point_at(np.flatnonzero(self.result.train.is_wrong), WRONG)

    def _show_clashes(self) -> None:
        if self.presenter.training and (clashes := self.presenter.training.clashes):
            self._point_at(np.concatenate(clashes), CLASHES)

    def _point_at(self, rows: Ints, subset: str) -> None:
        self.timeline.skip_to_end()
        self.views.images.subset.setCurrentText(subset)
        self.selection.select(rows, self, subset)

    def _train_for_drawing(self, is_drawing: bool) -> None:
        if is_drawing and self.run_settings is None and self.presenter.training:
            self.train()
            self.timeline.skip_to_end()

    def _adopt(self, changed: Source, is_same_training: bool) -> None:
        """A sample or a file stays as it is: its first change makes a copy."""
        old, result, snapshots = self.source, self.result, self.timeline.snapshots
        if old.train.paths:
            self.show_source(self.workspace.open(replace(changed, name=f"{old.name}, edited")))
        else:
            self.workspace.replace(old, changed)
        if result and is_same_training:
            work = partial(assess, result.model, self.split, result.settings, result.seconds)
            self.timeline.reset()
            self.run(work, result.settings, playing=False)
            self.timeline.extend(snapshots)
        elif self.presenter.training:
            self.train()
        self.timeline.skip_to_end()
