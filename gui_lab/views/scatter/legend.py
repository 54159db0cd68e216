"""The legend stands above the plot, where it hides no point."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from core.words import shortened
from gui_lab.theme import theme
from gui_lab.views.scatter.look import Key

LONGEST_NAME = 40
MARGIN = 12


class Legend:
    def __init__(self, keys: Sequence[Key], width: float) -> None:
        metrics = QFontMetricsF(QApplication.font())
        self._line = metrics.height() + 4
        self.boxes: list[tuple[Key, QRectF]] = []
        x, y = float(MARGIN), 2.0
        for key in keys:
            length = metrics.horizontalAdvance(shortened(key.text, LONGEST_NAME)) + self._line + 12
            if x + length > width and x > MARGIN:
                x, y = MARGIN, y + self._line
            self.boxes.append((key, QRectF(x, y, length, self._line)))
            x += length
        self.height = y + self._line + 4

    def key_at(self, pixel: QPointF) -> Key | None:
        return next((key for key, box in self.boxes if box.contains(pixel)), None)

    def paint(self, painter: QPainter, hidden: Collection[str]) -> None:
        for key, box in self.boxes:
            painter.setOpacity(0.3 if key.text in hidden else 1)
            centre = QPointF(box.left() + self._line / 2 - 3, box.center().y())
            key.marker.paint(painter, centre, 9 * theme.text_scale)
            painter.setPen(QColor(theme.colours.text))
            words = shortened(key.text, LONGEST_NAME)
            painter.drawText(
                box.adjusted(self._line, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, words
            )
        painter.setOpacity(1)
