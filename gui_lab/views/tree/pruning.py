"""The significance slider, over a chart of accuracy against the size of the tree."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QSlider, QWidget

from core.export.tables import Table
from core.trees.pruning_curve import PruningCurve
from core.words import percent
from gui_lab.theme import theme
from gui_lab.views.controls import STRETCH, column, described, row, wheel_proof
from gui_lab.views.small_chart import SmallChart
from gui_lab.views.table import add_table_actions
from gui_lab.views.text import label

LEVELS = [
    *(float(f"{digit}e{power}") for power in range(-5, 0) for digit in (1, 1.5, 2, 3, 5, 7)),
    1.0,
]
MOST_MARKERS = 40


class PruningChart(SmallChart):
    level_chosen = Signal(float)

    def __init__(self) -> None:
        tip = "Click to prune to that size."
        super().__init__("Accuracy against size", tip, "Splits", "Accuracy, %")
        self.curve: PruningCurve | None = None
        self.training, self.cross_validated = self.plot(), self.plot()
        self.marker = pg.InfiniteLine()
        self.addItem(self.marker, ignoreBounds=True)
        self.clicked.connect(self._choose)

    def show_curve(self, curve: PruningCurve | None) -> None:
        self.curve = curve
        self.restyle()

    def restyle(self) -> None:
        colours, curve = theme.colours, self.curve
        self.marker.setPen(pg.mkPen(colours.text, style=Qt.PenStyle.DashLine))
        if curve is None:
            self.training.clear()
            self.cross_validated.clear()
            return
        dots = {"symbol": "o" if len(curve.splits) <= MOST_MARKERS else None, "symbolSize": 4}
        for item, shares, colour in (
            (self.training, curve.training, colours.muted),
            (self.cross_validated, curve.cross_validated, colours.accent),
        ):
            pen = pg.mkPen(colour, width=2)
            item.setData(
                curve.splits, 100 * shares, pen=pen, symbolPen=colour, symbolBrush=colour, **dots
            )
        names = ((colours.muted, "training"), (colours.accent, "cross-validated"))
        key = " ".join(f'<span style="color: {colour}">● {name}</span>' for colour, name in names)
        self.setTitle(key, size=f"{self.font().pointSizeF() * 0.85:.1f}pt")

    def fill_menu(self, menu: QMenu) -> None:
        super().fill_menu(menu)
        if curve := self.curve:
            columns = curve.levels, curve.splits, curve.training, curve.cross_validated
            rows = [*zip(*(each.tolist() for each in columns), strict=True)]
            table = Table(["Significance", "Splits", "Training", "Cross-validated"], rows)
            add_table_actions(menu, self, lambda: table, "pruning")

    def _choose(self, size: float) -> None:
        if self.curve:
            level = self.curve.levels[abs(self.curve.splits - size).argmin()]
            self.level_chosen.emit(float(f"{level:.4g}"))


class SignificancePanel(QWidget):
    level_chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.slider = wheel_proof(QSlider(Qt.Orientation.Horizontal))
        self.slider.setRange(0, len(LEVELS) - 1)
        described(self.slider, "Significance level", "Drag to the left to prune more.")
        self.slider.setPageStep(3)
        self.chart, self.reading = PruningChart(), label(role="muted", wrap=True)
        self.chart.setFixedHeight(210)
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._level = 0.0
        ends = row(label("prune more", "muted"), STRETCH, label("prune less", "muted"))
        self.setLayout(column(ends, self.slider, self.chart, self.reading, spacing=4))
        self.slider.valueChanged.connect(lambda place: self.level_chosen.emit(LEVELS[place]))
        self.chart.level_chosen.connect(self.level_chosen)

    def show_curve(self, curve: PruningCurve | None) -> None:
        self.chart.show_curve(curve)
        self.show_level(self._level)

    def show_level(self, level: float) -> None:
        self._level = level
        with QSignalBlocker(self.slider):
            self.slider.setValue(int(np.searchsorted(LEVELS, level)))
        curve = self.chart.curve
        for part in (self.chart, self.reading):
            part.setVisible(curve is not None)
        if curve:
            point = curve.point_at(level)
            self.chart.marker.setValue(curve.splits[point])
            self.reading.setText(
                f"Training {percent(curve.training[point])}, "
                f"{curve.folds}-fold {percent(curve.cross_validated[point])}."
            )
