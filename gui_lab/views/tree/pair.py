"""The current tree, with room beside it for a pinned one."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSplitter

from core.trees.tree import Tree
from gui_lab.theme import theme
from gui_lab.views.tree.drawing import Look
from gui_lab.views.tree.lettering import letterings
from gui_lab.views.tree.picture import MARGIN
from gui_lab.views.tree.view import TreeView

CAPTION_HEIGHT, GUTTER = 26, 6
WORTH_TURNING = 1.3  # times as many boxes in view


class TreePair(QSplitter):
    """As a Picture it is the whole of both trees under their captions, or of the one alone."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self.setAccessibleName("Tree")
        self.main, self.other = TreeView(), TreeView()
        self.addWidget(self.main)
        self.addWidget(self.other)
        self.other.hide()
        self.other.setContentsMargins(GUTTER, 0, 0, 0)
        self.compares = False  # whether to turn the trees to fit, and ring where they differ
        self._look_alone: Look | None = None  # the main tree's, while it is turned to fit
        self.setHandleWidth(1)
        self.main.node_selected.connect(self.other.clear_selection)
        self.other.node_selected.connect(self.main.clear_selection)

    def show_other(self, tree: Tree | None, caption: str, highlighted: Sequence[int] = ()) -> None:
        """Set a tree beside the main one, or take it away."""
        opens, shown = tree is not None and self.other.isHidden(), self.other.canvas.scene
        self.other.setVisible(tree is not None)
        self.other.show_caption(caption)
        self.main.setContentsMargins(0, 0, GUTTER if tree else 0, 0)  # equal rooms fold alike
        if opens:
            self.setSizes([self.width()] * 2)
        if not shown or tree is not shown.tree or [*highlighted] != [*shown.highlighted]:
            self.other.show_tree(tree, highlighted, keep_view=True)
        if opens and self.compares:
            self._turn_to_fit()
        elif not tree and self._look_alone:
            self.main.set_look(self._look_alone)
            self._look_alone = None

    def _turn_to_fit(self) -> None:
        """Half the room is narrow and tall, which suits a bushy tree better from left to right."""
        look, count = self.main.canvas.look, self.other.canvas.boxes_that_fit
        if count(turned := replace(look, sideways=True)) > WORTH_TURNING * count(look):
            self._look_alone = look
            self.main.set_look(turned)
        self.other.set_look(self.main.canvas.look)

    def picture_size(self) -> QSizeF:
        if not self.other.marked:
            return self.main.picture_size()
        sizes = [_captioned_size(view) for view in (self.main, self.other)]
        return QSizeF(sum(size.width() for size in sizes), max(size.height() for size in sizes))

    def paint_picture(self, painter: QPainter) -> None:
        if not self.other.marked:
            self.main.paint_picture(painter)
            return
        painter.save()
        for view in (self.main, self.other):
            painter.setFont(letterings().title.font)
            painter.setPen(QColor(theme.colours.text))
            painter.drawText(MARGIN, CAPTION_HEIGHT - MARGIN, _caption(view))
            painter.translate(0, CAPTION_HEIGHT)
            view.paint_picture(painter)
            painter.translate(_captioned_size(view).width(), -CAPTION_HEIGHT)
        painter.restore()


def _caption(view: TreeView) -> str:
    return ". ".join(view.caption.text().splitlines())


def _captioned_size(view: TreeView) -> QSizeF:
    size, caption = view.picture_size(), letterings().title.width(_caption(view))
    return QSizeF(max(size.width(), caption + 2 * MARGIN), size.height() + CAPTION_HEIGHT)
