"""The scatter plot with its choice of axes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from core.dataset import Dataset
from core.errors import LabError, require
from core.projection import ColumnPlane, ComponentPlane, Plane, sample_of, telling_columns
from core.scaling import Scale
from core.words import counted, shortened
from gui_lab.views.controls import column, combo_box, panel, row
from gui_lab.views.scatter.board import Board
from gui_lab.views.scatter.look import Look
from gui_lab.views.scatter.matrix import MOST_COLUMNS, MOST_ROWS, MatrixPlot
from gui_lab.views.scatter.overlay import Overlay
from gui_lab.views.scatter.pair import PairPlot
from gui_lab.views.selection import Selection
from gui_lab.views.text import label

Mode = Literal["Two columns", "Principal components", "All pairs"]
MODES: tuple[Mode, ...] = get_args(Mode)
COLUMNS, COMPONENTS, MATRIX = MODES
DESCRIBED_COLUMNS = 12
MOUSE_HELP = (
    "In the plot: scroll to zoom, drag to pan, Shift-drag to select, click the legend to hide."
)


@dataclass(frozen=True)
class Axes:
    mode: Mode
    x: int
    y: int


class ScatterView(QWidget):
    """`plane` is what the rows are shown on; None for the matrix, or with nothing to show."""

    plane_changed = Signal()
    axes_chosen = Signal()  # by the user, and after `plane_changed`

    def __init__(self, selection: Selection, overlay: Overlay) -> None:
        super().__init__()
        self.mode = combo_box("View", f"What the plot shows. {MOUSE_HELP}", MODES)
        self.mode.setMinimumContentsLength(15)
        self.across = combo_box("Column across", "The column along the bottom.")
        self.up = combo_box("Column up", "The column up the side.")
        self.pair = PairPlot(selection, overlay)
        self.pair.describe = self.describe
        self.matrix: MatrixPlot | None = None
        self.caption = label(role="muted", wrap=True)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.plane: Plane | None = None
        self.remark: Callable[[int], str] = lambda _: ""  # a tab's line in a row's tooltip
        self._data: Dataset | None = None
        self._scale: Scale = "range"
        self._note = ""
        self._boards = QStackedLayout()
        self._boards.addWidget(self.pair)
        choices = row(label("x", "muted"), self.across, label("y", "muted"), self.up)
        for box in (self.across, self.up):
            choices.setStretchFactor(box, 1)
        self._column_choices = panel(choices)
        bar = row(self.mode, self._column_choices)
        bar.setAlignment(self.mode, Qt.AlignmentFlag.AlignLeft)
        bar.setStretch(1, 1)
        layout = column(bar, self._boards, self.caption, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        for box in (self.mode, self.across, self.up):
            box.currentIndexChanged.connect(self._show_chosen)
            box.currentIndexChanged.connect(self.axes_chosen)

    @property
    def board(self) -> Board:
        return self.matrix if self.matrix and self.axes.mode == MATRIX else self.pair

    @property
    def axes(self) -> Axes:
        return Axes(
            MODES[self.mode.currentIndex()], self.across.currentIndex(), self.up.currentIndex()
        )

    def show_rows(self, data: Dataset, training_count: int, look: Look) -> None:
        """The views are chosen by the training rows. The axes stay if the columns are the same."""
        before, self._data, self._look = self._data, data, look
        self._training_count, self._train = training_count, data.take(slice(training_count))
        self._ranked = telling_columns(self._train) if data.schema.features else []
        axes = self.axes
        if before is None or before.schema.names != data.schema.names:
            for box in (self.across, self.up):
                with QSignalBlocker(box):
                    box.clear()
                    box.addItems(data.schema.names)
            x, y = (*self._ranked, 0, 0)[:2]
            axes = Axes(COMPONENTS if data.schema.image_shape else COLUMNS, x, y)
        for board in filter(None, (self.pair, self.matrix)):
            board.hidden.clear()
            board.show_nothing()
        self.choose(axes)

    def choose(self, axes: Axes) -> None:
        for box, index in (
            (self.mode, MODES.index(axes.mode)),
            (self.across, axes.x),
            (self.up, axes.y),
        ):
            with QSignalBlocker(box):
                box.setCurrentIndex(min(max(index, 0), box.count() - 1))
        self._show_chosen()

    def show_look(self, look: Look) -> None:
        self._look = look
        if (board := self.board).look:
            board.show_look(look, board.drawn)

    def show_scale(self, scale: Scale) -> None:
        """The principal components are those of the rows as the learner scales them."""
        is_new, self._scale = scale != self._scale, scale
        if is_new and self.axes.mode == COMPONENTS:
            self._show_chosen()

    def say(self, note: str) -> None:
        self.pair.footnote = note
        self.caption.setText(" ".join(filter(None, [self._note, note])))
        # Room for two lines, so that the plot stays still while a dragged point changes the words.
        self.caption.setMinimumHeight(2 * self.fontMetrics().lineSpacing() if note else 0)
        self.caption.setVisible(bool(self.caption.text()))

    def describe(self, index: int) -> str:
        assert self._data is not None
        data, features = self._data, self._data.schema.features
        title = row_name(data, self._training_count, index).capitalize()
        if data.has_labels:
            title += f": {data.schema.class_name(data.labels[index])}"
        shown = sorted(dict.fromkeys([self.axes.x, self.axes.y, *self._ranked[:DESCRIBED_COLUMNS]]))
        cells = (
            f"{features[at].name} = {features[at].text(data.cells[index, at])}" for at in shown
        )
        lines = [title, self.remark(index), *(() if data.schema.image_shape else cells)]
        return "\n".join(shortened(line, 120) for line in lines if line)

    def _open_pair(self, x: int, y: int) -> None:
        self.choose(Axes(COLUMNS, x, y))
        self.axes_chosen.emit()

    def _show_chosen(self) -> None:
        if (data := self._data) is None:
            return
        self._column_choices.setVisible(self.axes.mode == COLUMNS)
        self.plane = None
        try:
            require(self._ranked, "There is no column to plot.")
            self._note = (
                self._show_matrix(data) if self.axes.mode == MATRIX else self._show_pair(data)
            )
        except LabError as error:
            self._note = str(error)
            self.board.show_nothing()
        self._boards.setCurrentWidget(self.board)
        self.say(self.pair.footnote)
        self.plane_changed.emit()

    def _show_pair(self, data: Dataset) -> str:
        mode, x, y = self.axes.mode, self.axes.x, self.axes.y
        plane = (
            ColumnPlane(self._train, x, y)
            if mode == COLUMNS
            else ComponentPlane(self._train, self._scale)
        )
        self.pair.show_plane(plane, data.cells)
        self.pair.show_look(self._look, np.arange(len(data)))
        self.plane = plane
        has_gaps = mode == COLUMNS and np.isnan(data.cells[:, [x, y]]).any()
        return "A missing number is drawn at its column's mean." if has_gaps else ""

    def _show_matrix(self, data: Dataset) -> str:
        if self.matrix is None:
            self.matrix = MatrixPlot(self.pair.selection, self.pair.overlay)
            self.matrix.describe = self.describe
            self.matrix.pair_chosen.connect(self._open_pair)
            self._boards.addWidget(self.matrix)
        require(len(self._ranked) > 1, "There is only one column, so there are no pairs.")
        drawn = np.sort(self._look.back_to_front[-MOST_ROWS:])
        columns = sorted(self._ranked[:MOST_COLUMNS])
        self.matrix.show_columns(sample_of(self._train, MOST_ROWS), columns, data.cells[drawn])
        self.matrix.show_look(self._look, drawn)
        notes = (
            f"The {len(columns)} most telling columns." * (len(columns) < len(self._ranked)),
            f"A sample of {counted(len(drawn), 'row')} that favours rare classes."
            * (len(drawn) < len(data)),
            "Click between the points to open a pair.",
        )
        return " ".join(filter(None, notes))


def row_name(data: Dataset, training_count: int, index: int) -> str:
    part = "" if training_count == len(data) else "training " if index < training_count else "test "
    return f"{part}row {data.row_numbers[index]}"
