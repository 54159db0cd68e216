"""Decision regions behind the points, and over them the query with lines to its neighbours."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from core.arrays import Floats, Ints
from core.neighbours.explanation import Explanation
from core.regions import Regions
from gui_lab.theme import class_colour, faded, theme
from gui_lab.views.scatter.cloud import as_image, palette
from gui_lab.views.scatter.look import paint_ring
from gui_lab.views.scatter.overlay import Overlay, paint_tag, tag_box
from gui_lab.views.scatter.sheet import Sheet, nearest_within, points

MOST_LINES, MOST_TAGS = 200, 9
QUERY_RADIUS = 9


class NeighbourOverlay(Overlay):
    """The subject is a row (`row`) or a query point. Dragging either makes a query point."""

    query_moved = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.anchor: Floats = np.empty(0)  # the subject's cells, or else those of a typical row
        self.row: int | None = None
        self.has_query = False
        self.regions: Regions | None = None
        self.explanation: Explanation | None = None
        self.neighbours: Ints = np.empty(0, dtype=np.int64)  # among the plot's rows
        self._image = QImage()
        theme.changed.connect(self._colour_regions)

    def show_regions(self, regions: Regions | None) -> None:
        self.regions = regions
        self._colour_regions()

    def show_subject(self, anchor: Floats, row: int | None, has_query: bool) -> None:
        self.anchor, self.row, self.has_query = anchor, row, has_query
        self.show_neighbours(None, self.neighbours[:0])

    def show_neighbours(self, explanation: Explanation | None, rows: Ints) -> None:
        self.explanation, self.neighbours = explanation, rows[:MOST_LINES]
        self.changed.emit()

    def paint_behind(self, painter: QPainter, sheet: Sheet) -> None:
        if sheet.is_small:
            return
        if self.regions:
            low, high = points(sheet.to_pixels(np.array([self.regions.low, self.regions.high])))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRectF(low, high).normalized(), self._image)
        if self.explanation:
            ends = zip(self._lines(sheet), self.explanation.labels.tolist(), strict=False)
            for line, label in ends:
                painter.setPen(QPen(class_colour(label), 2 if len(self.neighbours) < 20 else 1))
                painter.drawLine(line)

    def paint_over(self, painter: QPainter, sheet: Sheet) -> None:
        if self.explanation and not sheet.is_small:
            for line in self._lines(sheet):
                paint_ring(painter, line.p2(), 7.5, faded(theme.colours.text, 0.7), 1)
            self._paint_distances(painter, sheet, self.explanation.distances)
        if self.has_query:
            self._paint_query(painter, sheet)

    def can_grab(self, sheet: Sheet, pixel: QPointF) -> bool:
        has_subject = self.has_query or self.row is not None
        return has_subject and nearest_within(self._subject(sheet), pixel, QUERY_RADIUS) is not None

    def drag(self, sheet: Sheet, pixel: QPointF) -> None:
        self.query_moved.emit(sheet.cells_at(pixel, self.anchor))

    def click(self, sheet: Sheet, pixel: QPointF) -> None:
        self.drag(sheet, pixel)

    def _subject(self, sheet: Sheet) -> Floats:
        return sheet.pixels_of(self.anchor[None]) if self.row is None else sheet.pixels[[self.row]]

    def _lines(self, sheet: Sheet) -> list[QLineF]:
        (start,) = points(self._subject(sheet))
        return [QLineF(start, end) for end in points(sheet.pixels[self.neighbours])]

    def _paint_distances(self, painter: QPainter, sheet: Sheet, distances: Floats) -> None:
        """Each stands beyond the end of its line, as far out as it takes to clear the others."""
        lines = self._lines(sheet)
        taken = [
            QRectF(at.x() - 8, at.y() - 8, 16, 16)
            for line in lines
            for at in (line.p1(), line.p2())
        ]
        for line, distance in zip(lines[:MOST_TAGS], distances.tolist(), strict=False):
            text = f"{distance:.3g}"
            for turn, length in ((t, n) for n in (28, 44, 62) for t in (0, 35, -35, 70, -70)):
                leader = QLineF.fromPolar(length, line.angle() + turn).translated(line.p2())
                box = tag_box(painter, text, leader.p2())
                if sheet.area.contains(box) and not any(map(box.intersects, taken)):
                    painter.setPen(QPen(faded(theme.colours.text, 0.6), 1, Qt.PenStyle.DotLine))
                    painter.drawLine(leader.pointAt(8 / length), leader.p2())
                    taken.append(paint_tag(painter, text, leader.p2()))
                    break

    def _paint_query(self, painter: QPainter, sheet: Sheet) -> None:
        (at,), radius = points(self._subject(sheet)), QUERY_RADIUS / (2 if sheet.is_small else 1)
        painter.setPen(QPen(QColor(theme.colours.highlight), 2.5))
        painter.setBrush(class_colour(self.explanation.winner if self.explanation else -1))
        painter.drawEllipse(at, radius, radius)
        if not sheet.is_small:
            painter.setPen(QColor("white"))
            painter.drawText(tag_box(painter, "?", at), Qt.AlignmentFlag.AlignCenter, "?")

    def _colour_regions(self) -> None:
        if regions := self.regions:
            count, classes = int(regions.classes.max()) + 1, regions.classes + 1
            pixels = np.where(
                regions.is_border, palette(count, 0.55)[classes], palette(count, 0.86)[classes]
            )
            self._image = as_image(pixels[::-1])
        self.changed.emit()
