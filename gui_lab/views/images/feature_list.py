"""The features as a sortable table, each with a small picture of its connections."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QShowEvent

from core.export.tables import Table
from core.perceptron.features import CONNECTIONS, PixelFeatures
from core.perceptron.working import Working
from gui_lab.views.controls import described
from gui_lab.views.images.painting import BLACK, WHITE, fitted
from gui_lab.views.rows import Field, RowsTable
from gui_lab.views.selection import Selection
from gui_lab.views.table import Decorator, Role

ICON_SIDE = 30
_ICON = int(Role.DecorationRole)


class FeatureList(RowsTable):
    """Its "rows" are features, and so are those of the selection that it is given."""

    def __init__(self, chosen: Selection) -> None:
        super().__init__(chosen)
        described(self, "Features", "Click a feature to see it at work, or a header to sort.")
        self.setIconSize(QSize(ICON_SIDE, ICON_SIDE))
        self.setWordWrap(False)
        self._chosen = chosen
        self._working: Working | None = None
        self._unit = 0
        self._last_chosen: int | None = None

    def show_working(self, working: Working | None, unit: int) -> None:
        self._working, self._unit = working, unit
        self._refresh()

    def show_table(self, table: Table, decorate: Decorator | None = None) -> None:
        super().show_table(table, self._picture)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if (working := self._working) is None:
            self.show_rows([], self.order[:0])
        elif self.isVisible():
            self.lines_per_row = 2 if working.training.is_images else 1
            scrolled = self.verticalScrollBar().value()
            self.show_rows(_fields(working, self._unit), np.arange(len(working.values)))
            self.setColumnWidth(0, self.columnWidth(0) + ICON_SIDE // 2)
            self.go_to(self._chosen.row or 0)
            if self._chosen.row == self._last_chosen:
                self.verticalScrollBar().setValue(scrolled)
            self._last_chosen = self._chosen.row

    def _picture(self, line: int, place: int, role: int) -> Any:
        features = self._working and self._working.training.features
        if role == _ICON and place == 0 and isinstance(features, PixelFeatures):
            return feature_icon(features, int(self.order[line]))
        return None


def feature_icon(features: PixelFeatures, feature: int) -> QIcon:
    pixmap = QPixmap(2 * ICON_SIDE, 2 * ICON_SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    area = fitted(features.shape, QRectF(pixmap.rect()))
    side = area.width() / features.shape[1]
    with QPainter(pixmap) as painter:
        painter.fillRect(area, QColor("#98a1b0"))
        for pixel, wants_black in features.connections(feature):
            row, column = divmod(pixel, features.shape[1])
            dot = QRectF(0, 0, max(side, 9), max(side, 9))
            dot.moveCenter(area.topLeft() + QPointF(column + 0.5, row + 0.5) * side)
            painter.fillRect(dot, BLACK if wants_black else WHITE)
    return QIcon(pixmap)


def _fields(working: Working, unit: int) -> list[Field]:
    training, numbers = working.training, np.arange(len(working.values))

    def describe(feature: int) -> str:
        return training.features.describe(feature, training.train.schema)

    fields = [
        Field("Feature", numbers, int if training.is_images else describe),
        Field("Weight", working.weights[unit], float),
        Field("Value", working.values, float),
        Field("Share", working.shares[unit], float),
    ]
    if isinstance(features := training.features, PixelFeatures):
        for at in range(CONNECTIONS):
            fields.append(Field(f"Pixel {at + 1}", numbers, partial(_connection, features, at)))
    return fields


def _connection(features: PixelFeatures, at: int, feature: int) -> str:
    return features.wants(feature)[at] if feature else ""
