"""What the tab's small charts share."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gui_lab.theme import theme
from gui_lab.views.controls import described
from gui_lab.views.plot import Plot
from gui_lab.views.text import escape


class Chart(Plot):
    """A plot that neither pans nor zooms, with its key above it, clear of the data."""

    def __init__(self, name: str, tip: str, x_name: str, y_name: str) -> None:
        super().__init__(name, x_name, y_name)
        described(self, name, tip)
        self.setMouseEnabled(False, False)
        self.setMinimumSize(120, 70)
        self.plotItem.layout.setContentsMargins(4, 0, 8, 3)
        self.getAxis("bottom").tickSpacing = _whole_number_ticks
        self.getAxis("bottom").setStyle(hideOverlappingLabels=False)
        self.getAxis("left").setStyle(maxTickLevel=1)

    def show_key(self, *lines: Sequence[tuple[str, str, str]]) -> None:
        """Each entry of a line is a mark, its colour and its name."""
        key = "<br>".join(
            "&nbsp;&nbsp; ".join(
                f'<span style="color: {colour}">{mark}</span>&nbsp;{escape(name)}'
                for mark, colour, name in line
            )
            for line in lines
        )
        size = f"{QApplication.font().pointSizeF():.1f}pt"
        self.setTitle(key, color=theme.colours.muted, size=size, justify="left")
        height = self.fontMetrics().height() * len(lines) + 6
        title = self.plotItem.titleLabel
        title.setMaximumHeight(height)
        title.updateMin = lambda: None  # else a long key would push the plot out of its widget
        title.setMinimumWidth(0)
        self.plotItem.layout.setRowFixedHeight(0, height)


def pen(colour: Any, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> Any:
    return pg.mkPen(colour, width=width, style=style)


def round_above(value: float) -> float:
    """A limit for an axis that grows, which moves seldom."""
    step = 10 ** (len(str(int(value))) - 1)
    return float(max(1, ceil(value / step) * step))


def _whole_number_ticks(low: float, high: float, pixels: float) -> list[tuple[float, float]]:
    least = (high - low) * 50 * theme.text_scale / max(pixels, 1)
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    return [(next((step for step in steps if step >= least), least), 0)]
