"""The gallery of a perceptron's images, with a choice of which to show and their live score."""

import numpy as np
from PySide6.QtWidgets import QScrollBar

from core.arrays import Ints
from core.dataset import NO_CLASS, Dataset
from core.words import counted
from gui_lab.views.controls import combo_box
from gui_lab.views.images.gallery import Gallery
from gui_lab.views.images.titled import Titled, class_key
from gui_lab.views.selection import Selection

TRAINING, WRONG, CLASHES, TEST = "Training", "Still wrong", "Equal features", "Test"
_IF_EMPTY = {
    TRAINING: "There are no training images.",
    WRONG: "No training image is wrong.",
    CLASHES: "No two images of different classes have equal features.",
    TEST: "There are no test images. Draw or generate some.",
}


class GalleryPanel(Titled):
    def __init__(self, selection: Selection) -> None:
        self.gallery = Gallery(selection)
        self.subset = combo_box("Images shown", "Which images the gallery shows.", _IF_EMPTY)
        self.subset.setMinimumContentsLength(10)
        super().__init__(self.gallery, self.gallery, self.subset)
        self._training_count = 0
        self._selection = selection
        selection.changed.connect(self._follow_selection)

    @property
    def shown(self) -> str:
        return self.subset.currentText()

    def show_data(self, rows: Dataset, training_count: int) -> None:
        self._training_count = training_count
        if rows is not self.gallery.data:
            self.gallery.show_images(rows)

    def show_predictions(self, predicted: Ints, clashes: list[Ints]) -> None:
        """A class or NO_CLASS for each row. The clashes matter only while they are shown."""
        assert self.gallery.data is not None
        data, every = self.gallery.data, np.arange(len(predicted))
        is_judged = (predicted != NO_CLASS) & (data.labels != NO_CLASS)
        is_wrong, is_training = is_judged & (predicted != data.labels), every < self._training_count
        subsets = {TRAINING: is_training, WRONG: is_training & is_wrong, TEST: ~is_training}
        rows = (
            every[subsets[self.shown]]
            if self.shown in subsets
            else np.concatenate([every[:0], *clashes])
        )
        self.gallery.empty_text = _IF_EMPTY[self.shown]
        self.gallery.show_rows(rows)
        self.gallery.show_predictions(predicted)
        wrong = f", {is_wrong[rows].sum():,} wrong" if is_judged[rows].any() else ""
        self.say(counted(len(rows), "image") + wrong, class_key(data.schema.classes))

    def reveal_last(self, is_test: bool) -> None:
        self.subset.setCurrentText(TEST if is_test else TRAINING)
        self.gallery.verticalScrollBar().triggerAction(QScrollBar.SliderAction.SliderToMaximum)

    def _follow_selection(self) -> None:
        """Turn to the images that hold a selection made elsewhere."""
        rows = self._selection.rows
        if len(rows) and rows[0] not in self.gallery.rows:
            self.subset.setCurrentText(TRAINING if rows[0] < self._training_count else TEST)
            self.gallery.reveal_selection()
