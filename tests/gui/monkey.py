"""Seeded random use of the real window: anything that is visible may be clicked, at any moment."""

import random
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

from gui_lab.tabs.catalogue import TABS
from tests.degenerate import DEGENERATE
from tests.support import INPUTS

KEY_NAMES = "Space Left Right Up Down Home End Escape Return Delete Plus Minus"
KEYS = [getattr(Qt.Key, f"Key_{name}") for name in KEY_NAMES.split()]
TYPED = [
    "",
    "0",
    "1",
    "2",
    "3",
    "7",
    "0.5",
    "-1",
    "40",
    "300",
    "a",
    "<b>x",
    "true",
    "1,2;3,4",
    "nan",
]
MOST_OWN_SOURCES, MOST_STUDIES = 8, 4


class Monkey:
    def __init__(self, lab, seed, folder, monkeypatch):
        self.lab, self.window, self.folder = lab, lab.window, folder
        self.chance = random.Random(seed)
        self.log = []
        for name, text in DEGENERATE.items():
            (folder / f"{name}.csv").write_text(text)
        self.files = sorted(
            path for path in (*INPUTS.iterdir(), *folder.iterdir()) if path.is_file()
        )
        self.weights = {
            self.switch_tab: 4, self.switch_data: 4, self.train: 8, self.press_button: 20,
            self.choose: 10, self.type: 10, self.slide: 6, self.point: 22, self.press_key: 8,
            self.switch_page: 4, self.resize: 1, self.change_look: 1, self.open_file: 4,
            self.save_and_reopen: 0.5, self.let_time_pass: 8,
        }  # fmt: skip
        self._answer_dialogs(monkeypatch)

    def act(self):
        action = self.chance.choices([*self.weights], [*self.weights.values()])[0]
        self.log.append(f"{self.window.tabs.current_name}: {action.__name__}")
        action()
        QTest.qWait(1)
        self._tidy()

    def switch_tab(self):
        self.lab.go_to(self.chance.choice([title for title, _, _ in TABS.values()]))

    def switch_data(self):
        menu = self.lab.menu("Samples")
        self._noted(self.chance.choice(menu.actions())).trigger()

    def train(self):
        if button := self._any(QAbstractButton, lambda each: each.property("role") == "primary"):
            button.click()

    def press_button(self):
        button = self._any(QAbstractButton)
        if isinstance(button, QToolButton) and button.menu():
            self._pick_from(button.menu())
        elif button:
            button.click()

    def choose(self):
        if (box := self._any(QComboBox)) and (
            text := box.itemText(self.chance.randrange(box.count() or 1))
        ):
            self.log[-1] += f" = {text}"
            self.lab.choose(box, text)

    def type(self):
        field = self._any(self.chance.choice([QAbstractSpinBox, QLineEdit]))
        if field:
            self.log[-1] += " = " + (text := self.chance.choice(TYPED))
            field.selectAll()
            QTest.keyClicks(field, text)
            QTest.keyClick(field, Qt.Key.Key_Return)

    def slide(self):
        if slider := self._any(QSlider):
            slider.setValue(self.chance.randint(slider.minimum(), slider.maximum()))

    def point(self):
        """Hover, click, double-click, drag or scroll somewhere in a picture or a table."""
        widget = self._any(QWidget, lambda each: _is_canvas(each) and each.width() * each.height())
        if widget is None:
            return
        target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        start, end = (self._place_in(target) for _ in range(2))
        left, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        gesture = self.chance.choice(["hover", "click", "click", "double", "drag", "wheel"])
        self.log[-1] += f" {gesture} {start.toTuple()}"
        _move(target, start, Qt.MouseButton.NoButton)
        if gesture == "wheel":
            turn = QPoint(0, self.chance.choice([-240, 240]))
            at = QPointF(start), QPointF(target.mapToGlobal(start))
            still = Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.NoScrollPhase, False
            QApplication.sendEvent(target, QWheelEvent(*at, QPoint(), turn, *still))
        elif gesture == "drag":
            QTest.mousePress(target, left, keys, start)
            _move(target, end, left)
            QTest.mouseRelease(target, left, keys, end)
        elif gesture != "hover":
            (QTest.mouseClick if gesture == "click" else QTest.mouseDClick)(
                target, left, keys, start
            )
            QTest.mouseRelease(target, left, keys, start)

    def press_key(self):
        if widget := self._any(QWidget, _is_canvas):
            self.log[-1] += " " + (key := self.chance.choice(KEYS)).name
            QTest.keyClick(widget, key)

    def switch_page(self):
        if bar := self._any(QTabBar):
            bar.setCurrentIndex(self.chance.randrange(bar.count()))

    def resize(self):
        self.window.resize(self.chance.randint(700, 1700), self.chance.randint(450, 1000))

    def change_look(self):
        entry = self.chance.choice(["Light", "Dark", "Larger text", "Usual text", "Usual text"])
        self.lab.pick("View", entry)

    def open_file(self):
        self.lab.pick("File", self.chance.choice(["Open training file", "Open test file"]))

    def save_and_reopen(self):
        path, saver = self.folder / "random.mllab", self.window.saver
        saver.save_to(path)
        self.lab.wait_until(lambda: not self._has_job("save"))
        tabs = self.window.tabs.built
        self.window.open_paths([str(path)])
        self.lab.wait_until(lambda: not self._has_job("open"))
        assert self.window.tabs.built is not tabs, self.lab.tab.messages.text("error")

    def let_time_pass(self):
        QTest.qWait(self.chance.choice([10, 40, 150]))

    def _has_job(self, name):
        return any(key.endswith("/" + name) for key in self.window.workspace.jobs.keys)

    def _any(self, kind, fits=lambda _: True):
        found = self._front().findChildren(kind)
        usable = [each for each in found if each.isVisible() and each.isEnabled() and fits(each)]
        return self._noted(self.chance.choice(usable)) if usable else None

    def _front(self):
        dialogs = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return dialogs[-1] if dialogs else self.lab.tab

    def _noted(self, thing):
        name = thing.accessibleName() if isinstance(thing, QWidget) else thing.text()
        self.log[-1] += f" {type(thing).__name__} {name!r}"
        return thing

    def _pick_from(self, menu):
        menu.aboutToShow.emit()
        if actions := [each for each in menu.actions() if each.isEnabled() and each.text()]:
            self._noted(self.chance.choice(actions)).trigger()

    def _place_in(self, widget):
        return QPoint(
            self.chance.randint(0, widget.width()), self.chance.randint(0, widget.height())
        )

    def _tidy(self):
        """Close stray dialogs, and old data and studies: keeping those looks like a leak."""
        if isinstance(front := self._front(), QDialog) and self.chance.random() < 0.15:
            front.reject()
        workspace = self.window.workspace
        if len(names := workspace.own_names) > MOST_OWN_SOURCES:
            workspace.remove(workspace.sources[names[0]])
        experiments = self.window.tabs.built.get("experiments")
        if (
            experiments
            and not self._has_job("runs")
            and len(experiments.history.studies) > MOST_STUDIES
        ):
            experiments.restore(
                None, replace(state := experiments.state(), studies=state.studies[-1:], shown=0)
            )
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _answer_dialogs(self, monkeypatch):
        def some_file(*_):
            self.log[-1] += " " + (path := self.chance.choice(self.files)).name
            return [str(path)], ""

        def last_answer(box):
            return (
                box.standardButton(box.buttons()[-1])
                if len(box.buttons()) < 3
                else box.StandardButton.Discard
            )

        monkeypatch.setattr(QFileDialog, "getOpenFileNames", some_file)
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_: (str(self.folder / "out"), "")
        )
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self.folder))
        monkeypatch.setattr(QMessageBox, "exec", last_answer)
        monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda _: True)


def _move(widget, place, held):
    """QTest's own move runs the event loop, in which a finished job may hide the widget."""
    at, keys = (QPointF(place), QPointF(widget.mapToGlobal(place))), Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(
        widget, QMouseEvent(QEvent.Type.MouseMove, *at, Qt.MouseButton.NoButton, held, keys)
    )


def _is_canvas(widget):
    """A plot, a table, or a view of ours that paints itself."""
    paints_itself = type(widget).__module__.startswith("gui_lab") and "paintEvent" in vars(
        type(widget)
    )
    return paints_itself or isinstance(widget, QAbstractScrollArea)
