"""The Evolution tab."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSplitter

from core.errors import LabError
from core.evaluation.result import Result, train
from core.evolution.history import PastRun, history_table, last_populated
from core.evolution.learner import LEARNER, EvolvedTree
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Moment
from core.evolution.space import Space
from core.evolution.watching import replayed, stopped, taken, watch
from core.export.scores import scored_parts
from core.sources import Source
from core.trees.learner import LEARNER as ID3
from core.trees.pinned import Pinned
from core.trees.settings import TreeSettings
from core.trees.tree import Tree
from core.words import counted, fraction, percent
from gui_lab.tabs.evolution_travel import Travel
from gui_lab.tabs.learner import LearnerTab
from gui_lab.views.controls import add_action, button
from gui_lab.views.evolution import words
from gui_lab.views.evolution.charts import round_above
from gui_lab.views.evolution.dashboard import Dashboard
from gui_lab.views.evolution.showcase import Showcase
from gui_lab.views.pictures import Picture, add_picture_actions
from gui_lab.views.table import add_table_actions
from gui_lab.views.tree.panel import TreePanel
from gui_lab.workspace import Workspace

QUICK_CELLS = 150_000  # a table up to this size is prepared within a frame or two
MOST_PAST_RUNS = 3
MORE_GENERATIONS = 100
ABOUT_CONTINUE = (
    f"Go on from the end for {MORE_GENERATIONS} generations, or to Generations if you raised it."
)


@dataclass(frozen=True, eq=False)
class PastRuns:
    runs: tuple[PastRun, ...]


class EvolutionTab(LearnerTab[EvolutionSettings, EvolvedTree, Moment]):
    name = "evolve"
    first_sample = "monks-1"
    learner = LEARNER
    snapshot_type = Moment
    extra_type = PastRuns

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.trees = TreePanel(workspace, self.inspector, self.selection, self.start_job)
        self.showcase, self.charts = Showcase(self.trees, self.inspector), Dashboard()
        self.more = button("Continue", ABOUT_CONTINUE, self.go_on)
        self.past: tuple[PastRun, ...] = ()
        self._pinnable: Pinned | None = None  # the result
        self._taking: tuple[Moment, int] | None = None
        self._is_prepared = False
        self.travel = Travel(self.timeline, self._replay)
        stage = QSplitter(Qt.Orientation.Vertical, handleWidth=1)
        stage.addWidget(self.trees)
        stage.addWidget(self.charts)
        stage.setSizes([660, 340])
        self.stage.addWidget(stage)
        self.details.insertTab(0, self.charts.cloud, "Population")
        self.details.setCurrentIndex(0)
        self.actions_area.insertWidget(0, self.trees.pin_buttons)
        for control in (self.showcase.id3, self.more):
            self.playback.extras.addWidget(control)
        self.charts.scrubbed.connect(self._go_to)
        self.charts.cloud.picked.connect(self._pick)
        self.showcase.jump_wanted.connect(self.travel.jump)
        self.showcase.take_wanted.connect(self._take)
        self.showcase.back_wanted.connect(partial(self._pick, None))
        self.selection.changed.connect(self.showcase.explain)

    def picture(self) -> Picture:
        return self.trees

    def fill_export_menu(self, menu: QMenu) -> None:
        super().fill_export_menu(menu)
        menu.addSeparator()
        self.trees.main.add_written_forms(menu)
        if moments := self.timeline.snapshots:
            for chart in (self.charts.fitness, self.charts.variety, self.charts.cloud):
                name = chart.accessibleName()
                add_picture_actions(menu.addMenu(f"{name} chart"), self, chart, name)
            table = partial(history_table, moments)
            add_table_actions(menu.addMenu("Curves as a table"), self, table, "fitness")
        add_action(menu, "Forget the earlier runs", partial(self._show_past, ()), self.past)

    def extra_state(self) -> PastRuns:
        return PastRuns(self.past)

    def restore(self, source: Source | None, state: Any) -> None:
        self._forget_run()
        super().restore(source, state)

    def restore_extra(self, extra: PastRuns) -> None:
        self._show_past(extra.runs)

    # Running

    def train(self, playing: bool = True) -> None:
        past, settings = self.past, self.form.settings
        if self.result and (moments := self.timeline.snapshots):
            number = past[-1].number + 1 if past else 1
            past = (*past, PastRun.of(number, self.result.settings, moments))
        self._forget_run()
        super().train(playing)
        self._show_past(tuple(run for run in past if run.settings != settings)[-MOST_PAST_RUNS:])

    def job(self, settings: EvolutionSettings) -> Callable[[], Any]:
        return partial(watch, self.split, settings)

    def job_after_stop(self, snapshot: Moment, settings: EvolutionSettings) -> Callable[[], Any]:
        self.cancel_job("replay")
        if self._taking:
            return partial(taken, self.split, settings, *self._taking)
        return partial(stopped, self.split, settings, snapshot)

    def go_on(self) -> None:
        """The settings change to those that would make the longer run from the start."""
        if not (self.result and (moments := self.timeline.snapshots)):
            return
        last = moments[-1].generation
        asked = self.form.settings.generations
        is_raised = asked > max(last, self.result.settings.generations)
        goal = asked if is_raised else last + MORE_GENERATIONS
        settings = self.result.settings.lasting(goal)
        self.form.show_settings(settings)
        self.timeline.skip_to_end()
        self.run(
            partial(watch, self.split, settings, last_populated(moments, last), last), settings
        )

    def snapshots_added(self, snapshots: Sequence[Moment]) -> None:
        self.travel.note_added(len(snapshots))

    def take_step(self, direction: int) -> None:
        if now := self.timeline.current:
            self._go_to(now.generation + direction)

    def _go_to(self, generation: float) -> None:
        if self.showcase.picked:
            self._pick(None)
        self.travel.go_to(generation)

    def _replay(self, start: Moment, generation: int, on_done: Callable[[Moment], None]) -> None:
        def deliver(moment: Moment) -> None:
            if not self.showcase.picked:  # a picked tree belongs to the cloud on show
                on_done(moment)

        if self.run_settings:
            work = partial(
                replayed, self.split.train.labelled(), self.run_settings, start, generation
            )
            self.start_job("replay", work, deliver)

    def _pick(self, point: int | None) -> None:
        if (moment := self.charts.populated) and (cloud := self.charts.cloud.cloud):
            self.timeline.pause()
            self.selection.clear()
            self.charts.cloud.mark(point)
            self.showcase.show_pick(moment, cloud, point)
            self.refresh()

    def _take(self) -> None:
        chart, moment = self.charts.cloud, self.charts.populated
        if moment and chart.cloud and chart.point is not None:
            self._taking = moment, int(chart.cloud.fittest[chart.point])
            self.stop()
            self._taking = None

    # Showing

    def source_changed(self) -> None:
        self._show_past(())
        self.showcase.title = self.source.name
        self.showcase.show_id3(None)
        self.charts.fitness.show_references({})
        super().source_changed()
        data = self.split.train
        matters = {
            "thresholds": data.schema.is_numeric.any(),
            "positive": sum(data.class_counts > 0) == 2,
        }
        self.form.hide_settings(*(name for name, does in matters.items() if not does))
        if self.split.train.has_labels and self.rows.schema.features:
            self._work_out("id3", partial(train, ID3, self.split, TreeSettings()), self._show_id3)

    def show_data(self) -> None:
        self.trees.show_data(self.rows, self.training_count)
        self._forget_run()
        if self.split.train.has_labels and self.rows.schema.features:
            self.trees.show_tree(Tree.unsplit(self.split.train))
            self.playback.caption.setText("Press Train to evolve a tree.")

    def show_result(self) -> None:
        self.trees.shows_test_rows = self.result is not None
        self._pinnable = self._pinned("Evolved", self.result) if self.result else None
        self._show_trees()

    def show_snapshot(self, snapshot: Moment) -> None:
        timeline = self.timeline
        newest = timeline.snapshots[-1].generation
        span = int(round_above(newest)) if timeline.is_growing else newest
        try:
            self.charts.show_moment(
                timeline.snapshots, timeline.position, self.training_count, span
            )
            self._show_trees()
        except LabError as error:  # a saved run that does not fit its data
            self.complain(str(error))

    def facts(self) -> list[str]:
        """One line, so that the picture below it stays put."""
        now, rows = self.timeline.current, self.training_count
        if picked := self.showcase.picked:
            return [f"From the population: {picked.facts}"]
        if now and not (self.result and self.timeline.is_at_last):
            right = f"Best so far: training {fraction(rows - now.champion.errors, rows)}"
            return [right, counted(now.champion.leaves, "leaf", "leaves")]
        return super().facts()[:3]

    def refresh(self) -> None:
        super().refresh()
        moments, settings = self.timeline.snapshots, self.run_settings
        self.more.setEnabled(bool(self.result and moments))
        if settings and (now := self.timeline.current):
            caption = words.caption(now, moments[-1], settings, self.timeline.is_growing)
            self.playback.caption.setText(caption)

    def _show_trees(self) -> None:
        now, settings = self.timeline.current, self.run_settings
        if now and settings and not self._is_prepared:
            self._is_prepared, self.showcase.settings = True, settings
            self._work_out(
                "tests", partial(Space, self.split.train.labelled(), settings), self._use
            )
        self.charts.cloud.mark(None)
        self.showcase.show_moment(now, self._pinnable if self.timeline.is_at_last else None)

    def _use(self, space: Space) -> None:
        self.showcase.space = space
        self.showcase.redraw()

    def _show_id3(self, result: Result[Any, Any]) -> None:
        if scores := result.train:
            accuracies = {"Baseline": scores.baseline.value, "ID3": scores.accuracy.value}
            self.charts.fitness.show_references({name: at or 0 for name, at in accuracies.items()})
        self.showcase.show_id3(self._pinned("ID3", result))

    def _show_past(self, runs: tuple[PastRun, ...]) -> None:
        self.past = runs
        current = self.run_settings or self.form.settings
        self.charts.show_past({run.name(current): run for run in runs})

    def _forget_run(self) -> None:
        for job in ("tests", "replay"):
            self.cancel_job(job)
        self._is_prepared, self._pinnable = False, None
        self.showcase.clear()
        self.charts.clear()

    def _work_out(self, name: str, work: Callable[[], Any], on_done: Callable[[Any], None]) -> None:
        rows, columns = self.split.train.cells.shape
        if max(rows, 1_000) * columns <= QUICK_CELLS:
            on_done(work())
        else:
            self.start_job(name, work, on_done)

    def _pinned(self, name: str, result: Result[Any, Any]) -> Pinned:
        *earlier, (last, scores) = scored_parts(result).items()
        facts = [f"{part} {percent(each.accuracy.value)}" for part, each in earlier]
        facts.append(f"{last} {scores.accuracy}")
        title = f"{name}, {counted(result.model.size, 'leaf', 'leaves')}, on {self.source.name}"
        return Pinned(title, ", ".join(facts), result.model.tree)
