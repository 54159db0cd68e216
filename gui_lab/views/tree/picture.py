"""A whole tree as a picture to export: nothing folded, no name shortened, no widget needed."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter

from core.arrays import Bools
from gui_lab.views.legend import Legend
from gui_lab.views.tree.drawing import Drawing, Look, Marked
from gui_lab.views.tree.painting import Artist, Emphasis, legend_of

MARGIN = 8
PAGE = np.array([800.0, 600.0])
TOO_SMALL = 0.15  # the scale at which a huge tree's words are specks in an image


class TreePicture:
    def __init__(self, marked: Marked, look: Look, folded: Bools | None = None) -> None:
        self._marked, self._look = marked, replace(look, whole_names=True)
        self._folded = np.zeros(len(marked.tree), dtype=bool) if folded is None else folded

    @cached_property
    def drawing(self) -> Drawing:
        return Drawing(self._marked, self._folded, self._look, room=PAGE)

    @cached_property
    def _legend(self) -> Legend:
        return legend_of(self._marked, self.drawing.size[0])

    def picture_size(self) -> QSizeF:
        width, height = self.drawing.size
        width = max(width, self._legend.width)
        return QSizeF(width + 2 * MARGIN, height + self._legend.height + 2 * MARGIN)

    def paint_picture(self, painter: QPainter) -> None:
        drawing = self.drawing
        artist, boxes, emphasis = Artist(drawing), np.arange(len(drawing)), Emphasis.none(drawing)
        left, top = (self.picture_size().width() - drawing.size[0]) / 2, MARGIN
        scale = painter.transform().m11()
        painter.save()
        painter.translate(left - drawing.bounds[0], top - drawing.bounds[1])
        if scale < TOO_SMALL and isinstance(painter.device(), QImage):
            artist.sketch(painter, boxes, emphasis, np.full(2, scale))
        else:
            artist.paint(painter, boxes, emphasis, np.zeros((len(drawing), 2)))
        painter.restore()
        painter.save()
        painter.translate(0, drawing.size[1] + 1.5 * MARGIN)
        self._legend.paint(painter)
        painter.restore()
