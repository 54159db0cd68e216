"""The weights projected onto the pixels, in the colours of the classes that they favour."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from core.arrays import Floats
from gui_lab.theme import class_colour, theme
from gui_lab.views.images.cells import Cells
from gui_lab.views.images.painting import paint_bitmap

SHADES = 100  # on each side of zero
KEY_HEIGHT = 6


class WeightMap(Cells):
    def __init__(self) -> None:
        tip = (
            "For each pixel, the weights of the features that want it black, less those that want "
            "it white. The colour is the class that a black pixel there speaks for."
        )
        super().__init__("Weights on the pixels", tip)
        self.totals: Floats = np.zeros(self.shape)
        self._sides, self._names = (0, 1), ("", "")

    def show_totals(self, totals: Floats, sides: tuple[int, int], names: tuple[str, str]) -> None:
        """`sides` and `names` are the classes of the positive and of the negative totals."""
        self.totals, self._sides, self._names = totals, sides, names
        self.take_shape(totals.shape)

    def margins(self) -> tuple[float, float, float, float]:
        left, top, right, bottom = super().margins()
        return left, top, right, bottom + 2 * KEY_HEIGHT + self.fontMetrics().height()

    def paint_cells(self, painter: QPainter) -> None:
        shades = np.rint(SHADES * self.totals / (np.abs(self.totals).max() or 1)) + SHADES
        paint_bitmap(painter, shades.astype(np.uint8), self._colour_table(), self.area())
        self._paint_key(painter)

    def _ramp(self) -> list[QColor]:
        high, low = map(class_colour, self._sides)
        return [low, QColor(theme.colours.paper), high]

    def _colour_table(self) -> list[int]:
        ends = np.array([(each.red(), each.green(), each.blue()) for each in self._ramp()])
        places = np.linspace(0, 2, 2 * SHADES + 1)
        channels = np.rint([np.interp(places, range(3), channel) for channel in ends.T]).astype(int)
        table: list[int] = (0xFF000000 + (1 << 16, 1 << 8, 1) @ channels).tolist()
        return table

    def _paint_key(self, painter: QPainter) -> None:
        area, metrics = self.area(), self.fontMetrics()
        bar = QRectF(area.left(), area.bottom() + KEY_HEIGHT, area.width(), KEY_HEIGHT)
        gradient = QLinearGradient(bar.topLeft(), bar.topRight())
        gradient.setStops(list(zip((0.0, 0.5, 1.0), self._ramp(), strict=True)))
        painter.fillRect(bar, gradient)
        painter.setPen(theme.colours.muted)
        room, base = int(bar.width() / 2) - 2, bar.bottom() + metrics.ascent() + 1
        high, low = (
            metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) for name in self._names
        )
        painter.drawText(QPointF(bar.left(), base), low)
        painter.drawText(QPointF(bar.right() - metrics.horizontalAdvance(high), base), high)
