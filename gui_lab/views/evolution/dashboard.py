"""The charts, kept in step with a run's moments."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter

from core.evolution.history import PastRun, last_populated, place_at
from core.evolution.snapshots import Moment
from core.evolution.tradeoffs import Cloud
from gui_lab.views.evolution.cloud import CloudChart
from gui_lab.views.evolution.curves import FitnessChart, Series, VarietyChart

SHORTEST_SPAN = 10  # generations


class Dashboard(QSplitter):
    """It holds the curves. The tab gives the cloud a page of its own."""

    scrubbed = Signal(float)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal, handleWidth=1)
        self.fitness, self.variety, self.cloud = FitnessChart(), VarietyChart(), CloudChart()
        self.populated: Moment | None = None  # whose trees the cloud shows
        self._drawn = (-1, 0)  # the last generation in the curves, and how many moments they have
        self._past_span = self._span = 0
        for chart in (self.fitness, self.variety):
            self.addWidget(chart)
            chart.scrubbed.connect(self.scrubbed)
        self.setSizes([590, 410])

    def clear(self) -> None:
        self.populated, self._drawn = None, (-1, 0)
        self.cloud.show_cloud(None, 1)
        self.cloud.show_age(None)
        self._show_series(Series.of())
        self._show_generation(None)

    def show_past(self, runs: Mapping[str, PastRun]) -> None:
        self.fitness.show_past(runs)
        ends = (run.generations.max(initial=0) for run in runs.values())
        self._past_span = int(max(ends, default=0))
        self._show_span(self._span)

    def show_moment(self, moments: Sequence[Moment], place: int, rows: int, span: int) -> None:
        """The curves reach as far as the run has been seen, so that scrubbing back keeps them."""
        moment = moments[place]
        seen = moments[: max(place, place_at(moments, self._drawn[0])) + 1]
        if (drawn := (seen[-1].generation, len(seen))) != self._drawn:
            self._drawn = drawn
            self._show_series(Series.of(seen, rows))
        self._show_generation(moment.generation)
        self._show_span(span)
        populated = last_populated(moments, moment.generation)
        before, self.populated = self.populated, populated
        if populated.population and populated.population is not (before and before.population):
            self.cloud.show_cloud(Cloud.of(populated.population), rows)
        self.cloud.show_age(None if populated is moment else populated.generation)

    def _show_series(self, series: Series) -> None:
        self.fitness.show_series(series)
        self.variety.show_series(series)

    def _show_generation(self, generation: int | None) -> None:
        self.fitness.show_generation(generation)
        self.variety.show_generation(generation)

    def _show_span(self, span: int) -> None:
        self._span = span
        for chart in (self.fitness, self.variety):
            chart.show_span(max(SHORTEST_SPAN, span, self._past_span))
