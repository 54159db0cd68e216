"""The import dialog's fields for how a file is laid out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from core.readers.reading import DECIMAL_MARKS, SEPARATORS, ReadOptions
from gui_lab.views.controls import check_box, combo_box, described

GUESS = "Guess"
ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254"),
    *("latin-1", "mac-roman", "gb18030", "big5", "shift_jis", "cp949"),
)
# option: (label, tooltip, {text: value})
LISTS: Mapping[str, tuple[str, str, Mapping[str, Any]]] = {
    "sheet": ("Sheet", "The sheet that holds the table.", {}),
    "test_sheet": (
        "Test sheet",
        "The sheet of test rows, in the test file or this one.",
        {},
    ),
    "encoding": ("Encoding", "Change this if letters look wrong.", {e: e for e in ENCODINGS}),
    "separator": (
        "Separator",
        "What parts the cells. Gaps are two or more spaces.",
        {s: s for s in SEPARATORS},
    ),
    "header": ("Header row", "Whether a row names the columns.", {"yes": True, "no": False}),
    "decimal": (
        "Decimal mark",
        "Whether one and a half is 1.5 or 1,5.",
        {m: m for m in DECIMAL_MARKS},
    ),
}
# These change which columns there are, so choices about columns cannot outlast them.
RESHAPING = {"sheet", "encoding", "separator", "header", "skip", "plain"}


class OptionsForm(QWidget):
    changed = Signal(object)  # the new ReadOptions

    def __init__(self, options: ReadOptions, has_test_file: bool) -> None:
        super().__init__()
        self.options = options
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self.lists = {name: self._list(name) for name in LISTS}
        self.lists["test_sheet"].setItemText(0, GUESS if has_test_file else "None")
        self.skip = QSpinBox(minimum=-1, maximum=100_000)
        self.skip.setSpecialValueText(GUESS)
        self.skip.setKeyboardTracking(False)
        self._form.addRow(
            "Lines above",
            described(self.skip, "Lines above", "Lines to pass over before the table."),
        )
        self.missing = QLineEdit(placeholderText="such as -999; unknown")
        tip = "Further spellings of a missing value, with semicolons between them."
        self._form.addRow("Also missing", described(self.missing, "Also missing", tip))
        self.keep_case = self._switch("keep_case", "Letter case matters", "Keep Yes and yes apart.")
        self.plain = self._switch(
            "plain", "Treat as an unknown file", "Use no description of a well-known file."
        )
        self.show_options(options)
        self.show_format((), is_text=True)
        self.skip.valueChanged.connect(
            lambda lines: self._change("skip", None if lines < 0 else lines)
        )
        self.missing.textEdited.connect(self._change_missing)

    def show_options(self, options: ReadOptions) -> None:
        self.options = options
        for name, box in self.lists.items():
            value = getattr(options, name)
            if value is not None and box.findData(value) < 0:
                box.addItem(str(value), value)
            box.setCurrentIndex(0 if value is None else box.findData(value))
        self.skip.setValue(-1 if options.skip is None else options.skip)
        if _spellings(self.missing.text()) != options.missing:
            self.missing.setText("; ".join(options.missing))
        self.keep_case.setChecked(options.keep_case)
        self.plain.setChecked(options.plain)

    def show_format(self, sheets: Sequence[str], is_text: bool) -> None:
        """Show only the fields that mean something for this kind of file."""
        for name in ("sheet", "test_sheet"):
            box = self.lists[name]
            for sheet in sheets:
                if box.findData(sheet) < 0:
                    box.addItem(sheet, sheet)
            self._form.setRowVisible(box, len(sheets) > 1)
        for name in ("encoding", "separator"):
            self._form.setRowVisible(self.lists[name], is_text)

    def _list(self, name: str) -> QComboBox:
        title, tip, choices = LISTS[name]
        box = combo_box(title, tip, [GUESS])
        for text, value in choices.items():
            box.addItem(text, value)
        box.activated.connect(lambda: self._change(name, box.currentData()))
        self._form.addRow(title, box)
        return box

    def _switch(self, name: str, text: str, tip: str) -> QCheckBox:
        box = check_box(text, tip, lambda is_on: self._change(name, is_on))
        self._form.addRow(box)
        return box

    def _change_missing(self, text: str) -> None:
        self._change("missing", _spellings(text))

    def _change(self, name: str, value: Any) -> None:
        options = self.options
        if value == getattr(options, name):
            return
        if name in RESHAPING:
            options = replace(options, target=None, ignore=(), keep=(), categorical=(), numeric=())
        self.options = replace(options, **{name: value})
        self.changed.emit(self.options)


def _spellings(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(";"))))
