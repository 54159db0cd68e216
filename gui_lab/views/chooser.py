"""A tab's data chooser: the samples and everything opened so far, and what is tested on."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.errors import LabError
from core.evaluation.splits import Holdout
from core.samples import SAMPLES
from core.sources import Source
from core.words import counted
from gui_lab.views.controls import STRETCH, add_action, column, combo_box, menu_button, row
from gui_lab.views.text import label, tooltip
from gui_lab.workspace import Workspace

OPEN_A_FILE = "Open a file…"


class DataChooser(QWidget):
    chosen = Signal(object)  # a Source
    refused = Signal(str)
    menu_opening = Signal(object)  # the "Test rows" menu, for a tab to add to

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._source: Source | None = None
        self.names = combo_box("Data set", "Choose a sample or a file that you have opened.")
        self.names.setMaxVisibleItems(24)
        self.size_line = label(role="muted")
        self.test_rows = menu_button("Test rows", "Choose the rows to test on.", self._fill_menu)
        self.setLayout(
            column(self.names, row(self.size_line, STRETCH, self.test_rows, spacing=0), spacing=2)
        )
        self.names.activated.connect(self._choose)
        workspace.sources_changed.connect(self._list_sources)

    def show_source(self, source: Source, has_test_rows: bool = True) -> None:
        self._source = source
        self._list_sources()
        train, test = source.split.train, source.split.test
        noun = "image" if train.schema.image_shape else "row"
        if test and has_test_rows:
            self.size_line.setText(f"{len(train):,} + {counted(len(test), noun)}")
            self.size_line.setToolTip(f"{len(train):,} to train on, and {len(test):,} to test on")
        else:
            self.size_line.setText(counted(len(train) + len(test or ()), noun))
            self.size_line.setToolTip("")
        self.test_rows.setVisible(has_test_rows)

    def _list_sources(self) -> None:
        self.names.clear()
        for group in (self._workspace.own_names, list(SAMPLES)):
            for name in group:
                self.names.addItem(name, name)
                about = tooltip(SAMPLES[name].about if name in SAMPLES else name)
                self.names.setItemData(self.names.count() - 1, about, Qt.ItemDataRole.ToolTipRole)
            if group:
                self.names.insertSeparator(self.names.count())
        self.names.addItem(OPEN_A_FILE)
        self.names.setCurrentIndex(self.names.findData(self._source.name) if self._source else -1)

    def _choose(self) -> None:
        if name := self.names.currentData():
            self.chosen.emit(self._workspace.source_named(name))
        else:
            self._list_sources()
            self._workspace.file_wanted.emit("training")

    def _fill_menu(self, menu: QMenu) -> None:
        if (source := self._source) is None:
            return
        seed = source.holdout.seed + 1 if source.holdout else 0
        third = "Hold out another third" if source.holdout else "Hold out a third of the rows"
        undo = "Use the given test rows" if source.test else "Train on all the rows"
        add_action(menu, "Open a test file…", lambda: self._workspace.file_wanted.emit("test"))
        add_action(menu, third, lambda: self._hold_out(source, Holdout(2 / 3, seed=seed)))
        add_action(menu, undo, lambda: self._hold_out(source, None), source.holdout)
        add_action(menu, "Other splits…", lambda: self._workspace.tab_wanted.emit("data"))
        self.menu_opening.emit(menu)

    def _hold_out(self, source: Source, holdout: Holdout | None) -> None:
        changed = replace(source, holdout=holdout)
        try:
            _ = changed.split
        except LabError as error:
            self.refused.emit(str(error))
        else:
            self._workspace.replace(source, changed)
