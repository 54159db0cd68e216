"""Paint a drawing: in full where it can be read, and as a quick sketch where it cannot."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from core.arrays import Bools, Floats, Ints
from gui_lab.theme import class_colour, faded, mixed, theme
from gui_lab.views.legend import Entry, Legend, class_entries
from gui_lab.views.tree.drawing import BAR, Drawing, Marked
from gui_lab.views.tree.lettering import Lettering, letterings

RADIUS, KNOB = 4.0, 6.5
WIDEST_EDGE = 8.0
DIMMED = 0.4  # the opacity of what lies off a lit path
CENTRED = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip)
USUAL_KEY = "stronger colour: purer · wider edge: more rows"
NO_PEN = QPen(Qt.PenStyle.NoPen)


@dataclass(frozen=True, eq=False)
class Emphasis:
    """What stands out, by box."""

    ringed: Bools
    lit: Bools
    selected: int | None = None

    @classmethod
    def none(cls, drawing: Drawing) -> "Emphasis":
        nothing = np.zeros(len(drawing), dtype=bool)
        return cls(nothing, nothing)

    @cached_property
    def opacity(self) -> Floats:
        return np.where(self.lit | ~self.lit.any(), 1.0, DIMMED)


class Artist:
    def __init__(self, drawing: Drawing) -> None:
        self.drawing, marked = drawing, drawing.marked
        self._is_grey = marked.is_grey[drawing.node]
        self._label = np.where(self._is_grey, -1, marked.tree.prediction[drawing.node])

    def paint(self, painter: QPainter, boxes: Ints, emphasis: Emphasis, shift: Floats) -> None:
        """`shift` (boxes, 2) moves each box from its place, as while the picture changes."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for box in boxes[boxes > 0].tolist():
            painter.setOpacity(emphasis.opacity[box])
            self._edge(painter, box, emphasis, shift)
        for box in boxes.tolist():
            painter.setOpacity(emphasis.opacity[box])
            move = np.tile(shift[box], 2)
            rect = rectangle(self.drawing.rects[box] + move)
            self._ring(painter, box, rect, emphasis)
            self._box(painter, box, rect)
            self._words(painter, box, rect, rectangle(self.drawing.label_rects[box] + move))
        painter.setOpacity(1)

    def sketch(self, painter: QPainter, boxes: Ints, emphasis: Emphasis, scales: Floats) -> None:
        """Plain lines and blocks, a call for each colour. Of those on one pixel, one is drawn."""
        colours, (lines, rects) = theme.colours, self._shapes
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(boxes) < 400)
        pixels = np.rint(self.drawing.entries[boxes] * scales) @ (1, 2**24)
        sparse = boxes[np.flatnonzero(np.diff(pixels, prepend=np.inf))]
        painter.setPen(_hairline(mixed(colours.muted, colours.paper, 0.45)))
        painter.drawLines(lines[sparse].tolist())
        for label in np.unique(self._label[sparse]).tolist():
            painter.setPen(_hairline(colour := self._colour(label)))
            painter.setBrush(colour)
            painter.drawRects(rects[sparse[self._label[sparse] == label]].tolist())
        painter.setPen(_hairline(QColor(colours.highlight), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawLines(lines[boxes[emphasis.lit[boxes]]].tolist())
        painter.drawRects(rects[boxes[emphasis.ringed[boxes]]].tolist())
        if emphasis.selected is not None:
            painter.setPen(_hairline(QColor(colours.accent), 4))
            painter.drawRect(rects[emphasis.selected])

    def knob(self, painter: QPainter, box: int) -> None:
        """The button that folds and unfolds a box."""
        centre, arm = QPointF(*self.drawing.exits[box]), KNOB / 2
        painter.setPen(QPen(QColor(theme.colours.accent), 1.4))
        painter.setBrush(QColor(theme.colours.paper))
        painter.drawEllipse(centre, KNOB, KNOB)
        for way in [QPointF(arm, 0), QPointF(0, arm)][: 1 + self.drawing.is_folded[box]]:
            painter.drawLine(centre - way, centre + way)

    @cached_property
    def _shapes(self) -> tuple[np.ndarray, np.ndarray]:
        drawing = self.drawing
        starts = drawing.exits[np.maximum(drawing.parent, 0)]
        centres = (drawing.rects[:, :2] + drawing.rects[:, 2:]) / 2
        lines = map(QLineF, *starts.T.tolist(), *centres.T.tolist())
        sizes = drawing.rects[:, 2:] - drawing.rects[:, :2]
        rects = map(QRectF, *drawing.rects[:, :2].T.tolist(), *sizes.T.tolist())
        return np.fromiter(lines, object), np.fromiter(rects, object)

    def _colour(self, label: int) -> QColor:
        colours = theme.colours
        return class_colour(label) if label >= 0 else mixed(colours.muted, colours.paper, 0.45)

    def _edge(self, painter: QPainter, box: int, emphasis: Emphasis, shift: Floats) -> None:
        drawing, parent = self.drawing, self.drawing.parent[box]
        x0, y0 = (drawing.exits[parent] + shift[parent]).tolist()
        x1, y1 = (drawing.entries[box] + shift[box]).tolist()
        path = QPainterPath(QPointF(x0, y0))
        if drawing.look.sideways:
            path.cubicTo((x0 + x1) / 2, y0, (x0 + x1) / 2, y1, x1, y1)
        else:
            path.cubicTo(x0, (y0 + y1) / 2, x1, (y0 + y1) / 2, x1, y1)
        width = 1.2 + (WIDEST_EDGE - 1.2) * drawing.rows[box] / drawing.rows[0]
        colour = faded(mixed(self._colour(self._label[box]), theme.colours.muted, 0.2), 0.75)
        if emphasis.lit[box]:
            colour, width = QColor(theme.colours.highlight), max(width, 2.5)
        painter.strokePath(path, QPen(colour, width, c=Qt.PenCapStyle.FlatCap))

    def _ring(self, painter: QPainter, box: int, rect: QRectF, emphasis: Emphasis) -> None:
        if box == emphasis.selected or emphasis.ringed[box]:
            colours = theme.colours
            painter.setPen(NO_PEN)
            painter.setBrush(
                QColor(colours.text if box == emphasis.selected else colours.highlight)
            )
            radius, far = self._radius(box) + 3, 6 if self.drawing.is_folded[box] else 3
            painter.drawRoundedRect(rect.adjusted(-3, -3, far, far), radius, radius)

    def _radius(self, box: int) -> float:
        return 1.5 if self.drawing.marked.shows_test[self.drawing.node[box]] else 2 * RADIUS

    def _box(self, painter: QPainter, box: int, rect: QRectF) -> None:
        drawing, radius = self.drawing, self._radius(box)
        colour, rows = self._colour(self._label[box]), drawing.rows[box]
        is_faint = self._is_grey[box] or not rows
        strength = 0 if is_faint else self._strength(box)
        painter.setPen(QPen(colour, 1, Qt.PenStyle.DashLine if is_faint else Qt.PenStyle.SolidLine))
        painter.setBrush(mixed(theme.colours.paper, colour, strength))
        if drawing.is_folded[box]:
            painter.drawRoundedRect(rect.translated(3, 3), radius, radius)
        painter.drawRoundedRect(rect, radius, radius)
        left, room = rect.left() + 5, rect.width() - 10
        for label in np.flatnonzero(drawing.counts[box]).tolist():
            width = room * drawing.counts[box, label] / rows
            part = QRectF(left, rect.bottom() - BAR - 2, width, BAR)
            painter.fillRect(part, faded(class_colour(label), 0.4 if is_faint else 1))
            left += width

    def _strength(self, box: int) -> float:
        """From almost none for an even mix of the classes, to the most for a pure node."""
        even = 1 / max(2, int(np.count_nonzero(self.drawing.counts[0])))
        purity = (self.drawing.right[box] / self.drawing.rows[box] - even) / (1 - even)
        return float(0.04 + 0.4 * max(purity, 0) ** 2)

    def _words(self, painter: QPainter, box: int, rect: QRectF, label_rect: QRectF) -> None:
        drawing, colours = self.drawing, theme.colours
        ink = colours.muted if self._is_grey[box] else colours.text
        edge_lines = ((letterings().edge, text) for text in drawing.labels[box])
        _write_lines(painter, label_rect, edge_lines, ink)
        _write_lines(painter, rect, ((font, texts[box]) for font, texts in drawing.lines), ink)


def legend_of(marked: Marked, width: float, key: str = USUAL_KEY) -> Legend:
    """The classes, and what else the picture encodes."""
    labels = np.flatnonzero(marked.tree.counts[0]).tolist()
    remarks = [key, "grey: pruned"] if (marked.is_grey & ~marked.is_hidden).any() else [key]
    classes = class_entries(marked.tree.schema.classes, labels, most=30)
    return Legend([*classes, *(Entry(None, remark) for remark in remarks)], width)


def rectangle(corners: Floats) -> QRectF:
    left, top, right, bottom = corners.tolist()
    return QRectF(left, top, right - left, bottom - top)


def _hairline(colour: QColor, pixels: int = 1) -> QPen:
    pen = QPen(colour, pixels)
    pen.setCosmetic(True)
    return pen


def _write(painter: QPainter, rect: QRectF, text: str, lettering: Lettering, ink: str) -> None:
    painter.setFont(lettering.font)
    painter.setPen(QColor(ink))
    painter.drawText(rect, CENTRED, text)


def _write_lines(
    painter: QPainter, rect: QRectF, lines: Iterable[tuple[Lettering, str]], ink: str
) -> None:
    top = rect.top() + 1
    for lettering, text in lines:
        if text:
            line = QRectF(rect.left(), top, rect.width(), lettering.height)
            _write(painter, line, text, lettering, ink)
            top += lettering.height
