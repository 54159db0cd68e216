"""The rows on one plane, to be panned, zoomed, selected and dragged over."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu

from core.arrays import Floats
from core.projection import Plane
from core.words import shortened
from gui_lab.theme import faded, theme
from gui_lab.views.scatter.board import Board
from gui_lab.views.scatter.overlay import Overlay
from gui_lab.views.scatter.sheet import Sheet, Spots
from gui_lab.views.selection import Selection

MOST_TICKS = 40


class PairPlot(Board):
    moved = Signal()  # another part of the plane is in view

    def __init__(self, selection: Selection, overlay: Overlay) -> None:
        super().__init__("Scatter plot", selection, overlay)
        self.spots: Spots | None = None
        self._is_dragging = False
        self._band: QRectF | None = None  # the box being drawn around rows
        self._menu_at = QPointF()
        self.disableAutoRange()
        self.getViewBox().sigRangeChanged.connect(self._follow_range)

    def show_plane(self, plane: Plane, cells: Floats, extent: Floats | None = None) -> None:
        """The view takes in the rows of `extent`, by default the rows shown."""
        self.spots = Spots(plane, cells, extent)
        self.name_axes(*(shortened(axis.name, 60) for axis in plane.axes))
        for side, axis in zip(("bottom", "left"), plane.axes, strict=True):
            values = (axis.values or ())[:MOST_TICKS]
            ticks = [(code, shortened(value, 14)) for code, value in enumerate(values)]
            self.getAxis(side).setTicks([ticks] if ticks else None)
        self.show_everything()
        self.lay_out()

    def show_everything(self) -> None:
        if self.spots:
            across, up = zip(self.spots.low.tolist(), self.spots.high.tolist(), strict=True)
            self.setRange(xRange=across, yRange=up, padding=0)

    @property
    def limits(self) -> Floats:
        """The lowest and the highest place in view."""
        return np.array(self.viewRange(), dtype=np.float64).T

    def make_sheets(self) -> list[Sheet]:
        box = self.getViewBox()
        return (
            [Sheet(self.spots, box.mapRectToScene(box.rect()), *self.limits)] if self.spots else []
        )

    def click(self, sheet: Sheet, pixel: QPointF) -> None:
        self.overlay.click(sheet, pixel)
        if len(self.selection.rows):
            self.selection.clear()

    def paint_frames(self, painter: QPainter) -> None:
        if self._band:
            painter.setPen(QColor(theme.colours.accent))
            painter.setBrush(faded(theme.colours.accent, 0.15))
            painter.drawRect(self._band.normalized())

    def fill_menu(self, menu: QMenu) -> None:
        if sheet := self.sheet_at(self._menu_at):
            self.overlay.fill_menu(menu, sheet, self._menu_at)
            menu.addSeparator()
        super().fill_menu(menu)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = self._menu_at = event.position()
        sheet = self.sheet_at(pixel) if event.button() == Qt.MouseButton.LeftButton else None
        if sheet and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._band = QRectF(pixel, pixel)
        elif sheet and self.overlay.can_grab(sheet, pixel):
            self._is_dragging = True
            self.overlay.grab(sheet, pixel)
        elif event.button() != Qt.MouseButton.RightButton:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        if self._band is not None:
            self._band.setBottomRight(pixel)
            self.viewport().update()
        elif self._is_dragging:
            self.overlay.drag(self.sheets[0], pixel)
        else:
            super().mouseMoveEvent(event)
            can_grab = (sheet := self.sheet_at(pixel)) and self.overlay.can_grab(sheet, pixel)
            self.viewport().setCursor(
                self.overlay.cursor if can_grab else Qt.CursorShape.ArrowCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._band is not None:
            is_within, self._band = self.sheets[0].rows_within(self._band.normalized()), None
            self.selection.select(np.flatnonzero(is_within & self.is_shown), self)
        elif self._is_dragging:
            self._is_dragging = False
            self.overlay.drop()
        else:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        sheet = self.sheet_at(event.position())
        is_left = event.button() == Qt.MouseButton.LeftButton
        if not (sheet and is_left and self.overlay.double_click(sheet, event.position())):
            self.mousePressEvent(event)

    def _follow_range(self) -> None:
        self.lay_out()
        self.moved.emit()
