"""Small controls, each born with the tooltip and accessible name that every control needs."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLayout,
    QMenu,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from core.files import resource_file
from gui_lab.theme import theme
from gui_lab.views.text import menu_text, tooltip

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QBoxLayout)
STRETCH = None  # in a row or column: the gap that takes up the slack


def described(widget: W, name: str, tip: str) -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip))
    return widget


def button(text: str, tip: str, on_click: Callable[[], object], role: str = "") -> QPushButton:
    widget = described(QPushButton(menu_text(text)), text, tip)
    widget.setProperty("role", role)
    widget.clicked.connect(lambda: on_click())
    return widget


def check_box(
    text: str, tip: str, on_toggle: Callable[[bool], object], on: bool = False
) -> QCheckBox:
    widget = described(QCheckBox(menu_text(text)), text, tip)
    widget.setChecked(on)
    widget.toggled.connect(on_toggle)
    return widget


def combo_box(name: str, tip: str, items: Iterable[str] = ()) -> QComboBox:
    """A list that a long entry cannot widen."""
    widget = wheel_proof(described(QComboBox(), name, tip))
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(6)
    widget.addItems(list(items))
    return widget


def menu_button(text: str, tip: str, fill: Callable[[QMenu], None]) -> QToolButton:
    """A button whose menu is filled afresh each time that it opens."""
    widget = described(QToolButton(autoRaise=True), text, tip)
    widget.setText(f"{text} ▾")
    widget.setStyleSheet("QToolButton::menu-indicator { image: none; }")
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    widget.setMenu(refilling(QMenu(widget), fill))
    return widget


def refilling(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def add_action(menu: QMenu, text: str, act: Callable[[], object], enabled: object = True) -> None:
    action = menu.addAction(menu_text(text))
    action.setEnabled(bool(enabled))
    action.triggered.connect(lambda: act())


def add_context_menu(widget: QWidget, fill: Callable[[QMenu], None]) -> None:
    def open_menu(place: QPoint) -> None:
        menu = QMenu(widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu)
        menu.popup(widget.mapToGlobal(place))

    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(open_menu)


class IconButton(QToolButton):
    """A flat button with one of the pictures in resources/icons, in the theme's text colour."""

    def __init__(self, icon: str, name: str, tip: str, on_click: Callable[[], object]) -> None:
        super().__init__(autoRaise=True)
        described(self, name, tip)
        self._icon = ""
        self.show_icon(icon)
        self.clicked.connect(lambda: on_click())
        theme.changed.connect(self._draw)

    def show_icon(self, icon: str) -> None:
        if icon != self._icon:
            self._icon = icon
            self._draw()

    def _draw(self) -> None:
        drawing = resource_file("icons", f"{self._icon}.svg").read_bytes()
        icon, colours = QIcon(), theme.colours
        for mode, colour in (
            (QIcon.Mode.Normal, colours.text),
            (QIcon.Mode.Disabled, colours.line),
        ):
            pixmap = QPixmap(64, 64)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                QSvgRenderer(drawing.replace(b"currentColor", colour.encode())).render(painter)
            icon.addPixmap(pixmap, mode)
        self.setIcon(icon)


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget):
            event.ignore()
            return not watched.hasFocus()
        return False


def wheel_proof(widget: W) -> W:
    """Scrolling a panel must not change the fields that pass under the pointer."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))
    return widget


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def widgets_in(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from widgets_in(inner)


def _filled(layout: L, parts: Iterable[QWidget | QLayout | None], margin: int, spacing: int) -> L:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
