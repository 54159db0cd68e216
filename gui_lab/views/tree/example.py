"""The live example on the help page: the product impurity with a third class."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSlider, QWidget

from core.trees.three_classes import branch_table, example, score_table
from gui_lab.theme import theme
from gui_lab.views.controls import check_box, column, described, panel, row
from gui_lab.views.text import html_table, label

MOST_ROWS = 6


class ThreeClassExample(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, MOST_ROWS)
        self.slider.setPageStep(1)
        described(self.slider, "Rows of class C", "Add rows of a third class to 40 A and 40 B.")
        self.count, self.tables = label(), QLabel(textFormat=Qt.TextFormat.RichText)
        self._body = panel(column(row(self.count, self.slider), self.tables, spacing=0))
        about = "See the product impurity choose a poor split."
        self.switch = check_box("Live example: a third class", about, self._body.setVisible)
        self.setLayout(column(self.switch, self._body, margin=6, spacing=2))
        self._body.hide()
        for signal in (self.switch.toggled, self.slider.valueChanged, theme.changed):
            signal.connect(self._work_out)

    def _work_out(self) -> None:
        data = example(self.slider.value())
        self.count.setText(f"Rows of C: {self.slider.value()}")
        self.tables.setText(html_table(branch_table(data)) + html_table(score_table(data)))
