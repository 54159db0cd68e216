"""The Neighbours tab: k-NN's votes, decision regions and cross-validation on a scatter plot."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSlider

from core.arrays import Floats
from core.dataset import NO_CLASS, Dataset
from core.errors import LabError
from core.evaluation.splits import fold_notices
from core.neighbours.explanation import explain
from core.neighbours.learner import LEARNER, NeighbourModel, NeighbourSettings
from core.neighbours.rounds import Round
from core.neighbours.survey import (
    SURVEYING,
    VALIDATING,
    CrossValidation,
    Survey,
    cross_validate,
    survey,
    surveyed_ks,
)
from core.projection import ColumnPlane, typical_row
from core.regions import decision_regions
from gui_lab.jobs.runner import ignore
from gui_lab.tabs.learner import LearnerTab
from gui_lab.views.controls import check_box, described, wheel_proof
from gui_lab.views.neighbours.choosing import KChooser
from gui_lab.views.neighbours.folds import FoldBar
from gui_lab.views.neighbours.likeness import Likeness
from gui_lab.views.neighbours.overlay import NeighbourOverlay
from gui_lab.views.neighbours.query_form import QueryForm
from gui_lab.views.neighbours.words import regions_note, vote_html
from gui_lab.views.pictures import Picture
from gui_lab.views.scatter.look import Look
from gui_lab.views.scatter.view import Axes, ScatterView, row_name
from gui_lab.workspace import Workspace

HINT = (
    "Click a point to see its neighbours and their vote. Click between the points to place a "
    "query point, then drag it, or type its values under Query."
)
QUERY = "the query point"
SMALL_CELLS = 50_000  # data this small is trained as soon as anything is asked of it
SETTLING_MS = 120  # regions wait this long for panning and zooming to end


@dataclass(frozen=True, eq=False)
class NeighboursView:
    axes: Axes
    folds: int
    has_regions: bool
    query: Floats | None


class NeighboursTab(LearnerTab[NeighbourSettings, NeighbourModel, None]):
    name = "knn"
    learner = LEARNER
    extra_type = NeighboursView

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.survey: Survey | None = None
        self.validation: CrossValidation | None = None
        self.round: Round | None = None
        self.query: Floats | None = None
        self.overlay = NeighbourOverlay()
        self.scatter = ScatterView(self.selection, self.overlay)
        self.k_chooser, self.folds, self.query_form = KChooser(), FoldBar(), QueryForm()
        self.slider = wheel_proof(QSlider(Qt.Orientation.Horizontal))
        self.slider.setPageStep(2)
        described(self.slider, "k", "Drag to change how many neighbours vote.")
        self.likeness = Likeness(self.selection)
        self._drawn: tuple[object, ...] = ()  # what the decision regions were asked for
        self._settling = QTimer(self, singleShot=True, interval=SETTLING_MS)
        about = "Shade each place by the class that the model predicts there."
        self.has_regions = check_box(
            "Decision regions", about, lambda _: self._ask_for_regions(), on=True
        )
        about = "Measure distance on the plot's two columns alone, so that it hides nothing."
        self.two_alone = check_box("Train on the two shown", about, lambda _: self._use_columns())
        self.inspector.hint = HINT
        self._place_views()
        self._connect_views()

    def picture(self) -> Picture:
        return self.scatter.board

    # Data and results

    def source_changed(self) -> None:
        before = getattr(self, "rows", None)
        if before is None or before.schema.names != self.source.train.dataset.schema.names:
            self.form.show_settings(self.form.settings.but(columns=""))
        self.survey = self.validation = self.query = self.round = self.folds.fold = None
        super().source_changed()

    def show_data(self) -> None:
        self.round = None
        self._typical = typical_row(self.rows.take(slice(self.training_count)))
        self.scatter.show_rows(self.rows, self.training_count, self._look())

    def train(self, playing: bool = True) -> None:
        """If only k has changed, the survey already has the answer."""
        settings = self.form.settings
        if self.result and self.is_stale and self._is_surveyed() and self.survey:
            self.messages.clear("error")
            self.set_result(self.survey.result_for(settings.k, self.result))
        else:
            super().train(playing)

    def is_quick(self) -> bool:
        return self.result is not None and (
            self._is_surveyed() or self.rows.cells.size <= 10 * SMALL_CELLS
        )

    def show_result(self) -> None:
        self._show_settings()
        if not (self.result and self.survey and self.survey.covers(self.result.settings)):
            self._ask_for_survey()
        self._show_scores()
        self._show_round()

    def facts(self) -> list[str]:
        """The count of stored rows, which comes last, is already under the data's name."""
        return super().facts()[: -1 if self.result else None]

    def extra_state(self) -> NeighboursView:
        return NeighboursView(
            self.scatter.axes, self.folds.count.value(), self.has_regions.isChecked(), self.query
        )

    def restore_extra(self, extra: NeighboursView) -> None:
        if extra.query is not None:
            Dataset.of(self.rows.schema, extra.query[None]).check()
        self.scatter.choose(extra.axes)
        self.folds.count.setValue(extra.folds)
        self.has_regions.setChecked(extra.has_regions)
        self.query = extra.query
        self._show_settings()
        self.show_selection()

    # The selected row or the query point

    def show_selection(self) -> None:
        if len(self.selection.rows):
            self.query = None
        row = self.selection.row
        cells = self.query if row is None else self.rows.cells[row]
        anchor = self._typical if cells is None else cells
        self.overlay.show_subject(anchor, row, self.query is not None)
        self.query_form.show_cells(self.rows.schema.features, anchor)
        self.inspector.clear()
        try:
            if cells is not None and self.round:
                self._explain(self.round, cells, row)
        except LabError as error:
            self.complain(str(error))
        self.likeness.show_rows(self.rows, row, self.overlay.neighbours)
        self._ask_for_regions()

    def move_query(self, cells: Floats) -> None:
        self.query = cells
        self.workspace.note_edit()
        self.messages.clear("error")
        self.selection.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.folds.step(-1 if event.key() == Qt.Key.Key_Left else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.query = None
            self.selection.clear()
        else:
            super().keyPressEvent(event)

    def _explain(self, shown: Round, cells: Floats, row: int | None) -> None:
        own, stored = None if row is None else shown.own_row(row), shown.stored_rows
        why = explain(shown.model, cells, own)
        self.overlay.show_neighbours(why, stored[why.rows])
        actual = NO_CLASS if row is None else int(self.rows.labels[row])
        html = vote_html(
            why, shown.model, self.rows.schema, actual, lambda at: self._name(stored[at])
        )
        title = self._subject().capitalize() + ("" if own is None else ", left out of its own vote")
        self.inspector.explain(title, html)

    def _name(self, row: int) -> str:
        return row_name(self.rows, self.training_count, row)

    def _subject(self) -> str:
        row = self.selection.row
        return self._name(row) if row is not None else "" if self.query is None else QUERY

    def _remark(self, row: int) -> str:
        if self.round and self.round.is_tried[row]:
            return f"Predicted: {self.rows.schema.classes[self.round.predicted[row]]}"
        return ""

    # Every k, and then its folds

    def _is_surveyed(self) -> bool:
        return self.survey is not None and self.survey.covers(self.form.settings)

    def _ask_for_survey(self) -> None:
        self.cancel_job("survey")
        self.survey = self.validation = None
        if self.result and self.training_count > 1:
            work = partial(survey, self.split, self.result.settings)
            self.start_job("survey", work, self._take_survey, doing=SURVEYING)

    def _take_survey(self, found: Survey) -> None:
        """The slider may have been moved meanwhile."""
        self.survey = found
        self._ask_for_folds()
        if self.is_stale and self._is_surveyed():
            self.train()

    def _ask_for_folds(self) -> None:
        if self.result and self.survey:
            train, folds = self.result.model.train, self.folds.count.value()
            settings, ks = self.survey.settings, self.survey.ks
            work = partial(cross_validate, train, settings, ks, min(folds, len(train)))
            self.start_job("survey", work, self._take_folds, doing=VALIDATING)

    def _take_folds(self, found: CrossValidation) -> None:
        was_in_fold, self.validation = self.folds.fold is not None, found
        self._show_scores()
        if was_in_fold:
            self._show_round()

    def _show_scores(self) -> None:
        found, labels = self.validation, self.rows.labels[self.training_count :]
        on_test = self.survey.test_accuracies(labels) if self.survey else ()
        self.k_chooser.show_accuracies(found, on_test)
        self.folds.show_scores(
            found.fold_scores(self.result.settings.k) if found and self.result else ()
        )

    def _show_round(self) -> None:
        result, fold = self.result, self.folds.fold
        if result and (found := self.validation) and fold is not None:
            self.round = Round.of_fold(result.model, found, fold, len(self.rows))
            self.messages.say_notices("rare", fold_notices(result.model.train, len(found.sizes)))
        else:
            self.round = Round.of_result(result) if result else None
            self.messages.clear("rare")
        self.scatter.show_look(self._look())
        self.show_selection()

    def _look(self) -> Look:
        look, shown = Look.by_class(self.rows), self.round
        is_test = np.arange(len(self.rows)) >= self.training_count
        if shown and self.validation and self.folds.fold is not None:
            look = replace(look.hollowed(shown.is_tried, "held out"), is_shown=~is_test)
        else:
            look = look.hollowed(is_test, "test")
        name = "mistake" if look.is_hollow.any() else "mistake when left out"
        return look.ringed(shown.is_wrong(self.rows), name) if shown else look

    # Decision regions

    def _ask_for_regions(self) -> None:
        plane, anchor = self.scatter.plane, self.overlay.anchor
        if not (self.round and plane and self.has_regions.isChecked()):
            self._drawn = ()
            self.cancel_job("regions")
            self.overlay.show_regions(None)
            self.scatter.say("")
            return
        model, (low, high) = self.round.model, self.scatter.pair.limits
        self.scatter.say(regions_note(model, self.rows.schema, plane, anchor, self._subject()))
        hidden = plane.lift(low[None], anchor)[0, model.space.is_used].astype(np.float64)
        asked = (model, plane, [f"{cell:.12g}" for cell in (*hidden, *low, *high)])
        if asked != self._drawn:
            self._drawn = asked
            work = partial(decision_regions, replace(model), plane, anchor, low, high)
            self.start_job(
                "regions",
                work,
                ignore,
                on_items=lambda ever_finer: self.overlay.show_regions(ever_finer[-1]),
            )

    def _follow_plane(self) -> None:
        self.overlay.show_regions(None)
        self.two_alone.setEnabled(
            isinstance(self.scatter.plane, ColumnPlane) or self.two_alone.isChecked()
        )
        self._ask_for_regions()

    def _use_columns(self) -> None:
        self.form.edit(columns=self._shown_columns() if self.two_alone.isChecked() else "")

    def _shown_columns(self) -> str:
        return f"{self.scatter.axes.x + 1},{self.scatter.axes.y + 1}"

    def _follow_axes(self) -> None:
        if self.two_alone.isChecked():
            self._use_columns()

    # Wiring

    def _show_settings(self) -> None:
        settings = self.form.settings
        self.k_chooser.show_k(settings.k)
        self.scatter.show_scale(settings.scale)
        with QSignalBlocker(self.slider), QSignalBlocker(self.two_alone):
            self.slider.setRange(1, max(surveyed_ks(self.training_count, settings.k)))
            self.slider.setValue(settings.k)
            self.two_alone.setChecked(settings.columns == self._shown_columns())

    def _train_if_small(self) -> None:
        """Touching a setting or a point is a wish to see the answer."""
        is_idle = self.result is None and not self.is_running("train")
        if is_idle and self.rows.has_labels and self.rows.cells.size <= SMALL_CELLS:
            self.train()

    def _train_for_subject(self) -> None:
        if self._subject() and not self.messages.text("error"):
            self._train_if_small()

    def _place_views(self) -> None:
        self.stage.addWidget(self.scatter)
        self.form.add_below("k", self.slider)
        self.footer.addWidget(self.folds)
        self.inspector.add(self.likeness, above_text=True)
        for control in (self.k_chooser, self.has_regions, self.two_alone):
            self.controls.addWidget(control)
        self.add_details(self.folds.table, "Folds")
        self.add_details(self.query_form, "Query")

    def _connect_views(self) -> None:
        self.scatter.remark = self._remark
        self.scatter.plane_changed.connect(self._follow_plane)
        self.scatter.axes_chosen.connect(self._follow_axes)
        self.scatter.pair.moved.connect(self._settling.start)
        self._settling.timeout.connect(self._ask_for_regions)
        self.form.changed.connect(self._show_settings)
        self.form.changed.connect(self._train_if_small)
        self.selection.changed.connect(self._train_for_subject)
        for chosen in (self.slider.valueChanged, self.k_chooser.chosen):
            chosen.connect(lambda k: self.form.edit(k=k))
        self.folds.count.valueChanged.connect(self._ask_for_folds)
        self.folds.fold_changed.connect(self._show_round)
        self.overlay.query_moved.connect(self.move_query)
        self.query_form.typed.connect(self.move_query)
        self.query_form.refused.connect(self.complain)
