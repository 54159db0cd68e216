"""Asks how to generate X and O images, and which of the loaded classes is which letter."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from core.dataset import Dataset
from core.errors import LabError, require
from core.image_sets import GENERATED, letter_classes
from core.letters import LETTERS, LetterSettings, letters
from gui_lab.views.controls import STRETCH, check_box, column, combo_box, panel, row
from gui_lab.views.images.gallery import Gallery
from gui_lab.views.images.painting import fitted, paint_image
from gui_lab.views.selection import Selection
from gui_lab.views.settings_form import SettingsForm
from gui_lab.views.text import label

PREVIEWED = 20
Button = QDialogButtonBox.StandardButton


class LettersDialog(QDialog):
    def __init__(self, parent: QWidget, train: Dataset, settings: LetterSettings) -> None:
        super().__init__(parent)
        self.setWindowTitle("Generate X and O")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._train = train
        self.form = SettingsForm(settings)
        self.preview = Gallery(Selection(self))
        self.preview.setMinimumSize(330, 280)
        self.choices = [
            self._class_choice(*each) for each in zip(LETTERS, letter_classes(train), strict=True)
        ]
        tip = "Add the new images to the test images, instead of replacing them."
        self.keep_test = check_box("Keep the present test images", tip, lambda _: None)
        self.problem = label(role="heading", wrap=True)
        self.buttons = QDialogButtonBox(Button.Ok | Button.Cancel)
        self.buttons.button(Button.Ok).setText("Test on these")
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.form.changed.connect(self._refresh)
        self._place_parts()
        self._refresh()

    @property
    def names(self) -> tuple[str, str]:
        """The loaded set's classes for X and for O."""
        return self.choices[0].currentText(), self.choices[1].currentText()

    def _class_choice(self, letter: str, guess: str) -> QComboBox:
        tip = f"The class that your own images of {letter} have. One of them is shown beside it."
        choice = combo_box(f"Class of {letter}", tip)
        choice.setIconSize(QSize(30, 30))
        for name in dict.fromkeys([*self._train.schema.classes, guess]):
            choice.addItem(self._example_of(name), name)
        choice.setCurrentText(guess)
        choice.currentIndexChanged.connect(self._refresh)
        return choice

    def _example_of(self, name: str) -> QIcon:
        pixmap, classes = QPixmap(60, 60), self._train.schema.classes
        pixmap.fill(Qt.GlobalColor.transparent)
        if name in classes:
            with QPainter(pixmap) as painter:
                for image in self._train.images[self._train.labels == classes.index(name)][:1]:
                    paint_image(painter, image, fitted(image.shape, QRectF(pixmap.rect())))
        return QIcon(pixmap)

    def _place_parts(self) -> None:
        naming = QFormLayout()
        for letter, choice in zip(LETTERS, self.choices, strict=True):
            naming.addRow(label(f"{letter} is your class"), choice)
        left = panel(column(naming, self.form, self.keep_test, STRETCH, spacing=10))
        note = label(GENERATED, "muted", wrap=True)
        top = row(left, self.preview, spacing=14)
        self.setLayout(column(top, note, self.problem, self.buttons, margin=14))

    def _refresh(self) -> None:
        settings, problem = self.form.settings, ""
        try:
            some = settings.but(count=min(settings.count, PREVIEWED))
            made = letters(self._train.images.shape[1:], some)
            self.preview.show_images(Dataset.of_images(made.images, self.names, made.labels))
            require(len(set(self.names)) == 2, "Give X and O different classes.")
        except LabError as error:
            problem = str(error)
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.buttons.button(Button.Ok).setEnabled(not problem)
