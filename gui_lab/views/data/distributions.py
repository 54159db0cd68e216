"""Every column's distribution, side by side. Only the tiles in sight are counted and painted."""

from math import ceil
from time import perf_counter

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from core.dataset import NO_CLASS, Dataset
from core.describe import CLASS_COLUMN, Distribution, distribution
from core.words import counted
from gui_lab.theme import theme
from gui_lab.views.controls import add_context_menu, described
from gui_lab.views.data.tiles import MOST_COLOURS, PADDING, Tile
from gui_lab.views.legend import Entry, Legend, class_entries
from gui_lab.views.marker import Marker
from gui_lab.views.pictures import picture_menu
from gui_lab.views.selection import Selection
from gui_lab.views.text import tooltip

TILE_WIDTH, TILE_HEIGHTS = 200, (108, 190)
COUNTING_SECONDS = 0.015  # in one frame; further tiles follow in the next
MOST_EXPORTED = 120
TIP = "Rows by value and class. Click a bar, or use the arrows and Enter, to list its rows."


class Distributions(QAbstractScrollArea):
    """A click on a tile chooses its column, and a click on a bar also selects the bar's rows."""

    column_chosen = Signal(int)

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        described(self, "Distributions", TIP)
        self.setFrameShape(self.Shape.NoFrame)
        self.setMinimumHeight(90)
        self.columns: list[int] = []  # the column on each tile
        self.chosen: int | None = None
        self._data: Dataset | None = None
        self._counted: dict[int, Distribution] = {}
        self._selection = selection
        self._selected_bar: tuple[int, int] | None = None
        self._legend = Legend()
        self._size, self._across = QSizeF(1, 1), 1
        selection.changed.connect(self.viewport().update)
        theme.changed.connect(self._lay_out)
        add_context_menu(self, picture_menu(self, self))

    def show_data(self, data: Dataset) -> None:
        self._data, self._counted, self.chosen = data, {}, None
        features = () if data.schema.image_shape else range(len(data.schema.features))
        self.columns = [CLASS_COLUMN, *features] if data.schema.classes else [*features]
        self.verticalScrollBar().setValue(0)
        self._lay_out()

    def distribution(self, column: int) -> Distribution:
        assert self._data is not None
        if column not in self._counted:
            self._counted[column] = distribution(self._data, column)
        return self._counted[column]

    def tile(self, place: int) -> Tile:
        """In the whole picture, which scrolls up under the legend."""
        return Tile(self.distribution(self.columns[place]), self._area(place), self.font())

    def choose(self, column: int) -> None:
        self.chosen = column
        area, bar = self._area(self.columns.index(column)), self.verticalScrollBar()
        least, most = area.bottom() - self.viewport().height(), area.top() - self._legend_height
        bar.setValue(round(min(max(bar.value(), least), most)))
        self.viewport().update()
        self.column_chosen.emit(column)

    def picture_size(self) -> QSizeF:
        count = min(len(self.columns), MOST_EXPORTED)
        note = self.fontMetrics().height() * (count < len(self.columns))
        return QSizeF(self._across * self._size.width(), self._height_of(count) + note)

    def paint_picture(self, painter: QPainter) -> None:
        self._legend.paint(painter)
        for place in range(min(len(self.columns), MOST_EXPORTED)):
            self.tile(place).paint(painter, None)
        if len(self.columns) > MOST_EXPORTED:
            painter.setPen(theme.colours.muted)
            words = f"The first {MOST_EXPORTED} of {len(self.columns):,} columns"
            painter.drawText(QPointF(PADDING, self.picture_size().height() - PADDING), words)

    def paintEvent(self, event: QPaintEvent) -> None:
        top, deadline = self.verticalScrollBar().value(), perf_counter() + COUNTING_SECONDS
        first = int(top // self._size.height()) * self._across
        last = ceil((top + self.viewport().height()) / self._size.height()) * self._across
        places = range(first, min(last, len(self.columns)))
        for place in places:
            if self.columns[place] not in self._counted and perf_counter() > deadline:
                QTimer.singleShot(0, self, self.viewport().update)
                break
            self.distribution(self.columns[place])
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._legend.paint(painter)
            painter.setClipRect(self.viewport().rect().adjusted(0, ceil(self._legend_height), 0, 0))
            painter.translate(0, -top)
            for place in places:
                if self.columns[place] in self._counted:
                    self._paint_tile(painter, place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place, bar = self._under(event.position())
        if place is None or event.button() != Qt.MouseButton.LeftButton:
            return
        self._select_bar(self.columns[place], bar)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, across = Qt.Key, self._across
        moves = {key.Key_Left: -1, key.Key_Right: 1, key.Key_Up: -across, key.Key_Down: across}
        move = next((move for code, move in moves.items() if code == event.key()), None)
        if move is not None and self.columns:
            place = 0 if self.chosen is None else self.columns.index(self.chosen) + move
            self.choose(self.columns[min(max(place, 0), len(self.columns) - 1)])
        elif event.key() in (key.Key_Return, key.Key_Enter) and self.chosen is not None:
            marked = self._marked_bar(self.chosen)
            bar = 0 if marked is None else marked + 1
            is_past_last = bar == len(self.distribution(self.chosen).bar_names)
            self._select_bar(self.chosen, None if is_past_last else bar)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            place, bar = self._under(QPointF(event.pos()))
            if place is not None:
                words = self.describe(self.columns[place], bar)
                QToolTip.showText(event.globalPos(), tooltip(words), self)
                return True
        return super().viewportEvent(event)

    def describe(self, column: int, bar: int | None) -> str:
        assert self._data is not None
        shown = self.distribution(column)
        if bar is None:
            return shown.name
        counts = zip(
            [*self._data.schema.classes, "no class"], shown.counts[bar].tolist(), strict=True
        )
        lines = [f"{name}: {count:,}" for name, count in counts if count][:12]
        total = counted(int(shown.counts[bar].sum()), "row")
        return "\n".join([f"{shown.name}: {shown.bar_names[bar]} ({total})", *lines])

    def _select_bar(self, column: int, bar: int | None) -> None:
        if bar is not None:
            shown, self._selected_bar = self.distribution(column), (column, bar)
            self._selection.select(
                shown.rows_in(bar), self, f"{shown.name}: {shown.bar_names[bar]}"
            )
        elif self._selection.origin is self:
            self._selection.clear()
        self.choose(column)

    def _under(self, point: QPointF) -> tuple[int | None, int | None]:
        """The tile and the bar at a point of the viewport."""
        if point.y() < self._legend_height:
            return None, None
        point = point + QPointF(0, self.verticalScrollBar().value())
        line = int((point.y() - self._legend_height) // self._size.height())
        across = int(point.x() // self._size.width())
        place = line * self._across + across
        if not (0 <= across < self._across and place < len(self.columns)):
            return None, None
        return place, self.tile(place).bar_at(point)

    @property
    def _legend_height(self) -> float:
        return self._legend.height if self._legend.boxes else 0

    def _area(self, place: int) -> QRectF:
        line, across = divmod(place, self._across)
        corner = QPointF(
            across * self._size.width(), self._legend_height + line * self._size.height()
        )
        return QRectF(corner, self._size)

    def _height_of(self, tiles: int) -> float:
        return self._legend_height + ceil(tiles / self._across) * self._size.height()

    def _lay_out(self) -> None:
        # The scroll bar's room is always set aside, so that its coming cannot change the layout.
        room = self.maximumViewportSize()
        width = max(100, room.width() - self.verticalScrollBar().sizeHint().width())
        self._legend = Legend(self._legend_entries(), width)
        fitting = int(width // (TILE_WIDTH * theme.text_scale))
        self._across = max(1, min(fitting, len(self.columns)))
        lines = max(1, ceil(len(self.columns) / self._across))
        least, most = (height * theme.text_scale for height in TILE_HEIGHTS)
        free = room.height() - self._legend_height
        height = min(most, max(least, free / max(1, min(lines, free // least))))
        self._size = QSizeF(width / self._across, height)
        self.setMaximumHeight(ceil(self._legend_height + lines * most))  # the rows get the rest
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, round(self._height_of(len(self.columns))) - room.height()))
        bar.setPageStep(room.height())
        bar.setSingleStep(round(height / 4))
        self.viewport().update()

    def _legend_entries(self) -> list[Entry]:
        classes = self._data.schema.classes if self._data else ()
        entries = class_entries(classes, range(len(classes)), MOST_COLOURS)
        if self._data and 0 < len(classes) <= MOST_COLOURS and NO_CLASS in self._data.labels:
            entries.append(Entry(Marker(NO_CLASS, NO_CLASS), "no class"))
        return entries

    def _paint_tile(self, painter: QPainter, place: int) -> None:
        tile, column = self.tile(place), self.columns[place]
        if column == self.chosen:
            painter.setPen(QPen(QColor(theme.colours.highlight), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(tile.area.adjusted(2, 3, -2, -2), 5, 5)
        tile.paint(painter, self._marked_bar(column))

    def _marked_bar(self, column: int) -> int | None:
        """The bar that was clicked, or the one in which the selected row lies."""
        selection = self._selection
        if selection.origin is self and self._selected_bar:
            return self._selected_bar[1] if self._selected_bar[0] == column else None
        if selection.row is None:
            return None
        return int(self.distribution(column).bar_of_row[selection.row])
