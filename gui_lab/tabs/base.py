"""The one layout that every tab has, and its way of running jobs."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QScrollArea, QSplitter, QTabWidget, QWidget

from core.sources import Source
from gui_lab.jobs.protocol import Failure
from gui_lab.jobs.runner import Job, ignore
from gui_lab.theme import theme
from gui_lab.views.controls import STRETCH, button, column, menu_button, panel, row, widgets_in
from gui_lab.views.messages import Messages, ProgressStrip
from gui_lab.views.panels import Headline, HelpPage, Inspector
from gui_lab.views.pictures import Picture, add_picture_actions
from gui_lab.workspace import RunRecipe, Workspace

LEFT_WIDTH, RIGHT_WIDTH = 244, 340
MOST_PANEL_SHARE = 0.55
FILE_JOBS = ("open", "save", "model")


class Tab(QWidget):
    """
    ┌──────────┬──────────────────┬───────────┐
    │ controls │ headline         │ inspector │    `controls`, `actions_area`, `stage` and
    │          │ messages         ├───────────┤    `footer` are vertical layouts for a tab to
    │ progress │ stage            │ details   │    fill. `details` is a set of pages, the last
    │ actions  │ footer           │           │    of which is "How it works".
    └──────────┴──────────────────┴───────────┘
    """

    name: ClassVar[str]  # in the catalogue, in saved files, and of its help page

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.controls, self.actions_area = column(), column(margin=10)
        self.stage, self.footer = column(spacing=0), column()
        self.headline, self.messages, self.progress = Headline(), Messages(), ProgressStrip()
        self.export = menu_button(
            "Export", "Copy or save what this tab shows.", self.fill_export_menu
        )
        self.inspector, self.help = Inspector(), HelpPage(self.name)
        self.details = QTabWidget()
        self.details.setAccessibleName("Details")
        self.details.addTab(self.help, "How it works")
        self.panels = QSplitter(handleWidth=1)
        for part in (self._left(), self._middle(), self._right()):
            self.panels.addWidget(part)
        self.panels.setStretchFactor(1, 1)
        self.panels.setCollapsible(1, False)
        self.setLayout(column(self.panels))
        self.fit_panels()

    # What the window asks of a tab

    def begin(self) -> None:
        """Show something, so that the tab is never empty. A restored tab is not asked to."""

    @property
    def shown_source(self) -> Source | None:
        return None

    def show_source(self, source: Source) -> None:
        """The user has opened or chosen this source while the tab was in front."""

    def add_run(self, recipe: RunRecipe) -> None:
        """Only the Experiments tab takes runs from other tabs."""
        raise NotImplementedError

    def picture(self) -> Picture:
        """The tab's main picture."""
        raise NotImplementedError

    def fill_export_menu(self, menu: QMenu) -> None:
        add_picture_actions(menu, self, self.picture(), self.name)

    @classmethod
    def state_type(cls) -> Any:
        """The frozen dataclass that `state` gives and `restore` takes."""
        return None

    def state(self) -> object:
        return None

    def restore(self, source: Source | None, state: Any) -> None:
        self.begin()

    # What a tab may use

    def main_button(self, text: str, tip: str, act: Callable[[], object]) -> QPushButton:
        """The tab's one prominent button, which Ctrl+Enter presses from anywhere in the tab."""
        main = button(text, f"{tip} (Ctrl+Enter).", act, "primary")
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            shortcut = QShortcut(QKeySequence(keys), self)
            shortcut.activated.connect(
                main.setFocus
            )  # which commits a field that is being typed in
            shortcut.activated.connect(main.click)
        return main

    def add_details(self, page: QWidget, title: str) -> None:
        self.details.insertTab(self.details.count() - 1, page, title)
        self.details.setCurrentIndex(0)

    def start_job(
        self,
        name: str,
        work: Callable[[], Any],
        on_done: Callable[[Any], object],
        *,
        on_items: Callable[[list[Any]], None] = ignore,
        on_failed: Callable[[], object] = ignore,
        doing: str = "",
        on_cancel: Callable[[], object] | None = None,
    ) -> None:
        """Run `work` in a worker, in place of this tab's earlier job of that name.

        With `doing` ("Training"), it shows progress and Cancel. A failure becomes a message.
        """
        key = self._key(name)

        def done(value: Any) -> None:
            self.progress.end(key)
            on_done(value)

        def failed(failure: Failure) -> None:
            self.progress.end(key)
            on_failed()
            self.messages.say_failure(failure)

        def advanced(share_done: float, words: str) -> None:
            self.progress.advance(key, share_done, words)

        if doing:
            self.progress.begin(key, doing, on_cancel or (lambda: self.cancel_job(name)))
        self.workspace.jobs.start(Job(key, work, done, failed, on_items, advanced))

    def cancel_job(self, name: str) -> None:
        self.workspace.jobs.cancel(self._key(name))
        self.progress.end(self._key(name))

    def cancel_jobs(self) -> None:
        """Cancel the work on the data on show. Files go on being read or saved."""
        for key in self.workspace.jobs.keys:
            tab, _, name = key.partition("/")
            if tab == self.name and name not in FILE_JOBS:
                self.cancel_job(name)

    def is_running(self, name: str) -> bool:
        return self._key(name) in self.workspace.jobs.keys

    def order_focus(self) -> None:
        """The Tab key goes through the layout's parts in turn, not in the order they were made."""
        chain, widget = [], self.nextInFocusChain()
        while widget is not None and widget is not self:
            if self.isAncestorOf(widget) and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                chain.append(widget)
            widget = widget.nextInFocusChain()
        layouts = (self.controls, self.actions_area, self.stage, self.footer)
        left, actions, stage, footer = map(widgets_in, layouts)
        parts = [*left, *actions, self.export, *stage, *footer, self.inspector, self.details]
        ordered = [each for part in parts for each in chain if part.isAncestorOf(each)]
        for first, second in pairwise(each for each in ordered if not each.focusProxy()):
            QWidget.setTabOrder(first, second)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.progress.key:
            self.progress.cancel.click()
        else:
            super().keyPressEvent(event)

    def fit_panels(self) -> None:
        left, right = self._usual_width(0), self._usual_width(2)
        self.panels.setSizes([left, max(100, self.width() - left - right), right])

    def show_help(self) -> None:
        if not self.panels.sizes()[2]:
            self.toggle_panel(2)
        self.details.setCurrentWidget(self.help)

    def toggle_panel(self, index: int) -> None:
        """Fold the left (0) or right (2) panel away, or bring it back."""
        sizes = self.panels.sizes()
        change = -sizes[index] or self._usual_width(index)
        sizes[index] += change
        sizes[1] -= change
        self.panels.setSizes(sizes)

    def _usual_width(self, panel_index: int) -> int:
        """Panels grow with the text, but the inspector gives way before the picture does."""
        left, right = (round(width * theme.text_scale) for width in (LEFT_WIDTH, RIGHT_WIDTH))
        room = round(self.width() * MOST_PANEL_SHARE) - left
        return min(right, max(RIGHT_WIDTH, room)) if panel_index else left

    def _key(self, name: str) -> str:
        return f"{self.name}/{name}"

    def _left(self) -> QWidget:
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(panel(column(self.controls, STRETCH, margin=10)))
        return panel(column(scroller, self.progress, self.actions_area, spacing=0))

    def _middle(self) -> QWidget:
        top = row(self.headline, self.export)
        top.setStretch(0, 1)
        layout = column(top, self.messages, self.stage, self.footer, margin=8, spacing=4)
        layout.setStretch(2, 1)
        middle = panel(layout)
        middle.setObjectName("stage")
        return middle

    def _right(self) -> QWidget:
        right = QSplitter(Qt.Orientation.Vertical, handleWidth=1)
        right.addWidget(self.inspector)
        right.addWidget(self.details)
        right.setSizes([400, 500])
        return right
