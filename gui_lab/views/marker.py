"""A class's marker: its colour and its shape, filled or hollow, and ringed for a mistake."""

from typing import NamedTuple

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from gui_lab.theme import class_colour, class_symbol, mixed, theme


class Marker(NamedTuple):
    colour: int  # as class codes
    shape: int
    is_hollow: bool = False
    is_ringed: bool = False

    def paint(self, painter: QPainter, at: QPointF, size: float) -> None:
        colour, paper = class_colour(self.colour), QColor(theme.colours.paper)
        outline = QTransform(size, 0, 0, size, at.x(), at.y()).map(
            Symbols[class_symbol(self.shape)]
        )
        painter.setPen(
            QPen(colour, size / 6) if self.is_hollow else QPen(mixed(colour, paper, 0.7), 0.6)
        )
        painter.setBrush(paper if self.is_hollow else colour)
        painter.drawPath(outline)
        if self.is_ringed:
            paint_ring(painter, at, size * 0.92, theme.colours.bad, size / 6)


def paint_ring(
    painter: QPainter, at: QPointF, radius: float, colour: QColor | str, width: float
) -> None:
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius, radius)
