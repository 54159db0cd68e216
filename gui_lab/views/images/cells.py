"""What the pixel grid and the weight map share: numbered cells that can be pointed at."""

from math import ceil

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui_lab.theme import LIGHT, theme
from gui_lab.views.controls import add_context_menu, described
from gui_lab.views.images.painting import fitted, paint_frame
from gui_lab.views.pictures import picture_menu

CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Cells(QWidget):
    """Cells with numbered rows and columns. A pixel is row × width + column."""

    hovered = Signal(object)  # the pixel under the pointer or the keyboard's cursor, or None
    picked = Signal(int)

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        described(self, name, tip)
        self.shape = (1, 1)
        self.cursor_pixel: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(90, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        theme.changed.connect(self.update)
        add_context_menu(self, picture_menu(self, self))

    def paint_cells(self, painter: QPainter) -> None:
        raise NotImplementedError

    def margins(self) -> tuple[float, float, float, float]:
        """The room at the left, top, right and bottom of the cells."""
        metrics = self.fontMetrics()
        return metrics.horizontalAdvance(str(self.shape[0] - 1)) + 8, metrics.height() + 2, 10, 6

    def area(self) -> QRectF:
        left, top, right, bottom = self.margins()
        return fitted(self.shape, QRectF(self.rect()).adjusted(left, top, -right, -bottom))

    @property
    def cell_side(self) -> float:
        return self.area().width() / self.shape[1]

    def cell(self, pixel: int) -> QRectF:
        (row, column), side = divmod(int(pixel), self.shape[1]), self.cell_side
        return QRectF(column * side, row * side, side, side).translated(self.area().topLeft())

    def pixel_at(self, point: QPointF) -> int | None:
        (height, width), offset = self.shape, point - self.area().topLeft()
        row, column = int(offset.y() // self.cell_side), int(offset.x() // self.cell_side)
        return row * width + column if 0 <= row < height and 0 <= column < width else None

    def picture_size(self) -> QSizeF:
        return self._whole().size()

    def paint_picture(self, painter: QPainter) -> None:
        painter.translate(-self._whole().topLeft())
        self._paint(painter)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint(painter)
            if self.cursor_pixel is not None:
                paint_frame(painter, self.cell(self.cursor_pixel), LIGHT.accent, 2)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point_at(self.pixel_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = self.pixel_at(event.position())
        if pixel is not None and event.button() == Qt.MouseButton.LeftButton:
            self.press(pixel)

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.point_at(0)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, pixel = Qt.Key, self.cursor_pixel or 0
        down = (event.key() == key.Key_Down) - (event.key() == key.Key_Up)
        across = (event.key() == key.Key_Right) - (event.key() == key.Key_Left)
        if down or across:
            row, column = divmod(pixel, self.shape[1])
            moved = np.ravel_multi_index((row + down, column + across), self.shape, mode="clip")
            self.point_at(int(moved))
        elif event.key() in (key.Key_Return, key.Key_Enter):
            self.press(pixel)
        else:
            super().keyPressEvent(event)

    def press(self, pixel: int) -> None:
        self.picked.emit(pixel)

    def point_at(self, pixel: int | None) -> None:
        if pixel != self.cursor_pixel:
            self.cursor_pixel = pixel
            self.hovered.emit(pixel)
            self.update()

    def take_shape(self, shape: tuple[int, ...]) -> None:
        if shape != self.shape:
            self.shape, self.cursor_pixel = (shape[0], shape[1]), None
        self.update()

    def _whole(self) -> QRectF:
        left, top, right, bottom = self.margins()
        return self.area().adjusted(-left, -top, right, bottom)

    def _paint(self, painter: QPainter) -> None:
        self._paint_numbers(painter)
        paint_frame(painter, self.area(), theme.colours.muted)
        self.paint_cells(painter)

    def _paint_numbers(self, painter: QPainter) -> None:
        (height, width), (left, top, _, _) = self.shape, self.margins()
        widest = self.fontMetrics().horizontalAdvance(str(max(self.shape) - 1))
        every = ceil(max(top - 2, widest + 8) / self.cell_side)
        painter.setPen(theme.colours.muted)
        for row in range(0, height, every):
            cell = self.cell(row * width)
            painter.drawText(
                QRectF(cell.x() - left, cell.y(), left, cell.height()), CENTRED, str(row)
            )
        for column in range(0, width, every):
            cell = self.cell(column)
            painter.drawText(
                QRectF(cell.x(), cell.y() - top, cell.width(), top), CENTRED, str(column)
            )
