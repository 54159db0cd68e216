"""Brush strokes that the image views share."""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen, QPolygonF

from core.arrays import Bools
from gui_lab.theme import LIGHT

# A feature asks for black or for white, so these stay the same in the dark theme.
BLACK, WHITE = QColor("#14171d"), QColor("#fbfbfc")
EXPORT_SHARPNESS = 4
_TICK = ((-0.5, 0.05), (-0.15, 0.4), (0.5, -0.38))
_CROSS = ((-0.38, -0.38), (0.38, 0.38), (0, 0), (0.38, -0.38), (-0.38, 0.38))


def paint_image(painter: QPainter, image: Bools, area: QRectF) -> None:
    paint_bitmap(painter, image.view(np.uint8), [WHITE.rgb(), BLACK.rgb()], area)


def paint_bitmap(
    painter: QPainter, codes: NDArray[np.uint8], colours: list[int], area: QRectF
) -> None:
    """Each cell takes colours[code], with sharp edges at any size."""
    height, width = codes.shape
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        # Readers of SVG and PDF would blur so small a bitmap.
        zoom = ceil(EXPORT_SHARPNESS * area.width() / width)
        codes, height, width = codes.repeat(zoom, 0).repeat(zoom, 1), height * zoom, width * zoom
    pixels = codes.tobytes()
    bitmap = QImage(pixels, width, height, width, QImage.Format.Format_Indexed8)
    bitmap.setColorTable(colours)
    painter.drawImage(area, bitmap)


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
