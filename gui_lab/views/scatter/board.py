"""What the single plot and the matrix share: the legend, layers of paint, hover and selection."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QApplication, QToolTip

from core.arrays import Bools, Ints
from gui_lab.theme import faded, theme
from gui_lab.views.legend import Entry, Legend
from gui_lab.views.marker import paint_ring
from gui_lab.views.plot import Plot
from gui_lab.views.scatter.cloud import marker_size, paint_cloud
from gui_lab.views.scatter.look import Look
from gui_lab.views.scatter.overlay import Overlay
from gui_lab.views.scatter.sheet import Sheet, nearest_within, points
from gui_lab.views.selection import Selection
from gui_lab.views.text import tooltip

REACH = 9  # pixels from the pointer within which a row counts as pointed at
Layer = Callable[[QPainter, Sheet], None]


class Board(Plot):
    """It may draw only some of the rows: `drawn` lists them, and `look` has an entry for each."""

    look: Look | None = None

    def __init__(self, name: str, selection: Selection, overlay: Overlay) -> None:
        self._cloud: QPixmap | None = None
        self._sheets: list[Sheet] | None = None
        self.key_strip = Legend()
        super().__init__(name)
        self.selection, self.overlay = selection, overlay
        self.drawn: Ints = np.empty(0, dtype=np.int64)
        self.hidden: set[str] = set()  # the texts of the legend's keys that are switched off
        self.describe: Callable[[int], str] = str
        self.footnote = ""  # goes under the exported picture
        self._keys_of: Look | None = None
        self._fades = len(selection.rows) > 1  # the rows outside a selection of several
        self._pointed: int | None = None
        self._pressed_at: QPointF | None = None
        self.getViewBox().sigResized.connect(self.lay_out)
        selection.changed.connect(self._follow_selection)
        overlay.changed.connect(self.viewport().update)

    def make_sheets(self) -> list[Sheet]:
        raise NotImplementedError

    def click(self, sheet: Sheet, pixel: QPointF) -> None:
        """A click that was on no row."""

    def paint_frames(self, painter: QPainter) -> None:
        """Anything to be drawn around the sheets."""

    @property
    def sheets(self) -> list[Sheet]:
        if self._sheets is None:
            self._sheets = self.make_sheets() if self.look else []
        return self._sheets

    def show_look(self, look: Look, drawn: Ints) -> None:
        self._keys_of, self.drawn = look, drawn
        self.look = look if len(drawn) == len(look.colours) else look.take(drawn)
        self.restyle()

    def show_nothing(self) -> None:
        self.look, self.key_strip = None, Legend()
        self.lay_out()

    def restyle(self) -> None:
        self._cloud = None
        if self.look and self._keys_of:
            self.is_shown: Bools = self.look.is_shown.copy()
            for key in self._keys_of.keys:
                if key.text in self.hidden:
                    self.is_shown &= ~key.rows[self.drawn]
            entries = [Entry(key.marker, key.text) for key in self._keys_of.keys]
            self.key_strip = Legend(entries, self.width())
            self.plotItem.layout.setContentsMargins(4, self.key_strip.height, 8, 4)
            self.viewport().update()

    def lay_out(self) -> None:
        self._sheets = self._cloud = self._pointed = None
        self.viewport().update()

    def sheet_at(self, pixel: QPointF) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.area.contains(pixel)), None)

    def place_at(self, pixel: QPointF) -> int | None:
        """The row under the pointer, as its place in `drawn`."""
        if (sheet := self.sheet_at(pixel)) is None:
            return None
        box = QRectF(pixel.x() - REACH, pixel.y() - REACH, 2 * REACH, 2 * REACH)
        near = np.flatnonzero(sheet.rows_within(box) & self.is_shown)
        found = nearest_within(sheet.pixels[near], pixel, REACH / (2 if sheet.is_small else 1))
        return None if found is None else int(near[found])

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        cloud = self._cloud = self._cloud or self._painted_cloud()
        with QPainter(self.viewport()) as painter:
            self._paint_layers(painter, lambda: painter.drawPixmap(0, 0, cloud))
            self._on_each_sheet(painter, self._paint_pointed)

    def picture_size(self) -> QSizeF:
        return QSizeF(self.viewport().width(), self._footnote_box().bottom())

    def paint_picture(self, painter: QPainter) -> None:
        super().paint_picture(painter)
        painter.setPen(QColor(theme.colours.muted))
        painter.drawText(self._footnote_box(), Qt.TextFlag.TextWordWrap, self.footnote)
        self._paint_layers(painter, lambda: self._on_each_sheet(painter, self._paint_rows))

    def _footnote_box(self) -> QRectF:
        room = self.viewport().rect().translated(8, self.viewport().height()).adjusted(0, 0, -16, 0)
        text = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, self.footnote)
        return QRectF(room.x(), room.y(), room.width(), text.height() + 4 if self.footnote else 0)

    def _paint_layers(self, painter: QPainter, paint_rows: Callable[[], None]) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(QApplication.font())
        self.key_strip.paint(painter, self.hidden)
        if self.look:
            self.paint_frames(painter)
        self._on_each_sheet(painter, self.overlay.paint_behind)
        paint_rows()
        self._on_each_sheet(painter, self._paint_selection)
        self._on_each_sheet(painter, self.overlay.paint_over)

    def _on_each_sheet(self, painter: QPainter, layer: Layer) -> None:
        for sheet in self.sheets:
            painter.save()
            painter.setClipRect(sheet.area)
            layer(painter, sheet)
            painter.restore()

    def _painted_cloud(self) -> QPixmap:
        """The rows change seldom, so they are kept as a picture while things move over them."""
        sharpness = self.devicePixelRatioF()
        cloud = QPixmap(self.viewport().size() * sharpness)
        cloud.setDevicePixelRatio(sharpness)
        cloud.fill(Qt.GlobalColor.transparent)
        with QPainter(cloud) as painter:
            self._on_each_sheet(painter, self._paint_rows)
        return cloud

    def _paint_rows(self, painter: QPainter, sheet: Sheet) -> None:
        assert self.look is not None
        is_shown = self.is_shown
        if self._fades:
            painter.setOpacity(0.2)
            paint_cloud(painter, sheet, self.look, is_shown)
            painter.setOpacity(1)
            is_shown = is_shown & np.isin(self.drawn, self.selection.rows)
        paint_cloud(painter, sheet, self.look, is_shown)

    def _paint_selection(self, painter: QPainter, sheet: Sheet) -> None:
        if (row := self.selection.row) is not None:
            for at in points(sheet.pixels[self.drawn == row]):
                paint_ring(painter, at, marker_size(sheet, 1) + 2.5, theme.colours.highlight, 2.5)

    def _paint_pointed(self, painter: QPainter, sheet: Sheet) -> None:
        if self._pointed is not None:
            at = QPointF(*sheet.pixels[self._pointed])
            paint_ring(painter, at, marker_size(sheet, 1), faded(theme.colours.text, 0.6), 1.5)

    def _follow_selection(self) -> None:
        was_fading, self._fades = self._fades, len(self.selection.rows) > 1
        if was_fading or self._fades:
            self._cloud = None
        self.viewport().update()

    # The mouse

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.look:
            self.restyle()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pixel, start, self._pressed_at = event.position(), self._pressed_at, None
        is_click = start is not None and (pixel - start).manhattanLength() < 5
        if not is_click or event.button() != Qt.MouseButton.LeftButton:
            return
        if (text := self.key_strip.text_at(pixel)) is not None:
            self.hidden ^= {text}
            self.restyle()
        elif (place := self.place_at(pixel)) is not None:
            self.selection.select([self.drawn[place]], self)
        elif sheet := self.sheet_at(pixel):
            self.click(sheet, pixel)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        place = None if event.buttons() else self.place_at(event.position())
        if place != self._pointed:
            self._pointed = place
            words = "" if place is None else tooltip(self.describe(int(self.drawn[place])))
            QToolTip.showText(event.globalPosition().toPoint(), words, self)
            self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._pointed = None
        self.viewport().update()
