"""The curve of cross-validated accuracy that helps to choose k."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.neighbours.survey import CrossValidation
from core.words import percent
from gui_lab.views.controls import check_box, column
from gui_lab.views.scatter.curve import ChoiceCurve
from gui_lab.views.text import label


class KChooser(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.best = label(role="muted", wrap=True)
        about = "Add test accuracy, dashed. A k chosen by it makes the test score too good."
        self.with_test = check_box("Test curve: not for choosing", about, lambda _: self._draw())
        self.curve: ChoiceCurve | None = None  # built when first needed, to start quickly
        self._validation: CrossValidation | None = None
        self._on_test: Sequence[float] = ()
        self._k = 1
        self._layout = column(self.best, self.with_test, spacing=4)
        self.setLayout(self._layout)
        self.hide()

    def show_k(self, k: int) -> None:
        self._k = k
        if self.curve:
            self.curve.show_mark(k)

    def show_accuracies(self, validation: CrossValidation | None, on_test: Sequence[float]) -> None:
        self._validation, self._on_test = validation, on_test
        if validation:
            self.curve = self.curve or self._new_curve()
            self.with_test.setVisible(bool(on_test))
            self.show()
        self._draw()

    def _new_curve(self) -> ChoiceCurve:
        about = "The mean accuracy of the folds, within the training rows. Click to choose k."
        curve = ChoiceCurve("Accuracy against k", "k", "Accuracy, %", about, limits=(0, 100))
        curve.setFixedHeight(175)
        curve.chosen.connect(lambda k: self.chosen.emit(round(k)))
        self._layout.insertWidget(0, curve)
        return curve

    def _draw(self) -> None:
        if self.curve is None:
            return
        if found := self._validation:
            on_test = [100 * each for each in self._on_test if self.with_test.isChecked()]
            self.curve.show_values(found.ks, (100 * found.accuracies).tolist(), on_test)
            best = percent(found.accuracies.max())
            self.best.setText(f"Cross-validated best: k = {found.best_k}, {best}")
        else:
            self.curve.show_values((), ())
            self.best.clear()
        self.curve.show_mark(self._k)
