"""Steps through the folds of a cross-validation, and lists their scores."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QWidget

from core.evaluation.scores import Ratio
from core.export.tables import Cell, Table
from core.neighbours.survey import mean_accuracy
from core.words import percent
from gui_lab.views.controls import IconButton, described, row, wheel_proof
from gui_lab.views.table import TableView
from gui_lab.views.text import label

MOST_FOLDS = 1000


class FoldBar(QWidget):
    """`fold` counts from 0, and is None while the test rows are on show."""

    fold_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fold: int | None = None
        self._scores: Sequence[Ratio] = ()
        self.count = wheel_proof(QSpinBox(minimum=2, maximum=MOST_FOLDS, value=5, suffix=" folds"))
        self.count.setKeyboardTracking(False)
        described(self.count, "Folds", "Into how many folds the training rows are dealt.")
        self.back = IconButton(
            "back", "Fold before", "Hold out the fold before (←).", lambda: self.step(-1)
        )
        self.forward = IconButton(
            "step", "Next fold", "Hold out the next fold (→).", lambda: self.step(1)
        )
        self.caption = label(wrap=True)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.table = TableView("Folds", "Each fold's score. Click a fold to see it in the plot.")
        self.table.clicked.connect(self._choose)
        self.table.activated.connect(self._choose)
        layout = row(self.count, row(self.back, self.forward, spacing=0), self.caption)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.show_scores(())

    def show_scores(self, scores: Sequence[Ratio]) -> None:
        self._scores = scores
        rows: list[list[Cell]] = [
            [f"Fold {n}", *score, percent(score.value)] for n, score in enumerate(scores, 1)
        ]
        if scores:
            rows.append(["Mean", "", "", self._mean])
        self.table.show_table(Table(["Held out", "Right", "Rows", "Accuracy"], rows))
        if scores and (self.fold or 0) >= len(scores):
            self.fold = None
        self._refresh()

    def step(self, direction: int) -> None:
        """Before the first fold and after the last come the test rows."""
        if self._scores:
            self.go_to(
                ((-1 if self.fold is None else self.fold) + direction) % (len(self._scores) + 1)
            )

    def go_to(self, fold: int) -> None:
        self.fold = fold if 0 <= fold < len(self._scores) else None
        self._refresh()
        self.fold_changed.emit()

    @property
    def _mean(self) -> str:
        return percent(mean_accuracy(self._scores))

    def _choose(self, place: QModelIndex) -> None:
        self.go_to(place.row())

    def _refresh(self) -> None:
        for button in (self.back, self.forward):
            button.setEnabled(bool(self._scores))
        if not self._scores:
            self.caption.setText("Cross-validation follows training.")
        elif self.fold is None:
            mean = f"Mean of {len(self._scores):,} folds: {self._mean}"
            self.caption.setText(f"{mean}. Step to see each one held out.")
            self.table.clearSelection()
        else:
            score, folds = self._scores[self.fold], len(self._scores)
            self.caption.setText(
                f"Fold {self.fold + 1} of {folds} held out: {score}. Mean of all: {self._mean}."
            )
            self.table.selectRow(self.fold)
