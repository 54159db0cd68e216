"""One column's distribution as a small chart: bars stacked by class."""

import re
from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPolygonF

from core.dataset import NO_CLASS
from core.describe import Distribution
from gui_lab.theme import class_colour, theme

PADDING = 8
MOST_COLOURS = 30  # further classes share the grey of rows with no class
Align = Qt.AlignmentFlag


@dataclass(frozen=True)
class Tile:
    shown: Distribution
    area: QRectF
    font: QFont

    @cached_property
    def small_font(self) -> QFont:
        font = QFont(self.font)
        font.setPointSizeF(font.pointSizeF() * 0.85)
        return font

    @cached_property
    def plot(self) -> QRectF:
        """Where the bars stand: below the name, right of the count, above the values."""
        top = PADDING + QFontMetricsF(self.font).height() + 4
        return self.area.adjusted(self._left, top, -PADDING, -PADDING - self._values_height)

    def slot(self, bar: int) -> QRectF:
        plot = self.plot
        width = plot.width() / len(self.shown.bar_names)
        return QRectF(plot.left() + bar * width, plot.top(), width, plot.height())

    def bar_at(self, point: QPointF) -> int | None:
        plot = self.plot
        if not (self.shown.bar_names and plot.adjusted(0, 0, -0.01, PADDING).contains(point)):
            return None
        return int((point.x() - plot.left()) / plot.width() * len(self.shown.bar_names))

    def paint(self, painter: QPainter, marked_bar: int | None) -> None:
        self._paint_title(painter)
        painter.setFont(self.small_font)
        painter.setPen(theme.colours.muted)
        if not self.shown.bar_names:
            painter.drawText(self.area, Align.AlignCenter, "every cell is missing")
            return
        self._paint_scale(painter)
        (self._paint_edges if len(self.shown.edges) else self._paint_values)(painter)
        self._paint_bars(painter)
        if marked_bar is not None and marked_bar >= 0:
            self._paint_mark(painter, marked_bar)

    @cached_property
    def _left(self) -> float:
        return PADDING + QFontMetricsF(self.small_font).horizontalAdvance(_short(self._tallest)) + 4

    @cached_property
    def _values(self) -> list[str]:
        """What stands under the bars, less a first word that all share, as in Iris-setosa."""
        names = [] if len(self.shown.edges) else [" ".join(n.split()) for n in self.shown.bar_names]
        shared = re.match(r"[^\W\d]+[-_ ]", names[0]) if len(names) > 1 else None
        if shared and all(name.startswith(shared[0]) for name in names):
            return [name.removeprefix(shared[0]) or name for name in names]
        return names

    @cached_property
    def _widest_value(self) -> float:
        return max(map(QFontMetricsF(self.small_font).horizontalAdvance, self._values), default=0)

    @cached_property
    def _turns_values(self) -> bool:
        """Words that do not fit side by side are turned. A run of numbers is thinned instead."""
        names = self._values
        is_crowded = (self._widest_value + 1) * len(
            names
        ) > self.area.width() - self._left - PADDING
        is_run = len(names) > 6 and all(
            name.lstrip("-").isdecimal() and len(name) < 6 for name in names
        )
        return is_crowded and not is_run

    @cached_property
    def _values_height(self) -> float:
        line = QFontMetricsF(self.small_font).height()
        return max(line, min(self._widest_value, self.area.height() * 0.3) * self._turns_values)

    @cached_property
    def _tallest(self) -> int:
        return int(self.shown.counts.sum(axis=1).max(initial=1))

    def _paint_title(self, painter: QPainter) -> None:
        line = self.area.adjusted(PADDING, PADDING, -PADDING, 0)
        gaps = f"{self.shown.missing:,} missing" if self.shown.missing else ""
        painter.setFont(self.small_font)
        painter.setPen(theme.colours.warning)
        painter.drawText(line.translated(0, 2), Align.AlignRight, gaps)
        room = line.width() - painter.fontMetrics().horizontalAdvance(gaps) - 4
        bold = QFont(self.font)
        bold.setWeight(QFont.Weight.DemiBold)
        painter.setFont(bold)
        painter.setPen(theme.colours.text)
        painter.drawText(line, Align.AlignLeft, _elided(painter, self.shown.name, room))

    def _paint_scale(self, painter: QPainter) -> None:
        plot = self.plot
        side = QRectF(
            self.area.left(), plot.top() - 3, plot.left() - self.area.left() - 4, plot.height() + 5
        )
        painter.drawText(side, Align.AlignRight | Align.AlignTop, _short(self._tallest))
        painter.drawText(side, Align.AlignRight | Align.AlignBottom, "0")
        painter.fillRect(QRectF(plot.left(), plot.bottom(), plot.width(), 1), theme.colours.line)

    def _paint_edges(self, painter: QPainter) -> None:
        """The ends of the range, and the middle edge if there is room for it."""
        plot, edges = self.plot, self.shown.edges
        line, middle = self._line_under(plot), len(edges) // 2
        digits = next((n for n in range(6, 15) if f"{edges[0]:.{n}g}" != f"{edges[1]:.{n}g}"), 15)
        low, centre, high = (f"{edge:.{digits}g}" for edge in edges[[0, middle, -1]])
        painter.drawText(line, Align.AlignLeft, _elided(painter, low, plot.width() / 2))
        painter.drawText(line, Align.AlignRight, _elided(painter, high, plot.width() / 2))
        widest = max(map(painter.fontMetrics().horizontalAdvance, (low, centre, high)))
        if len(edges) > 4 and widest < plot.width() / 4:
            shift = self.slot(middle).left() - line.center().x()
            painter.drawText(line.translated(shift, 0), Align.AlignHCenter, centre)

    def _paint_values(self, painter: QPainter) -> None:
        """Every value, upright if need be; evenly spaced ones only where there are very many."""
        names, metrics = self._values, painter.fontMetrics()
        widest = (
            metrics.ascent() if self._turns_values else self._widest_value + (len(names) > 6) * 5
        )
        step = ceil(widest / self.slot(0).width())
        for bar in range(step // 2, len(names), step):
            line = self._line_under(self.slot(bar))
            if self._turns_values:
                self._paint_turned(painter, names[bar], line)
            else:
                painter.drawText(line, Align.AlignHCenter | Qt.TextFlag.TextDontClip, names[bar])

    def _paint_turned(self, painter: QPainter, name: str, line: QRectF) -> None:
        length = self._values_height + PADDING / 2
        painter.save()
        painter.translate(line.center().x(), line.top() + 1)
        painter.rotate(-90)
        room = QRectF(-length, -line.height() / 2, length, line.height())
        painter.drawText(room, Align.AlignRight, _elided(painter, name, length))
        painter.restore()

    def _line_under(self, area: QRectF) -> QRectF:
        return QRectF(
            area.left(), area.bottom() + 2, area.width(), QFontMetricsF(self.small_font).height()
        )

    def _paint_bars(self, painter: QPainter) -> None:
        counts, first = self.shown.counts, self.slot(0)
        named = min(counts.shape[1] - 1, MOST_COLOURS)
        stacks = np.column_stack([counts[:, :named], counts[:, named:].sum(axis=1)])
        colours = [*map(class_colour, range(named)), class_colour(NO_CLASS)]
        gap = min(1.0, first.width() / 6) if len(self.shown.edges) else first.width() * 0.2
        width, scale = min(first.width() - gap, 56.0), first.height() / self._tallest
        for bar, stack in enumerate(stacks.tolist()):
            left, top = first.center().x() + bar * first.width() - width / 2, first.bottom()
            least = 1 / sum(stack) if any(stack) else 0  # a rare value still shows
            for count, colour in zip(stack, colours, strict=True):
                if count:
                    height = count * max(scale, least)
                    top -= height
                    painter.fillRect(QRectF(left, top, width, height), colour)

    def _paint_mark(self, painter: QPainter, bar: int) -> None:
        slot = self.slot(bar)
        height = slot.height() * self.shown.counts[bar].sum() / self._tallest
        tip = QPointF(slot.center().x(), slot.bottom() - height - 1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colours.highlight))
        painter.drawPolygon(QPolygonF([tip, tip + QPointF(-5, -7), tip + QPointF(5, -7)]))


def _short(count: int) -> str:
    return f"{count / 1000:.0f}k" if count >= 10_000 else str(count)


def _elided(painter: QPainter, text: str, width: float) -> str:
    return painter.fontMetrics().elidedText(
        " ".join(text.split()), Qt.TextElideMode.ElideRight, int(width)
    )
