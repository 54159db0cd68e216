"""Type a case, and see the tree classify it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QScrollArea, QWidget

from core.arrays import Floats
from core.dataset import MISSING, Schema
from core.trees.tree import Tree
from core.words import shortened
from gui_lab.views.controls import column, combo_box, described, panel
from gui_lab.views.text import class_tag, escape, label, rich_label

MOST_FIELDS = 64  # of a tree that tests more columns, only those on the case's path are asked for


class CaseForm(QWidget):
    changed = Signal(object)  # the case's cells while the form is in sight, and else None

    def __init__(self) -> None:
        super().__init__()
        self.verdict = rich_label()
        self.fields: dict[int, QComboBox | QLineEdit] = {}
        self.cells: Floats = np.zeros(0)
        self._schema = Schema(())
        self._tree: Tree | None = None
        self._unreadable: dict[int, str] = {}
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.verdict, self._scroller, margin=8))

    def start_from(self, schema: Schema, cells: Floats) -> None:
        self._schema, self.cells, self._unreadable, self.fields = schema, cells.copy(), {}, {}
        self._form = QFormLayout(verticalSpacing=3)
        self._form.setContentsMargins(0, 0, 4, 0)
        self._scroller.setWidget(panel(self._form))
        self._classify()

    def show_tree(self, tree: Tree | None) -> None:
        self._tree = tree
        self._classify()

    def showEvent(self, event: QShowEvent) -> None:
        self._announce()

    def hideEvent(self, event: QHideEvent) -> None:
        self.changed.emit(None)

    def _announce(self) -> None:
        self._classify()
        self.changed.emit(None if self._unreadable or not self._tree else self.cells.copy())

    def _classify(self) -> None:
        if not self.isVisible():
            return
        if (tree := self._tree) is None:
            self._ask_for([], on_path=[])
            self.verdict.setText("Train a tree, and then type a case here.")
            return
        end = int(tree.final_nodes(self.cells[None])[0])
        on_path = [
            *dict.fromkeys(each for each in tree.column[tree.path(end)].tolist() if each >= 0)
        ]
        tested = [*dict.fromkeys(tree.column[tree.is_split].tolist())]
        self._ask_for(tested if len(tested) <= MOST_FIELDS else on_path, on_path)
        verdict = int(tree.verdicts[end])
        words = f"This case is <b>{class_tag(verdict, tree.schema.classes[verdict])}</b>."
        problem = next(iter(self._unreadable.values()), "")
        self.verdict.setText(
            escape(problem) or words + " The columns in bold decide." * bool(on_path)
        )

    def _ask_for(self, columns: list[int], on_path: list[int]) -> None:
        for place in columns:
            if place not in self.fields:
                self._add_field(place)
        for place, field in self.fields.items():
            self._form.setRowVisible(field, place in columns or place in self._unreadable)
            name = self._form.labelForField(field)
            font = name.font()
            font.setBold(place in on_path)
            name.setFont(font)

    def _add_field(self, place: int) -> None:
        feature, cell = self._schema.features[place], self.cells[place]
        if feature.values is None:
            field = self.fields[place] = QLineEdit(feature.text(cell))
            described(
                field, feature.name, f"{feature.name}: a number, or {MISSING} if it is missing."
            )
            field.textEdited.connect(partial(self._read_number, place))
        else:
            choices = self.fields[place] = combo_box(feature.name, feature.name, feature.values)
            choices.setCurrentIndex(int(cell))
            choices.currentIndexChanged.connect(partial(self._set, place))
        self._form.addRow(label(shortened(feature.name, 22)), self.fields[place])

    def _read_number(self, place: int, text: str) -> None:
        self._unreadable.pop(place, None)
        try:
            value = np.nan if text.strip() in ("", MISSING) else float(text)
        except ValueError:
            value = np.inf
        if np.isinf(value):
            name, value = self._schema.names[place], self.cells[place]
            self._unreadable[place] = f"{name} needs a number such as 2.5, or {MISSING}."
        self._set(place, value)

    def _set(self, place: int, cell: float) -> None:
        self.cells[place] = cell
        self._announce()
