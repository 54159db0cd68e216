"""A plot for a corner of a tab."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu

from gui_lab.views.controls import described
from gui_lab.views.pictures import picture_menu
from gui_lab.views.plot import Plot


class SmallChart(Plot):
    """A small plot that always shows everything, and tells where it is clicked."""

    clicked = Signal(float, float)

    def __init__(self, name: str, tip: str, x_name: str, y_name: str = "") -> None:
        super().__init__(name, x_name, y_name)
        described(self, name, tip)
        self.setMouseEnabled(False, False)
        self.setMinimumSize(120, 100)
        self.setFrameShape(self.Shape.NoFrame)
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(maxTickLevel=0, autoReduceTextSpace=False)
        self.getAxis("bottom").setTickDensity(0.7)
        self.scene().sigMouseClicked.connect(self._tell_click)

    def add(self, item: Any) -> Any:
        self.addItem(item)
        return item

    def fill_menu(self, menu: QMenu) -> None:
        picture_menu(self, self)(menu)

    def _tell_click(self, click: Any) -> None:
        if click.button() == Qt.MouseButton.LeftButton:
            point = self.getViewBox().mapSceneToView(click.scenePos())
            self.clicked.emit(point.x(), point.y())


def rounded_up(reach: float) -> float:
    """An axis that grows only now and then lets the eye see the values change."""
    return float(1.5 ** np.ceil(np.log(max(reach, 1e-6)) / np.log(1.5))) if reach else 1.0
