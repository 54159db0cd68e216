"""A legend in lines of a given width, which stands beside a picture and so hides none of it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from core.dataset import NO_CLASS
from core.words import shortened
from gui_lab.theme import theme
from gui_lab.views.marker import Marker

GAP = 12


class Entry(NamedTuple):
    marker: Marker | None  # a remark has none
    text: str


def class_entries(names: Sequence[str], labels: Sequence[int], most: int) -> list[Entry]:
    entries = [Entry(Marker(label, label), names[label]) for label in labels[:most]]
    if len(labels) > most:
        entries.append(Entry(Marker(NO_CLASS, NO_CLASS), f"{len(labels) - most:,} more"))
    return entries


class Legend:
    """Many names are cut shorter than a few. A remark that does not fit on a line is left out."""

    def __init__(self, entries: Sequence[Entry] = (), width: float = 0) -> None:
        metrics = QFontMetricsF(QApplication.font())
        self._line, self._longest = metrics.height() + 4, 40 if len(entries) < 12 else 14
        self.boxes: list[tuple[Entry, QRectF]] = []
        x, y = float(GAP), 2.0
        for entry in entries:
            length = metrics.horizontalAdvance(self._words(entry)) + self._indent(entry)
            if entry.marker is None and GAP + length > width:
                continue
            if x + length > width and x > GAP:
                x, y = GAP, y + self._line
            self.boxes.append((entry, QRectF(x, y, length, self._line)))
            x += length + GAP
        self.width = max((box.right() for _, box in self.boxes), default=0.0)
        self.height = y + self._line + 4

    def text_at(self, pixel: QPointF) -> str | None:
        return next((entry.text for entry, box in self.boxes if box.contains(pixel)), None)

    def paint(self, painter: QPainter, hidden: Collection[str] = ()) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(QApplication.font())
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        for entry, box in self.boxes:
            painter.setOpacity(0.3 if entry.text in hidden else 1)
            if entry.marker:
                centre = QPointF(box.left() + self._line / 2 - 3, box.center().y())
                entry.marker.paint(painter, centre, 9 * theme.text_scale)
            painter.setPen(QColor(theme.colours.text if entry.marker else theme.colours.muted))
            painter.drawText(box.adjusted(self._indent(entry), 0, 0, 0), flags, self._words(entry))
        painter.restore()

    def _indent(self, entry: Entry) -> float:
        return self._line if entry.marker else 0

    def _words(self, entry: Entry) -> str:
        return (
            shortened(" ".join(entry.text.split()), self._longest) if entry.marker else entry.text
        )
