"""One experiment's results: a chart, with a choice of data set and measure, over a table."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from core.experiments.outcome import Outcome
from core.export.tables import Table
from core.reports.charts import Chart, Curves, DotPlot, charts, overview_chart
from core.reports.tables import overview_table, scores_and_costs, summary_table
from gui_lab.views.controls import column, combo_box, row
from gui_lab.views.experiments.chart import ChartView
from gui_lab.views.table import TableView
from gui_lab.views.text import label

ALL_SOURCES = "All data sets"


class ResultsView(QWidget):
    changed = Signal()  # the user has chosen another data set, measure or chart

    def __init__(self) -> None:
        super().__init__()
        self.history = combo_box("Experiment", "The experiments that have run so far.")
        self.sources = combo_box("Data set shown", "Show one data set, or them all.")
        self.measures = combo_box("Measure", "What the chart shows.")
        self.kinds = combo_box("Kind of chart", "Other ways to draw these results.")
        self.chart, self.key = ChartView(), label(role="muted", wrap=True)
        self.key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.table = TableView("Means and spread", "Means, ± one standard deviation.", most_rows=6)
        choices = row(self.history, self.sources, self.measures, self.kinds)
        for place, stretch in enumerate((5, 3, 3, 3)):
            choices.setStretch(place, stretch)
        layout = column(choices, self.chart, self.key, self.table, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        for box in (self.sources, self.measures, self.kinds):
            box.activated.connect(self.changed)

    @property
    def source(self) -> int | None:
        """The number of the data set on show, or None for them all."""
        if self.sources.count() < 2:
            return 0
        return self.sources.currentIndex() - 1 if self.sources.currentIndex() else None

    def forget_choices(self) -> None:
        """Another experiment opens on the data set and the chart that suit it best."""
        self.sources.clear()
        self.kinds.clear()

    def show_outcome(self, outcome: Outcome) -> None:
        names = outcome.experiment.source_names
        choices = [ALL_SOURCES, *names] if len(names) > 1 else names
        _offer(self.sources, choices, first=int(len(names) > 1 and bool(outcome.experiment.axes)))
        _offer(self.measures, [measure.title for measure in outcome.measures])
        measure = outcome.measures[self.measures.currentIndex()]
        if self.source is None:
            self._show([overview_chart(outcome, measure)], overview_table(outcome, measure))
        else:
            alike = next(part for part in scores_and_costs(outcome) if measure in part)
            table = summary_table(outcome, self.source, alike)
            self._show(charts(outcome, self.source, measure), table)

    def _show(self, found: list[Chart], table: Table) -> None:
        _offer(self.kinds, list(map(_kind, found)))
        chart = found[self.kinds.currentIndex()]
        self.chart.show_chart(chart)
        self.key.setText(chart.key)
        self.table.show_table(table)


def _kind(chart: Chart) -> str:
    if isinstance(chart, DotPlot | Curves):
        return "Dots" if isinstance(chart, DotPlot) else "Curves"
    return "Heat map" + "".join(chart.title.partition(": ")[1:])


def _offer(box: QComboBox, items: list[str], first: int = 0) -> None:
    """New items, keeping the choice if it is among them. One item is no choice, and is hidden."""
    if items != [box.itemText(place) for place in range(box.count())]:
        before = box.currentText() if box.count() > 1 else ""
        box.clear()
        box.addItems(items)
        box.setCurrentIndex(items.index(before) if before in items else first)
    box.setVisible(len(items) > 1)
