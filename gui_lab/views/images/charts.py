"""The perceptron's charts: errors per epoch, weights, and where each row's sum falls."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMenu

from core.arrays import Floats, Ints
from core.perceptron.model import TIE
from core.perceptron.training import Training
from core.perceptron.watching import Snapshot
from core.perceptron.working import Working
from core.words import shortened
from gui_lab.theme import class_colour, class_symbol, faded, mixed, theme
from gui_lab.views.controls import described
from gui_lab.views.pictures import picture_menu
from gui_lab.views.plot import Plot
from gui_lab.views.selection import Selection

MOST_BARS = 600  # with more features, only those with the largest weights are drawn
MOST_NAMED_BARS = 8
MOST_POINTS = 600


class Chart(Plot):
    """A small plot that always shows everything, and tells where it is clicked."""

    clicked = Signal(float, float)

    def __init__(self, name: str, tip: str, x_name: str, y_name: str = "") -> None:
        super().__init__(name, x_name, y_name)
        described(self, name, tip)
        self.setMouseEnabled(False, False)
        self.setMinimumSize(120, 100)
        self.setFrameShape(self.Shape.NoFrame)
        self.scene().sigMouseClicked.connect(self._tell_click)

    def add(self, item: Any) -> Any:
        self.addItem(item)
        return item

    def fill_menu(self, menu: QMenu) -> None:
        picture_menu(self, self)(menu)

    def _tell_click(self, click: Any) -> None:
        if click.button() == Qt.MouseButton.LeftButton:
            point = self.getViewBox().mapSceneToView(click.scenePos())
            self.clicked.emit(point.x(), point.y())


class ErrorCurve(Chart):
    """The curves are drawn as far as the epoch on screen, and faintly beyond it."""

    def __init__(self) -> None:
        tip = (
            "Mistakes are made during an epoch, while the weights change. Still wrong are the "
            "examples that its final weights get wrong. Click to go to an epoch."
        )
        super().__init__("Errors per epoch", tip, "Epoch", "Examples")
        self.ahead, self.mistakes, self.still_wrong = (
            self.add(pg.PlotCurveItem()) for _ in range(3)
        )
        self.marker = self.add(pg.InfiniteLine())
        self._points = np.zeros((3, 0))
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(maxTickLevel=0)
        self.restyle()

    def restyle(self) -> None:
        colours = theme.colours
        self.ahead.setPen(colours.line)
        self.mistakes.setPen(colours.muted)
        self.still_wrong.setPen(colours.bad)
        self.marker.setPen(colours.highlight)

    def show_history(self, snapshots: Sequence[Snapshot]) -> None:
        points = [(each.epoch.number, each.epoch.mistakes, each.still_wrong) for each in snapshots]
        self._points = np.array(points, dtype=float).reshape(-1, 3).T
        epochs, _, wrong = self._points
        self.ahead.setData(epochs, wrong)
        last, most = epochs.max(initial=5), self._points[1:].max(initial=5)
        self.setRange(xRange=(0, last), yRange=(0, most), padding=0.04)
        self.mark(self.marker.value())

    def mark(self, epoch: float) -> None:
        epochs, mistakes, wrong = self._points[:, self._points[0] <= epoch]
        self.mistakes.setData(epochs[1:], mistakes[1:])
        self.still_wrong.setData(epochs, wrong)
        self.marker.setValue(epoch)
        self.marker.setVisible(len(epochs) > 0)


class WeightBars(Chart):
    """A pale bar is a weight, and the solid bar over it is its share of the example's sum."""

    picked = Signal(int)

    def __init__(self) -> None:
        tip = (
            "A pale bar is a weight. A solid one is the weight × the feature's value: its share "
            "of this example's sum. Click a bar to select its feature."
        )
        super().__init__("Weights and shares of the sum", tip, "Feature", "Weight")
        self.band = self.add(pg.LinearRegionItem(movable=False, pen=pg.mkPen(None)))
        self.weights, self.shares = (
            [self.add(pg.BarGraphItem(x=[], height=[], width=1, pen=pg.mkPen(None))) for _ in "+-"]
            for _ in range(2)
        )
        self.changes = self.add(pg.PlotCurveItem(connect="pairs"))
        self.zero = self.add(pg.InfiniteLine(angle=0))
        self.features: Ints = np.empty(0, dtype=np.int64)  # the feature of each bar
        self.clicked.connect(self._pick)
        self.restyle()

    def restyle(self) -> None:
        self.band.setBrush(faded(theme.colours.highlight, 0.25))
        self.changes.setPen(theme.colours.text)
        self.zero.setPen(theme.colours.muted)

    def show_training(self, training: Training | None) -> None:
        self.features = self.features[:0]
        for item in (*self.weights, *self.shares, self.band, self.changes):
            item.setVisible(training is not None)
        count, ticks = len(training.features) if training else 1, None
        if training and count <= MOST_NAMED_BARS:
            names = [training.features.describe(at, training.train.schema) for at in range(count)]
            names = [str(at) for at in range(count)] if training.is_images else names
            ticks = [[(at, shortened(name, 60 // count)) for at, name in enumerate(names)], []]
        self.getAxis("bottom").setTicks(ticks)
        self.name_axes("Feature" if count <= MOST_BARS else f"The {MOST_BARS} largest", "Weight")
        self.setXRange(-0.6, min(count, MOST_BARS) - 0.4, padding=0.01)

    def show_working(
        self, working: Working, unit: int, feature: int, before: Working | None
    ) -> None:
        """`before` is the working before an update. A dash marks each changed weight as it was."""
        self.features = np.sort(
            np.argsort(-np.abs(working.weights[unit]), kind="stable")[:MOST_BARS]
        )
        weights, shares = working.weights[unit, self.features], working.shares[unit, self.features]
        colours = [class_colour(side) for side in working.training.sides(unit)]
        pale = [mixed(colour, theme.colours.paper, 0.62) for colour in colours]
        _set_bars(self.weights, weights, pale, 0.85)
        _set_bars(self.shares, shares, colours, 0.85 if working.training.is_images else 0.5)
        old = weights if before is None else before.weights[unit, self.features]
        changed = np.flatnonzero(old != weights)
        self.changes.setData((changed[:, None] + (-0.5, 0.5)).ravel(), old[changed].repeat(2))
        place = np.flatnonzero(self.features == feature)
        self.band.setRegion((place[0] - 0.6, place[0] + 0.6) if len(place) else (-9, -9))
        reach = _rounded_up(np.abs([weights, shares, old]).max())
        self.setYRange(-reach, reach, padding=0.04)

    def _pick(self, x: float) -> None:
        if 0 <= round(x) < len(self.features):
            self.picked.emit(int(self.features[round(x)]))


class SumsPlot(Chart):
    """A table's training rows along one unit's sum. Learning moves each to its own side of 0."""

    def __init__(self, selection: Selection) -> None:
        tip = "Each training row, at its weighted sum. Click one to select it."
        super().__init__("Sums of the training rows", tip, "Weighted sum")
        self.zero = self.add(pg.InfiniteLine())
        self.points = self.add(pg.ScatterPlotItem(size=8, pen=pg.mkPen(None)))
        self.wrong = self.add(pg.ScatterPlotItem(size=14, brush=pg.mkBrush(None)))
        self.chosen = self.add(pg.ScatterPlotItem(size=19, brush=pg.mkBrush(None)))
        self.rows: Ints = np.empty(0, dtype=np.int64)  # the row of each point
        self._places = np.zeros((2, 0))
        self._selection = selection
        self.setYRange(-0.5, 1.5, padding=0)
        self.clicked.connect(self._pick)
        selection.changed.connect(self._mark_selection)
        self.restyle()

    def restyle(self) -> None:
        self.zero.setPen(theme.colours.text, style=Qt.PenStyle.DashLine)
        self.wrong.setPen(theme.colours.bad, width=1.5)
        self.chosen.setPen(theme.colours.highlight, width=2.5)

    def show_sums(self, training: Training, steps: Floats, unit: int) -> None:
        random = np.random.default_rng(0)  # so that each row keeps its height
        count = len(training.train)
        self.rows = random.choice(count, min(count, MOST_POINTS), replace=False)
        sums, is_own = training.values[self.rows] @ steps[unit], training.wanted[self.rows, unit]
        heights = is_own + random.uniform(-0.36, 0.36, len(sums))
        self._places = np.array([sums * training.settings.rate, heights])
        labels = training.train.labels[self.rows].tolist()
        brushes = {label: pg.mkBrush(class_colour(label)) for label in set(labels)}
        brush, symbol = [brushes[label] for label in labels], [*map(class_symbol, labels)]
        self.points.setData(*self._places, brush=brush, symbol=symbol)
        self.wrong.setData(*self._places[:, (sums > TIE) != is_own])
        high, low = (shortened(name, 16) for name in training.side_names(unit))
        self.getAxis("left").setTicks([[(1, high), (0, low)], []])
        self.name_axes(f"Weighted sum: above 0 means {high}", "")
        reach = _rounded_up(np.abs(self._places[0]).max())
        self.setXRange(-reach, reach, padding=0.03)
        self._mark_selection()

    def show_nothing(self) -> None:
        self.rows, self._places = self.rows[:0], self._places[:, :0]
        self.getAxis("left").setTicks([[], []])
        self.name_axes("Weighted sum", "")
        for points in (self.points, self.wrong, self.chosen):
            points.clear()

    def _mark_selection(self) -> None:
        self.chosen.setData(*self._places[:, np.isin(self.rows, self._selection.rows)])

    def _pick(self, x: float, y: float) -> None:
        distances = np.hypot(*((self._places.T - (x, y)) / self.viewPixelSize()).T)
        if len(distances) and distances.min() < 12:
            self._selection.select([self.rows[distances.argmin()]], self)


def _set_bars(pair: list[Any], heights: Floats, colours: list[QColor], width: float) -> None:
    for bars, colour, sign in zip(pair, colours, (1, -1), strict=True):
        places = np.flatnonzero(sign * heights > 0)
        bars.setOpts(x=places, height=heights[places], width=width, brush=colour)


def _rounded_up(reach: float) -> float:
    """An axis that grows only now and then lets the eye see the values change."""
    return float(1.5 ** np.ceil(np.log(max(reach, 1e-6)) / np.log(1.5))) if reach else 1.0
