"""The curve of errors per epoch."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from core.perceptron.watching import Snapshot
from gui_lab.theme import theme
from gui_lab.views.small_chart import SmallChart

MOST_THICK_POINTS = 100  # a long, thick curve is slow to draw and hard to read


class ErrorCurve(SmallChart):
    """The curves are drawn as far as the epoch on screen, and faintly beyond it."""

    def __init__(self) -> None:
        tip = (
            "Mistakes are made during an epoch, while the weights change. Still wrong are the "
            "examples that its final weights get wrong. Click to go to an epoch."
        )
        super().__init__("Errors per epoch", tip, "Epoch", "Examples")
        self.ahead, self.mistakes, self.still_wrong = (
            self.add(pg.PlotCurveItem()) for _ in range(3)
        )
        self.marker = self.add(pg.InfiniteLine())
        self._points = np.zeros((3, 0))
        self._last: Snapshot | None = None
        self._draw()

    def restyle(self) -> None:
        colours = theme.colours
        width = 2 if self._points.shape[1] <= MOST_THICK_POINTS else 1
        self.ahead.setPen(colours.line, width=width)
        self.mistakes.setPen(colours.muted, width=width)
        self.still_wrong.setPen(colours.bad, width=width)
        self.marker.setPen(colours.highlight, style=Qt.PenStyle.DashLine)

    def show_history(self, snapshots: Sequence[Snapshot]) -> None:
        last = snapshots[-1] if snapshots else None
        if last is self._last and len(snapshots) == self._points.shape[1]:
            return
        self._last = last
        points = [(each.epoch.number, each.epoch.mistakes, each.still_wrong) for each in snapshots]
        self._points = np.array(points, dtype=float).reshape(-1, 3).T
        self._draw()

    def _draw(self) -> None:
        epochs, _, wrong = self._points
        self.ahead.setData(epochs, wrong)
        end, most = epochs.max(initial=4), self._points[1:].max(initial=5)
        self.setRange(xRange=(0, end), yRange=(0, most), padding=0.04)
        self.restyle()
        self.mark(self.marker.value())

    def mark(self, epoch: float) -> None:
        epochs, mistakes, wrong = self._points[:, self._points[0] <= epoch]
        self.mistakes.setData(epochs[1:], mistakes[1:])
        self.still_wrong.setData(epochs, wrong)
        self.marker.setValue(epoch)
        self.marker.setVisible(len(epochs) > 0)
