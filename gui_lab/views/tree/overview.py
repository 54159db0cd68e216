"""A small map of the whole drawing, on which the part in view can be dragged about."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from core.arrays import Floats
from gui_lab.theme import faded, theme
from gui_lab.views.controls import described
from gui_lab.views.tree.painting import Artist, Emphasis, rectangle

WIDTH, HEIGHT, INSET = 150, 84, 4


class Overview(QWidget):
    pointed_at = Signal(object)  # a point of the drawing

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        described(self, "Overview map", "The whole tree. Click or drag to look at another part.")
        self.setFixedSize(WIDTH, HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._subject: tuple[Artist, Emphasis] | None = None
        self._map: QPixmap | None = None
        self._to_map = QTransform()
        self._seen = np.zeros(4)
        self.hide()

    def show_drawing(self, artist: Artist, emphasis: Emphasis) -> None:
        self._subject, self._map = (artist, emphasis), None
        (left, top, *_), (width, height) = artist.drawing.bounds, artist.drawing.size
        across, down = (WIDTH - 2 * INSET) / width, (HEIGHT - 2 * INSET) / height
        self._to_map = QTransform(across, 0, 0, down, INSET - left * across, INSET - top * down)

    def show_seen(self, seen: Floats) -> None:
        self._seen = seen
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._map = self._map or self._painted_map()
        frame = QRectF(self.rect()).adjusted(0, 0, -1, -1)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._map)
            painter.setPen(QColor(theme.colours.line))
            painter.drawRect(frame)
            painter.setPen(QPen(QColor(theme.colours.text), 2))
            painter.setBrush(faded(theme.colours.accent, 0.2))
            seen = self._to_map.mapRect(rectangle(self._seen)).adjusted(-3, -3, 3, 3)
            painter.drawRect(seen & frame)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._to_map.inverted()[0].map(event.position())
        self.pointed_at.emit(np.array([point.x(), point.y()]))

    mouseMoveEvent = mouseDoubleClickEvent = mousePressEvent

    def _painted_map(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(theme.colours.window)
        if self._subject:
            artist, emphasis = self._subject
            scales = np.array([self._to_map.m11(), self._to_map.m22()])
            with QPainter(pixmap) as painter:
                painter.setTransform(self._to_map)
                artist.sketch(painter, np.arange(len(artist.drawing)), emphasis, scales)
        return pixmap
