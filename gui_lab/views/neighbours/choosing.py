"""The slider for k, over the curve of cross-validated accuracy that helps to choose it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from core.arrays import Ints
from core.dataset import NO_CLASS
from core.neighbours.survey import Survey
from core.words import percent
from gui_lab.views.controls import check_box, column, described, row, wheel_proof
from gui_lab.views.scatter.curve import ChoiceCurve
from gui_lab.views.text import label


class KChooser(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.slider = wheel_proof(QSlider(Qt.Orientation.Horizontal))
        self.slider.setMinimum(1)
        self.slider.setPageStep(2)
        described(self.slider, "k", "Drag to change how many neighbours vote.")
        self.slider.valueChanged.connect(self.chosen)
        self.best = label(role="muted", wrap=True)
        about = "Add test accuracy, dashed. A k chosen by it makes the test score too good."
        self.with_test = check_box("Test curve: not for choosing", about, lambda _: self._draw())
        self.with_test.hide()
        self.curve: ChoiceCurve | None = None  # built with the first survey, to start quickly
        self._survey: Survey | None = None
        self._layout = column(row(label("k"), self.slider), self.best, self.with_test, spacing=4)
        self.setLayout(self._layout)

    def show_k(self, k: int, most: int) -> None:
        self.slider.blockSignals(True)
        self.slider.setMaximum(max(k, most))
        self.slider.setValue(k)
        self.slider.blockSignals(False)
        if self.curve:
            self.curve.show_mark(k)

    def show_survey(self, survey: Survey | None, test_labels: Ints) -> None:
        self._survey, self._test_labels = survey, test_labels
        if survey and self.curve is None:
            about = "The mean accuracy of the folds, within the training rows. Click to choose k."
            curve = self.curve = ChoiceCurve("Accuracy against k", "k", "Accuracy, %", about)
            curve.setFixedHeight(175)
            curve.chosen.connect(lambda k: self.chosen.emit(round(k)))
            self._layout.insertWidget(1, curve)
            curve.show()
        if survey:
            self.with_test.setVisible(bool((test_labels != NO_CLASS).any()))
        self._draw()

    def _draw(self) -> None:
        if self.curve is None:
            return
        if (survey := self._survey) is None:
            self.curve.show_values((), ())
            self.best.clear()
        else:
            on_test = (
                survey.test_accuracies(self._test_labels) if self.with_test.isChecked() else []
            )
            self.curve.show_values(
                survey.ks, (100 * survey.accuracies).tolist(), [100 * each for each in on_test]
            )
            self.best.setText(
                f"Cross-validated best: k = {survey.best_k}, {percent(survey.accuracies.max())}"
            )
        self.curve.show_mark(self.slider.value())
