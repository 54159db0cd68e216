"""Fitness, size and diversity against the generation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import floor

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu

from core.arrays import Bools, Floats
from core.evolution.history import PastRun
from core.evolution.snapshots import Moment
from core.words import percent, shortened
from gui_lab.theme import class_colour, mixed, theme
from gui_lab.views.controls import add_action
from gui_lab.views.evolution.charts import Chart, pen, round_above

SCRUB = "Click or drag to see the best tree as of any generation."
SNAP = 5  # pixels within which a click goes to an improvement
LONGEST_NAME = 52
MOST_POINTS = 400
EVERYTHING, CURVES, BEST = range(3)  # what the fitness axis spans
PAST_COLOURS = (4, 3, 7, 6)  # class hues unlike those of the live curves


@dataclass(frozen=True, eq=False)
class Series:
    """An entry for each point of the curves."""

    generation: Floats
    best: Floats
    mean: Floats
    worst: Floats
    leaves: Floats
    diversity: Floats
    record: Floats  # the fitness of the best tree so far
    accuracy: Floats  # of that tree
    is_improvement: Bools

    @classmethod
    def of(cls, moments: Sequence[Moment] = (), rows: int = 1) -> "Series":
        """Of a long run it takes every improvement, and about one other moment for each pixel."""
        stride, last = 1 << (len(moments) // MOST_POINTS).bit_length(), len(moments) - 1
        drawn = (
            m for at, m in enumerate(moments) if not at % stride or at == last or m.is_improvement
        )
        points = [
            (c.generation, c.best, c.mean, c.worst, c.mean_leaves, c.diversity, b.fitness, b.errors)
            for c, b in ((m.census, m.champion) for m in drawn)
        ]
        generation, best, mean, worst, leaves, diversity, record, errors = np.reshape(
            points, (-1, 8)
        ).T
        accuracy, rises = 1 - errors / rows, np.diff(record, prepend=-np.inf) > 0
        return cls(generation, best, mean, worst, leaves, diversity, record, accuracy, rises)


class TimeChart(Chart):
    scrubbed = Signal(float)  # a generation

    def __init__(self, name: str, tip: str, y_name: str) -> None:
        super().__init__(name, f"{tip} {SCRUB}", "Generation", y_name)
        self.series = Series.of()
        self.now = pg.InfiniteLine()
        self.addItem(self.now, ignoreBounds=True)
        self.now.hide()
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_generation(self, generation: int | None) -> None:
        self.now.setVisible(generation is not None)
        self.now.setValue(generation or 0)

    def show_span(self, generations: int) -> None:
        self.setXRange(0, generations, padding=0.015)

    def restyle(self) -> None:
        self.now.setPen(pen(theme.colours.highlight))

    def curve(self) -> pg.PlotCurveItem:
        self.addItem(item := pg.PlotCurveItem(skipFiniteCheck=True), ignoreBounds=True)
        item.setSegmentedLineMode("on")  # Qt is slow to draw one long, thick, smooth path
        return item

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (event.buttons() & Qt.MouseButton.LeftButton and len(self.series.generation)):
            return
        box = self.getViewBox()
        generation = box.mapSceneToView(self.mapToScene(event.position().toPoint())).x()
        marks = self.series.generation[self.series.is_improvement]
        nearest = marks[abs(marks - generation).argmin()]
        is_near = abs(nearest - generation) <= SNAP * box.viewPixelSize()[0]
        self.scrubbed.emit(nearest if is_near else round(generation))


class FitnessChart(TimeChart):
    def __init__(self) -> None:
        about = (
            "Fitness is less the penalties for size; the dashed lines are plain training "
            "accuracies. The wheel zooms in and out."
        )
        super().__init__("Fitness", about, "Fitness")
        self.accuracy, self.worst, self.mean, self.best = (self.curve() for _ in range(4))
        self.accuracy.setSegmentedLineMode("off")  # else each segment would start a new dash
        self.improvements = pg.ScatterPlotItem(size=6, pen=None)
        self.addItem(self.improvements)
        self.references: dict[str, pg.InfiniteLine] = {}
        self.past: dict[str, pg.PlotCurveItem] = {}
        self._runs: Mapping[str, PastRun] = {}
        self._levels: Mapping[str, float] = {}
        self._zoom_level = CURVES
        self.restyle()

    def show_series(self, series: Series) -> None:
        self.series = series
        for name in ("best", "mean", "worst"):
            getattr(self, name).setData(series.generation, getattr(series, name))
        marked = series.is_improvement
        self.improvements.setData(series.generation[marked], series.record[marked])
        steps = np.append(series.generation[marked], series.generation[-1:]).repeat(2)[1:-1]
        self.accuracy.setData(steps, series.accuracy[marked].repeat(2))
        self._fit_axis()

    def show_references(self, accuracies: Mapping[str, float]) -> None:
        """Training accuracies, by name."""
        for line in self.references.values():
            self.removeItem(line)
        self.references, self._levels = {}, accuracies
        for name in accuracies:
            anchor = (1, 0.9 if self.references else 0.1)  # the first label hangs below its line
            words = {"position": 0.97, "anchors": [anchor, anchor]}
            self.references[name] = pg.InfiniteLine(0, 0, label=name, labelOpts=words)
            self.addItem(self.references[name], ignoreBounds=True)
        self.restyle()

    def show_past(self, runs: Mapping[str, PastRun]) -> None:
        """The best fitness of earlier runs, by name."""
        for curve in self.past.values():
            self.removeItem(curve)
        self.past, self._runs = {}, runs
        for name, run in runs.items():
            self.past[name] = self.curve()
            self.past[name].setData(run.generations, run.best)
            self.past[name].setZValue(-1)
        self.restyle()

    def fill_menu(self, menu: QMenu) -> None:
        add_action(menu, "Zoom in on the best fitness", partial(self._zoom, BEST))
        add_action(menu, "Show everything", partial(self._zoom, EVERYTHING))
        super().fill_menu(menu)

    def follow_size(self) -> None:
        super().follow_size()
        self._fit_axis()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turn := event.angleDelta().y():
            self._zoom(self._zoom_level + (1 if turn > 0 else -1))

    def restyle(self) -> None:
        super().restyle()
        colours = theme.colours
        self.best.setPen(pen(colours.accent, 2))
        self.mean.setPen(pen(colours.good, 1.5))
        self.worst.setPen(pen(colours.muted))
        self.accuracy.setPen(pen(colours.accent, style=Qt.PenStyle.DashLine))
        self.improvements.setBrush(colours.accent)
        for line in self.references.values():
            line.label.setColor(colours.muted)
            line.label.setFont(QApplication.font())
        key = [("━", colours.accent, "best"), ("╌", colours.accent, "its accuracy")]
        key += [("━", colours.good, "mean"), ("─", colours.muted, "worst")]
        key += [("●", colours.accent, "new best")]
        for name, run in self._runs.items():
            hue = class_colour(PAST_COLOURS[run.number % len(PAST_COLOURS)])
            faint = mixed(hue, colours.paper, 0.35)
            self.past[name].setPen(pen(faint, 1.5))
            key.append(("━", faint.name(), shortened(name, LONGEST_NAME)))
        self.show_key(key)

    def _zoom(self, level: int) -> None:
        self._zoom_level = min(max(level, EVERYTHING), BEST)
        self._fit_axis()

    def _fit_axis(self) -> None:
        """A reference that is out of range leaves only its label at the edge, with an arrow."""
        low, high = self._span()
        label = self.fontMetrics().height() + 3  # pixels kept above and below
        padding = label / max(self.getViewBox().height() - 2 * label, 2 * label)
        self.setYRange(low, high, padding=padding)
        for name, level in self._levels.items():
            line, arrow = self.references[name], "↓ " * (level < low) + "↑ " * (level > high)
            line.setValue(min(max(level, low), high))
            line.setPen(None if arrow else pen(theme.colours.muted, style=Qt.PenStyle.DashLine))
            line.label.setFormat(f"{arrow}{name}, training {percent(level)}")

    def _span(self) -> tuple[float, float]:
        """Neither a far baseline nor one bloated tree, below 0, may flatten the curves."""
        bests = np.concatenate([self.series.best, *(run.best for run in self._runs.values())])
        if self._zoom_level == BEST and len(bests):
            return float(bests.min() - 0.001), float(bests.max() + 0.001)
        lowest = float(np.concatenate([bests, self.series.worst]).min(initial=0.99))
        baseline = min([lowest, *self._levels.values()])
        if self._zoom_level == EVERYTHING or not len(bests) or 1 - baseline < 2 * (1 - lowest):
            lowest = baseline
        return max(0.0, floor(100 * lowest) / 100), 1.0


class VarietyChart(TimeChart):
    """Size is read on the left axis, and diversity on the right."""

    def __init__(self) -> None:
        about = "Diversity is the share of trees that differ in size, mistakes or tests."
        super().__init__("Size and diversity", about, "Mean leaves")
        self.name_axes("Generation", "Mean leaves", "Diversity (%)")
        self.showAxis("right")
        self.diversity, self.leaves = self.curve(), self.curve()
        self._top = 0.0
        self.show_series(self.series)
        self.restyle()

    def show_series(self, series: Series) -> None:
        self.series, top = series, round_above(series.leaves.max(initial=1))
        self.leaves.setData(series.generation, series.leaves)
        self.diversity.setData(series.generation, series.diversity * top)
        if top != self._top:
            self._top = top
            self.setYRange(0, top, padding=0.06)
            self.getAxis("right").setTicks([[(top * at / 100, str(at)) for at in (0, 50, 100)]])

    def restyle(self) -> None:
        super().restyle()
        colours = theme.colours
        self.leaves.setPen(pen(colours.text, 1.5))
        self.diversity.setPen(pen(colours.warning, 1.5))
        self.show_key([("━", colours.text, "size"), ("━", colours.warning, "diversity")])
