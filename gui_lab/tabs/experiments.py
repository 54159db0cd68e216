"""The Experiments tab: plan many runs, watch them fill in, and write them up."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from core.errors import LabError
from core.experiments.axes import Axis
from core.experiments.commands import commands
from core.experiments.notebook import EXAMPLE, Notebook, as_one, blank_draft, example_on
from core.experiments.outcome import Finished, Outcome
from core.experiments.plan import Experiment, Place
from core.experiments.runner import running
from core.experiments.studies import RECIPES, Study, ready_made
from core.export.commands import learner_text
from core.reports.folder import PAGE, write_new_report
from core.samples import SAMPLES
from core.sources import Source
from gui_lab.jobs.runner import ignore
from gui_lab.tabs.base import Tab
from gui_lab.views.controls import add_action, button, check_box, row
from gui_lab.views.dialogs import last_folder
from gui_lab.views.experiments import words
from gui_lab.views.experiments.details import ClassPage, RunPage, VerdictPage
from gui_lab.views.experiments.history import History
from gui_lab.views.experiments.plan import PlanForm
from gui_lab.views.experiments.results import ResultsView
from gui_lab.views.pictures import Picture
from gui_lab.views.table import add_table_actions
from gui_lab.views.text import label
from gui_lab.workspace import RunRecipe, Workspace

OUT_OF_DATE = "The plan has changed since these results were made."
REDRAW_MS = 120


class ExperimentsTab(Tab):
    name = "experiments"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.form, self.results = PlanForm(workspace), ResultsView()
        self.history = History(self.results.history)
        self.verdicts, self.runs, self.classes = VerdictPage(), RunPage(), ClassPage()
        self.run_button = self.main_button("Run", "Run this plan on all cores", self.run)
        self.report_button = button("Report…", "Write these results up.", self._report_shown)
        self.study_buttons = {
            name: button(name, recipe.about, partial(self.run_study, name))
            for name, recipe in RECIPES.items()
        }
        self.on_my_data = check_box(
            "on the data sets above", "Else a study uses its own samples.", ignore
        )
        self.open_button = button(
            "Open this model", "Train it again in its own tab.", self._open_chosen
        )
        self._chosen: Place | None = None
        self._planned: Experiment | None = None  # the last one that the form gave
        self._planned_from = EXAMPLE
        self._arrived: list[Finished] = []
        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self._place_parts()
        self._connect_parts()

    # What the window asks of a tab

    def begin(self) -> None:
        latest = self.workspace.sources.get(self.workspace.latest or "")
        self.form.show_draft(example_on(latest))
        self.run()
        self.history.is_example = True
        if latest:
            self.show_source(latest)

    @property
    def shown_source(self) -> Source | None:
        names = self.form.sources.names
        return self.workspace.source_named(names[-1]) if names else None

    def show_source(self, source: Source) -> None:
        if self.form.sources.names == EXAMPLE.sources and self.history.is_example:
            self.form.sources.show_names(())
        self.form.sources.add(source.name)

    def add_run(self, recipe: RunRecipe) -> None:
        """Add a learner and its data to the plan. The first takes the place of the example."""
        if self.form.learners.names == EXAMPLE.learners and self.history.is_example:
            self.form.show_draft(blank_draft(recipe.source))
        self.form.sources.add(recipe.source.name)
        self.form.learners.add(learner_text(recipe.learner, recipe.settings))

    def picture(self) -> Picture:
        return self.results.chart

    def fill_export_menu(self, menu: QMenu) -> None:
        super().fill_export_menu(menu)
        add_table_actions(menu, self, lambda: self.results.table.table, "results")
        menu.addSeparator()
        add_action(menu, "Copy as a command", self._copy_commands)
        add_action(menu, "Write a report of these results…", self._report_shown)
        everything = as_one(self.history.studies)
        add_action(menu, "Write a report of every experiment…", partial(self._report, everything))
        menu.addSeparator()
        can_remove = len(self.history.studies) > 1 and not self.is_running("runs")
        add_action(menu, "Remove these results", self._remove, can_remove)

    @classmethod
    def state_type(cls) -> Any:
        return Notebook

    def state(self) -> Notebook:
        return Notebook(self.form.draft, self.history.studies, self.history.position)

    def restore(self, source: Source | None, state: Notebook) -> None:
        if not state.studies:
            self.begin()
            return
        known = [*self.workspace.sources, *SAMPLES]
        names = tuple(name for name in state.draft.sources if name in known)
        self.form.show_draft(replace(state.draft, sources=names))
        self.history.reset(state.studies, state.shown)
        self._show_another()

    # Running

    def run(self) -> None:
        draft = self.form.draft

        def plan() -> Study:
            axes = tuple(map(Axis.parse, draft.vary))
            return Study.of(Experiment(self._sources(), draft.taking_part, draft.protocol, axes))

        if self._add_study(plan):
            self._planned, self._planned_from = self.history.outcome.experiment, draft
            self._warn_if_stale()

    def run_study(self, name: str) -> None:
        sources = self._sources() if self.on_my_data.isChecked() else ()
        self._add_study(partial(ready_made, name, sources, self.form.draft.protocol.seed))

    def stop(self) -> None:
        self.cancel_job("runs")
        self._take_in()

    def _sources(self) -> tuple[Source, ...]:
        return tuple(map(self.workspace.source_named, self.form.sources.names))

    def _add_study(self, plan: Callable[[], Study]) -> bool:
        try:
            study = plan()
            for outcome in study.outcomes:
                outcome.experiment.check()
        except LabError as error:
            self.messages.say("error", str(error), "error")
            return False
        if self.is_running("runs"):
            self.stop()
        self.history.add(study)
        self._run_missing()
        return True

    def _run_missing(self) -> None:
        self.messages.clear("error", "done")
        self.start_job(
            "runs", partial(running, self.history.make_live().outcomes), lambda _: self._take_in(),
            on_items=self._receive, on_failed=self._take_in, doing="Running", on_cancel=self.stop,
        )  # fmt: skip
        self._show_another()

    def _receive(self, batches: list[Finished]) -> None:
        self._arrived += batches
        if not self._redraw.isActive():
            self._redraw.start()

    def _take_in(self) -> None:
        """Drawing many runs takes time, so it waits longer the more there are."""
        start = perf_counter()
        self._redraw.stop()
        self.history.record(self._arrived)
        self._arrived = []
        self._show()
        self._redraw.setInterval(max(REDRAW_MS, round(8000 * (perf_counter() - start))))
        if not self.history.is_example:
            self.workspace.note_edit()

    # Showing

    def _show_another(self) -> None:
        self._chosen = None
        self.results.forget_choices()
        if self.details.currentWidget() in (self.verdicts, self.runs):
            self.details.setCurrentWidget(
                self.runs if self.history.outcome.experiment.axes else self.verdicts
            )
        self._show()

    def _show(self) -> None:
        outcome = self.history.outcome
        self.results.show_outcome(outcome)
        self.headline.show_facts(words.headline(outcome, self.results.source))
        for page in (self.verdicts, self.runs, self.classes):
            page.show_outcome(outcome, self.results.source)
        self.messages.say_notices("notices", outcome.experiment.notices)
        self._say_what_is_missing(outcome)
        self._say_which_part(outcome)
        self._warn_if_stale()
        self._choose(self._chosen)

    def _say_what_is_missing(self, outcome: Outcome) -> None:
        is_running = self.is_running("runs")
        text = "" if is_running else " ".join(outcome.shortfall)
        again = ("Try again" if outcome.failures else "Run the rest", self._run_missing)
        self.messages.say("missing", text, "warning", [again])
        self.report_button.setEnabled(not is_running)

    def _say_which_part(self, outcome: Outcome) -> None:
        parts = self.history.study.outcomes
        text = f"Experiment {parts.index(outcome) + 1} of {len(parts)} in this study."
        text *= len(parts) > 1
        if text != self.messages.text("part"):
            self.messages.say("part", text, actions=[("Next", self._show_next)])

    def _show_next(self) -> None:
        self.history.step()
        self._show_another()

    def _warn_if_stale(self) -> None:
        shown, then = self.history.outcome.experiment, self._planned_from
        if shown is not self._planned or (then, shown.sources) == (
            self.form.draft,
            self._sources(),
        ):
            self.messages.clear("stale")
        elif not self.messages.text("stale"):
            self.messages.say("stale", OUT_OF_DATE, "warning", [("Run", self.run)])

    def _choose(self, place: Place | None) -> None:
        outcome = self.history.outcome
        run = next((run for run in outcome.runs if run.place == place), None) if place else None
        self._chosen = run.place if run else None
        self.results.chart.mark(self._chosen)
        self.runs.mark(self._chosen)
        self.open_button.setVisible(
            bool(run and outcome.experiment.variants[run.place.variant].learner)
        )
        if run:
            self.inspector.explain(outcome.name(run.place), words.about_run(outcome, run))
        else:
            about = words.about_experiment(outcome, self.results.source)
            self.inspector.explain(outcome.experiment.heading, about)

    # Actions

    def _open(self, place: Place) -> None:
        outcome = self.history.outcome
        if outcome.experiment.variants[place.variant].learner:
            self.workspace.run_wanted.emit(RunRecipe(*outcome.reopened(place)))

    def _open_chosen(self) -> None:
        if self._chosen:
            self._open(self._chosen)

    def _copy_commands(self) -> None:
        text = "\n".join(commands(self.history.outcome.experiment))
        QApplication.clipboard().setText(text)
        self.messages.say("done", f"Copied: {text}")

    def _report_shown(self) -> None:
        self._report(self.history.study)

    def _report(self, study: Study) -> None:
        def say_written(folder: Path) -> None:
            show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder / PAGE))
            self.messages.say("done", f"The report is in {folder}.", actions=[("Open it", show)])

        question = "Where should the report's folder go?"
        if parent := QFileDialog.getExistingDirectory(self, question, str(last_folder())):
            work = partial(write_new_report, study, Path(parent))
            self.start_job("report", work, say_written, doing="Writing the report")

    def _remove(self) -> None:
        self.history.remove_shown()
        self._show_another()
        self.workspace.note_edit()

    def _follow_plan(self) -> None:
        self.messages.clear("error")
        self._warn_if_stale()
        self.workspace.note_edit()

    def _follow_replacement(self, old: Source, new: Source | None) -> None:
        names = self.form.sources.names
        self.form.sources.show_names([name for name in names if new or name != old.name])
        self._warn_if_stale()

    def _place_parts(self) -> None:
        self.controls.addWidget(self.form)
        self.actions_area.addLayout(row(self.run_button, self.report_button))
        self.actions_area.addWidget(label("Ready-made studies", "heading"))
        self.actions_area.addLayout(row(*self.study_buttons.values()))
        self.actions_area.addWidget(self.on_my_data)
        for study_button in self.study_buttons.values():
            study_button.setMinimumWidth(40)
        self.stage.addWidget(self.results)
        self.inspector.add(self.open_button, above_text=True)
        for page, title in (
            (self.verdicts, "Verdicts"),
            (self.runs, "Runs"),
            (self.classes, "Classes"),
        ):
            self.add_details(page, title)

    def _connect_parts(self) -> None:
        self.form.changed.connect(self._follow_plan)
        self.results.changed.connect(self._show)
        self.results.history.activated.connect(self._show_another)
        self._redraw.timeout.connect(self._take_in)
        self.workspace.source_replaced.connect(self._follow_replacement)
        for view in (self.results.chart, self.runs):
            view.chosen.connect(self._choose)
            view.opened.connect(self._open)
