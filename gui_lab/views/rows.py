"""A data set's rows with their predictions: sortable, linked to the selection, at any size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QWidget

from core.arrays import Bools, Ints
from core.dataset import NO_CLASS, Dataset
from core.export.tables import Cell, Table
from core.words import counted
from gui_lab.theme import mixed, theme
from gui_lab.views.controls import button, column, combo_box, row
from gui_lab.views.selection import Selection
from gui_lab.views.table import Role, TableView
from gui_lab.views.text import class_icon, label

_ICON, _BACKGROUND = int(Role.DecorationRole), int(Role.BackgroundRole)


@dataclass(frozen=True)
class Field:
    """A column of the table. It sorts by its keys, and shows each key through `text`."""

    name: str
    keys: NDArray[Any]
    text: Callable[[Any], Cell]
    icon: Callable[[int], QIcon] | None = None


class _LazyRow(Sequence[Cell]):
    def __init__(self, fields: Sequence[Field], index: int) -> None:
        self._fields, self._index = fields, index

    def __len__(self) -> int:
        return len(self._fields)

    def __getitem__(self, place: Any) -> Any:
        field = self._fields[place]
        return field.text(field.keys[self._index])


class _LazyRows(Sequence[_LazyRow]):
    def __init__(self, fields: Sequence[Field], order: Ints) -> None:
        self._fields, self._order = fields, order

    def __len__(self) -> int:
        return len(self._order)

    def __getitem__(self, place: Any) -> Any:
        return _LazyRow(self._fields, self._order[place])


class RowsTable(TableView):
    """Some rows of some fields. A click on a header sorts; a click on a row selects it."""

    def __init__(self, selection: Selection) -> None:
        super().__init__("Rows", "Click a row to select it everywhere, or a header to sort.")
        self.fields: Sequence[Field] = ()
        self.order: Ints = np.empty(0, dtype=np.int64)  # the row shown on each line
        self.is_marked: Callable[[int], bool] = lambda _: False
        self._selection = selection
        self._following = False
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort_again)
        self.selectionModel().currentRowChanged.connect(self._select)
        self.clicked.connect(self._select)

    def show_rows(self, fields: Sequence[Field], rows: Ints) -> None:
        header = self.horizontalHeader()
        self.fields, self.order = fields, rows
        if 0 <= (sorted_by := header.sortIndicatorSection()) < len(fields):
            keys = fields[sorted_by].keys[rows].astype(float)
            sign = 1 if header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else -1
            self.order = rows[np.argsort(sign * keys, kind="stable")]
        table = Table([field.name for field in fields], _LazyRows(fields, self.order))
        self.show_table(table, self._decorate)

    def go_to(self, index: int) -> bool:
        """Make a row current without announcing it. False if it is not shown."""
        lines = np.flatnonzero(self.order == index)
        if len(lines):
            self._following = True
            self.selectRow(int(lines[0]))
            self._following = False
        return bool(len(lines))

    def _sort_again(self) -> None:
        self.show_rows(self.fields, np.sort(self.order))

    def _select(self, place: QModelIndex) -> None:
        if place.isValid() and not self._following:
            index = int(self.order[place.row()])
            if self._selection.row != index or self._selection.origin is not self:
                self._selection.select([index], self)

    def _decorate(self, line: int, place: int, role: int) -> Any:
        if role == _ICON and (field := self.fields[place]).icon:
            return field.icon(int(field.keys[self.order[line]]))
        if role == _BACKGROUND and self.is_marked(self.order[line]):
            return mixed(theme.colours.paper, theme.colours.bad, 0.16)
        return None


def fields_of(data: Dataset, training_count: int, extra: Sequence[Field] = ()) -> list[Field]:
    """The row's name, its class, any extra fields, and its features (an image's are left out)."""

    def name(index: int) -> Cell:
        number = int(data.row_numbers[index])
        if training_count == len(data):
            return number
        return f"{'train' if index < training_count else 'test'} {number}"

    schema = data.schema
    fields = [Field("Row", np.arange(len(data)), name)]
    if data.has_labels:
        fields.append(Field(schema.target or "Class", data.labels, schema.class_name, class_icon))
    features = () if schema.image_shape else schema.features
    cells = [Field(each.name, data.cells[:, at], each.text) for at, each in enumerate(features)]
    return [*fields, *extra, *cells]


class RowsPanel(QWidget):
    """The rows table of a learner's tab. It narrows to a selection of several rows."""

    SUBSETS = ("Test rows", "Training rows", "Mistakes", "All rows")

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.table = RowsTable(selection)
        self.subset = combo_box("Rows shown", "Which rows the table lists.", self.SUBSETS)
        self.subset.setMinimumContentsLength(11)
        self.caption = label(role="muted", wrap=True)
        self.show_all = button("Clear", "Clear the selection.", selection.clear)
        bar = row(self.subset, self.caption, self.show_all, margin=4)
        bar.setStretch(1, 1)
        self.setLayout(column(bar, self.table, spacing=0))
        self._selection = selection
        self._data: Dataset | None = None
        self._training_count = 0
        self._extra: list[Field] = []
        self._is_wrong = np.zeros(0, dtype=bool)
        self._narrowed_to: Ints | None = None
        self.subset.activated.connect(self._choose_subset)
        selection.changed.connect(self._follow_selection)

    def show_data(self, data: Dataset, training_count: int) -> None:
        self._data, self._training_count, self._narrowed_to = data, training_count, None
        self.subset.setCurrentText("Test rows" if training_count < len(data) else "All rows")
        self.show_predictions(None)

    def show_predictions(self, predicted: Ints | None) -> None:
        """A class code for each row."""
        if (data := self._data) is None or predicted is None:
            self.show_field(None)
        else:
            field = Field("Predicted", predicted, data.schema.class_name, class_icon)
            self.show_field(field, (predicted != data.labels) & (data.labels != NO_CLASS))

    def show_field(self, field: Field | None, is_wrong: Bools | None = None) -> None:
        """One more column, with a key for each row."""
        self._extra = [field] if field else []
        self._is_wrong = np.zeros(len(self._data or ()), bool) if is_wrong is None else is_wrong
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _choose_subset(self) -> None:
        self._narrowed_to = None
        self._refresh()

    def _follow_selection(self) -> None:
        selection = self._selection
        if selection.origin is self.table:
            return
        self._narrowed_to = selection.rows if len(selection.rows) > 1 or selection.title else None
        if selection.row is not None and selection.row not in self._rows():
            self.subset.setCurrentText("All rows")
        self._refresh()

    def _rows(self) -> Ints:
        if self._narrowed_to is not None:
            return self._narrowed_to
        every = np.arange(len(self._is_wrong))
        subsets = (
            every[self._training_count :],
            every[: self._training_count],
            every[self._is_wrong],
            every,
        )
        return subsets[self.subset.currentIndex()]

    def _refresh(self) -> None:
        if self._data is None or not self.isVisible():
            return
        rows, is_narrowed = self._rows(), self._narrowed_to is not None
        is_wrong = self._is_wrong
        self.table.is_marked = lambda index: bool(is_wrong[index])
        self.table.show_rows(fields_of(self._data, self._training_count, self._extra), rows)
        wrong = int(is_wrong[rows].sum())
        about = f"{self._selection.title or 'Selected'}: " if is_narrowed else ""
        self.caption.setText(
            about + counted(len(rows), "row") + (f", {wrong:,} wrong" if wrong else "")
        )
        self.subset.setVisible(not is_narrowed)
        self.show_all.setVisible(is_narrowed)
        if self._selection.row is not None:
            self.table.go_to(self._selection.row)
