"""The Decision tree tab."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QSplitter

from core.sources import Source
from core.trees.edits import Edit
from core.trees.learner import LEARNER, GrownModel
from core.trees.pruning_curve import pruning_curve
from core.trees.settings import TreeSettings
from core.trees.tree import Tree
from core.trees.watching import Story, TreeResult, as_pinned, pruned_again, size_facts, train_edited
from core.words import counted
from gui_lab.tabs.learner import LearnerTab
from gui_lab.views.controls import check_box
from gui_lab.views.messages import Action
from gui_lab.views.pictures import Picture
from gui_lab.views.tree.case import CaseForm
from gui_lab.views.tree.drawing import Marked
from gui_lab.views.tree.example import ThreeClassExample
from gui_lab.views.tree.panel import TreePanel
from gui_lab.views.tree.pruning import SignificancePanel
from gui_lab.workspace import Workspace

QUICK_ROWS = 150_000  # up to which another significance level is applied without a job
BEFORE_TRAINING = (
    "Every tree starts as one leaf, which predicts the majority.\n"
    "Press Train for the whole tree, or Play to watch it grow split by split."
)
HINT = "Click a node to see why it splits as it does, or a row to see its path."


class TreeTab(LearnerTab[TreeSettings, GrownModel, int]):
    """A snapshot is a moment of the tree's story: the number of steps taken."""

    name = "tree"
    first_sample = "hepatitis"
    learner = LEARNER
    snapshot_type = int

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.trees = TreePanel(workspace, self.inspector, self.selection, self.start_job)
        self.case, self.significance = CaseForm(), SignificancePanel()
        self.example = ThreeClassExample()
        about = "Draw the splits that pruning removed, in grey."
        self.show_pruned = check_box("Show what was pruned", about, self._redraw, on=True)
        self.story: Story | None = None
        self._latest: TreeResult | None = None  # it outlasts `result` while the next is made
        self._plays_next: bool | None = None  # Play (True) or Step (False) asked for this run
        self._charted: TreeSettings | None = None
        self.inspector.hint, self.trees.compares = HINT, True
        self.stage.addWidget(self.trees)
        for control in (self.significance, self.show_pruned):
            self.controls.addWidget(control)
        self.actions_area.insertWidget(0, self.trees.pin_buttons)
        self.add_details(self.case, "New case")
        self.help.add(self.example)
        if isinstance(right := self.inspector.parent(), QSplitter):
            right.setSizes([600, 400])  # a split's working needs the room
        self._connect_views()

    def picture(self) -> Picture:
        return self.trees

    def fill_export_menu(self, menu: QMenu) -> None:
        super().fill_export_menu(menu)
        menu.addSeparator()
        self.trees.main.add_written_forms(menu)

    def show_finished(self, source: Source, result: TreeResult) -> None:
        """A figure shows the model itself, without what was pruned."""
        self.show_pruned.setChecked(False)
        super().show_finished(source, result)
        self.cancel_job("curve")

    # Training

    def train(self, playing: bool = True) -> None:
        self._plays_next = None
        if self._latest and self._only_level_changed():
            work = partial(pruned_again, self._latest, self.split, self.form.settings)
            if len(self.rows) <= QUICK_ROWS:
                self.cancel_job("train")
                self.set_result(work())
            else:
                self.run(work, self.form.settings)
        else:
            super().train(playing)

    def is_quick(self) -> bool:
        return super().is_quick() or self._only_level_changed()

    def stop(self) -> None:
        """Once the tree is made there is only its playing to stop."""
        self.timeline.pause() if self.result else super().stop()

    def undo(self) -> None:
        if self.result and self.result.model.edits:
            self._regrow(self.result.model.edits[:-1])

    def _edit(self, node: int, column: int) -> None:
        if self.result:
            model = self.result.model
            self._regrow([*model.edits, Edit.at(model.grown, node, column)])

    def _regrow(self, edits: Sequence[Edit]) -> None:
        if result := self.result:
            self.run(partial(train_edited, self.split, result.settings, edits), result.settings)

    def _only_level_changed(self) -> bool:
        settings = self.form.settings
        is_alike = self._latest and {*settings.changes(self._latest.settings)} <= {"significance"}
        return bool(is_alike and self.is_stale and settings.prune == "chi2")

    # Showing

    def source_changed(self) -> None:
        super().source_changed()
        self.trees.explain_node(0)

    def show_data(self) -> None:
        self.story = self._latest = self._charted = None
        self.trees.show_data(self.rows, self.training_count)
        self.trees.is_editable = self.trees.shows_test_rows = False
        self.trees.settings, self.trees.remark = self.form.settings, lambda node: ""
        self.case.show_tree(None)
        if len(self.rows):
            self.case.start_from(self.rows.schema, self.rows.cells[0])
        self.significance.show_curve(None)
        if self.split.train.has_labels and self.rows.schema.features:
            self.trees.show_tree(Tree.unsplit(self.split.train))
            self.trees.main.canvas.empty_text = BEFORE_TRAINING

    def show_result(self) -> None:
        """While another tree is being made, the last one stays in the picture."""
        if not (result := self.result):
            self.trees.offer_pin(None)
            if not self.is_running("train"):
                self.messages.clear("edited")
            return
        self._latest, model, trees = result, result.model, self.trees
        self.story = story = Story(model, result.settings, self.split.train.labelled())
        trees.settings, trees.grown_on = result.settings, story.rows.train
        trees.is_editable = trees.shows_test_rows = True
        trees.remark, trees.main.canvas.empty_text = story.verdict, ""
        trees.offer_pin(as_pinned(result, self.source.name))
        self._say_edits(model.edits)
        self._chart(result)
        plays, self._plays_next = self._plays_next, None
        self.timeline.reset(range(len(story) + 1), -1 if plays is None else int(not plays))
        if plays:
            self.timeline.play()

    def show_snapshot(self, snapshot: int) -> None:
        if (story := self.story) is None:
            return
        moment = min(max(snapshot, 0), len(story))
        is_midway = 0 < moment < len(story)
        marked = self._marked(story, moment)
        changed = story.nodes[moment - 1 : moment].tolist() if is_midway else []
        self.trees.show_tree(marked, changed, keep_view=True)
        self.case.show_tree(marked.in_use)
        self.playback.caption.setText(story.caption(moment))
        if self.trees.is_idle and (self.trees.explains_quickly or not self.timeline.is_playing):
            self.trees.explain_node(changed[0] if changed else 0)

    def facts(self) -> list[str]:
        facts = super().facts()
        return [*facts[:-1], *size_facts(self.result.model)] if self.result else facts

    def refresh(self) -> None:
        super().refresh()
        settings = self.form.settings
        self.significance.setVisible(settings.prune == "chi2")
        self.significance.show_level(settings.significance)
        self.show_pruned.setVisible(settings.prune != "none")

    def _marked(self, story: Story, moment: int) -> Marked:
        unsplit, removed = story.unsplit(moment), story.removed(moment)
        if not self.show_pruned.isChecked():
            return Marked(story.tree, ends=unsplit | removed)
        return Marked(story.tree, unsplit, removed, story.evidence)

    def _redraw(self, *_: object) -> None:
        if (moment := self.timeline.current) is not None:
            self.show_snapshot(moment)

    def _chart(self, result: TreeResult) -> None:
        """The curve is of the learner's own trees, and is the same at every level."""
        has_curve = result.settings.prune == "chi2" and not result.model.edits
        settings = result.settings.but(significance=1) if has_curve else None
        if settings != self._charted:
            self._charted = settings
            self.cancel_job("curve")
            self.significance.show_curve(None)
            if settings and self.training_count > 1:
                work = partial(pruning_curve, self.split.train.labelled(), settings)
                self.start_job(
                    "curve", work, self.significance.show_curve, doing="Cross-validating"
                )

    def _say_edits(self, edits: Sequence[Edit]) -> None:
        words = (
            f"Edited by hand ({counted(len(edits), 'change')}): this is not the learner's own tree."
        )
        actions: list[Action] = [("Undo", self.undo), ("Undo all", partial(self._regrow, ()))]
        self.messages.say("edited", words if edits else "", "warning", actions)

    def _connect_views(self) -> None:
        self.trees.edit_wanted.connect(self._edit)
        self.case.changed.connect(self.trees.show_case)
        self.selection.changed.connect(self._start_case_from_row)
        self.significance.level_chosen.connect(lambda level: self.form.edit(significance=level))
        self.playback.run_wanted.connect(partial(setattr, self, "_plays_next"))
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo)

    def _start_case_from_row(self) -> None:
        if self.selection.row is not None and self.selection.origin is not self.trees:
            self.case.start_from(self.rows.schema, self.rows.cells[self.selection.row])
