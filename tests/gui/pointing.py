"""Uses the mouse on a scatter plot, and reads what it has drawn."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def sheet_of(plot):
    plot.grab()  # the layout settles when it is painted
    return plot.sheets[0]


def at_row(plot, row):
    return QPointF(*sheet_of(plot).pixels[row]).toPoint()


def at_place(plot, x, y):
    return QPointF(*sheet_of(plot).to_pixels(np.array([x, y], dtype=float))).toPoint()


def drag(plot, start, end, modifier=PLAIN):
    QTest.mousePress(plot.viewport(), LEFT, modifier, start)
    for step in range(1, 5):
        QTest.mouseMove(plot.viewport(), start + (end - start) * step / 4)
    QTest.mouseRelease(plot.viewport(), LEFT, modifier, end)


def double_click(plot, place):
    QTest.mouseDClick(plot.viewport(), LEFT, PLAIN, place)


def colour_at(plot, place):
    return plot.viewport().grab().toImage().pixelColor(place)


def pixels_in(plot, colour):
    """How many pixels of the plot's area have exactly this colour."""
    image = plot.viewport().grab(sheet_of(plot).area.toRect()).toImage()
    image = image.convertToFormat(QImage.Format.Format_ARGB32)
    return int((np.frombuffer(image.constBits(), np.uint32) == QColor(colour).rgba()).sum())
