"""What a tab adds to a scatter plot: things drawn behind and over the rows, and dragged."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QMenu

from gui_lab.theme import faded, theme
from gui_lab.views.scatter.sheet import Sheet


class Overlay(QObject):
    """This one adds nothing. Places are in the plot's pixels."""

    changed = Signal()  # it must be painted again
    cursor = Qt.CursorShape.SizeAllCursor  # where it can be grabbed

    def paint_behind(self, painter: QPainter, sheet: Sheet) -> None: ...

    def paint_over(self, painter: QPainter, sheet: Sheet) -> None: ...

    def can_grab(self, sheet: Sheet, pixel: QPointF) -> bool:
        return False

    def grab(self, sheet: Sheet, pixel: QPointF) -> None:
        """The button went down where `can_grab` holds. Any `drag`s follow, and then `drop`."""

    def drag(self, sheet: Sheet, pixel: QPointF) -> None: ...

    def drop(self) -> None: ...

    def click(self, sheet: Sheet, pixel: QPointF) -> None:
        """A click that was on no row."""

    def double_click(self, sheet: Sheet, pixel: QPointF) -> bool:
        """Whether it was put to use. If not, it counts as a second click."""
        return False

    def fill_menu(self, menu: QMenu, sheet: Sheet, pixel: QPointF) -> None: ...


def paint_tag(painter: QPainter, text: str, centre: QPointF) -> QRectF:
    """A few words on a patch of paper."""
    box = tag_box(painter, text, centre)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme.colours.paper, 0.85))
    painter.drawRoundedRect(box, 3, 3)
    painter.setPen(QColor(theme.colours.text))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return box


def tag_box(painter: QPainter, text: str, centre: QPointF) -> QRectF:
    metrics = painter.fontMetrics()
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 6, metrics.height())
    box.moveCenter(centre)
    return box
