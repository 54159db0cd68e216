"""The rows as a table or a gallery, under a bar that filters them."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from core.arrays import Ints
from core.dataset import MISSING, Dataset
from core.errors import LabError
from core.filtering import matching_rows
from core.sources import Source
from core.words import counted, shortened
from gui_lab.views.controls import button, column, combo_box, described, row
from gui_lab.views.images.gallery import Gallery
from gui_lab.views.rows import Field, RowsTable, fields_of
from gui_lab.views.selection import Selection
from gui_lab.views.text import label

SUBSETS = ("All rows", "Training rows", "Test rows")
FILTER_HELP = (
    "Type a word to find, ? for rows with a gap, or conditions such as\n"
    "petal length > 2 and class != setosa"
)
TYPING_PAUSE_MS = 150
QUICK_CELLS = 200_000  # below this, the filter follows every key


class Browser(QWidget):
    """The selection's rows index `source.all_rows`. Selecting a group of rows narrows to it."""

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.table, self.gallery = RowsTable(selection), Gallery(selection)
        self.gallery.empty_text = "No image passes the filter"
        self.subset = combo_box("Rows shown", "Which rows are listed.", SUBSETS)
        self.subset.setMinimumContentsLength(11)
        self.filter = described(QLineEdit(clearButtonEnabled=True), "Filter", FILTER_HELP)
        self.caption = label(role="muted")
        self.show_all = button("Clear", "List all the rows again.", self._clear)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(self.gallery)
        bar = row(self.subset, self.filter, self.caption, self.show_all)
        bar.setContentsMargins(0, 6, 0, 0)
        bar.setStretch(1, 1)
        self.setLayout(column(bar, self._pages))
        self._selection, self._fields = selection, list[Field]()
        self._source: Source | None = None
        self._group: tuple[str, Ints] | None = None
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._refresh)
        self.subset.activated.connect(self._refresh)
        self.filter.textChanged.connect(self._filter_soon)
        selection.changed.connect(self._follow_selection)

    @property
    def shows_images(self) -> bool:
        return self._pages.currentWidget() is self.gallery

    def show_source(self, source: Source) -> None:
        data, before, self._source = source.all_rows, self._source, None
        if not (before and before.all_rows.schema.names == data.schema.names):
            self.filter.clear()
            self.table.horizontalHeader().setSortIndicator(
                -1, self.table.horizontalHeader().sortIndicatorOrder()
            )
        self._source, self._group, self._fields = source, None, row_fields(source)
        self._pages.setCurrentWidget(self.gallery if data.schema.image_shape else self.table)
        self.filter.setPlaceholderText("Filter, such as: " + _example(source))
        self.subset.setVisible(bool(source.is_test.any()))
        if not source.is_test.any():
            self.subset.setCurrentIndex(0)
        if self.shows_images:
            self.gallery.show_images(_numbered(source))
        self._refresh()

    def _filter_soon(self) -> None:
        if self._source and self._source.all_rows.cells.size > QUICK_CELLS:
            self._pause.start()
        else:
            self._refresh()

    def _clear(self) -> None:
        self._group = None
        self._selection.clear()
        self.filter.clear()
        self._refresh()

    def _follow_selection(self) -> None:
        selection = self._selection
        group = (selection.title, selection.rows) if selection.title else None
        if selection.origin not in (self.table, self.gallery) and (group or self._group):
            self._group = group
            self._refresh()

    def _refresh(self) -> None:
        if (source := self._source) is None:
            return
        try:
            rows = self._wanted_rows(source)
        except LabError as error:
            self.caption.setText(shortened(str(error), 48))
            return
        if self.shows_images:
            self.gallery.show_rows(rows)
        else:
            self.table.show_rows(self._fields, rows)
            if self._selection.row is not None:
                self.table.go_to(self._selection.row)
        total = counted(len(source.all_rows), "image" if self.shows_images else "row")
        about = f"{shortened(self._group[0], 32)}, " if self._group else ""
        self.caption.setText(
            about + (total if len(rows) == len(source.all_rows) else f"{len(rows):,} of {total}")
        )
        self.show_all.setVisible(bool(self._group))

    def _wanted_rows(self, source: Source) -> Ints:
        is_wanted = matching_rows(source.all_rows, self.filter.text())
        if self.subset.currentIndex():
            is_wanted &= source.is_test == (self.subset.currentText() == "Test rows")
        return (
            self._group[1][is_wanted[self._group[1]]] if self._group else np.flatnonzero(is_wanted)
        )


def row_fields(source: Source) -> list[Field]:
    """Rows have the names that the learners' tabs give them."""
    data = _numbered(source)
    if source.holdout is None:
        return fields_of(data, len(source.train.dataset))
    used_for = Field("Used for", source.is_test, lambda is_test: "test" if is_test else "training")
    return fields_of(data, len(data), [used_for])


def _numbered(source: Source) -> Dataset:
    """All the rows; those of a test file keep their own numbers."""
    if source.holdout or source.test is None:
        return source.all_rows
    numbers = [reading.dataset.row_numbers for reading in (source.train, source.test)]
    return replace(source.all_rows, row_numbers=np.concatenate(numbers))


def _example(source: Source) -> str:
    data = source.all_rows
    if data.schema.image_shape or not data.schema.features:
        return shortened(next(iter(data.schema.classes), "a class"), 20)
    feature = data.schema.features[0]
    value = feature.text(data.cells[0, 0])
    sign = ">" if feature.is_numeric and value != MISSING else "="
    return f"{shortened(feature.name, 20)} {sign} {shortened(value, 12)}"
