"""The population as a cloud of size against training accuracy."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from core.arrays import Floats
from core.evolution.tradeoffs import Cloud
from gui_lab.theme import faded, theme
from gui_lab.views.evolution.charts import Chart, pen, round_above

REACH = 12  # pixels from a click
FIRST_LIMITS = (5.0, 90.0)  # the most leaves, and the lowest accuracy
ACCURACY = "Training accuracy (%)"
ABOUT = (
    "Each dot is a tree; a larger dot is several. No tree is both as small and as accurate as one "
    "of the best trade-offs. The fittest need not be among them, if tests have a penalty too. "
    "Click a dot to see its tree, or use the up and down arrows."
)


class CloudChart(Chart):
    picked = Signal(object)  # a point of the cloud, or None

    def __init__(self) -> None:
        super().__init__("Population", ABOUT, "Leaves", ACCURACY)
        self._age: int | None = None
        self.cloud: Cloud | None = None
        self.point: int | None = None
        self._places: Floats = np.empty((0, 2))
        self._limits = FIRST_LIMITS
        self.front = pg.PlotCurveItem()
        self.dots, self.trade_offs = pg.ScatterPlotItem(pen=None), pg.ScatterPlotItem(pen=None)
        self.ring = pg.ScatterPlotItem(size=20, brush=None)
        self.star = pg.ScatterPlotItem(size=17, symbol="star", pen=None)
        for item in (self.front, self.dots, self.trade_offs, self.star, self.ring):
            self.addItem(item)
        self.show_cloud(None, 1)
        self.restyle()

    def show_cloud(self, cloud: Cloud | None, rows: int) -> None:
        """The axes seldom change during a run, so that the cloud can be seen to move."""
        self.cloud = cloud
        if cloud is None:
            self._places, self._limits = np.empty((0, 2)), FIRST_LIMITS
            sizes, best = np.empty(0), np.empty(0, dtype=bool)
        else:
            self._places = np.column_stack([cloud.leaves, 100 - 100 * cloud.errors / rows])
            sizes, best = 5 + np.log2(cloud.trees).round().clip(max=8), cloud.is_trade_off
            widest, lowest = round_above(cloud.leaves.max()), self._places[:, 1].min() // 5 * 5
            most = self._limits[0] if widest <= self._limits[0] <= 2 * widest else widest
            least = self._limits[1] if lowest - 10 <= self._limits[1] <= lowest else lowest
            self._limits = most, min(least, FIRST_LIMITS[1])
        leads = np.arange(len(best)) == (cloud.leader if cloud else -1)
        for item, shown, growth in ((self.dots, ~best, 0), (self.trade_offs, best, 2)):
            item.setData(*self._places[shown & ~leads].T, size=sizes[shown & ~leads] + growth)
        self.front.setData(*self._places[best].T)
        self.star.setData(*self._places[leads].T)
        self.mark(None)
        self.setRange(xRange=(0, self._limits[0]), yRange=(self._limits[1], 100), padding=0.05)

    def show_age(self, generation: int | None) -> None:
        """Name the cloud's generation, if it is not the one on screen."""
        if generation != self._age:
            self._age = generation
            when = "" if generation is None else f" (generation {generation:,})"
            self.name_axes(f"Leaves{when}", ACCURACY)

    def mark(self, point: int | None) -> None:
        self.point = point
        self.ring.setData(*self._places[[] if point is None else [point]].T)

    def pixel_of(self, point: int) -> QPointF:
        return QPointF(self.getViewBox().mapViewToScene(QPointF(*self._places[point])))

    def restyle(self) -> None:
        colours = theme.colours
        self.dots.setBrush(faded(colours.muted, 0.5))
        self.trade_offs.setBrush(colours.accent)
        self.front.setPen(pen(faded(colours.accent, 0.6)))
        self.ring.setPen(pen(colours.highlight, 2))
        self.star.setBrush(colours.warning)
        dots = [("●", colours.muted, "trees"), ("●", colours.accent, "best trade-offs")]
        self.show_key([*dots, ("★", colours.warning, "fittest")])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.cloud:
            box = self.getViewBox()
            at = box.mapSceneToView(self.mapToScene(event.position().toPoint()))
            away = np.hypot(*((self._places - (at.x(), at.y())) / box.viewPixelSize()).T)
            self.picked.emit(int(away.argmin()) if away.min() <= REACH else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = (event.key() == Qt.Key.Key_Up) - (event.key() == Qt.Key.Key_Down)
        if direction and self.cloud:
            points = np.flatnonzero(self.cloud.is_trade_off).tolist()[::direction]
            place = points.index(self.point) + 1 if self.point in points else 0
            self.picked.emit(points[place % len(points)])
        elif event.key() == Qt.Key.Key_Escape and self.point is not None:
            self.picked.emit(None)
        else:
            super().keyPressEvent(event)
