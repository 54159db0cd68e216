"""Paints a chart of an experiment, as laid out by `core.reports.drawing.layout`."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from core.experiments.plan import Place
from core.reports.charts import Chart
from core.reports.drawing.layout import draw
from core.reports.drawing.shapes import DASH, Drawing, Line, Palette, Spot, Words
from gui_lab.theme import class_colour, theme
from gui_lab.views.controls import add_context_menu, described
from gui_lab.views.pictures import picture_menu
from gui_lab.views.text import tooltip

_SHARE_TO_THE_LEFT = {"start": 0, "middle": 0.5, "end": 1}


class ChartView(QWidget):
    chosen = Signal(object)  # the Place of a run to explain
    opened = Signal(object)  # the Place of a run whose model is wanted

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        described(self, "Chart of results", "Click a run's dot to open its model in its own tab.")
        self.chart: Chart | None = None
        self.marked: Place | None = None
        self._drawing: Drawing | None = None
        add_context_menu(self, picture_menu(self, self))
        theme.changed.connect(self._redraw)

    def show_chart(self, chart: Chart | None) -> None:
        self.chart = chart
        self._redraw()

    def mark(self, place: Place | None) -> None:
        self.marked = place
        self.update()

    @property
    def drawing(self) -> Drawing:
        if self._drawing is None:
            series = [class_colour(number).name() for number in range(10)]
            palette = Palette(theme.colours.paper, theme.colours.text, series)
            blank = Drawing(self.width(), self.height(), self.fontInfo().pixelSize(), palette)
            self._drawing = draw(self.chart, blank) if self.chart else blank
        return self._drawing

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 180)

    def picture_size(self) -> QSizeF:
        return QSizeF(self.size())

    def paint_picture(self, painter: QPainter) -> None:
        for line in self.drawing.lines:
            _paint_line(painter, line)
        for words in self.drawing.words:
            _paint_words(painter, words)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(theme.colours.paper))
            self.paint_picture(painter)
            spots = [spot for spot in self.drawing.spots if spot.place == self.marked]
            if spot := max(spots, key=lambda spot: spot.is_one_run, default=None):
                painter.setPen(QPen(QColor(theme.colours.highlight), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(_area(spot).adjusted(-2, -2, 2, 2), 7, 7)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        opens = spot and spot.is_one_run
        self.setCursor(Qt.CursorShape.PointingHandCursor if opens else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            spot = self._spot_at(event.position())
            self.chosen.emit(spot and spot.place)
            if spot and spot.is_one_run:
                self.opened.emit(spot.place)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (spot := self._spot_at(QPointF(event.pos()))):
            hint = "\nClick to open this run's model." if spot.is_one_run else ""
            QToolTip.showText(event.globalPos(), tooltip(spot.text + hint), self)
            return True
        return super().event(event)

    def _spot_at(self, point: QPointF) -> Spot | None:
        return self.drawing.spot_at(point.x(), point.y())

    def _redraw(self) -> None:
        self._drawing = None
        self.update()


def _area(spot: Spot) -> QRectF:
    return QRectF(QPointF(spot.left, spot.top), QPointF(spot.right, spot.bottom))


def _paint_line(painter: QPainter, line: Line) -> None:
    points, colour = [QPointF(*point) for point in line.points], QColor(line.colour)
    if not line.width:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon(points)
        return
    pen = QPen(colour, line.width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    if line.is_dashed:
        pen.setDashPattern([length / line.width for length in DASH])
    painter.setPen(pen)
    painter.drawPolyline(points)


def _paint_words(painter: QPainter, words: Words) -> None:
    metrics = painter.fontMetrics()
    left = -metrics.horizontalAdvance(words.text) * _SHARE_TO_THE_LEFT[words.anchor]
    painter.save()
    painter.setPen(QColor(words.colour))
    painter.translate(*words.at)
    painter.rotate(-90 if words.is_upright else 0)
    painter.drawText(QPointF(left, metrics.capHeight() / 2), words.text)
    painter.restore()
