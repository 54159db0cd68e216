"""A tree with its toolbar and menus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSizeF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QSizePolicy, QSlider, QWidget

from core.arrays import Floats
from core.export.trees import TREE_FORMATS
from core.files import write_file
from core.trees.tree import Tree
from gui_lab.views.controls import (
    STRETCH,
    IconButton,
    add_action,
    add_context_menu,
    column,
    described,
    menu_button,
    row,
    wheel_proof,
)
from gui_lab.views.dialogs import save_with_dialog
from gui_lab.views.pictures import add_picture_actions
from gui_lab.views.text import label, tooltip
from gui_lab.views.tree.canvas import ZOOM_STEP, Canvas
from gui_lab.views.tree.drawing import Look, Marked
from gui_lab.views.tree.picture import TreePicture
from gui_lab.views.tree.scene import Scene

EVERY_LEVEL = 2**31
LOOK_OPTIONS = {
    "sideways": "Left to right",
    "merge_leaves": "Merge sibling leaves of one class",
    "hide_empty": "Hide empty branches",
}
WRITTEN_FORMS = {
    "text": ("text", {".txt": "Text"}),
    "rules": ("if-then rules", {".txt": "Text"}),
    "dot": ("DOT", {".dot": "Graphviz graph"}),
}


class TreeView(QWidget):
    """As a Picture it is the whole tree, however much is folded or out of sight."""

    node_selected = Signal(object)  # a node, or None; only the user's own choices

    def __init__(self, empty_text: str = "") -> None:
        super().__init__()
        self.setAccessibleName("Tree")
        self.canvas = Canvas()
        self.canvas.empty_text = empty_text
        self.add_node_actions: Callable[[QMenu], None] = lambda menu: None
        self.caption = label(role="heading")
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.caption.hide()
        self._whole: TreePicture | None = None
        self._rival: Tree | None = None
        self.toolbar = row(*self._search_box(), STRETCH, *self._depth_slider(), spacing=4)
        self.toolbar.addLayout(row(*self._buttons(), spacing=0))
        self.setLayout(column(self.caption, self.toolbar, self.canvas, spacing=2))
        self.canvas.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.canvas.node_selected.connect(self.node_selected)
        self.canvas.redrawn.connect(self._follow_drawing)
        add_context_menu(self.canvas, self._fill_context_menu)

    @property
    def marked(self) -> Marked | None:
        return self.canvas.scene.marked if self.canvas.scene else None

    @property
    def selected(self) -> int | None:
        return self.canvas.scene.selected if self.canvas.scene else None

    def show_tree(
        self,
        tree: Tree | Marked | None,
        highlighted: Sequence[int] = (),
        keep_view: bool = False,
        lit_rows: Floats | None = None,
    ) -> None:
        """With `keep_view` the tree glides out of the one before, whose folds and zoom it keeps."""
        marked = Marked(tree) if isinstance(tree, Tree) else tree
        scene = Scene(marked, highlighted) if marked else None
        if scene:
            scene.light(lit_rows)
            scene.compare_with(self._rival)
            scene.found = scene.matching(self.search.text())
        self.canvas.show_scene(scene, keep_view)
        self._count_matches()

    def compare_with(self, rival: Tree | None) -> None:
        """Ring, and unfold first, the places where this tree and later ones part from another."""
        earlier, self._rival = self._rival, rival
        if rival is not earlier and (scene := self.canvas.scene):
            scene.compare_with(rival)
            self.canvas.redraw()

    def nodes_with(self, node: int) -> tuple[int, ...]:
        """The node, and any leaves that are merged with it."""
        drawing = self.canvas.scene.drawing if self.canvas.scene else None
        box = drawing.box_of[node] if drawing else -1
        return drawing.boxes[int(box)].nodes if drawing and box >= 0 else (node,)

    def show_caption(self, text: str) -> None:
        self.caption.setText(text)
        self.caption.setToolTip(tooltip(text))
        self.caption.setVisible(bool(text))

    def light_rows(self, cells: Floats | None) -> None:
        if not (scene := self.canvas.scene) or (cells is None and not len(scene.path_ends)):
            return
        scene.light(cells)
        if len(scene.path_ends) == 1:
            scene.forget_folds_above(scene.last_lit)
            self.canvas.redraw(anchor=scene.last_lit)
            self.canvas.bring_into_view(scene.last_lit)
        else:
            self.canvas.redraw()

    def clear_selection(self) -> None:
        if scene := self.canvas.scene:
            scene.selected = None
            self.canvas.emphasise()

    def set_depth(self, depth: int | None) -> None:
        """Fold everything from this depth on or, with None, whatever would not be legible."""
        if scene := self.canvas.scene:
            scene.set_depth(depth)
            self.canvas.is_fitted = True
            self.canvas.redraw()

    def set_look(self, look: Look) -> None:
        self.canvas.look, self.canvas.is_fitted = look, True
        if scene := self.canvas.scene:
            scene.fold_afresh()
        self.canvas.redraw()

    def picture_size(self) -> QSizeF:
        return self._whole.picture_size() if self._whole else QSizeF()

    def paint_picture(self, painter: QPainter) -> None:
        if self._whole:
            self._whole.paint_picture(painter)

    def fill_view_menu(self, menu: QMenu) -> None:
        look, marked = self.canvas.look, self.marked
        for option, text in LOOK_OPTIONS.items():
            changed: dict[str, Any] = {option: not getattr(look, option)}
            add_action(menu, text, partial(self.set_look, replace(look, **changed)))
            menu.actions()[-1].setCheckable(True)
            menu.actions()[-1].setChecked(getattr(look, option))
        menu.addSeparator()
        add_action(menu, "Unfold everything", lambda: self.set_depth(EVERY_LEVEL), marked)
        add_action(menu, "Fold to fit", lambda: self.set_depth(None), marked)
        menu.addSeparator()
        self.fill_export_menu(menu)

    def fill_export_menu(self, menu: QMenu) -> None:
        if scene := self.canvas.scene:
            add_picture_actions(menu, self, self, "tree")
            as_folded = TreePicture(scene.marked, self.canvas.look, scene.folded)
            add_picture_actions(menu.addMenu("Picture as folded"), self, as_folded, "tree")
            self.add_written_forms(menu)

    def add_written_forms(self, menu: QMenu) -> None:
        if marked := self.marked:
            copy, save = menu.addMenu("Copy tree as"), menu.addMenu("Save tree as")
            for form, (name, kinds) in WRITTEN_FORMS.items():
                add_action(copy, name, partial(_copy, marked.in_use, form))
                write = partial(_save, marked.in_use, form)
                add_action(save, f"{name}…", partial(save_with_dialog, self, "tree", kinds, write))

    def _search_box(self) -> tuple[QWidget, ...]:
        self.search = QLineEdit(placeholderText="Find column or class", clearButtonEnabled=True)
        tip = "Ring the nodes with this column or class. Enter goes to each in turn."
        described(self.search, "Find", tip)
        self.search.setMinimumWidth(50)
        self.search.setMaximumWidth(190)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._go_to_next_match)
        self.matches = label(role="muted")
        return self.search, self.matches

    def _depth_slider(self) -> tuple[QWidget, ...]:
        self.depth_slider = wheel_proof(QSlider(Qt.Orientation.Horizontal))
        self.depth_slider.setPageStep(1)
        described(self.depth_slider, "Depth shown", "Fold everything below this depth.")
        self.depth_slider.setMinimumWidth(40)
        self.depth_slider.setMaximumWidth(110)
        self.depth_slider.valueChanged.connect(self.set_depth)
        self.depth_name = label("Depth", role="muted")
        return self.depth_name, self.depth_slider

    def _buttons(self) -> tuple[QWidget, ...]:
        zoom = self.canvas.zoom
        self.zoom_out = IconButton(
            "zoom-out", "Zoom out", "Zoom out (−, or the wheel).", lambda: zoom(1 / ZOOM_STEP)
        )
        self.zoom_in = IconButton(
            "zoom-in", "Zoom in", "Zoom in (+, or the wheel).", lambda: zoom(ZOOM_STEP)
        )
        self.fit = IconButton("fit", "Fit", "Show all that is unfolded (F).", self.canvas.fit)
        self.menu = menu_button("View", "Direction, folding and export.", self.fill_view_menu)
        return self.zoom_out, self.zoom_in, self.fit, self.menu

    def _follow_drawing(self) -> None:
        scene = self.canvas.scene
        self._whole = TreePicture(scene.marked, self.canvas.look) if scene else None
        depths = scene.tree.depths if scene else np.zeros(1, dtype=np.int64)
        deepest = int(depths[~scene.marked.is_hidden].max()) if scene else 0
        shown = int(depths[scene.drawing.node[-1]]) if scene else 0
        with QSignalBlocker(self.depth_slider):
            self.depth_slider.setRange(0, deepest)
            self.depth_slider.setValue(shown)
        self.depth_name.setText(f"Depth {shown}/{deepest}")

    def _find(self, text: str) -> None:
        if scene := self.canvas.scene:
            scene.found = scene.matching(text)
            self.canvas.emphasise()
        self._count_matches()

    def _count_matches(self) -> None:
        found = self.canvas.scene.found if self.canvas.scene else ()
        place = f"{found.index(self.selected) + 1:,} of " if self.selected in found else ""
        words = f"{place}{len(found):,}{'' if place else ' found'}"
        self.matches.setText(words if self.search.text().strip() else "")

    def _go_to_next_match(self) -> None:
        if (scene := self.canvas.scene) and scene.found:
            last = scene.found.index(scene.selected) if scene.selected in scene.found else -1
            self.canvas.select(scene.found[(last + 1) % len(scene.found)])
            self._count_matches()

    def _fill_context_menu(self, menu: QMenu) -> None:
        if (scene := self.canvas.scene) and (node := scene.selected) is not None:
            fold = "Unfold" if scene.folded[node] else "Fold"
            add_action(
                menu, fold, lambda: self.canvas.toggle(node), scene.marked.has_branches[node]
            )
            self.add_node_actions(menu)
            menu.addSeparator()
        self.fill_view_menu(menu)


def _copy(tree: Tree, form: str) -> None:
    QApplication.clipboard().setText(TREE_FORMATS[form](tree) + "\n")


def _save(tree: Tree, form: str, path: Path) -> None:
    write_file(path, TREE_FORMATS[form](tree) + "\n")
