"""The Data tab: what a file holds, how it was read, and which rows are tested on."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QSplitter

from core import describe
from core.dataset import NO_CLASS
from core.errors import LabError
from core.evaluation.splits import Holdout
from core.readers.notes import without_flags
from core.samples import SAMPLES
from core.sources import Source
from core.words import counted
from gui_lab.jobs.data import save_split
from gui_lab.tabs.source import SourceTab
from gui_lab.theme import theme
from gui_lab.views.controls import button, row
from gui_lab.views.data import explanations
from gui_lab.views.data.browser import Browser, row_fields
from gui_lab.views.data.distributions import Distributions
from gui_lab.views.data.split_form import SplitForm
from gui_lab.views.dialogs import last_folder
from gui_lab.views.pictures import Picture
from gui_lab.views.table import Role, TableView
from gui_lab.views.text import class_icon, label
from gui_lab.workspace import Workspace

NOTABLE_REPEATS = 0.1  # a few test rows equal a training row by chance
TABLE_SHARES, IMAGE_SHARES = [580, 420], [250, 750]  # of the stage: distributions, rows
MOST_CELLS_COMPARED = 1_000_000  # to find repeated rows within a frame or two


@dataclass(frozen=True)
class DataState:
    filter: str = ""


class DataTab(SourceTab):
    name = "data"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.distributions, self.browser = Distributions(self.selection), Browser(self.selection)
        self.views = QSplitter(Qt.Orientation.Vertical, handleWidth=1)
        self.views.addWidget(self.distributions)
        self.views.addWidget(self.browser)
        self.views.setSizes(TABLE_SHARES)
        self.stage.addWidget(self.views)
        self.classes = TableView("Classes", "Each class's rows and share.")
        self.columns = TableView("Columns", "Click a column to see its distribution.")
        self.add_details(self.classes, "Classes")
        self.add_details(self.columns, "Columns")
        self._add_controls()
        self.distributions.column_chosen.connect(self._explain_column)
        self.columns.selectionModel().currentRowChanged.connect(self._choose_column)
        self.selection.changed.connect(self._explain_selection)
        theme.changed.connect(self._explain_selection)

    def _add_controls(self) -> None:
        ask = self.workspace.file_wanted.emit
        self.split_form = SplitForm()
        self.split_form.holdout_chosen.connect(self._hold_out)
        self.split_form.test_file_wanted.connect(partial(ask, "test"))
        self.split_form.test_file_unwanted.connect(self._drop_test_file)
        self.options_button = button(
            "How it is read…",
            "Change the columns' roles and kinds, or the layout.",
            partial(ask, "options"),
        )
        self.reload_button = button("Reload", "Read the file again.", partial(ask, "reload"))
        self.close_button = button(
            "Close", "Take this data set off the list.", lambda: self.workspace.remove(self.source)
        )
        self.save_button = button(
            "Save as two files…",
            "Write the training and the test rows in the source's format.",
            self._save_split,
        )
        self.controls.addWidget(self.options_button)
        self.controls.addLayout(row(self.reload_button, self.close_button))
        self.controls.addSpacing(10)
        for widget in (label("Test rows", "heading"), self.split_form, self.save_button):
            self.controls.addWidget(widget)
        self.open_button = button(
            "Open a file…",
            "Open a training file, or drop one on the window.",
            partial(ask, "training"),
            "primary",
        )
        self.actions_area.addWidget(self.open_button)

    def source_changed(self) -> None:
        source, data = self.source, self.source.all_rows
        self.selection.clear()
        self.chooser.test_rows.hide()
        self.split_form.show_source(source)
        self.save_button.setVisible(source.holdout is not None)
        self.close_button.setEnabled(source.name not in SAMPLES)
        for each in (self.options_button, self.reload_button):
            each.setEnabled(bool(source.train.paths))
        self.distributions.show_data(data)
        self.distributions.setVisible(bool(self.distributions.columns))
        if self.browser.shows_images != bool(data.schema.image_shape):
            self.views.setSizes(IMAGE_SHARES if data.schema.image_shape else TABLE_SHARES)
        self.browser.show_source(source)
        self._show_summary()
        self._explain_selection()

    def _show_summary(self) -> None:
        source, data = self.source, self.source.all_rows
        missing = describe.missing_counts(data)
        gaps = [counted(int(missing.sum()), "missing cell")] if missing.any() else []
        self.headline.show_facts([*describe.size_facts(data), *gaps])
        self.classes.show_table(describe.classes_table(data, source.is_test), self._class_marker)
        self.columns.show_table(describe.columns_table(data, missing))
        self.details.setTabVisible(self.details.indexOf(self.columns), not data.schema.image_shape)
        self.messages.clear("saved")
        notices = [*map(without_flags, source.notices), *self._repeats()]
        self.messages.say_notices("notices", notices)

    def _repeats(self) -> list[str]:
        if self.source.all_rows.cells.size > MOST_CELLS_COMPARED:
            return []
        repeated = self.source.split.repeated
        if repeated is None or repeated.mean() < NOTABLE_REPEATS:
            return []
        return [
            f"{int(repeated.sum()):,} of {len(repeated):,} test rows are also training rows. "
            "Learners give a second score without them."
        ]

    def _class_marker(self, line: int, place: int, role: int) -> Any:
        if role != Role.DecorationRole or place:
            return None
        return class_icon(line if line < len(self.source.all_rows.schema.classes) else NO_CLASS)

    def picture(self) -> Picture:
        return self.browser.gallery if self.browser.shows_images else self.distributions

    def fill_export_menu(self, menu: QMenu) -> None:
        super().fill_export_menu(menu)
        tables = {
            "Rows shown": self.browser.table,
            "Classes": self.classes,
            "Columns": self.columns,
        }
        for title, view in tables.items():
            if view is self.classes or not self.browser.shows_images:
                view.fill_menu(menu.addMenu(title))

    @classmethod
    def state_type(cls) -> Any:
        return DataState

    def state(self) -> DataState:
        return DataState(self.browser.filter.text())

    def restore(self, source: Source | None, state: DataState | None) -> None:
        super().restore(source, state)
        self.browser.filter.setText(state.filter if state else "")

    def _choose_column(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() in self.distributions.columns:
            self.distributions.choose(index.row())

    def _explain_column(self, column: int) -> None:
        shown = self.distributions.distribution(column)
        self.inspector.explain(*explanations.of_column(self.source.all_rows, column, shown))

    def _explain_selection(self) -> None:
        if self.shown_source is None:
            return
        if self.selection.row is not None:
            self.inspector.explain(
                *explanations.of_row(row_fields(self.source), self.selection.row)
            )
        else:
            self.inspector.explain(*explanations.of_reading(self.source))

    def _hold_out(self, holdout: Holdout | None) -> None:
        changed = replace(self.source, holdout=holdout)
        try:
            _ = changed.split
        except LabError as error:
            self.split_form.show_source(self.source)
            self.complain(str(error))
        else:
            self.workspace.replace(self.source, changed)

    def _drop_test_file(self) -> None:
        """A sample keeps its test rows: the copy without them is a data set of its own."""
        changed = self.source.without_test_rows()
        if self.source.name in SAMPLES:
            self.workspace.open(changed)
        else:
            self.workspace.replace(self.source, changed)

    def _save_split(self) -> None:
        def saved(outcome: tuple[list[Path], list[str]]) -> None:
            (training, test), notices = outcome
            done = f"Saved {training.name} and {test.name} in {training.parent}."
            self.messages.say("saved", " ".join([done, *notices]))

        title = "Choose a folder for the two files"
        if folder := QFileDialog.getExistingDirectory(self, title, str(last_folder())):
            work = partial(save_split, replace(self.source), Path(folder))
            self.start_job("save", work, saved, doing="Saving")
