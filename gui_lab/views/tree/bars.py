"""A bar for each column's score at a node."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from core.export.tables import Table
from core.trees.explanation import Candidate, figure
from core.trees.wording import abridged
from core.words import number
from gui_lab.theme import mixed, theme
from gui_lab.views.controls import add_context_menu
from gui_lab.views.pictures import picture_menu
from gui_lab.views.table import add_table_actions
from gui_lab.views.text import tooltip

Align = Qt.AlignmentFlag
SHORT_LIST = 6


class ScoreBars(QWidget):
    column_wanted = Signal(object)  # double-clicked

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Scores of the columns")
        self.candidates: Sequence[Candidate] = ()
        self.names: list[str] = []
        self.shows_all = False
        self._chosen = -1
        add_context_menu(self, self._fill_menu)
        theme.changed.connect(self._resize)

    def show_scores(
        self, candidates: Sequence[Candidate], columns: Sequence[str], chosen: int
    ) -> None:
        self.candidates, self._chosen = candidates, chosen
        self.names = [
            columns[column] if cut is None else f"{columns[column]} ≤ {number(cut)}"
            for column, _, cut, _ in candidates
        ]
        self._resize()

    def show_all(self, shows_all: bool) -> None:
        self.shows_all = shows_all
        self._resize()

    @property
    def lines(self) -> list[int]:
        """The candidates on show: the best few and the chosen one, or all."""
        return [
            place
            for place, each in enumerate(self.candidates)
            if self.shows_all or place < SHORT_LIST or each.column == self._chosen
        ]

    def mark(self, place: int) -> str:
        is_tie = len(self.candidates) > 1 and self.candidates[1].is_best
        return "tie" if is_tie and self.candidates[place].is_best else ""

    def table(self) -> Table:
        rows = zip(self.names, self.candidates, strict=True)
        return Table(
            ["Column", "Score", "Note"],
            [[name, each.score, self.mark(place)] for place, (name, each) in enumerate(rows)],
        )

    def picture_size(self) -> QSizeF:
        return QSizeF(self._whole_width(), len(self.candidates) * self._pitch())

    def paint_picture(self, painter: QPainter) -> None:
        width = self._whole_width()
        for place in range(len(self.candidates)):
            self._paint_line(painter, place, place, width, self._name_room())

    def paintEvent(self, event: QPaintEvent) -> None:
        first, last = event.rect().top() // self._pitch(), event.rect().bottom() // self._pitch()
        name_room = min(self._name_room(), round(self.width() * 0.45))
        with QPainter(self) as painter:
            for line, place in enumerate(self.lines[first : last + 1], first):
                self._paint_line(painter, place, line, self.width(), name_room)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        for place in self._at(event.position().y()):
            self.column_wanted.emit(self.candidates[place].column)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            for place in self._at(event.pos().y()):
                words = f"{self.names[place]}: {self.candidates[place].score:.12g}"
                QToolTip.showText(event.globalPos(), tooltip(words), self)
            return True
        return super().event(event)

    def _paint_line(
        self, painter: QPainter, place: int, line: int, width: int, name_room: int
    ) -> None:
        colours, each, metrics = theme.colours, self.candidates[place], self.fontMetrics()
        area = QRectF(0, line * self._pitch(), width, self._pitch())
        room = width - name_room - metrics.horizontalAdvance(" 0.000000 tie")
        length = max(1, room * each.score / (self.candidates[0].score or 1))
        bar = QRectF(name_room + 4, area.top() + 3, length, area.height() - 6)
        is_chosen = each.column == self._chosen
        paleness = 0 if is_chosen else 0.45 if each.is_best else 0.6
        hue = colours.accent if is_chosen or each.is_best else colours.muted
        painter.fillRect(bar, mixed(hue, colours.paper, paleness))
        painter.setPen(QColor(colours.text))
        name = metrics.elidedText(self._short_name(place), Qt.TextElideMode.ElideMiddle, name_room)
        painter.drawText(
            area.adjusted(0, 0, name_room - width, 0), Align.AlignRight | Align.AlignVCenter, name
        )
        painter.setPen(QColor(colours.text if is_chosen or each.is_best else colours.muted))
        score = f"{figure(each.score)} {self.mark(place)}"
        painter.drawText(area.adjusted(bar.right() + 4, 0, 0, 0), Align.AlignVCenter, score)

    def _short_name(self, place: int) -> str:
        name, sign, cut = self.names[place].rpartition(" ≤ ")
        return name + sign + (abridged(cut) if sign else cut)

    def _at(self, y: float) -> list[int]:
        line = max(0, int(y) // self._pitch())
        return self.lines[line : line + 1]

    def _pitch(self) -> int:
        return self.fontMetrics().height() + 1

    def _name_room(self) -> int:
        names = map(self._short_name, range(len(self.names)))
        return max(map(self.fontMetrics().horizontalAdvance, names), default=0) + 4

    def _whole_width(self) -> int:
        return self._name_room() + 320

    def _resize(self) -> None:
        self.setFixedHeight(len(self.lines) * self._pitch())
        self.update()

    def _fill_menu(self, menu: QMenu) -> None:
        picture_menu(self, self)(menu)
        add_table_actions(menu, self, self.table, "column scores")
