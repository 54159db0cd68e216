"""Which tree is in the picture, which is beside it, and what the inspector says of them."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QPushButton

from core.evolution.fitness import Fitness
from core.evolution.lineage import Lineage, Relative
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Moment
from core.evolution.space import Space
from core.evolution.tradeoffs import Cloud
from core.trees.pinned import Pinned
from gui_lab.theme import theme
from gui_lab.views.controls import STRETCH, IconButton, button, panel, row
from gui_lab.views.evolution import words
from gui_lab.views.panels import Inspector
from gui_lab.views.text import escape, paragraphs
from gui_lab.views.tree.panel import TreePanel


class Showcase(QObject):
    """It shows a picked tree, or else the result, or else the best tree so far."""

    take_wanted = Signal()
    back_wanted = Signal()
    jump_wanted = Signal(int)  # to the improvement before (-1) or after (+1)

    def __init__(self, trees: TreePanel, inspector: Inspector) -> None:
        super().__init__(trees)
        self._trees, self._inspector = trees, inspector
        self.title = ""  # of the data
        self.settings = EvolutionSettings()
        self.space: Space | None = None
        self.lineage: Lineage | None = None
        self._moment: Moment | None = None
        self._result: Pinned | None = None
        self._pick: tuple[Relative, str, str] | None = None  # with its title and its account
        self._id3: Pinned | None = None
        self._shown: tuple[object, ...] = ()
        self.id3 = self._toggle("Beside ID3", "Set ID3's tree beside this one.")
        self.parent_tree = self._toggle("Parent", "Set the parent beside it, with what it lost.")
        self.mate = self._toggle(
            "Second parent", "Set the other parent beside it, with what it gave."
        )
        self.earlier = self._jump("back", "Previous improvement", -1)
        self.later = self._jump("step", "Next improvement", 1)
        about = "End the run here, with this tree as its result."
        self.take = button("Take as the result", about, self.take_wanted.emit)
        self.back = button("Back to the best", "Show the best tree again.", self.back_wanted.emit)
        parts = (self.earlier, self.later, self.parent_tree, self.mate, self.take, self.back)
        self.buttons = panel(row(*parts, STRETCH, spacing=4))
        inspector.hint = words.HINT
        inspector.add(self.buttons, above_text=True)
        for view in (trees.main, trees.other):
            view.node_selected.connect(self.explain)
        theme.changed.connect(self.explain)

    @property
    def picked(self) -> Relative | None:
        return self._pick[0] if self._pick else None

    def clear(self) -> None:
        """The last tree stays in the picture, for the next to glide out of."""
        self.space = self.lineage = self._moment = self._result = self._pick = None
        self._shown = ()
        self._trees.offer_pin(None)
        self.redraw()

    def show_id3(self, id3: Pinned | None) -> None:
        self._id3 = id3
        self.id3.setEnabled(id3 is not None)
        self._show_guest()

    def show_moment(self, moment: Moment | None, result: Pinned | None) -> None:
        """`result` is given at the end of a run, where it takes the champion's place."""
        self._moment, self._result, self._pick = moment, result, None
        self.redraw()

    def show_pick(self, moment: Moment, cloud: Cloud, point: int | None) -> None:
        self._pick = None
        if point is not None and (lineage := self.lineage) and moment.population:
            (genome,) = moment.population.forest.trees(
                lineage.fitness.space, [cloud.fittest[point]]
            )
            picked, alike = Relative.of(genome, lineage.fitness), int(cloud.trees[point])
            account = words.pick_account(picked, lineage, alike, bool(cloud.is_trade_off[point]))
            self._pick = picked, f"A tree of generation {moment.generation:,}", account
        self.redraw()

    def redraw(self) -> None:
        champion = self._moment.champion if self._moment else None
        if not (champion and self.space):
            self.lineage = None
        elif not self.lineage or self.lineage.improvement.generation != champion.generation:
            self.lineage = Lineage(champion, Fitness(self.space, self.settings, champion.penalties))
        if (shown := (self.lineage, self._result, self._pick)) != self._shown:
            self._shown = shown
            self._show_main()
            self._show_guest()
        self.explain()

    def explain(self) -> None:
        """Unless a node or a row is selected, the inspector tells of the tree as a whole."""
        lineage, moment = self.lineage, self._moment
        self.buttons.setVisible(self._trees.is_idle and lineage is not None)
        if not self._trees.is_idle:
            return
        self._trees.release_inspector()
        for of_pick in (self.take, self.back):
            of_pick.setVisible(self._pick is not None)
        for each in (self.earlier, self.later, self.parent_tree, self.mate):
            each.setVisible(self._pick is None)
        if self._pick:
            self._inspector.explain(*self._pick[1:])
        elif lineage and moment:
            steps = lineage.improvement.steps
            self.parent_tree.setEnabled(bool(steps))
            self.mate.setEnabled(any(step.mate is not None for step in steps))
            census = words.census_account(moment.census, self.settings.greedy)
            html = self._result_account() + words.origin_account(lineage) + census
            title = f"Best tree, from generation {moment.champion.generation:,}"
            self._inspector.explain(title, html)
        else:
            self._inspector.clear()

    def _show_main(self) -> None:
        best = self.lineage.child if self.lineage else None
        if self._pick:
            self._show(self._pick[0], "Picked tree")
        elif result := self._result:
            marked = best.marked if best and not self._result_differs() else ()
            self._trees.offer_pin(result)
            self._trees.show_tree(result.tree, marked, keep_view=True)
        elif best and self.lineage:
            self._show(best, f"Generation {self.lineage.improvement.generation:,}")

    def _show(self, relative: Relative, name: str) -> None:
        self._trees.offer_pin(Pinned(f"{name} on {self.title}", relative.facts, relative.tree))
        self._trees.show_tree(relative.tree, relative.marked, keep_view=True)

    def _show_guest(self) -> None:
        lineage = None if self._pick else self.lineage
        for toggle, name in ((self.parent_tree, "parent"), (self.mate, "mate")):
            if toggle.isChecked() and lineage and (relative := getattr(lineage, name)):
                guest = Pinned(toggle.text(), relative.facts, relative.tree)
                self._trees.show_guest(guest, relative.marked)
                return
        self._trees.show_guest(self._id3 if self.id3.isChecked() else None)

    def _result_differs(self) -> bool:
        if not (self._result and self.lineage):
            return False
        result, best = self._result.tree, self.lineage.child.tree
        return len(result) != len(best) or any(
            result.test(node) != best.test(node) for node in range(len(best))
        )

    def _result_account(self) -> str:
        if not self._result:
            return ""
        scores = escape(self._result.facts)
        other = "The picture shows the result. The best tree of the run was another:"
        return paragraphs(scores, other * self._result_differs())

    def _toggle(self, text: str, tip: str) -> QPushButton:
        def choose() -> None:
            for other in {self.id3, self.parent_tree, self.mate} - {toggle}:
                other.setChecked(False)
            self._show_guest()

        toggle = button(text, tip, choose)
        toggle.setCheckable(True)
        return toggle

    def _jump(self, icon: str, name: str, direction: int) -> IconButton:
        tip = f"Go to the {name.lower()} of the best tree."
        return IconButton(icon, name, tip, partial(self.jump_wanted.emit, direction))
