"""Qt guesses whether text is HTML and reads & as a shortcut. These keep users' text as text."""

from functools import cache
from html import escape as escape

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.export.tables import Table, cell_text
from gui_lab.theme import class_colour, class_symbol, theme


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A plain-text label. The roles are "muted", "heading" and "headline"."""
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText(text)
    widget.setProperty("role", role)
    return widget


def rich_label() -> QLabel:
    """For HTML of our own making. It wraps, and never widens its panel."""
    return selectable(QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True))


def selectable(widget: QLabel) -> QLabel:
    """Text that can be copied, and that takes the width it is given."""
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


def paragraphs(*parts: str) -> str:
    return "".join(f'<p style="margin: 0 0 5px 0">{part}</p>' for part in parts if part)


def muted(html: str) -> str:
    return f'<span style="color: {theme.colours.muted}">{html}</span>'


def tooltip(text: str) -> str:
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>'


def menu_text(text: str) -> str:
    """For menus, buttons, check boxes and tab titles."""
    return text.replace("&", "&&")


def class_tag(label: int, name: str) -> str:
    """HTML for a class's name, after a dot of its colour."""
    return f'<span style="color: {class_colour(label).name()}">●</span>&nbsp;{escape(name)}'


def html_table(table: Table) -> str:
    def row(cells: list[str], style: str = "") -> str:
        sides = ["left", *["right"] * len(cells)]
        tags = (
            f'<td align="{side}" {style}>{escape(cell)}</td>'
            for cell, side in zip(cells, sides, strict=False)
        )
        return f"<tr>{''.join(tags)}</tr>"

    head = row(list(table.headers), f'style="color: {theme.colours.muted}"')
    body = "".join(row([cell_text(cell) for cell in cells]) for cells in table.rows)
    return f'<table width="100%" cellspacing="0" cellpadding="2">{head}{body}</table>'


@cache
def class_icon(label: int) -> QIcon:
    """The class's marker in its colour, to stand before its name."""
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(16, 16)
        painter.scale(22, 22)
        painter.fillPath(Symbols[class_symbol(label)], class_colour(label))
    return QIcon(pixmap)
