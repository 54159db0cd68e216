"""A small curve with one of its points marked. A click or a drag chooses another."""

from collections.abc import Sequence
from math import floor, inf, log10

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from gui_lab.theme import theme
from gui_lab.views.small_chart import SmallChart

MOST_DOTS = 25


class ChoiceCurve(SmallChart):
    chosen = Signal(float)  # one of `xs`

    def __init__(
        self, name: str, x_name: str, y_name: str, tip: str, limits: tuple[float, float] = (0, inf)
    ) -> None:
        """The axis names no value beyond `limits`, such as an accuracy of 104%."""
        super().__init__(name, tip, x_name, y_name)
        self.setMinimumHeight(130)
        self.plotItem.layout.setContentsMargins(4, 6, 8, 2)
        self._limits = limits
        self.xs: Sequence[float] = ()
        self.line, self.second_line = self.plot(), self.plot()
        self.mark = pg.InfiniteLine()
        self.addItem(self.mark, ignoreBounds=True)
        self.mark.hide()
        self.restyle()
        self.show_values((), ())

    def restyle(self) -> None:
        colours, width = theme.colours, 1.5 * self.devicePixelRatioF()  # pens go by device pixels
        self.line.setPen(pg.mkPen(colours.accent, width=width))
        self.line.setSymbolBrush(colours.accent)
        self.line.setSymbolPen(None)
        self.line.setSymbolSize(5)
        self.second_line.setPen(pg.mkPen(colours.warning, width=width, style=Qt.PenStyle.DashLine))
        self.mark.setPen(pg.mkPen(colours.highlight, width=width))

    def show_values(
        self, xs: Sequence[float], ys: Sequence[float], second: Sequence[float] = ()
    ) -> None:
        self.xs = xs
        self.line.setData(
            np.array(xs, float), np.array(ys, float), symbol="o" if len(xs) <= MOST_DOTS else None
        )
        self.second_line.setData(np.array(xs[: len(second)], float), np.array(second, float))
        low, high = min([*ys, *second], default=0), max([*ys, *second], default=0)
        height = high - low if high - low > 1e-9 * abs(high) else abs(high) / 10 or 1
        across = max(1, _round_step(max(xs, default=1) / (10 if len(xs) <= 10 else 7)))
        self.getAxis("bottom").setTickSpacing(levels=[(across, 0)])
        self.getAxis("left").setTickSpacing(levels=[(_round_step(height / 5), 0)])
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(showValues=len(xs) > 0)
        self.setXRange(1, max([2, *xs]), padding=0.05)
        bottom, top = np.clip([(low + high - height) / 2, (low + high + height) / 2], *self._limits)
        self.setYRange(bottom, top, padding=0.08)

    def show_mark(self, x: float | None) -> None:
        self.mark.setVisible(x is not None and len(self.xs) > 0)
        self.mark.setValue(x or 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and len(self.xs):
            x = self.getViewBox().mapSceneToView(event.position()).x()
            self.chosen.emit(min(self.xs, key=lambda each: abs(each - x)))


def _round_step(least: float) -> float:
    """The next of 1, 2, 5, 10, 20 and so on."""
    unit = 10.0 ** floor(log10(least))
    return next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
