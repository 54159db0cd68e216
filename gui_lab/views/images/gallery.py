"""Every image of a set as a small tile. Only the tiles in sight are painted."""

from math import ceil, sqrt

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from core.arrays import Ints
from core.dataset import NO_CLASS, Dataset
from gui_lab.theme import LIGHT, class_colour, theme
from gui_lab.views.controls import add_context_menu, described
from gui_lab.views.images.painting import fitted, paint_frame, paint_image, paint_verdict
from gui_lab.views.pictures import picture_menu
from gui_lab.views.selection import Selection
from gui_lab.views.text import tooltip

# Sides of a tile's image. The first with which all the tiles fit is used, or else the last.
SIDES = (*range(84, 19, -2), 32)
NAMED_FROM = 44  # a smaller tile shows its class by colour alone
GAP, STRIPE = 6, 3
MOST_EXPORTED = 2500


class Gallery(QAbstractScrollArea):
    """A click or an arrow key selects an image. With predictions, each gets a tick or a cross."""

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        described(self, "Gallery", "Click an image to select it.")
        self.setFrameShape(self.Shape.NoFrame)
        self.data: Dataset | None = None
        self.rows: Ints = np.empty(0, dtype=np.int64)  # the row on each tile
        self.predicted: Ints | None = None
        self.empty_text = "No images"
        self._selection = selection
        self._side, self._pitch, self._across = SIDES[-1], QSizeF(1, 1), 1
        selection.changed.connect(self.reveal_selection)
        theme.changed.connect(self._lay_out)
        add_context_menu(self, picture_menu(self, self))

    def show_images(self, data: Dataset, rows: Ints | None = None) -> None:
        """All the images or only these rows, with no predictions."""
        self.data, self.predicted = data, None
        self.show_rows(np.arange(len(data)) if rows is None else rows)
        self.verticalScrollBar().setValue(0)

    def show_rows(self, rows: Ints) -> None:
        self.rows = rows
        self._lay_out()

    def show_predictions(self, predicted: Ints | None) -> None:
        """A class for each row of the data, or NO_CLASS where there is none yet."""
        self.predicted = predicted
        self.viewport().update()

    def tile_area(self, place: int) -> QRectF:
        """Where a tile's image is in the viewport."""
        return self._area(place, self._across).translated(0, -self.verticalScrollBar().value())

    def row_at(self, point: QPoint) -> int | None:
        line = int((point.y() + self.verticalScrollBar().value() - GAP / 2) // self._pitch.height())
        column = int((point.x() - GAP / 2) // self._pitch.width())
        place = line * self._across + column
        is_tile = 0 <= column < self._across and 0 <= place < len(self.rows)
        return int(self.rows[place]) if is_tile else None

    def picture_size(self) -> QSizeF:
        count, across = self._exported()
        width, height = across * self._pitch.width(), ceil(count / across) * self._pitch.height()
        return QSizeF(width + GAP, height + GAP + self.fontMetrics().height() * self._is_cut())

    def paint_picture(self, painter: QPainter) -> None:
        self._paint_tiles(painter, range(self._exported()[0]), self._exported()[1])
        if self._is_cut():
            painter.setPen(theme.colours.muted)
            words = f"The first {MOST_EXPORTED:,} of {len(self.rows):,} images"
            painter.drawText(QPointF(GAP, self.picture_size().height() - GAP), words)

    def paintEvent(self, event: QPaintEvent) -> None:
        top, pitch = self.verticalScrollBar().value(), self._pitch.height()
        first = int(top // pitch) * self._across
        last = ceil((top + self.viewport().height()) / pitch) * self._across
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not len(self.rows):
                painter.setPen(theme.colours.muted)
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), centred, self.empty_text)
            painter.translate(0, -top)
            self._paint_tiles(painter, range(first, min(last, len(self.rows))), self._across)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.row_at(event.position().toPoint())
        if row is not None and event.button() == Qt.MouseButton.LeftButton:
            self._selection.select([row], self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, across = Qt.Key, self._across
        moves = {key.Key_Left: -1, key.Key_Right: 1, key.Key_Up: -across, key.Key_Down: across}
        move = next((move for code, move in moves.items() if code == event.key()), None)
        if move is None or not len(self.rows):
            super().keyPressEvent(event)
            return
        place = self._selected_place()
        place = 0 if place is None else min(max(place + move, 0), len(self.rows) - 1)
        self._selection.select([self.rows[place]], self)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (row := self.row_at(event.pos())) is not None:
            QToolTip.showText(event.globalPos(), tooltip(self.describe(row)), self)
            return True
        return super().viewportEvent(event)

    def describe(self, row: int) -> str:
        assert self.data is not None
        name, predicted = self.data.schema.class_name, self._prediction(row)
        said = "" if predicted == NO_CLASS else f", classified as {name(predicted)}"
        return f"Image {self.data.row_numbers[row]}: {name(self.data.labels[row])}{said}"

    def _lay_out(self) -> None:
        # The scroll bar's room is always set aside, so that its coming cannot change the layout.
        room = self.maximumViewportSize()
        width = room.width() - self.verticalScrollBar().sizeHint().width() - GAP
        for self._side in SIDES:
            name = self.fontMetrics().height() if self._side >= NAMED_FROM else 0
            self._pitch = QSizeF(self._side + GAP, self._side + STRIPE + name + GAP)
            self._across = max(1, int(width // self._pitch.width()))
            height = ceil(len(self.rows) / self._across) * self._pitch.height() + GAP
            if height <= room.height():
                break
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, round(height) - room.height()))
        bar.setPageStep(room.height())
        bar.setSingleStep(self._side // 2)
        self.viewport().update()

    def reveal_selection(self) -> None:
        if (place := self._selected_place()) is not None:
            top, bar = self._area(place, self._across).top() - GAP, self.verticalScrollBar()
            least = top + self._pitch.height() + GAP - self.viewport().height()
            bar.setValue(round(min(max(bar.value(), least), top)))
        self.viewport().update()

    def _selected_place(self) -> int | None:
        places = np.flatnonzero(self.rows == self._selection.row)
        return int(places[0]) if len(places) else None

    def _is_cut(self) -> bool:
        return len(self.rows) > MOST_EXPORTED

    def _exported(self) -> tuple[int, int]:
        """How many tiles a picture has, and how many of them side by side."""
        count = min(len(self.rows), MOST_EXPORTED)
        return count, max(1, min(count, self._across), ceil(sqrt(count)))

    def _area(self, place: int, across: int) -> QRectF:
        line, column = divmod(place, across)
        left, top = column * self._pitch.width(), line * self._pitch.height()
        return QRectF(left + GAP, top + GAP, self._side, self._side)

    def _prediction(self, row: int) -> int:
        return NO_CLASS if self.predicted is None else int(self.predicted[row])

    def _paint_tiles(self, painter: QPainter, places: range, across: int) -> None:
        rows = self.rows[places.start : places.stop]
        is_selected = np.isin(rows, self._selection.rows).tolist()
        for place, row, selected in zip(places, rows.tolist(), is_selected, strict=True):
            self._paint_tile(painter, row, self._area(place, across), selected)

    def _paint_tile(self, painter: QPainter, row: int, room: QRectF, is_selected: bool) -> None:
        assert self.data is not None
        label, predicted = int(self.data.labels[row]), self._prediction(row)
        is_judged = NO_CLASS not in (label, predicted)
        is_wrong = is_judged and label != predicted
        image = self.data.cells[row].reshape(self.data.schema.image_shape or ()) > 0
        area = fitted(image.shape, room)
        paint_image(painter, image, area)
        shown = predicted if label == NO_CLASS else label
        stripe = QRectF(area.left(), area.bottom(), area.width(), STRIPE)
        painter.fillRect(stripe, class_colour(shown))
        if is_selected:
            paint_frame(painter, area | stripe, theme.colours.highlight, 4)
            paint_frame(painter, area | stripe, theme.colours.paper)
        elif is_wrong:
            paint_frame(painter, area | stripe, LIGHT.bad, 2)
        else:
            paint_frame(painter, area | stripe, theme.colours.line)
        if is_judged:
            radius = self._side / 12 + (4 if is_wrong else 2)
            corner = stripe.bottomRight() + QPointF(3 - radius, 3 - radius)
            paint_verdict(painter, corner, radius, not is_wrong)
        if self._side >= NAMED_FROM:
            guess = "→ " if shown != label else ""
            self._paint_name(painter, guess + self.data.schema.class_name(shown), room, stripe)

    def _paint_name(self, painter: QPainter, name: str, room: QRectF, stripe: QRectF) -> None:
        metrics = self.fontMetrics()
        line = QRectF(room.left(), stripe.bottom() + 2, room.width(), metrics.height())
        painter.setPen(theme.colours.muted)
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, self._side)
        painter.drawText(line, Qt.AlignmentFlag.AlignCenter, name)
