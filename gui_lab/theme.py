"""Light and dark colours, text size, and each class's colour and marker."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from core.files import resource_file

MODES = ("system", "light", "dark")

# Okabe and Ito's colours and four of Paul Tol's: both sets are made for colour-blind readers.
_HUES = (
    *("#2b8ad0", "#e69f00", "#009e73", "#cc79a7", "#d55e00"),
    *("#7fcdf2", "#7766cc", "#b5b13a", "#aa3355", "#8a8f98"),
)
_SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star", "+", "t2", "x", "t3")  # pyqtgraph's names


@dataclass(frozen=True)
class Colours:
    window: str
    paper: str  # behind plots, tables and fields
    text: str
    muted: str
    line: str
    accent: str
    on_accent: str
    highlight: str  # marks what is selected in a picture
    good: str
    warning: str
    bad: str


LIGHT = Colours(
    window="#f3f4f6", paper="#ffffff", text="#1c2230", muted="#5d6675", line="#d5d9e0",
    accent="#2563c9", on_accent="#ffffff", highlight="#7b2fd6",
    good="#1a7f4b", warning="#9a6400", bad="#c62839",
)  # fmt: skip
DARK = Colours(
    window="#22262e", paper="#171a20", text="#e6e9ef", muted="#9ba4b4", line="#3b424f",
    accent="#6ea4ff", on_accent="#0f1420", highlight="#d2a8ff",
    good="#5fd394", warning="#f0b849", bad="#ff7583",
)  # fmt: skip


class Theme(QObject):
    """Views read `theme.colours` when they draw, and draw again on `changed`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT
        self.mode = "system"
        self.text_scale = 1.0
        self._system_font: QFont | None = None

    def apply(self, mode: str | None = None, text_scale: float | None = None) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        if self._system_font is None:
            self._system_font = app.font()
            app.setStyle("Fusion")
            app.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.mode, self.text_scale = mode or self.mode, text_scale or self.text_scale
        system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        is_dark = system_is_dark if self.mode == "system" else self.mode == "dark"
        self.colours = DARK if is_dark else LIGHT
        font = QFont(self._system_font)
        font.setPointSizeF(font.pointSizeF() * self.text_scale)
        app.setFont(font)
        app.setPalette(_palette(self.colours))
        app.setStyleSheet(_style_sheet(self.colours, font.pointSizeF()))
        self.changed.emit()

    def _follow_system(self) -> None:
        self.apply()


theme = Theme()


def class_colour(label: int) -> QColor:
    """Ten hues, then the same darker, then lighter. A row with no class is grey."""
    if label < 0:
        return QColor("#9aa1ad")
    shade, hue = divmod(label, len(_HUES))
    return mixed(_HUES[hue], *[("black", 0.0), ("black", 0.35), ("white", 0.45)][shade % 3])


def class_symbol(label: int) -> str:
    """Eleven markers against thirty colours: no pair comes twice in 330 classes."""
    return _SYMBOLS[max(label, 0) % len(_SYMBOLS)]


def mixed(colour: QColor | str, other: QColor | str, share: float) -> QColor:
    """`colour`, moved this share of the way to `other`."""
    a, b = QColor(colour), QColor(other)
    ends = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    red, green, blue = (round(start + (end - start) * share) for start, end in ends)
    return QColor(red, green, blue)


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (texts, colours.text),
        ((role.Base, role.ToolTipBase), colours.paper),
        ((role.AlternateBase,), mixed(colours.paper, colours.window, 0.6)),
        ((role.Button,), mixed(colours.window, "white", 0.06 if colours is DARK else 0.7)),
        ((role.Highlight, role.Link, role.Accent), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
        ((role.PlaceholderText,), colours.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(
            QPalette.ColorGroup.Disabled, each, mixed(colours.muted, colours.window, 0.4)
        )
    return palette


def _style_sheet(colours: Colours, points: float) -> str:
    tints = {
        f"{name}_tint": mixed(colours.paper, getattr(colours, name), 0.12).name()
        for name in ("accent", "warning", "bad")
    }
    tints["edge"] = mixed(colours.line, colours.muted, 0.4).name()
    template = Template(resource_file("styles", "window.qss").read_text(encoding="utf-8"))
    return template.substitute(asdict(colours), **tints, large=f"{points * 1.15:.1f}pt")
