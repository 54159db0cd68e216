"""Where the weighted sum of each training row falls."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from core.arrays import Floats, Ints
from core.perceptron.model import TIE
from core.perceptron.training import Training
from core.words import shortened
from gui_lab.theme import class_colour, class_symbol, theme
from gui_lab.views.selection import Selection
from gui_lab.views.small_chart import SmallChart, rounded_up

MOST_POINTS = 600


class SumsPlot(SmallChart):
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
        self.name_axes(f"Weighted sum: above 0 speaks for {high}", "")
        reach = rounded_up(np.abs(self._places[0]).max())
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
        distances = np.hypot(*((self._places.T - (x, y)) / self.getViewBox().viewPixelSize()).T)
        if len(distances) and distances.min() < 12:
            self._selection.select([self.rows[distances.argmin()]], self)
