"""File dialogs that remember their folder, and message boxes that show text as text."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from core.errors import LabError

Button = QMessageBox.StandardButton


def last_folder() -> Path:
    return Path(str(QSettings().value("folder", str(Path.cwd()))))


def remember_folder(of_file: Path) -> None:
    QSettings().setValue("folder", str(of_file.absolute().parent))


def ask_files_to_open(parent: QWidget, title: str, kinds: str = "All files (*)") -> list[str]:
    paths, _ = QFileDialog.getOpenFileNames(parent, title, str(last_folder()), kinds)
    if paths:
        remember_folder(Path(paths[0]))
    return paths


def ask_file_to_save(parent: QWidget, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps each suffix to its description. The answer ends in one of the suffixes."""
    filters = {f"{about} (*{suffix})": suffix for suffix, about in kinds.items()}
    suggestion = last_folder() / re.sub(r"[^\w -]+", "-", name)
    text, chosen = QFileDialog.getSaveFileName(parent, "Save", str(suggestion), ";;".join(filters))
    if not text:
        return None
    path = Path(text)
    remember_folder(path)
    if path.suffix.lower() in kinds:
        return path
    # The dialog's own question about overwriting was about the name without the suffix.
    path = Path(text + filters.get(chosen, next(iter(kinds))))
    if path.exists() and ask(parent, f"Replace {path.name}?", Button.Yes | Button.No) != Button.Yes:
        return None
    return path


def save_with_dialog(
    parent: QWidget, name: str, kinds: Mapping[str, str], write: Callable[[Path], object]
) -> None:
    if path := ask_file_to_save(parent, name, kinds):
        try:
            write(path)
        except LabError as error:
            ask(parent, str(error), Button.Ok)


def ask(parent: QWidget, text: str, buttons: Button) -> Button:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "ML Lab", "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    answer = Button(box.exec())
    box.deleteLater()
    return answer
