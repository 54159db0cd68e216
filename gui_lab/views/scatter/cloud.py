"""Paints rows: as markers while they are few, and as an image of dots when they are many."""

from dataclasses import replace
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from core.arrays import Bools, Ints
from gui_lab.theme import Colours, class_colour, mixed, theme
from gui_lab.views.marker import Marker
from gui_lab.views.scatter.look import MOST_MARKERS, STANDING_OUT, Look
from gui_lab.views.scatter.sheet import Sheet, points

MOST_IN_SMALL = 250  # markers in a cell of the matrix
DOT_PIXELS = 2

Argb = NDArray[np.uint32]


def marker_size(sheet: Sheet, count: int) -> float:
    size = 5 if sheet.is_small else 9 if count <= 300 else 7.5 if count <= 1000 else 6
    return size * theme.text_scale


def paint_cloud(painter: QPainter, sheet: Sheet, look: Look, is_shown: Bools) -> None:
    rows = look.back_to_front
    rows = rows[(is_shown & sheet.rows_within(sheet.area))[rows]]
    size = marker_size(sheet, len(rows))
    if len(rows) > (MOST_IN_SMALL if sheet.is_small else MOST_MARKERS):
        _paint_dots(painter, sheet, look, rows)
        if look.is_ringed[rows].sum() > STANDING_OUT:  # all the rings or none: some would mislead
            look = replace(look, is_ringed=np.zeros_like(look.is_ringed))
        rows, size = _standing_out(look, rows), marker_size(sheet, STANDING_OUT)
    rows = rows[np.argsort(look.is_ringed[rows], kind="stable")]
    paint_markers(painter, look.markers(rows), points(sheet.pixels[rows]), size)


def _standing_out(look: Look, rows: Ints) -> Ints:
    """The ringed rows, and those of the rarest colours."""
    is_rare = look.colour_counts[rows] <= min(STANDING_OUT, len(rows) // 50)
    return np.extract(look.is_ringed[rows] | (is_rare & (is_rare.sum() <= 3 * STANDING_OUT)), rows)


def paint_markers(painter: QPainter, markers: list[Marker], at: list[QPointF], size: float) -> None:
    """On a screen each kind is drawn once and stamped. In a drawing every marker is a shape."""
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        for marker, place in zip(markers, at, strict=True):
            marker.paint(painter, place, size)
        return
    sharpness, reach = painter.deviceTransform().m11(), ceil(size * 1.1)
    stamps = {each: _stamp(each, size, reach, sharpness, theme.colours) for each in set(markers)}
    corner = QPointF(reach, reach)
    for marker, place in zip(markers, at, strict=True):
        painter.drawImage(place - corner, stamps[marker])


def palette(count: int, paleness: float) -> Argb:
    """The colours of the class codes −1, 0, … count − 1, moved towards the paper's."""
    colours = (
        mixed(class_colour(code), theme.colours.paper, paleness) for code in range(-1, count)
    )
    return np.array([colour.rgba() for colour in colours], dtype=np.uint32)


def as_image(pixels: Argb) -> QImage:
    height, width = pixels.shape
    return QImage(pixels.tobytes(), width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()


def _paint_dots(painter: QPainter, sheet: Sheet, look: Look, rows: Ints) -> None:
    """Where dots fall on one another the last one shows. Hollow rows are paler."""
    area = sheet.area
    width, height = (int(side / DOT_PIXELS) + 1 for side in (area.width(), area.height()))
    x, y = sheet.pixels.T
    across, down = (x[rows] - area.left()) / DOT_PIXELS, (y[rows] - area.top()) / DOT_PIXELS
    count = int(look.colours.max()) + 1
    shades = np.concatenate([palette(count, 0), palette(count, 0.5)])
    shade = look.colours + 1 + (count + 1) * look.is_hollow
    dots = np.zeros((height, width), dtype=np.uint32)
    dots[down.astype(np.int64), across.astype(np.int64)] = shades[shade[rows]]
    painter.drawImage(
        QRectF(area.x(), area.y(), width * DOT_PIXELS, height * DOT_PIXELS), as_image(dots)
    )


@lru_cache(maxsize=512)
def _stamp(marker: Marker, size: float, reach: int, sharpness: float, _: Colours) -> QImage:
    side = ceil(2 * reach * sharpness)
    stamp = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    stamp.setDevicePixelRatio(sharpness)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        marker.paint(painter, QPointF(reach, reach), size)
    return stamp
