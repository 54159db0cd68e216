"""The one way out for every picture: the clipboard, PNG, SVG or PDF."""

from collections.abc import Callable
from math import ceil, sqrt
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from core.errors import require
from core.files import write_file
from gui_lab.theme import theme
from gui_lab.views.controls import add_action
from gui_lab.views.dialogs import save_with_dialog

KINDS = {".png": "PNG image", ".svg": "SVG drawing", ".pdf": "PDF page"}
SHARPNESS = 2  # image pixels for each pixel on the screen
MOST_PIXELS, LONGEST_SIDE = 60_000_000, 32_000  # QPainter cannot reach beyond 32,767
LONGEST_PAGE = 14_400  # points: the most that PDF readers open


class Picture(Protocol):
    def picture_size(self) -> QSizeF:
        """The size of the whole picture, tightly cropped, in screen pixels."""

    def paint_picture(self, painter: QPainter) -> None:
        """Paint it with its top left corner at (0, 0), as shapes and text wherever possible."""


def as_image(picture: Picture) -> QImage:
    size = _size_of(picture)
    width, height = size.width(), size.height()
    scale = min(SHARPNESS, sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    image = QImage(ceil(width * scale), ceil(height * scale), QImage.Format.Format_RGB32)
    image.setDotsPerMeterX(round(_dots_per_inch() / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    _paint(picture, image, scale)
    return image


def picture_bytes(picture: Picture, suffix: str) -> bytes:
    require(suffix in KINDS, f"A figure's name must end in .png, .svg or .pdf, not {suffix!r}.")
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    {".png": _write_png, ".svg": _write_svg, ".pdf": _write_pdf}[suffix](picture, buffer)
    return bytes(buffer.data().data())


def save_picture(picture: Picture, path: Path) -> None:
    write_file(path, picture_bytes(picture, path.suffix.lower()))


def add_picture_actions(menu: QMenu, parent: QWidget, picture: Picture, name: str) -> None:
    def write(path: Path) -> None:
        save_picture(picture, path)

    add_action(menu, "Copy picture", lambda: QApplication.clipboard().setImage(as_image(picture)))
    add_action(menu, "Save picture…", lambda: save_with_dialog(parent, name, KINDS, write))


def picture_menu(widget: QWidget, picture: Picture) -> Callable[[QMenu], None]:
    """For `add_context_menu(widget, picture_menu(widget, widget))`."""
    return lambda menu: add_picture_actions(menu, widget, picture, widget.accessibleName())


def _write_png(picture: Picture, buffer: QBuffer) -> None:
    as_image(picture).save(buffer, "PNG", 80)  # type: ignore[call-overload]


def _write_svg(picture: Picture, buffer: QBuffer) -> None:
    svg, size = QSvgGenerator(), _size_of(picture)
    svg.setOutputDevice(buffer)
    svg.setResolution(_dots_per_inch())
    svg.setSize(size)
    svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
    svg.setTitle("ML Lab figure")
    _paint(picture, svg)


def _write_pdf(picture: Picture, buffer: QBuffer) -> None:
    pdf, points = QPdfWriter(buffer), QSizeF(_size_of(picture)) * 72 / _dots_per_inch()
    scale = min(1.0, LONGEST_PAGE / max(points.width(), points.height()))
    page = (points * scale).expandedTo(QSizeF(3, 3))
    pdf.setResolution(_dots_per_inch())
    pdf.setPageSize(QPageSize(page, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    pdf.setCreator("ML Lab")
    _paint(picture, pdf, scale)


def _paint(picture: Picture, device: QPaintDevice, scale: float = 1.0) -> None:
    with QPainter(device) as painter:
        painter.fillRect(0, 0, device.width() + 1, device.height() + 1, QColor(theme.colours.paper))
        painter.setRenderHints(QPainter.RenderHint.Antialiasing)
        painter.setFont(QApplication.font())
        painter.scale(scale, scale)
        picture.paint_picture(painter)


def _size_of(picture: Picture) -> QSize:
    size = picture.picture_size()
    return QSize(max(1, ceil(size.width())), max(1, ceil(size.height())))


def _dots_per_inch() -> int:
    """The screen's, so that text keeps its size against the shapes around it."""
    return round(QApplication.primaryScreen().logicalDotsPerInch())
