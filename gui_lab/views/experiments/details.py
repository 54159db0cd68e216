"""The pages beside an experiment's chart. Each is filled only while it is in sight."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QTextBrowser, QWidget

from core.experiments.outcome import Outcome
from core.experiments.pairs import Pair, pairs_across, pairs_within
from core.experiments.plan import Place
from core.experiments.runs import Run
from core.export.tables import Table
from core.reports.tables import class_table, pair_table, run_table
from gui_lab.theme import theme
from gui_lab.views.controls import add_context_menu, column, described
from gui_lab.views.experiments.words import verdicts
from gui_lab.views.table import TableView, add_table_actions

NO_TESTS = (
    "A sweep has no tests of significance. To test two of its settings, add each as a learner, "
    "and vary nothing."
)


class Page(QWidget):
    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setLayout(column(content))
        self._shown: tuple[Outcome, int | None] | None = None
        theme.changed.connect(self._refresh)

    def show_outcome(self, outcome: Outcome, source: int | None) -> None:
        self._shown = outcome, source
        self._refresh()

    def fill(self, outcome: Outcome, source: int | None) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if self._shown and self.isVisible():
            self.fill(*self._shown)


class VerdictPage(Page):
    def __init__(self) -> None:
        self.text = described(
            QTextBrowser(), "Verdicts", "Whether each pair of learners really differs."
        )
        super().__init__(self.text)
        self._pairs: list[Pair] = []
        self.text.document().setDocumentMargin(8)
        add_context_menu(self.text, self._fill_menu)

    def fill(self, outcome: Outcome, source: int | None) -> None:
        self._pairs = pairs_across(outcome) if source is None else pairs_within(outcome, source)
        experiment, place = outcome.experiment, self.text.verticalScrollBar().value()
        if self._pairs:
            self.text.setHtml(verdicts(self._pairs))
        else:
            self.text.setHtml(NO_TESTS if experiment.axes else "There is no pair to test.")
        self.text.verticalScrollBar().setValue(place)

    def _fill_menu(self, menu: QMenu) -> None:
        add_table_actions(menu, self, lambda: pair_table(self._pairs), "verdicts")


class RunPage(Page):
    chosen = Signal(object)
    opened = Signal(object)

    def __init__(self) -> None:
        self.table = TableView("Runs", "Double-click a run to open its model in its own tab.")
        super().__init__(self.table)
        self._runs: list[Run] = []
        self._marked: Place | None = None
        self.table.selectionModel().currentRowChanged.connect(lambda at: self._choose(at.row()))
        self.table.activated.connect(lambda at: self.opened.emit(self._runs[at.row()].place))

    def fill(self, outcome: Outcome, source: int | None) -> None:
        self._runs = [run for run in outcome.runs if source in (None, run.place.source)]
        self.table.show_table(run_table(outcome, self._runs))
        self.mark(self._marked)

    def mark(self, place: Place | None) -> None:
        self._marked = place
        rows = [row for row, run in enumerate(self._runs if place else ()) if run.place == place]
        self.table.selectRow(rows[0]) if rows else self.table.clearSelection()

    def _choose(self, row: int) -> None:
        if row >= 0 and self._runs[row].place != self._marked:
            self.chosen.emit(self._runs[row].place)


class ClassPage(Page):
    def __init__(self) -> None:
        self.table = TableView("Scores by class", "Precision and recall over all the runs.")
        super().__init__(self.table)

    def fill(self, outcome: Outcome, source: int | None) -> None:
        if source is None:
            self.table.show_table(Table(["Choose one data set, above the chart."], []))
        else:
            self.table.show_table(class_table(outcome, source))
