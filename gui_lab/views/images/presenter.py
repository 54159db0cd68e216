"""Keeps the dashboard, the feature list and the inspector on one moment, example and feature."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject

from core.arrays import Bools, Ints
from core.dataset import NO_CLASS, Dataset
from core.errors import LabError
from core.perceptron.features import PixelFeatures
from core.perceptron.model import Perceptron, decide
from core.perceptron.replay import Moment, Presentation
from core.perceptron.training import Training
from core.perceptron.working import Working
from gui_lab.views.images import explanations
from gui_lab.views.images.dashboard import Dashboard
from gui_lab.views.images.feature_list import FeatureList
from gui_lab.views.images.gallery_panel import CLASHES, TEST
from gui_lab.views.panels import Inspector
from gui_lab.views.selection import Selection
from gui_lab.views.text import escape

DRAWING = "Your drawing"


class Presenter(QObject):
    rows: Dataset  # the training rows and then the test rows

    def __init__(self, selection: Selection, inspector: Inspector) -> None:
        super().__init__(selection)
        self.chosen_feature = Selection(self)
        self.dashboard, self.feature_list = Dashboard(selection), FeatureList(self.chosen_feature)
        self.training: Training | None = None
        self.moment: Moment | None = None
        self.model: Perceptron | None = None  # test rows get no answer until there is one
        self.drawing: Bools | None = None  # while it is on show in place of a row
        self.row = self._training_count = 0
        self._explains_feature = self._has_begun = False
        self._pixel: int | None = None
        self._selection, self._inspector = selection, inspector
        self._connect_parts()

    @property
    def feature(self) -> int:
        return self.chosen_feature.row or 0

    def show_data(self, rows: Dataset, training_count: int) -> None:
        if rows is not getattr(self, "rows", None):
            self.row, self._pixel = 0, None
        self.rows, self._training_count = rows, training_count
        # Hiding a view makes the pointer leave it, which redraws: nothing old may remain by then.
        self.training = self.moment = self.model = self.drawing = None
        self.dashboard.show_data(rows, training_count)

    def show_training(self, training: Training | None) -> None:
        """Its features, with the first weights. None if the data cannot be learned."""
        self.training, self.moment = training, None
        if training and not 0 < self.feature < len(training.features):
            values = training.features.of(training.train.take(slice(1)))[0]
            self.chosen_feature.rows = 1 + values[1:].argmax(keepdims=True)  # one that fires
        self.dashboard.show_training(training)
        self.show_moment(Moment(training.start) if training else None, has_begun=False)

    def show_moment(self, moment: Moment | None, has_begun: bool = True) -> None:
        self.moment, self._has_begun = moment, has_begun
        if moment and (shown := moment.example) and shown.signs.any():
            self.dashboard.turn_to_one_of(np.flatnonzero(shown.signs).tolist())
        self.show_marks()
        self.show_example()

    def show_row(self, row: int) -> None:
        self.row, self._explains_feature = row, False
        self.show_example()

    def show_drawing(self, drawing: Bools | None) -> None:
        self.drawing, self._explains_feature, self._pixel = drawing, False, None
        self.show_example()

    def show_marks(self) -> None:
        if self.rows.schema.image_shape:
            wants_clashes = self.dashboard.images.shown == CLASHES
            clashes = self.training.clashes if self.training and wants_clashes else []
            self.dashboard.images.show_predictions(self._predictions(), clashes)

    def show_example(self) -> None:
        name, example = self._example()
        if example.schema.image_shape:
            self.dashboard.show_image(name, example.images[0], self.drawing is not None)
        working = self._working(name, example)
        self.feature_list.show_working(working, self.dashboard.shown_unit)
        if working:
            shown = self._presentation()
            before = replace(working, steps=shown.before) if shown else None
            self.dashboard.show_feature(name, before or working, self.feature, self._has_begun)
            self.dashboard.show_weights(working, self.feature, before)
            self._inspector.explain(*self._explanation(name, working, before))

    def _connect_parts(self) -> None:
        dashboard = self.dashboard
        self.chosen_feature.changed.connect(self._follow_feature)
        dashboard.bars.picked.connect(self.chosen_feature.select)
        dashboard.unit.currentIndexChanged.connect(self.show_example)
        dashboard.images.subset.currentIndexChanged.connect(self.show_marks)
        dashboard.grid.drawn.connect(lambda: self.show_drawing(dashboard.grid.image))
        for cells in (dashboard.grid, dashboard.map):
            cells.hovered.connect(self._follow_pointer)
            cells.picked.connect(self._choose_next_user)

    def _example(self) -> tuple[str, Dataset]:
        if self.drawing is not None:
            return DRAWING, Dataset.of(self.rows.schema, self.drawing.reshape(1, -1))
        part = "Training" if self.row < self._training_count else "Test"
        noun = "image" if self.rows.schema.image_shape else "row"
        name = f"{part} {noun} {self.rows.row_numbers[self.row]}"
        return name, self.rows.take(slice(self.row, self.row + 1))

    def _working(self, name: str, example: Dataset) -> Working | None:
        if not (self.training and self.moment):
            self._inspector.clear()
            return None
        try:
            return Working.of(self.training, self.moment.steps, example)
        except LabError as error:  # a test row with a number too large to scale
            self._inspector.explain(name, escape(str(error)))
            return None

    def _presentation(self) -> Presentation | None:
        """What has just happened to the row on show, if it is the one being presented."""
        shown = self.moment.example if self.moment and self.drawing is None else None
        return shown if shown and shown.row == self.row else None

    def _explanation(self, name: str, working: Working, before: Working | None) -> tuple[str, str]:
        unit, features = self.dashboard.shown_unit, working.training.features
        if self._pixel is not None and isinstance(features, PixelFeatures):
            return explanations.explain_pixel(working, features, unit, self._pixel)
        if self._explains_feature:
            return explanations.explain_feature(name, working, unit, self.feature)
        if not self._has_begun:
            return explanations.explain_start(working.training)
        if before and (shown := self._presentation()):
            return explanations.explain_update(name, before, working, shown.signs, unit)
        title, html = explanations.explain_example(name, working, unit)
        if self.model and not self.model.converged and self.drawing is None:
            html = explanations.twins_note(working.training, self.row) + html
        return title, html

    def _predictions(self) -> Ints:
        predicted, count = np.full(len(self.rows), NO_CLASS), self._training_count
        if self.training and self.moment and self._has_begun:
            steps = self.moment.steps
            predicted[:count] = decide(self.training.sums(steps), self.training.classes)
            if self.model and self.dashboard.images.shown == TEST:
                test = self.rows.take(slice(count, None))
                predicted[count:] = replace(self.model, steps=steps).predict(test)
        return predicted

    def _follow_feature(self) -> None:
        self._explains_feature, self._pixel = True, None
        self.show_example()

    def _follow_pointer(self, pixel: int | None) -> None:
        if self.drawing is None:
            self._pixel = pixel
            self.show_example()

    def _choose_next_user(self, pixel: int) -> None:
        features = self.training.features if self.training else None
        if isinstance(features, PixelFeatures) and len(users := features.using(pixel)):
            self.chosen_feature.select(
                users[np.searchsorted(users, self.feature, "right") % len(users)]
            )
