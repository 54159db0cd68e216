"""The buttons for making and saving images."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from gui_lab.views.controls import button, column, combo_box, panel, refilling, row
from gui_lab.views.text import label


class ImageTools(QWidget):
    clear_wanted = Signal()
    copy_wanted = Signal()
    adding_wanted = Signal(str, str)  # the class's name; "training" or "test"
    letters_wanted = Signal()

    def __init__(self, fill_save_menu: Callable[[QMenu], None]) -> None:
        super().__init__()
        tip = "Draw on the large grid, and see the image classified as you draw."
        self.draw = button("Draw an image", tip, lambda: None)
        self.draw.setCheckable(True)
        self.clear = button("Clear", "Make the drawing white.", self.clear_wanted.emit)
        self.copy = button("Trace", "Start from the selected image.", self.copy_wanted.emit)
        self.class_name = combo_box("Class", "The drawing's true class. Type a word for a new one.")
        self.class_name.setEditable(True)
        self.class_name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.to_training = button(
            "To training", "Add it to the training images.", lambda: self._add("training")
        )
        self.to_test = button("To test", "Add it to the test images.", lambda: self._add("test"))
        naming = row(label("Add it as"), self.class_name)
        naming.setStretch(1, 1)
        self._drawing_tools = panel(
            column(row(self.clear, self.copy), naming, row(self.to_training, self.to_test))
        )
        self._drawing_tools.hide()
        tip = "Make fresh images of X and O to test on."
        self.generate = button("Generate X and O…", tip, self.letters_wanted.emit)
        self.save = button(
            "Save as PBM", "Save the images in one file, with their classes.", lambda: None
        )
        self.save.setMenu(refilling(QMenu(self.save), fill_save_menu))
        parts = (self.draw, self._drawing_tools, self.generate, self.save)
        self.setLayout(column(label("Images", "heading"), *parts))
        self.draw.toggled.connect(self._show_drawing_tools)

    def show_classes(self, classes: Sequence[str]) -> None:
        chosen = self.class_name.currentText()
        self.class_name.clear()
        self.class_name.addItems(list(classes))
        if chosen in classes:
            self.class_name.setCurrentIndex(classes.index(chosen))

    def _show_drawing_tools(self, is_drawing: bool) -> None:
        self._drawing_tools.setVisible(is_drawing)
        self.draw.setText("Stop drawing" if is_drawing else "Draw an image")

    def _add(self, destination: str) -> None:
        self.adding_wanted.emit(self.class_name.currentText().strip(), destination)
