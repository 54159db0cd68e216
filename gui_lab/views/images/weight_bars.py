"""The weights as bars, with the share that each has in one example's sum."""

from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor

from core.arrays import Floats, Ints
from core.perceptron.training import Training
from core.perceptron.working import Working
from gui_lab.theme import class_colour, faded, mixed, theme
from gui_lab.views.small_chart import SmallChart, rounded_up

MOST_BARS = 600  # with more features, only those with the largest weights are drawn
MOST_NAMED_BARS = 8


class WeightBars(SmallChart):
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
        self._names: list[str] = []
        self.getViewBox().sigResized.connect(self._name_bars)
        self.clicked.connect(self._pick)
        self.restyle()

    def restyle(self) -> None:
        self.band.setBrush(faded(theme.colours.highlight, 0.2))
        self.changes.setPen(theme.colours.text)
        self.zero.setPen(theme.colours.muted)

    def show_training(self, training: Training | None) -> None:
        self.features = self.features[:0]
        for item in (*self.weights, *self.shares, self.band, self.changes):
            item.setVisible(training is not None)
        count, self._names = len(training.features) if training else 1, []
        if training and count <= MOST_NAMED_BARS:
            describe = partial(training.features.describe, schema=training.train.schema)
            self._names = [*map(str if training.is_images else describe, range(count))]
        self._name_bars()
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
        reach = rounded_up(np.abs([weights, shares, old]).max())
        self.setYRange(-reach, reach, padding=0.04)

    def _name_bars(self) -> None:
        """On two lines, each cut to the width of its bar."""
        room = int(self.getViewBox().width() / max(1, len(self._names))) - 4
        cut, end = self.fontMetrics().elidedText, Qt.TextElideMode.ElideRight
        lines = (name.split(maxsplit=1) for name in self._names)
        ticks = ["\n".join(cut(line, end, room) for line in each) for each in lines]
        self.getAxis("bottom").setTicks([list(enumerate(ticks)), []] if ticks else None)

    def _pick(self, x: float) -> None:
        if 0 <= round(x) < len(self.features):
            self.picked.emit(int(self.features[round(x)]))


def _set_bars(pair: list[Any], heights: Floats, colours: list[QColor], width: float) -> None:
    for bars, colour, sign in zip(pair, colours, (1, -1), strict=True):
        places = np.flatnonzero(sign * heights > 0)
        bars.setOpts(x=places, height=heights[places], width=width, brush=colour)
