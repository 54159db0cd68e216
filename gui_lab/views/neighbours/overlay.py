"""Decision regions behind the points, and over them the query with lines to its neighbours."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from core.arrays import Floats, Ints
from core.neighbours.explanation import Explanation
from core.regions import Regions
from gui_lab.theme import class_colour, faded, theme
from gui_lab.views.marker import paint_ring
from gui_lab.views.scatter.cloud import as_image, palette
from gui_lab.views.scatter.look import MOST_MARKERS
from gui_lab.views.scatter.overlay import Overlay, paint_tag, tag_box
from gui_lab.views.scatter.sheet import Sheet, nearest_within, points

MOST_LINES, MOST_TAGS = 200, 9
QUERY_RADIUS, RING_RADIUS = 10, 7.5
TAG_PLACES = [(far, turn) for far in (30, 50, 75) for turn in (0, 40, -40, 80, -80, 125, -125)]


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
        if self.regions and not sheet.is_small:
            low, high = points(sheet.to_pixels(np.array([self.regions.low, self.regions.high])))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRectF(low, high).normalized(), self._image)

    def paint_over(self, painter: QPainter, sheet: Sheet) -> None:
        if self.explanation and not sheet.is_small:
            self._paint_lines(painter, sheet)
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

    def _paint_lines(self, painter: QPainter, sheet: Sheet) -> None:
        """They stop short of the markers at both ends, and each neighbour has a ring."""
        colour, width = faded(theme.colours.text, 0.75), 1.4 if len(self.neighbours) < 20 else 0.8
        for line in self._lines(sheet):
            paint_ring(painter, line.p2(), RING_RADIUS, colour, width)
            if (length := line.length()) > RING_RADIUS + QUERY_RADIUS:
                painter.drawLine(
                    line.pointAt(QUERY_RADIUS / length), line.pointAt(1 - RING_RADIUS / length)
                )

    def _paint_distances(self, painter: QPainter, sheet: Sheet, distances: Floats) -> None:
        """Each stands beyond the end of its line, where it covers the least."""
        taken: list[QRectF] = []
        near = sheet.pixels[:MOST_MARKERS]
        x, y = np.vstack([near, self._subject(sheet).repeat(9, axis=0)]).T

        def covered(box: QRectF) -> float:
            if not sheet.area.contains(box) or any(map(box.intersects, taken)):
                return np.inf
            is_under = abs(x - box.center().x()) < box.width() / 2 + 4
            return int((is_under & (abs(y - box.center().y()) < box.height() / 2 + 4)).sum())

        for line, distance in zip(self._lines(sheet)[:MOST_TAGS], distances.tolist(), strict=False):
            text, angle = f"{distance:.3g}", line.angle()
            leaders = [
                QLineF.fromPolar(far, angle + turn).translated(line.p2())
                for far, turn in TAG_PLACES
            ]
            leader = min(leaders, key=lambda each: covered(tag_box(painter, text, each.p2())))
            painter.setPen(QPen(faded(theme.colours.text, 0.7), 1, Qt.PenStyle.DotLine))
            painter.drawLine(leader.pointAt(RING_RADIUS / leader.length()), leader.p2())
            taken.append(paint_tag(painter, text, leader.p2()))

    def _paint_query(self, painter: QPainter, sheet: Sheet) -> None:
        (at,), radius = points(self._subject(sheet)), QUERY_RADIUS / (2 if sheet.is_small else 1)
        painter.setPen(QPen(QColor(theme.colours.highlight), 2.5))
        painter.setBrush(class_colour(self.explanation.winner if self.explanation else -1))
        painter.drawEllipse(at, radius, radius)
        if not sheet.is_small:
            painter.setPen(QColor("black"))
            painter.drawText(tag_box(painter, "?", at), Qt.AlignmentFlag.AlignCenter, "?")

    def _colour_regions(self) -> None:
        if regions := self.regions:
            count, classes = int(regions.classes.max()) + 1, regions.classes + 1
            pixels = np.where(
                regions.is_border, palette(count, 0.55)[classes], palette(count, 0.86)[classes]
            )
            self._image = as_image(pixels[::-1])
        self.changed.emit()
