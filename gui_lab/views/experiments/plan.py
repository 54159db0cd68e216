"""The form in which an experiment is planned."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.experiments.axes import TRAIN_SIZE, suggested_values
from core.experiments.notebook import Draft, sweepable
from core.experiments.protocols import Protocol
from core.settings import Option
from gui_lab.views.controls import column, combo_box, described
from gui_lab.views.experiments.lists import LearnerList, SourceList
from gui_lab.views.settings_form import SettingsForm
from gui_lab.views.text import label
from gui_lab.workspace import Workspace


class AxisField(QWidget):
    """A setting to vary, and its values."""

    changed = Signal()
    setting_chosen = Signal()

    def __init__(self, name: str, nothing: str) -> None:
        super().__init__()
        self._nothing = nothing
        self._options: dict[str, Option] = {}
        self.setting = combo_box(name, "Run the learners at each of several values of a setting.")
        tip = "Values between commas, or a range with a step, such as 1..15:2."
        self.values = described(QLineEdit(), f"Values of the {name.lower()}", tip)
        self.setLayout(column(self.setting, self.values, spacing=3))
        self.setting.activated.connect(self._suggest)
        self.values.textEdited.connect(self.changed)

    @property
    def text(self) -> str:
        name = self.setting.currentData()
        return f"{name}={self.values.text()}" if name else ""

    def show_axis(self, text: str, learners: Sequence[str], taken: str = "") -> None:
        """Offer every setting of these learners, saying whose it is unless they all have it."""
        name, _, values = text.partition("=")
        offers = {learner.split()[0]: sweepable(learner) for learner in learners}
        self._options = {key: option for of in offers.values() for key, option in of.items()}
        self.setting.clear()
        self.setting.addItem(self._nothing, "")
        self.setting.addItem("Training size (a learning curve)", TRAIN_SIZE)
        for key, option in self._options.items():
            owners = [owner for owner, options in offers.items() if key in options]
            whose = f"{', '.join(owners)}: " if len(owners) < len(offers) else ""
            self.setting.addItem(whose + option.label, key)
        if taken:
            self.setting.removeItem(self.setting.findData(taken))
        self.setting.setCurrentIndex(max(0, self.setting.findData(name)))
        self.values.setText(values)
        self.values.setVisible(bool(self.text))

    def _suggest(self) -> None:
        self.values.setText(suggested_values(self._options.get(self.setting.currentData())))
        self.values.setCursorPosition(0)
        self.values.setVisible(bool(self.text))
        self.setting_chosen.emit()


class PlanForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.sources, self.learners = SourceList(workspace), LearnerList()
        self.protocol = SettingsForm(Protocol())
        self.axes = (
            AxisField("Setting to vary", "Nothing: compare the learners"),
            AxisField("Second setting to vary", "No second setting"),
        )
        parts = (self.sources, self.learners, label("Vary", "heading"), *self.axes)
        self.setLayout(column(*parts, label("Scoring", "heading"), self.protocol))
        self.learners.changed.connect(lambda: self._show_axes(self.draft.vary))
        for axis in self.axes:
            axis.setting_chosen.connect(self._follow_axes)
        for part in (self.sources, self.learners, self.protocol, *self.axes):
            part.changed.connect(self.changed)

    @property
    def draft(self) -> Draft:
        vary = tuple(axis.text for axis in self.axes if axis.text)
        return Draft(self.sources.names, self.learners.names, self.protocol.settings, vary)

    def show_draft(self, draft: Draft) -> None:
        self.sources.show_names(draft.sources)
        self.learners.show_names(draft.learners)
        self.protocol.show_settings(draft.protocol)
        self._show_axes(draft.vary)

    def _show_axes(self, vary: Sequence[str]) -> None:
        first, second, *_ = *vary, "", ""
        self.axes[0].show_axis(first, self.learners.names)
        taken = self.axes[0].setting.currentData()
        with_first = replace(self.draft, vary=(taken,) if taken else ())
        self.axes[1].show_axis(second, with_first.taking_part, taken)
        self.learners.strike_out_all_but(self.draft.taking_part)
        self.axes[1].setVisible(bool(self.draft.vary))

    def _follow_axes(self) -> None:
        """A sweep helps to choose a setting, so it starts out away from the test rows."""
        draft = self.draft
        self._show_axes(draft.vary)
        if any(not text.startswith(TRAIN_SIZE) for text in draft.vary):
            kind = "folds" if draft.protocol.kind == "test" else draft.protocol.kind
            self.protocol.show_settings(draft.protocol.but(kind=kind, rows="training"))
        self.changed.emit()
