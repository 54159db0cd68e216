"""The current tree, with room beside it for a pinned one."""

from collections.abc import Sequence

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSplitter

from core.trees.tree import Tree
from gui_lab.theme import theme
from gui_lab.views.tree.lettering import letterings
from gui_lab.views.tree.picture import MARGIN
from gui_lab.views.tree.view import TreeView

CAPTION_HEIGHT = 26


class TreePair(QSplitter):
    """As a Picture it is the whole of both trees under their captions, or of the one alone."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self.setAccessibleName("Tree")
        self.main, self.other = TreeView(), TreeView()
        self.addWidget(self.main)
        self.addWidget(self.other)
        self.other.hide()
        self.other.setContentsMargins(6, 0, 0, 0)
        self.setHandleWidth(1)
        self.main.node_selected.connect(self.other.clear_selection)
        self.other.node_selected.connect(self.main.clear_selection)

    def show_other(self, tree: Tree | None, caption: str, highlighted: Sequence[int] = ()) -> None:
        """Set a tree beside the main one, or take it away."""
        opens, shown = tree is not None and self.other.isHidden(), self.other.canvas.scene
        self.other.setVisible(tree is not None)
        self.other.show_caption(caption)
        if opens:
            self.setSizes([self.width()] * 2)
        if not shown or tree is not shown.tree or [*highlighted] != [*shown.highlighted]:
            self.other.show_tree(tree, highlighted, keep_view=True)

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
