"""A dialog in which a small data set is painted with the mouse."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from core.arrays import Floats
from core.dataset import Dataset, Feature, Schema
from core.projection import ColumnPlane
from core.readers.reading import Reading
from core.sources import Source
from core.words import counted
from gui_lab.views.controls import STRETCH, button, column, combo_box, described, row
from gui_lab.views.scatter.look import Look
from gui_lab.views.scatter.overlay import Overlay
from gui_lab.views.scatter.pair import PairPlot
from gui_lab.views.scatter.sheet import Sheet
from gui_lab.views.selection import Selection
from gui_lab.views.text import class_icon, label

SCHEMA = Schema((Feature("x"), Feature("y")), "class", tuple("ABCDEF"))
CORNERS = Dataset.of(SCHEMA, [[0, 0], [10, 10]])
TOOLS = {"Spray": (4, 0.35), "Wide spray": (8, 0.9), "One point": (1, 0.0), "Eraser": (0, 0.5)}
DAB_PIXELS = 10  # the pointer must move this far for the next dab
MOST_POINTS = 3000


class Brush(Overlay):
    """`dots` has x, y and the class of each point. A tool is a count of points and a radius."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, dots: Floats) -> None:
        super().__init__()
        self.dots, self.history = dots, [dots]
        self.label, self.tool = 0, TOOLS["Spray"]
        self._last = QPointF()
        self._random = np.random.default_rng(len(dots))

    def can_grab(self, sheet: Sheet, pixel: QPointF) -> bool:
        return True

    def grab(self, sheet: Sheet, pixel: QPointF) -> None:
        self.history.append(self.dots)
        self._dab(sheet, pixel)

    def drag(self, sheet: Sheet, pixel: QPointF) -> None:
        if (pixel - self._last).manhattanLength() >= DAB_PIXELS:
            self._dab(sheet, pixel)

    def undo(self) -> None:
        self._show(self.history.pop() if len(self.history) > 1 else self.history[0])

    def clear(self) -> None:
        self.history.append(self.dots)
        self._show(self.dots[:0])

    def _dab(self, sheet: Sheet, pixel: QPointF) -> None:
        self._last, centre, (count, radius) = pixel, sheet.cells_at(pixel, np.zeros(2)), self.tool
        if not count:
            self._show(self.dots[np.hypot(*(self.dots[:, :2] - centre).T) > radius])
            return
        places = self._random.normal(centre, radius, (count, 2)).round(2)
        places = places[((places >= sheet.low) & (places <= sheet.high)).all(axis=1)]
        new = np.column_stack([places, np.full(len(places), self.label)])
        self._show(np.vstack([self.dots, new])[:MOST_POINTS])

    def _show(self, dots: Floats) -> None:
        self.dots = dots
        self.changed.emit()


class PaintDialog(QDialog):
    """It goes on from `source` if that was painted too."""

    def __init__(self, parent: QWidget, source: Source) -> None:
        super().__init__(parent)
        self.setWindowTitle("Paint a data set")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.brush = Brush(_dots_of(source))
        self.plot = PairPlot(Selection(self), self.brush)
        self.plot.setMouseEnabled(False, False)
        self.plot.describe = lambda _: ""
        self.classes = combo_box("Class", "The class of the points that you paint.")
        for code, name in enumerate(SCHEMA.classes):
            self.classes.addItem(class_icon(code), f"Class {name}")
        self.tools = combo_box("Tool", "Drag in the plot to use it.", TOOLS)
        self.tools.setMinimumContentsLength(9)
        self.name = described(QLineEdit("painted"), "Name", "Its name in every tab's list of data.")
        self.count = label(role="muted")
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.use = self.buttons.addButton(
            "Use these points", QDialogButtonBox.ButtonRole.AcceptRole
        )
        self.undo = button("Undo", "Take back the last stroke.", self.brush.undo)
        self.clear = button("Clear", "Remove every point.", self.brush.clear)
        top = row(self.classes, self.tools, self.undo, self.clear, STRETCH, self.count)
        self.setLayout(
            column(top, self.plot, row(label("Name"), self.name, self.buttons), margin=10)
        )
        self.use.setDefault(True)
        self.resize(680, 640)
        self._connect_parts()
        self._draw()

    def source(self) -> Source:
        """Only the classes that were painted are in it, and they keep their letters."""
        codes, labels = np.unique(self.brush.dots[:, 2].astype(int), return_inverse=True)
        schema = Schema(
            SCHEMA.features, SCHEMA.target, tuple(SCHEMA.classes[code] for code in codes)
        )
        data = Dataset.of(schema, self.brush.dots[:, :2].copy(), labels)
        return Source(self.name.text().strip() or "painted", Reading(data))

    def _connect_parts(self) -> None:
        self.classes.currentIndexChanged.connect(lambda code: setattr(self.brush, "label", code))
        self.tools.currentTextChanged.connect(lambda name: setattr(self.brush, "tool", TOOLS[name]))
        self.brush.changed.connect(self._draw)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self.brush.undo)

    def _draw(self) -> None:
        dots = self.brush.dots
        data = Dataset.of(SCHEMA, dots[:, :2], dots[:, 2])
        self.plot.show_plane(ColumnPlane(CORNERS, 0, 1), data.cells, CORNERS.cells)
        self.plot.show_look(Look.by_class(data), np.arange(len(data)))
        self.use.setEnabled(len(data) > 1)
        full = ", which is the most" * (len(data) == MOST_POINTS)
        self.count.setText(
            counted(len(data), "point") + full if len(data) else "Drag in the plot to paint"
        )


def _dots_of(source: Source) -> Floats:
    data = source.train.dataset
    is_painted = data.schema.features == SCHEMA.features and {*data.schema.classes} <= {
        *SCHEMA.classes
    }
    if source.train.paths or not is_painted:
        return np.empty((0, 3))
    codes = np.array([SCHEMA.classes.index(name) for name in data.schema.classes])
    return np.column_stack([data.cells, codes[data.labels]])
