"""SSE and silhouette against k, to help choose it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.kmeans.runs import Trial
from gui_lab.views.controls import column
from gui_lab.views.scatter.curve import ChoiceCurve


class ElbowPage(QWidget):
    opened = Signal()  # the trials are made only for those who look
    chosen = Signal(int)  # a value of k

    def __init__(self) -> None:
        super().__init__()
        self.trials: list[Trial] = []
        about = "Look for the elbow, where the SSE levels off. Click to choose k."
        self.sse = ChoiceCurve("Elbow", "", "SSE (elbow)", about)
        about = "Higher means tighter clusters that lie farther apart. Click to choose k."
        self.silhouette = ChoiceCurve("Silhouette against k", "k", "Silhouette", about, (-1, 1))
        layout = column(self.sse, self.silhouette, spacing=0)
        layout.setStretch(0, 6)
        layout.setStretch(1, 7)
        self.setLayout(layout)
        self._k: int | None = None
        for curve in (self.sse, self.silhouette):
            curve.getAxis("left").setWidth(60)
            curve.chosen.connect(lambda k: self.chosen.emit(round(k)))

    def show_trials(self, trials: Sequence[Trial]) -> None:
        self.trials, ks = list(trials), [trial.k for trial in trials]
        self.sse.show_values(ks, [trial.sse for trial in trials])
        scored = {trial.k: trial.silhouette for trial in trials if trial.silhouette is not None}
        self.silhouette.show_values([*scored], [*scored.values()])
        self.show_k(self._k)

    def show_k(self, k: int | None) -> None:
        self._k = k
        for curve in (self.sse, self.silhouette):
            curve.show_mark(k)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.opened.emit()
