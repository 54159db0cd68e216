"""For images, the inspector shows the image asked about, followed by its neighbours."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QWidget

from core.arrays import Ints
from core.dataset import Dataset
from gui_lab.views.controls import column
from gui_lab.views.selection import Selection

if TYPE_CHECKING:
    from gui_lab.views.images.gallery import Gallery

MOST_IMAGES = 6


class Likeness(QWidget):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection
        self._layout = column()
        self.setLayout(self._layout)
        self.gallery: Gallery | None = None  # loaded with the first images, to start quickly
        self.hide()

    def show_rows(self, data: Dataset, row: int | None, neighbours: Ints) -> None:
        self.setVisible(is_wanted := bool(data.schema.image_shape and len(neighbours)))
        if not is_wanted:
            return
        if self.gallery is None:
            from gui_lab.views.images.gallery import Gallery

            self.gallery = Gallery(self._selection)
            self.gallery.setFixedHeight(60)
            self._layout.addWidget(self.gallery)
            self.gallery.show()
        rows = neighbours if row is None else np.append(row, neighbours)
        self.gallery.show_images(data, rows[:MOST_IMAGES])
