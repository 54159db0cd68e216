"""What the tab's small charts share."""

from collections.abc import Sequence
from math import ceil, inf
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from gui_lab.theme import theme
from gui_lab.views.small_chart import SmallChart
from gui_lab.views.text import escape

Entry = tuple[str, str, str]  # of a key: a mark, its colour and its name


class Chart(SmallChart):
    """Its key stands above it, clear of the data."""

    def __init__(self, name: str, tip: str, x_name: str, y_name: str) -> None:
        super().__init__(name, tip, x_name, y_name)
        self.setMinimumSize(120, 70)
        self._key: Sequence[Entry] = ()
        self.plotItem.titleLabel.updateMin = lambda: None  # else a long key would widen the plot
        self.getViewBox().sigResized.connect(self.follow_size)
        self.getAxis("bottom").tickSpacing = _whole_number_ticks
        self.getAxis("bottom").setStyle(hideOverlappingLabels=False)
        self.getAxis("left").setStyle(maxTickLevel=1)

    def show_key(self, entries: Sequence[Entry]) -> None:
        self._key = entries
        self.follow_size()

    def follow_size(self) -> None:
        """The key takes as many lines as it needs."""
        metrics, layout = QFontMetrics(QApplication.font()), self.plotItem.layout
        room = self.width() - self.getViewBox().x()
        lines, used = list[str](), inf
        for mark, colour, name in self._key:
            width = metrics.horizontalAdvance(f"{mark} {name}   ")
            if (used := used + width) > room:
                lines, used = [*lines, ""], width
            lines[-1] += f'<span style="color: {colour}">{mark}</span> {escape(name)}&nbsp;&nbsp; '
        size = f"{QApplication.font().pointSizeF():.1f}pt"
        self.plotItem.titleLabel.setText(
            "<br>".join(lines), color=theme.colours.muted, size=size, justify="left"
        )
        self.plotItem.titleLabel.show()
        self.plotItem.titleLabel.setMaximumHeight(height := metrics.height() * len(lines) + 6)
        layout.setRowFixedHeight(0, height)
        layout.setContentsMargins(4, 0, metrics.horizontalAdvance("00"), 3)  # for the last tick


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
