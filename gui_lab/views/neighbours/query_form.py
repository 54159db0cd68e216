"""The cells of the query point, to be typed over."""

from math import inf, isinf

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from core.arrays import Floats
from core.dataset import MISSING, Feature
from core.errors import LabError, require
from core.words import listed, shortened
from gui_lab.views.controls import described


class QueryForm(QTableWidget):
    typed = Signal(object)  # all the cells, with the one that was typed
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(0, 1)
        described(self, "Query point", "Type over a value to classify a point of your own.")
        self.setHorizontalHeaderLabels(["Type a value"])
        self.horizontalHeader().setStretchLastSection(True)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.editTriggers() | QTableWidget.EditTrigger.SelectedClicked)
        self._features: tuple[Feature, ...] = ()
        self.itemChanged.connect(self._read)

    def show_cells(self, features: tuple[Feature, ...], cells: Floats) -> None:
        self._features, self._cells = features, cells
        if self.isVisible():
            self._write()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._write()

    def _write(self) -> None:
        self.blockSignals(True)
        self.setRowCount(len(self._features))
        self.setVerticalHeaderLabels([shortened(feature.name, 24) for feature in self._features])
        for line, feature in enumerate(self._features):
            text = feature.text(float(f"{self._cells[line]:.12g}"))
            if item := self.item(line, 0):
                item.setText(text)
            else:
                self.setItem(line, 0, QTableWidgetItem(text))
        self.blockSignals(False)

    def _read(self, item: QTableWidgetItem) -> None:
        cells = self._cells.copy()
        try:
            cells[item.row()] = _cell(self._features[item.row()], item.text().strip())
        except LabError as error:
            self._write()
            self.refused.emit(str(error))
        else:
            self.typed.emit(cells)


def _cell(feature: Feature, text: str) -> float:
    if values := feature.values:
        require(
            text in values,
            f"{feature.name} has no value {text!r}. Its values are {listed(values, 12)}.",
        )
        return values.index(text)
    try:
        cell = float("nan" if text in ("", MISSING) else text)
    except ValueError:
        cell = inf
    require(not isinf(cell), f"{feature.name} needs a number, or ? if it is missing, not {text!r}.")
    return cell
