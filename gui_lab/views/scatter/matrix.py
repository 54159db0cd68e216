"""Every pair of some columns, with each column's classes on the diagonal."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from core.arrays import Floats
from core.dataset import Dataset
from core.projection import ColumnPlane
from gui_lab.theme import class_colour, faded, theme
from gui_lab.views.scatter.board import Board
from gui_lab.views.scatter.look import MOST_KEYS
from gui_lab.views.scatter.overlay import Overlay
from gui_lab.views.scatter.sheet import Sheet, Spots, points
from gui_lab.views.selection import Selection

MOST_COLUMNS, MOST_ROWS = 8, 4000
GAP, BARS = 3, 16


class MatrixPlot(Board):
    pair_chosen = Signal(int, int)

    def __init__(self, selection: Selection, overlay: Overlay) -> None:
        super().__init__("Matrix of scatter plots", selection, overlay)
        self.columns: Sequence[int] = ()
        self._spots: dict[tuple[int, int], Spots] = {}  # by place across and down
        self.hideAxis("left")
        self.hideAxis("bottom")
        self.setMouseEnabled(False, False)

    def show_columns(self, train: Dataset, columns: Sequence[int], cells: Floats) -> None:
        self.columns = columns
        pairs = permutations(range(len(columns)), 2)
        self._spots = {
            (x, y): Spots(ColumnPlane(train, columns[x], columns[y]), cells) for x, y in pairs
        }
        self.lay_out()

    def make_sheets(self) -> list[Sheet]:
        return [
            Sheet(spots, self._cell(*place), spots.low, spots.high, is_small=True)
            for place, spots in self._spots.items()
        ]

    def click(self, sheet: Sheet, pixel: QPointF) -> None:
        x, y = list(self._spots)[self.sheets.index(sheet)]
        self.pair_chosen.emit(self.columns[x], self.columns[y])

    def paint_frames(self, painter: QPainter) -> None:
        painter.setPen(QColor(theme.colours.line))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRects([sheet.area for sheet in self.sheets])
        for place in range(len(self.columns)):
            spots, cell = self._spots[place, 0 if place else 1], self._cell(place, place)
            line = painter.fontMetrics().height()
            self._paint_counts(painter, spots, cell.adjusted(0, line, 0, -line))
            self._paint_words(painter, spots, cell)

    def _paint_counts(self, painter: QPainter, spots: Spots, box: QRectF) -> None:
        assert self.look is not None
        shares = (spots.places[:, 0] - spots.low[0]) / (spots.high[0] - spots.low[0])
        bars, colours = (shares * BARS).astype(int)[self.is_shown], self.look.colours[self.is_shown]
        codes = np.unique(colours)[:MOST_KEYS].tolist()
        counts = np.array(
            [np.bincount(bars[colours == code], minlength=BARS + 1) for code in codes]
        )
        across = np.linspace(box.left(), box.right(), BARS + 1).repeat(2)
        for code, heights in zip(codes, counts / counts.max(initial=1), strict=True):
            up = box.bottom() - box.height() * np.pad(heights[:BARS].repeat(2), 1)
            painter.setPen(QPen(class_colour(code), 1))
            painter.setBrush(faded(class_colour(code), 0.35))
            painter.drawPolygon(QPolygonF(points(np.column_stack([across, up]))))

    def _paint_words(self, painter: QPainter, spots: Spots, cell: QRectF) -> None:
        """The column's name above its bars, and its least and greatest values below."""
        axis, along, align = spots.plane.axes[0], spots.places[:, 0], Qt.AlignmentFlag
        low, high = (
            axis.values[int(end)] if axis.values else f"{end:.3g}"
            for end in (along.min(), along.max())
        )
        for text, share, colour, where in (
            (axis.name, 1, theme.colours.text, align.AlignTop | align.AlignHCenter),
            (low, 0.5, theme.colours.muted, align.AlignBottom | align.AlignLeft),
            (high, 0.5, theme.colours.muted, align.AlignBottom | align.AlignRight),
        ):
            room = int(cell.width() * share)
            painter.setPen(QColor(colour))
            painter.drawText(
                cell,
                where,
                painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room),
            )

    def _cell(self, across: int, down: int) -> QRectF:
        box, count = self.getViewBox(), len(self.columns)
        whole = box.mapRectToScene(box.rect())
        width, height = whole.width() / count, whole.height() / count
        return QRectF(
            whole.x() + across * width, whole.y() + down * height, width - GAP, height - GAP
        )
