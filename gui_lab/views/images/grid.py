"""One image, large: with a feature drawn over it, or to draw on."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from core.arrays import Bools
from gui_lab.theme import LIGHT, faded
from gui_lab.views.images.cells import CENTRED, Cells
from gui_lab.views.images.painting import BLACK, WHITE, paint_image, paint_verdict

RULED_FROM = 6  # smaller cells have no lines between them


class PixelGrid(Cells):
    """While `is_editable`, a drag blackens pixels, or whitens them if it began on a black one."""

    drawn = Signal()

    def __init__(self) -> None:
        super().__init__("Pixel grid", "")
        self.setToolTip("")  # it would cover the pixels, and the inspector follows the pointer
        self.image: Bools = np.zeros(self.shape, dtype=bool)
        self.is_editable = False
        self.connections: list[tuple[int, bool]] = []  # each pixel, and whether black is wanted
        self.fires = False
        self._ink = True
        self._last_point: QPointF | None = None

    def show_image(self, image: Bools, is_editable: bool = False) -> None:
        self.image, self.is_editable = image, is_editable
        self.setCursor(Qt.CursorShape.CrossCursor if is_editable else Qt.CursorShape.ArrowCursor)
        self.take_shape(image.shape)

    def show_feature(self, connections: list[tuple[int, bool]], fires: bool = False) -> None:
        self.connections, self.fires = connections, fires
        self.update()

    def paint_cells(self, painter: QPainter) -> None:
        paint_image(painter, self.image, self.area())
        if self.cell_side >= RULED_FROM:
            painter.setPen(QPen(faded("#8a93a3", 0.45), 1))
            painter.drawLines(list(self._rules()))
        if self.connections:
            self._paint_feature(painter)

    def press(self, pixel: int) -> None:
        if self.is_editable:
            self._ink = not self.image.flat[pixel]
            self._draw([pixel])
        else:
            super().press(pixel)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last_point, self._ink = event.position(), True
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_editable and self._last_point and event.buttons() & Qt.MouseButton.LeftButton:
            # A quick drag reports few points, so the line between them is filled in.
            line = QLineF(self._last_point, event.position())
            shares = np.linspace(0, 1, 2 + int(line.length() / self.cell_side)).tolist()
            pixels = (self.pixel_at(line.pointAt(share)) for share in shares)
            self._draw([pixel for pixel in pixels if pixel is not None])
            self._last_point = event.position()
        super().mouseMoveEvent(event)

    def _draw(self, pixels: list[int]) -> None:
        """The pen grows with the image, so that a drawing looks alike at any size."""
        reach, image = min(self.shape) // 20, self.image.copy()
        for row, column in (divmod(pixel, self.shape[1]) for pixel in pixels):
            top, left = max(0, row - reach), max(0, column - reach)
            image[top : row + reach + 1, left : column + reach + 1] = self._ink
        if (image != self.image).any():
            self.image = image
            self.update()
            self.drawn.emit()

    def _rules(self) -> Iterator[QLineF]:
        area, (height, width) = self.area(), self.shape
        for x in np.linspace(area.left(), area.right(), width + 1)[1:-1].tolist():
            yield QLineF(x, area.top(), x, area.bottom())
        for y in np.linspace(area.top(), area.bottom(), height + 1)[1:-1].tolist():
            yield QLineF(area.left(), y, area.right(), y)

    def _paint_feature(self, painter: QPainter) -> None:
        """A disc of the wanted colour on each pixel, wired to a hub that shows the value."""
        centres = [self.cell(pixel).center() for pixel, _ in self.connections]
        radius, hub_radius = max(6, self.cell_side * 0.33), self.fontMetrics().height() * 0.7
        hub = self._hub(centres, radius + hub_radius + 8)
        matches = [self.image.flat[pixel] == black for pixel, black in self.connections]
        for centre, is_match in zip(centres, matches, strict=True):
            painter.setPen(QPen(faded(WHITE, 0.85), 5))
            painter.drawLine(centre, hub)
            style = Qt.PenStyle.SolidLine if is_match else Qt.PenStyle.DotLine
            painter.setPen(QPen(_verdict_colour(is_match), 2.5, style))
            painter.drawLine(centre, hub)
        for centre, is_match, (_, black) in zip(centres, matches, self.connections, strict=True):
            _paint_disc(
                painter, centre, radius, BLACK if black else WHITE, _verdict_colour(is_match)
            )
            paint_verdict(painter, centre + QPointF(radius, -radius), max(5, radius / 2), is_match)
        _paint_disc(
            painter, hub, hub_radius, QColor(LIGHT.good if self.fires else LIGHT.muted), WHITE
        )
        painter.drawText(QRectF(hub, QSizeF()), CENTRED, "1" if self.fires else "0")

    def _hub(self, centres: list[QPointF], clearance: float) -> QPointF:
        """The place nearest the middle of the connections that covers none of them."""
        area, points = self.area(), np.array([(centre.x(), centre.y()) for centre in centres])
        shares = np.stack(np.meshgrid(*[np.linspace(0.08, 0.92, 25)] * 2), axis=-1).reshape(-1, 2)
        places = shares * (area.width(), area.height()) + (area.left(), area.top())
        distances = np.linalg.norm(places[:, None] - points, axis=2)
        crowding = np.maximum(clearance - distances.min(axis=1), 0)
        return QPointF(*places[np.lexsort([(distances**2).sum(axis=1), crowding])[0]])


def _verdict_colour(is_right: bool) -> QColor:
    return QColor("#22a565" if is_right else "#e5404f")  # clear on both black and white


def _paint_disc(
    painter: QPainter, centre: QPointF, radius: float, fill: QColor, rim: QColor
) -> None:
    painter.setPen(QPen(rim, 2.5))
    painter.setBrush(fill)
    painter.drawEllipse(centre, radius, radius)
