"""Pictures under titles, and several of those as one picture."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QTextDocument
from PySide6.QtWidgets import QLabel, QWidget

from core.words import shortened
from gui_lab.theme import theme
from gui_lab.views.controls import column, row
from gui_lab.views.pictures import Picture
from gui_lab.views.text import class_tag, rich_label

MOST_KEYED = 12


class Titled(QWidget):
    """The title and the key are HTML, so users' text must have been through `escape`."""

    def __init__(self, body: QWidget, picture: Picture, *extras: QWidget) -> None:
        super().__init__()
        self.body, self.picture = body, picture
        self.title, self.key = rich_label(), rich_label()
        self.key.setProperty("role", "muted")
        top = row(self.title, *extras)
        top.setStretch(0, 1)
        layout = column(top, body, self.key, margin=4, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def say(self, title: str, key: str = "") -> None:
        self.title.setText(f"<b>{title}</b>")
        self.key.setText(key)
        self.key.setVisible(bool(key))


class Collage:
    """The visible Titled parts of a widget, laid out as they are on the screen."""

    def __init__(self, whole: QWidget) -> None:
        self._whole = whole

    def picture_size(self) -> QSizeF:
        return QSizeF(self._whole.size())

    def paint_picture(self, painter: QPainter) -> None:
        for part in self._whole.findChildren(Titled):
            if part.isVisibleTo(self._whole):
                self._paint_words(painter, part.title, theme.colours.text)
                self._paint_words(painter, part.key, theme.colours.muted)
                self._paint_body(painter, part)

    def _place(self, widget: QWidget) -> QRectF:
        return QRectF(QPointF(widget.mapTo(self._whole, QPoint())), QSizeF(widget.size()))

    def _paint_words(self, painter: QPainter, label: QLabel, colour: str) -> None:
        words, place = QTextDocument(), self._place(label)
        words.setDocumentMargin(0)
        words.setTextWidth(place.width())
        words.setHtml(f'<span style="color: {colour}">{label.text()}</span>')
        painter.save()
        painter.translate(place.left(), place.center().y() - words.size().height() / 2)
        words.drawContents(painter, QRectF(0, 0, place.width(), words.size().height()))
        painter.restore()

    def _paint_body(self, painter: QPainter, part: Titled) -> None:
        place, size = self._place(part.body), part.picture.picture_size()
        scale = min(1, place.width() / size.width(), place.height() / size.height())
        painter.save()
        painter.translate(place.center())
        painter.scale(scale, scale)
        painter.translate(-size.width() / 2, -size.height() / 2)
        part.picture.paint_picture(painter)
        painter.restore()


def class_key(classes: Sequence[str]) -> str:
    tags = (
        class_tag(label, shortened(name, 18)) for label, name in enumerate(classes[:MOST_KEYED])
    )
    return " &nbsp;".join(tags) + (" …" if len(classes) > MOST_KEYED else "")
