"""The lists of an experiment's data sets and learners."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from core.export.commands import learner_text, parse_learner
from core.learners import MODULES, learner_named
from core.samples import SAMPLES
from gui_lab.views.controls import (
    STRETCH,
    IconButton,
    add_action,
    column,
    described,
    menu_button,
    panel,
    row,
)
from gui_lab.views.settings_form import SettingsForm
from gui_lab.views.text import label, tooltip
from gui_lab.workspace import Workspace

MOST_ROWS = 6


class NameList(QWidget):
    """A heading, an Add menu and a Remove button, over a list that is just tall enough."""

    changed = Signal()

    def __init__(self, title: str, tip: str) -> None:
        super().__init__()
        self.names: tuple[str, ...] = ()
        self.list = described(_SnugList(), title, tip)
        self.add_button = menu_button("Add", f"Add to the {title.lower()}.", self.fill_add_menu)
        self.remove = IconButton("close", "Remove", "Remove the selected one.", self._remove)
        self.tools = row(label(title, "heading"), STRETCH, self.add_button, self.remove, spacing=0)
        self.setLayout(column(self.tools, self.list, spacing=2))

    def fill_add_menu(self, menu: QMenu) -> None:
        raise NotImplementedError

    def show_names(self, names: Sequence[str], current: int = -1) -> None:
        self.names = tuple(names)
        self.list.clear()
        for name in names:
            QListWidgetItem(name, self.list).setToolTip(tooltip(name))
        self.list.setCurrentRow(current % len(names) if names else -1)
        self.list.updateGeometry()
        self.remove.setEnabled(bool(names))

    def add(self, name: str) -> None:
        self.edit(dict.fromkeys([*self.names, name]))

    def edit(self, names: Iterable[str], current: int = -1) -> None:
        self.show_names(list(names), current)
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self._remove()
        else:
            super().keyPressEvent(event)

    def _remove(self) -> None:
        at = self.list.currentRow()
        self.edit(name for place, name in enumerate(self.names) if place != at)


class _SnugList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def sizeHint(self) -> QSize:
        height = max(self.sizeHintForRow(0), self.fontMetrics().height())
        return QSize(100, height * min(max(self.count(), 1), MOST_ROWS) + 2 * self.frameWidth() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class SourceList(NameList):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Data sets", "Every learner runs on each of these.")
        self._workspace = workspace

    def fill_add_menu(self, menu: QMenu) -> None:
        for names in (self._workspace.own_names, SAMPLES):
            for name in names:
                add_action(menu, name, partial(self.add, name), name not in self.names)
            menu.addSeparator()
        add_action(menu, "Open a file…", lambda: self._workspace.file_wanted.emit("training"))


class LearnerList(NameList):
    def __init__(self) -> None:
        super().__init__("Learners", "Double-click one to change it. The baseline is always added.")
        self.change = described(
            QToolButton(autoRaise=True), "Edit", "Change the selected learner's settings."
        )
        self.change.setText("Edit")
        self.change.clicked.connect(self._change)
        self.tools.insertWidget(2, self.change)
        self.list.activated.connect(self._change)

    def fill_add_menu(self, menu: QMenu) -> None:
        for name in MODULES:
            add_action(menu, f"{learner_named(name).title}…", partial(self._ask, name, None))

    def strike_out_all_but(self, taking_part: Sequence[str]) -> None:
        for place, name in enumerate(self.names):
            item, sits_out = self.list.item(place), name not in taking_part
            font = self.list.font()
            font.setStrikeOut(sits_out)
            item.setFont(font)
            item.setToolTip(
                tooltip(name + "\nIt lacks the varied setting, so it sits out." * sits_out)
            )

    def _change(self) -> None:
        if (at := self.list.currentRow()) >= 0:
            self._ask(self.names[at], at)

    def _ask(self, text: str, at: int | None) -> None:
        def accept() -> None:
            names = list(self.names)
            names[slice(len(names), None) if at is None else slice(at, at + 1)] = [dialog.text]
            self.edit(dict.fromkeys(names), -1 if at is None else at)

        dialog = LearnerDialog(self, text)
        dialog.accepted.connect(accept)
        dialog.open()


class LearnerDialog(QDialog):
    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        self._learner, settings = parse_learner(text)
        self.setWindowTitle(self._learner.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form, self._note = SettingsForm(settings), label(text, "muted", wrap=True)
        self.form.changed.connect(lambda: self._note.setText(self.text))
        self.form.refused.connect(self._note.setText)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(panel(column(self.form, STRETCH, margin=4)))
        kinds = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(scroller, self._note, self.buttons, margin=10))
        self.resize(26 * self.fontMetrics().height(), 24 * self.fontMetrics().height())

    @property
    def text(self) -> str:
        return learner_text(self._learner, self.form.settings)
