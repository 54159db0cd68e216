"""The Samples, View and Help menus, and the view preferences that they remember."""

from functools import partial

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from core.export.tables import Table
from core.samples import SAMPLES
from gui_lab.tabs.book import TabBook
from gui_lab.tabs.catalogue import TABS
from gui_lab.theme import MODES, theme
from gui_lab.views.text import html_table
from gui_lab.workspace import Workspace

TEXT_SCALES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
KEYS = (
    ("Train", "Ctrl+Enter"),
    ("Play or pause", "Space"),
    ("Step forward or back", "→ and ←"),
    ("Go to the start or the end", "Home and End"),
    ("Stop", "Esc"),
    ("Go to a tab", "Ctrl+1 to Ctrl+7"),
    ("Go to the next control", "Tab"),
    ("Copy the table in focus", "Ctrl+C"),
    ("Larger or smaller text", "Ctrl++ and Ctrl+−"),
    ("Fold the side panels", "F9 and Shift+F9"),
)


def apply_saved_look() -> None:
    saved = QSettings()
    mode, scale = saved.value("theme"), str(saved.value("text_scale"))
    scales = {str(each): each for each in TEXT_SCALES}
    theme.apply(str(mode) if mode in MODES else "system", scales.get(scale, 1.0))


def fill_samples_menu(menu: QMenu, workspace: Workspace) -> None:
    def open_sample(name: str) -> None:
        workspace.open(workspace.source_named(name))

    for name, sample in SAMPLES.items():
        menu.addAction(f"{name}: {sample.about}", partial(open_sample, name))


def fill_view_menu(menu: QMenu, tabs: TabBook) -> None:
    for number, (name, (title, _, _)) in enumerate(TABS.items(), 1):
        menu.addAction(title, f"Ctrl+{number}", partial(tabs.go_to, name))
    menu.addSeparator()
    modes = QActionGroup(menu)
    for mode, title in zip(MODES, ("Follow the s&ystem's theme", "&Light", "&Dark"), strict=True):
        action = modes.addAction(menu.addAction(title, partial(_choose_theme, mode)))
        action.setCheckable(True)
        action.setChecked(mode == theme.mode)
    menu.addSeparator()
    larger = menu.addAction("La&rger text", partial(_scale_text, tabs, 1))
    larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    menu.addAction("S&maller text", "Ctrl+-", partial(_scale_text, tabs, -1))
    menu.addAction("&Usual text", "Ctrl+0", partial(_scale_text, tabs, 0))
    menu.addSeparator()
    menu.addAction("Fold or unfold the &settings", "F9", lambda: tabs.current.toggle_panel(0))
    menu.addAction(
        "Fold or unfold the &inspector", "Shift+F9", lambda: tabs.current.toggle_panel(2)
    )
    menu.addAction("&Full screen", "F11", partial(_toggle_full_screen, tabs))


def fill_help_menu(menu: QMenu, tabs: TabBook) -> None:
    keys = Table(["To", "Press"], KEYS)
    menu.addAction("&How it works", "F1", lambda: tabs.current.show_help())
    menu.addAction("&Keyboard", lambda: _inform(tabs, "Keyboard", html_table(keys)))
    menu.addAction("&About ML Lab", lambda: _inform(tabs, "About ML Lab", _about()))


def _choose_theme(mode: str) -> None:
    QSettings().setValue("theme", mode)
    theme.apply(mode)


def _scale_text(tabs: TabBook, steps: int) -> None:
    """0 steps means the usual size."""
    place = TEXT_SCALES.index(theme.text_scale) + steps if steps else TEXT_SCALES.index(1.0)
    scale = TEXT_SCALES[max(0, min(place, len(TEXT_SCALES) - 1))]
    QSettings().setValue("text_scale", str(scale))
    theme.apply(text_scale=scale)
    for tab in tabs.built.values():
        tab.fit_panels()


def _toggle_full_screen(inside: QWidget) -> None:
    window = inside.window()
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _about() -> str:
    from importlib.metadata import version

    return (
        f"<h3>ML Lab {version('ml-lab')}</h3><p>Watch classic machine learning work.</p>"
        "<p>Free software under the MIT licence, built on Qt for Python, pyqtgraph and NumPy. "
        "Most samples come from the UCI Machine Learning Repository.</p>"
        "<p>It never uses the network.</p>"
    )


def _inform(parent: QWidget, title: str, html: str) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, html, QMessageBox.StandardButton.Ok, parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.RichText)
    box.setIconPixmap(parent.windowIcon().pixmap(QSize(64, 64)))
    box.open()
