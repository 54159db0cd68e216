"""Brush strokes that the image views share."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen, QPolygonF

from core.arrays import Bools
from gui_lab.theme import LIGHT

# A feature asks for black or for white, so these stay the same in the dark theme.
BLACK, WHITE = QColor("#14171d"), QColor("#fbfbfc")
_TICK = ((-0.5, 0.05), (-0.15, 0.4), (0.5, -0.38))
_CROSS = ((-0.38, -0.38), (0.38, 0.38), (0, 0), (0.38, -0.38), (-0.38, 0.38))


def paint_image(painter: QPainter, image: Bools, area: QRectF) -> None:
    height, width = image.shape
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        codes = image.tobytes()
        bitmap = QImage(codes, width, height, width, QImage.Format.Format_Indexed8)
        bitmap.setColorTable([WHITE.rgb(), BLACK.rgb()])
        painter.drawImage(area, bitmap)
        return
    # Readers of SVG and PDF would blur so small a bitmap, so each black run becomes a rectangle.
    painter.fillRect(area, WHITE)
    across, down = area.width() / width, area.height() / height
    edges = np.argwhere(np.diff(image, prepend=False, append=False)).reshape(-1, 4)
    for row, start, _, end in edges.tolist():
        run = QRectF(start * across, row * down, (end - start) * across, down)
        painter.fillRect(run.translated(area.topLeft()), BLACK)


def paint_verdict(painter: QPainter, centre: QPointF, radius: float, is_right: bool) -> None:
    """A tick on green or a cross on red: the shape alone tells them apart."""
    painter.setPen(QPen(WHITE, 1))
    painter.setBrush(QColor(LIGHT.good if is_right else LIGHT.bad))
    painter.drawEllipse(centre, radius, radius)
    painter.setPen(QPen(WHITE, max(1.2, radius / 4), c=Qt.PenCapStyle.RoundCap))
    points = [centre + QPointF(x, y) * radius for x, y in (_TICK if is_right else _CROSS)]
    painter.drawPolyline(QPolygonF(points))


def paint_frame(painter: QPainter, area: QRectF, colour: QColor | str, width: float = 1) -> None:
    """A line just outside the area."""
    painter.setPen(QPen(QColor(colour), width, j=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(area.adjusted(-width / 2, -width / 2, width / 2, width / 2))


def fitted(shape: tuple[int, ...], room: QRectF) -> QRectF:
    """The largest place in the middle of `room` for an image of this height and width."""
    size = QSizeF(shape[1], shape[0]).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
    area = QRectF(QPointF(), size)
    area.moveCenter(room.center())
    return area
