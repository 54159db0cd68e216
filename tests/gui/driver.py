"""Does to the window what a user would."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QMenu

PATIENCE_MS = 60_000


class Lab:
    def __init__(self, window, qtbot, monkeypatch):
        self.window, self.qtbot, self._monkeypatch = window, qtbot, monkeypatch
        self.workspace = window.workspace

    @property
    def tab(self):
        return self.window.tabs.current

    def go_to(self, title):
        """Click the tab with this title, and return it."""
        bar = self.window.tabs.tabBar()
        index = [bar.tabText(at) for at in range(bar.count())].index(title)
        self.click(bar, bar.tabRect(index).center())
        self.qtbot.wait(1)
        return self.tab

    def click(self, widget, place=None):
        assert widget.isVisible() and widget.isEnabled()
        place = widget.rect().center() if place is None else place
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place)

    def wait(self):
        """Until every job has ended."""
        self.qtbot.wait(1)
        self.wait_until(lambda: not self.workspace.jobs.keys)

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def will_open(self, *paths):
        """What the next file dialogs answer."""
        chosen = ([str(path) for path in paths], "")
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: chosen)

    def will_save(self, path):
        self._monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))

    def menu(self, title):
        menus = self.window.menuBar().findChildren(QMenu)
        return next(each for each in menus if each.title().replace("&", "") == title)

    def pick(self, menu, text):
        """Trigger the entry that starts with this text. A menu of the bar may be given by name."""
        menu = self.menu(menu) if isinstance(menu, str) else menu
        menu.aboutToShow.emit()
        action = next(
            each for each in menu.actions() if each.text().replace("&", "").startswith(text)
        )
        assert action.isEnabled()
        action.trigger()

    def open(self, train, test=None):
        for entry, path in (("Open training file", train), ("Open test file", test)):
            if path:
                self.will_open(path)
                self.pick("File", entry)
                self.wait()

    def choose_data(self, name):
        self.choose(self.tab.chooser.names, name)

    def choose(self, box, text):
        index = box.findText(text)
        assert index >= 0
        box.setCurrentIndex(index)
        box.activated.emit(index)
        box.textActivated.emit(text)

    def set(self, **values):
        """Fill in the settings form."""
        for name, value in values.items():
            field = self.tab.form.fields[name]
            if isinstance(field, QComboBox):
                self.choose(field, value)
            elif isinstance(field, QCheckBox):
                field.setChecked(value)
            else:
                field.selectAll()
                self.qtbot.keyClicks(field, "off" if value is None else str(value))
                self.qtbot.keyClick(field, Qt.Key.Key_Return)
            assert getattr(self.tab.form.settings, name) == value

    def train(self):
        """Click Train, wait, skip to the end of the playback, and return the result."""
        tab = self.tab
        self.click(tab.train_button)
        self.wait()
        if tab.timeline.snapshots:
            self.click(tab.playback.last)
            self.wait()
        return tab.result

    def save_and_reopen(self, path):
        """Through a workspace file; the tabs afterwards are new ones."""
        self.will_save(path)
        self.pick("File", "Save workspace as")
        self.wait()
        self.will_open(path)
        self.pick("File", "Open workspace")
        self.wait()
        assert not self.tab.messages.text("error")
        return self.tab
