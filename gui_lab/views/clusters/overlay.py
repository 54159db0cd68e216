"""Centroids with their trails, spokes and cells. They glide, and can be dragged."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QLineF, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, qGray
from PySide6.QtWidgets import QMenu

from core.arrays import Floats
from core.kmeans.cells import cell
from core.kmeans.moment import Moment
from gui_lab.theme import class_colour, faded, theme
from gui_lab.views.clusters.colours import cluster_colours
from gui_lab.views.controls import add_action
from gui_lab.views.scatter.overlay import Overlay, tag_box
from gui_lab.views.scatter.sheet import Sheet, nearest_within, points

GLIDE_MS = 350
RADIUS = 11
MOST_SPOKES, MOST_CELLS = 400, 40


class CentroidOverlay(Overlay):
    """Centroids are in the file's units, a row for each."""

    placed = Signal(object)  # the user has moved, added or removed one: all the centroids
    grabbed = Signal()
    picked = Signal(int)  # one was clicked

    def __init__(self) -> None:
        super().__init__()
        self.moment: Moment | None = None
        self.rows: Floats = np.empty((0, 0))
        self.typical: Floats = np.empty(0)  # each column's mean; empty if none is numeric
        self.centroids: Floats = np.empty((0, 0))  # where they are drawn just now
        self.trails: Floats = np.empty((0, 0, 0))  # (earlier places, centroids, columns)
        self.has_spokes = True
        self._colours: list[QColor] = []
        self._from = self.centroids
        self._held, self._has_moved, self._grabbed_at = 0, False, QPointF()
        self.glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self.glide.valueChanged.connect(self._glide_to)

    def show_rows(self, cells: Floats, typical: Floats) -> None:
        self.rows, self.typical = cells, typical
        self.show_moment(None)

    def show_moment(
        self, moment: Moment | None, trails: Floats | None = None, glides: bool = False
    ) -> None:
        self.glide.stop()
        self.moment, self._from = moment, self.centroids
        self.centroids = moment.centroids if moment else np.empty((0, len(self.typical)))
        self._colours = list(map(class_colour, cluster_colours(moment))) if moment else []
        self.trails = np.empty((0, *self.centroids.shape)) if trails is None else trails
        if (
            glides
            and self._from.shape == self.centroids.shape
            and (self._from != self.centroids).any()
        ):
            self.centroids = self._from
            self.glide.start()
        self.changed.emit()

    def show_spokes(self, has_spokes: bool) -> None:
        self.has_spokes = has_spokes
        self.changed.emit()

    def add(self, centroid: Floats) -> None:
        self.placed.emit(np.vstack([self._resting(), centroid]))

    def remove(self, cluster: int) -> None:
        self.placed.emit(np.delete(self._resting(), cluster, axis=0))

    def cells(self, sheet: Sheet) -> list[Floats]:
        """Each centroid's cell as pixels, if the plane shows the whole clustering."""
        is_whole = self.centroids.shape[1] == 2 and sheet.plane.axes[0] != sheet.plane.axes[1]
        if self.moment is None or not 1 < len(self.centroids) <= MOST_CELLS or not is_whole:
            return []
        (left, bottom), (right, top), scaling = sheet.low, sheet.high, self.moment.scaling
        box = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        corners = scaling.apply(sheet.plane.lift(box, self.typical))
        centres = scaling.apply(self.centroids)
        return [
            sheet.pixels_of(scaling.restore(cell(centres, own, corners)))
            for own in range(len(centres))
        ]

    # Painting

    def paint_behind(self, painter: QPainter, sheet: Sheet) -> None:
        if self.moment is None or sheet.is_small:
            return
        painter.setPen(QPen(faded(theme.colours.muted, 0.8), 1))
        for cluster, corners in enumerate(self.cells(sheet)):
            painter.setBrush(faded(self._colours[cluster], 0.1))
            painter.drawPolygon(QPolygonF(points(corners)))
        if self.has_spokes:
            self._paint_spokes(painter, sheet, self.moment)

    def paint_over(self, painter: QPainter, sheet: Sheet) -> None:
        if self.moment is None:
            return
        if not sheet.is_small:
            self._paint_trails(painter, sheet)
        radius = (4 if sheet.is_small else RADIUS) * theme.text_scale
        for cluster, at in enumerate(points(sheet.pixels_of(self.centroids))):
            painter.setPen(QPen(QColor(theme.colours.text), radius / 5))
            painter.setBrush(colour := self._colours[cluster])
            painter.drawEllipse(at, radius, radius)
            if not sheet.is_small:
                painter.setPen(QColor("black" if qGray(colour.rgb()) > 125 else "white"))
                number = str(cluster + 1)
                painter.drawText(tag_box(painter, number, at), Qt.AlignmentFlag.AlignCenter, number)

    def _paint_spokes(self, painter: QPainter, sheet: Sheet, moment: Moment) -> None:
        every = len(moment.clusters) // MOST_SPOKES + 1
        clusters, ends = moment.clusters[::every], sheet.pixels[::every]
        for cluster, centre in enumerate(points(sheet.pixels_of(self.centroids))):
            painter.setPen(QPen(faded(self._colours[cluster], 0.45), 0.8))
            painter.drawLines([QLineF(centre, end) for end in points(ends[clusters == cluster])])

    def _paint_trails(self, painter: QPainter, sheet: Sheet) -> None:
        cells = np.concatenate([self.trails, self.centroids[None]])
        pixels = sheet.pixels_of(cells.reshape(-1, cells.shape[2])).reshape(len(cells), -1, 2)
        for cluster in range(min(len(self.centroids), MOST_CELLS)):
            trail = points(pixels[:, cluster])
            painter.setPen(QPen(QColor(theme.colours.text), 1.5))
            painter.drawLines(list(map(QLineF, trail, trail[1:])))
            painter.setBrush(self._colours[cluster])
            for at in trail[:-1][:12]:
                painter.drawEllipse(at, 3, 3)

    # The mouse

    def can_grab(self, sheet: Sheet, pixel: QPointF) -> bool:
        return self._centroid_at(sheet, pixel) is not None

    def grab(self, sheet: Sheet, pixel: QPointF) -> None:
        self._held = self._centroid_at(sheet, pixel) or 0
        self._has_moved, self._grabbed_at = False, pixel
        self.grabbed.emit()

    def drag(self, sheet: Sheet, pixel: QPointF) -> None:
        self._has_moved |= (pixel - self._grabbed_at).manhattanLength() > 3
        if self._has_moved and self._held < len(self.centroids):
            self.glide.stop()
            self.centroids = self._resting().copy()
            self.centroids[self._held] = sheet.cells_at(pixel, self.centroids[self._held])
            self.changed.emit()

    def drop(self) -> None:
        if self._has_moved:
            self.placed.emit(self.centroids)
        else:
            self.picked.emit(self._held)

    def double_click(self, sheet: Sheet, pixel: QPointF) -> bool:
        if (cluster := self._centroid_at(sheet, pixel)) is None:
            self._add_at(sheet, pixel)
        elif len(self.centroids) > 1:
            self.remove(cluster)
        return True

    def fill_menu(self, menu: QMenu, sheet: Sheet, pixel: QPointF) -> None:
        if (cluster := self._centroid_at(sheet, pixel)) is None:
            add_action(
                menu, "Add a centroid here", lambda: self._add_at(sheet, pixel), len(self.typical)
            )
        else:
            text = f"Remove centroid {cluster + 1}"
            add_action(menu, text, lambda: self.remove(cluster), len(self.centroids) > 1)

    def _add_at(self, sheet: Sheet, pixel: QPointF) -> None:
        """In the columns that are not shown, it starts out like the nearest row."""
        if len(self.typical):
            nearest = nearest_within(sheet.pixels, pixel, np.inf) or 0
            row = self.rows[nearest]
            self.add(sheet.cells_at(pixel, np.where(np.isnan(row), self.typical, row)))

    def _centroid_at(self, sheet: Sheet, pixel: QPointF) -> int | None:
        if self.moment is None:
            return None
        return nearest_within(sheet.pixels_of(self.centroids), pixel, RADIUS * theme.text_scale + 1)

    def _resting(self) -> Floats:
        return self.moment.centroids if self.moment else self.centroids

    def _glide_to(self, share: float) -> None:
        self.centroids = self._from * (1 - share) + self._resting() * share
        self.changed.emit()
