"""Draw, generate and save images. New ones go into a source, and so into the workspace."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QMenu

from core.arrays import Bools
from core.dataset import Dataset
from core.errors import LabError
from core.files import write_file
from core.image_sets import Destination, with_images, with_letters
from core.letters import LetterSettings
from core.readers.writers import pbm_bytes
from core.sources import Source
from gui_lab.tabs.source import SourceTab
from gui_lab.views.controls import add_action
from gui_lab.views.dialogs import save_with_dialog
from gui_lab.views.images.gallery_panel import TEST
from gui_lab.views.images.letters_dialog import LettersDialog
from gui_lab.views.images.presenter import Presenter
from gui_lab.views.images.tools import ImageTools

FIRST_SEED = 100  # clear of the seeds that made the sample


class ImageActions:
    """`adopt` shows a changed source. It is told whether the training images are as they were."""

    def __init__(
        self, tab: SourceTab, presenter: Presenter, adopt: Callable[[Source, bool], None]
    ) -> None:
        self._tab, self._presenter, self._adopt = tab, presenter, adopt
        self._drawing: Bools = np.zeros((0, 0), dtype=bool)
        self.letter_settings = LetterSettings(seed=FIRST_SEED)
        self.tools = tools = ImageTools(self.fill_save_menu)
        tools.draw.toggled.connect(lambda: self.show_drawing(self.drawing))
        tools.clear_wanted.connect(lambda: self.show_drawing(np.zeros_like(self.drawing)))
        tools.copy_wanted.connect(lambda: self.show_drawing(presenter.rows.images[presenter.row]))
        tools.adding_wanted.connect(self._add_drawing)
        tools.letters_wanted.connect(self._ask_for_letters)
        presenter.dashboard.grid.drawn.connect(self._keep_drawing)

    @property
    def drawing(self) -> Bools:
        """It waits while Draw is off, and while other data is looked at."""
        shape = self._presenter.rows.schema.image_shape or (0, 0)
        return self._drawing if self._drawing.shape == shape else np.zeros(shape, dtype=bool)

    def show_data(self) -> None:
        schema = self._presenter.rows.schema
        self.tools.setVisible(schema.image_shape is not None)
        self.tools.show_classes(schema.classes)
        self.tools.draw.setChecked(self.tools.draw.isChecked() and bool(schema.image_shape))
        self._presenter.drawing = self.drawing if self.tools.draw.isChecked() else None

    def show_drawing(self, drawing: Bools) -> None:
        self._drawing = drawing if drawing.size else self._drawing
        self._presenter.show_drawing(self.drawing if self.tools.draw.isChecked() else None)

    def fill_save_menu(self, menu: QMenu) -> None:
        source = self._tab.source
        parts = {"training": source.split.train, "test": source.split.test, "all": source.all_rows}
        for part, data in parts.items():
            add_action(menu, f"Save {part} images as PBM…", partial(self._save, part, data), data)

    def _save(self, part: str, data: Dataset | None) -> None:
        assert data is not None
        name, kinds = f"{Path(self._tab.source.name).stem}-{part}", {".pbm": "Concatenated PBM"}
        save_with_dialog(self._tab, name, kinds, lambda path: write_file(path, pbm_bytes(data)))

    def _keep_drawing(self) -> None:
        self._drawing = self._presenter.dashboard.grid.image
        self._tab.workspace.note_edit()

    def _add_drawing(self, class_name: str, to: Destination) -> None:
        try:
            changed = with_images(self._tab.source, self.drawing[None], [class_name], to)
        except LabError as error:
            self._tab.complain(str(error))
            return
        self._drawing = np.zeros_like(self.drawing)
        self._adopt(changed, to == "test")
        self._presenter.dashboard.images.reveal_last(is_test=to == "test")

    def _ask_for_letters(self) -> None:
        source = self._tab.source
        dialog = LettersDialog(self._tab, source.split.train, self.letter_settings)

        def generate() -> None:
            settings, keeps = dialog.form.settings, dialog.keep_test.isChecked()
            self.letter_settings = settings.but(seed=(settings.seed + 1) % 2**31)  # fresh next time
            work = partial(with_letters, source, settings, dialog.names, keeps)
            self._tab.start_job("letters", work, self._show_letters, doing="Making images")

        dialog.accepted.connect(generate)
        dialog.open()

    def _show_letters(self, changed: Source) -> None:
        self._adopt(changed, True)
        self._presenter.dashboard.images.subset.setCurrentText(TEST)
