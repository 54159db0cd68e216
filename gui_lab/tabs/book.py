"""Holds the tabs, builds each when it is first shown, and passes requests between them."""

import shiboken6
from PySide6.QtWidgets import QTabWidget

from core.sources import Source
from gui_lab.jobs.protocol import Failure
from gui_lab.tabs.base import Tab
from gui_lab.tabs.catalogue import FIRST_TAB, TABS, tab_class
from gui_lab.tabs.learner import LearnerTab
from gui_lab.views.controls import column, panel
from gui_lab.workspace import RunRecipe, Workspace

TabState = tuple[str | None, object]  # the name of a tab's source, and its state


class TabBook(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("Parts of the lab")
        self.tabBar().setObjectName("parts")
        self.built: dict[str, Tab] = {}
        self._workspace = workspace
        self._unopened: dict[str, TabState] = {}  # restored, but not yet shown
        self._pages = {name: column() for name in TABS}
        for name, (title, _, _) in TABS.items():
            self.addTab(panel(self._pages[name]), title)
        self.setCurrentIndex([*TABS].index(FIRST_TAB))
        self.currentChanged.connect(lambda: self.current)
        workspace.source_opened.connect(self._show_source)
        workspace.source_going.connect(self._open_tabs_on)
        workspace.tab_wanted.connect(self._carry_source_to)
        workspace.run_wanted.connect(self._train)
        workspace.experiment_wanted.connect(self._add_to_experiments)

    @property
    def current_name(self) -> str:
        return [*TABS][self.currentIndex()]

    @property
    def current(self) -> Tab:
        return self.tab(self.current_name)

    def tab(self, name: str) -> Tab:
        return self.built.get(name) or self._build(name)

    def go_to(self, name: str) -> Tab:
        self.setCurrentIndex([*TABS].index(name))
        return self.current

    def states(self) -> dict[str, TabState]:
        return self._unopened | {
            name: (tab.shown_source.name if tab.shown_source else None, tab.state())
            for name, tab in self.built.items()
        }

    def restore(self, states: dict[str, TabState], current_name: str) -> None:
        for key in self._workspace.jobs.keys:
            self._workspace.jobs.cancel(key)
        for tab in self.built.values():
            shiboken6.delete(tab)  # now, or it would still follow the workspace's signals
        self.built, self._unopened = (
            {},
            {name: states[name] for name in states.keys() & TABS.keys()},
        )
        self.go_to(current_name if current_name in TABS else FIRST_TAB)

    def _build(self, name: str) -> Tab:
        saved = self._unopened.pop(name, None)
        tab = self.built[name] = tab_class(name)(self._workspace)
        try:
            self._fill(tab, saved)
        except Exception as error:  # only drawing a saved history shows whether it fits its data
            if saved is None:
                raise
            shiboken6.delete(tab)
            damage = Failure("This tab's saved result is damaged.", Failure.of(error).details)
            (tab := self._build(name)).messages.say_failure(damage)
            return tab
        page = self._pages[name]
        tab.resize(page.geometry().size())
        tab.fit_panels()
        page.addWidget(tab)
        tab.order_focus()
        tab.show()
        return tab

    def _fill(self, tab: Tab, saved: TabState | None) -> None:
        with self._workspace.restoring():
            if saved is None:
                tab.begin()
            else:
                source_name, state = saved
                tab.restore(self._workspace.sources.get(source_name or ""), state)

    def _open_tabs_on(self, source: Source) -> None:
        """An unopened tab must be built before its data changes, since its result fits the old."""
        for name in [name for name, state in self._unopened.items() if state[0] == source.name]:
            self.tab(name)

    def _show_source(self, source: Source) -> None:
        self.current.show_source(source)

    def _carry_source_to(self, name: str) -> None:
        source = self.current.shown_source
        tab = self.go_to(name)
        if source:
            tab.show_source(source)

    def _train(self, recipe: RunRecipe) -> None:
        source = self._workspace.like(recipe.source) or self._workspace.add(recipe.source)
        tab = self.go_to(recipe.learner.name)
        assert isinstance(tab, LearnerTab)
        tab.form.show_settings(recipe.settings)
        tab.show_source(source)
        tab.train()

    def _add_to_experiments(self, recipe: RunRecipe) -> None:
        self.go_to("experiments").add_run(recipe)
