"""The choice of test rows: none, a second file, a percentage or an exact count."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QSpinBox, QWidget

from core.evaluation.splits import Holdout
from core.sources import Source
from gui_lab.views.controls import check_box, combo_box, described, wheel_proof
from gui_lab.views.text import label

NO_ROWS, FILE, SHARE, COUNT = "None", "A second file", "A percentage", "An exact count"
USUAL_PERCENTAGE = 67


class SplitForm(QWidget):
    holdout_chosen = Signal(object)  # a Holdout, or None for the files as they are
    test_file_wanted = Signal()
    test_file_unwanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.way = combo_box(
            "Test rows", "Where the rows to test on come from.", (NO_ROWS, FILE, SHARE, COUNT)
        )
        self.percentage = self._spin_box(
            "Train on", "The share of all rows to train on.", 1, 99, "%"
        )
        self.count = self._spin_box("Train on", "The count of rows to train on.", 1, 1, " rows")
        self.seed = self._spin_box("Seed", "The same seed gives the same split.", 0, 2**31 - 1)
        self.stratified = check_box(
            "Stratified", "Give each class the same share of both parts.", self._announce, on=True
        )
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self.file_name = label(role="muted")
        self.file_name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._form.addRow(self.way)
        self._form.addRow(self.file_name)
        for field in (self.percentage, self.count, self.seed):
            self._form.addRow(field.accessibleName(), field)
        self._form.addRow(self.stratified)
        self._source: Source | None = None
        self.way.textActivated.connect(self._choose_way)

    def show_source(self, source: Source) -> None:
        self._source = None  # the fields change without a word
        rows, holdout = len(source.all_rows), source.holdout
        training_rows = rows - int(source.is_test.sum())
        if training_rows == rows:
            training_rows = round(rows * USUAL_PERCENTAGE / 100)
        self.count.setMaximum(max(1, rows - 1))
        self.count.setValue(training_rows)
        is_share = holdout is not None and holdout.train_size < 1
        self.percentage.setValue(
            round(100 * (holdout.train_size if holdout and is_share else training_rows / rows))
        )
        if holdout:
            self.seed.setValue(holdout.seed)
            self.stratified.setChecked(holdout.stratified)
        way = SHARE if is_share else COUNT if holdout else FILE if source.test else NO_ROWS
        self.way.setCurrentText(way)
        names = " ".join(Path(path).name for path in source.test.paths[:3]) if source.test else ""
        self.file_name.setText("Drawn from the rows of both files" if holdout else names)
        self._form.setRowVisible(self.file_name, source.test is not None)
        shown: dict[QWidget, bool] = {self.percentage: way == SHARE, self.count: way == COUNT}
        for field in (self.percentage, self.count, self.seed, self.stratified):
            self._form.setRowVisible(field, shown.get(field, holdout is not None))
        self._source = source

    def _spin_box(self, name: str, tip: str, least: int, most: int, suffix: str = "") -> QSpinBox:
        box = QSpinBox(minimum=least, maximum=most, suffix=suffix)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(self._announce)
        return wheel_proof(described(box, name, tip))

    def _choose_way(self, way: str) -> None:
        if (source := self._source) is None:
            return
        if way in (SHARE, COUNT):
            self._announce()
        elif way == FILE and (source.test is None or source.holdout is None):
            self.show_source(source)  # until a file has been read
            self.test_file_wanted.emit()
        elif way == NO_ROWS and source.test:
            self.test_file_unwanted.emit()
        else:
            self.holdout_chosen.emit(None)

    def _announce(self, *_: object) -> None:
        if self._source:
            is_share = self.way.currentText() == SHARE
            size = self.percentage.value() / 100 if is_share else self.count.value()
            self.holdout_chosen.emit(Holdout(size, self.stratified.isChecked(), self.seed.value()))
