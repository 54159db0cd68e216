"""A pyqtgraph plot that follows the theme, shows names as text, and can be exported."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QMenu

from gui_lab.theme import theme
from gui_lab.views.controls import add_action, add_context_menu
from gui_lab.views.pictures import picture_menu
from gui_lab.views.text import escape

pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")


class Plot(pg.PlotWidget):
    """Subclasses override `restyle` to recolour their own items when the theme changes."""

    def __init__(self, name: str, x_name: str = "", y_name: str = "") -> None:
        super().__init__(background=None, enableMenu=False)
        self.setAccessibleName(name)
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(4, 8, 12, 4)
        self._axis_names = {"bottom": x_name, "left": y_name}
        for side in ("bottom", "left", "right"):
            self.getAxis(side).enableAutoSIPrefix(False)
        self._style_frame()
        theme.changed.connect(self._style_frame)
        theme.changed.connect(self.restyle)
        add_context_menu(self, self.fill_menu)

    def restyle(self) -> None:
        """Nothing to do for items in class colours, which suit both themes."""

    def name_axes(self, x_name: str, y_name: str, right_name: str = "") -> None:
        self._axis_names = {"bottom": x_name, "left": y_name, "right": right_name}
        self._style_frame()

    def fill_menu(self, menu: QMenu) -> None:
        add_action(menu, "Show everything", self.show_everything)
        picture_menu(self, self)(menu)

    def show_everything(self) -> None:
        self.enableAutoRange()

    def picture_size(self) -> QSizeF:
        return QSizeF(self.viewport().size())

    def paint_picture(self, painter: QPainter) -> None:
        # Outside export mode, markers would be pasted in as bitmaps.
        items = [item for item in self.scene().items() if hasattr(item, "setExportMode")]
        for item in items:
            item.setExportMode(True, {"antialias": True, "painter": painter, "resolutionScale": 1})
        self.scene().prepareForPaint()
        area = self.viewport().rect()
        self.scene().render(painter, QRectF(area), self.mapToScene(area).boundingRect())
        for item in items:
            item.setExportMode(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # Space and the arrows belong to the tab's playback

    def _style_frame(self) -> None:
        colours, font = theme.colours, QApplication.font()
        size = f"{font.pointSizeF():.1f}pt"
        self.setBackground(colours.paper)
        for side, name in self._axis_names.items():
            axis = self.getAxis(side)
            axis.setPen(pg.mkPen(colours.line))
            axis.setTextPen(pg.mkPen(colours.muted))
            axis.setTickFont(font)
            axis.setLabel(escape(name), **{"color": colours.text, "font-size": size})
