"""A form for any learner's settings, made from their declaration."""

from collections.abc import Collection
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from core.errors import LabError
from core.settings import OFF, Option, Settings
from gui_lab.views.controls import column, combo_box, described, panel, wheel_proof
from gui_lab.views.text import label, menu_text, tooltip

S = TypeVar("S", bound=Settings)
CHANGED_PRESET = "changed"


class NumberField(QDoubleSpinBox):
    """A whole or decimal number. If it is optional, one step below the least value is "off"."""

    def __init__(self, option: Option) -> None:
        super().__init__()
        self._option = option
        is_whole = option.kind is int
        self.setLocale(QLocale.c())
        self.setDecimals(0 if is_whole else 9)
        self.setSingleStep(1 if is_whole else 0.01 if option.most <= 1 else 0.1)
        self.setRange(option.least - self.singleStep() * option.optional, option.most)
        self.setSpecialValueText(OFF if option.optional else "")
        self.setKeyboardTracking(False)
        self.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(72)

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        if self._option.optional and OFF.startswith(text.lower()):
            state = QValidator.State
            return (
                state.Acceptable if text.lower() == OFF else state.Intermediate,
                text.lower(),
                place,
            )
        # A comma is a decimal mark in 0,05 and a thousands mark in a whole number's 1,000.
        if self._option.kind is int:
            return super().validate(text.replace(",", ""), place - text.count(",", 0, place))
        return super().validate(text.replace(",", "."), place)

    def fixup(self, text: str) -> str:
        return OFF if self._option.optional and OFF.startswith(text) else text

    def textFromValue(self, value: float) -> str:
        return f"{value:.9f}".rstrip("0").rstrip(".")

    def read(self) -> float | None:
        return None if self.value() < self._option.least else self._option.kind(self.value())


Field = QCheckBox | QComboBox | QLineEdit | NumberField


class SettingsForm(QWidget, Generic[S]):
    """`changed` follows the user's edits and `edit`, but not `show_settings`."""

    changed = Signal()
    refused = Signal(str)  # values that do not go together; the form keeps the ones before

    def __init__(self, settings: S) -> None:
        super().__init__()
        self.settings = settings
        self.fields: dict[str, Field] = {}
        self._options = settings.options()
        self._hidden: Collection[str] = ()
        self._forms = {advanced: _form() for advanced in (False, True)}
        self.preset = self._add_presets() if settings.presets else None
        for option in self._options:
            self._add(option)
        self.more = self._more_button()
        self._advanced = panel(self._forms[True])
        self.setLayout(column(self._forms[False], self.more, self._advanced))
        self._advanced.hide()
        self.show_settings(settings)

    def show_settings(self, settings: S) -> None:
        self.settings = settings
        for option in self._options:
            field = self.fields[option.name]
            field.blockSignals(True)
            _write(field, getattr(settings, option.name))
            field.blockSignals(False)
            is_shown = option.applies_to(settings) and option.name not in self._hidden
            self._forms[option.advanced].setRowVisible(field, is_shown)
        self.more.setVisible(
            any(option.advanced and option.name not in self._hidden for option in self._options)
        )
        if self.preset and (name := settings.nearest_preset):
            is_exact = settings == settings.from_preset(name, seed=settings.seed)
            self.preset.setPlaceholderText(f"{name}, {CHANGED_PRESET}")
            self.preset.setCurrentIndex(self.preset.findText(name) if is_exact else -1)

    def hide_settings(self, *names: str) -> None:
        """Hide just these: they have no effect on this data, or the tab has its own control."""
        self._hidden = names
        self.show_settings(self.settings)

    def add_below(self, name: str, widget: QWidget) -> None:
        """Put another control for a main setting, such as a slider, under its field."""
        field, form = self.fields[name], self._forms[False]
        place: Any = form.getWidgetPosition(field)
        form.insertRow(place[0] + 1, widget)
        QWidget.setTabOrder(field, widget)

    def edit(self, **changes: Any) -> None:
        """Change settings as if the user had, as a slider elsewhere in the tab does."""
        try:
            self._adopt(self.settings.but(**changes))
        except LabError as error:
            self.show_settings(self.settings)
            self.refused.emit(str(error))

    def _adopt(self, settings: S) -> None:
        is_new = settings != self.settings
        self.show_settings(settings)
        if is_new:
            self.changed.emit()

    def _add(self, option: Option) -> None:
        def edit(value: object) -> None:
            self.edit(**{option.name: value})

        form = self._forms[option.advanced]
        if option.kind is bool:
            box = self.fields[option.name] = QCheckBox(menu_text(option.label))
            box.toggled.connect(edit)
            form.addRow(described(box, option.label, option.help))
            return
        if option.choices:
            choices = self.fields[option.name] = combo_box(
                option.label, option.help, option.choices
            )
            choices.setMinimumContentsLength(min(max(map(len, option.choices)) - 4, 12))
            choices.currentTextChanged.connect(edit)
        elif option.is_free_text:
            line = self.fields[option.name] = described(QLineEdit(), option.label, option.help)
            line.editingFinished.connect(lambda: edit(line.text().strip()))
        else:
            number = self.fields[option.name] = wheel_proof(NumberField(option))
            described(number, option.label, option.help)
            number.valueChanged.connect(lambda: edit(number.read()))
        name = label(option.label)
        name.setToolTip(tooltip(option.help))
        form.addRow(name, self.fields[option.name])

    def _add_presets(self) -> QComboBox:
        box = combo_box("Preset", "Sets all the values below at once.", self.settings.presets)
        box.textActivated.connect(
            lambda name: self._adopt(self.settings.from_preset(name, seed=self.settings.seed))
        )
        self._forms[False].addRow(label("Preset"), box)
        return box

    def _more_button(self) -> QToolButton:
        more = described(QToolButton(), "More settings", "Show the other settings.")
        more.setText("▸ More")
        more.setAutoRaise(True)
        more.clicked.connect(self._toggle_more)
        return more

    def _toggle_more(self) -> None:
        opens = self._advanced.isHidden()
        self._advanced.setVisible(opens)
        self.more.setText("▾ More" if opens else "▸ More")


def _form() -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setSpacing(6)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form


def _write(field: Field, value: Any) -> None:
    if isinstance(field, QCheckBox):
        field.setChecked(value)
    elif isinstance(field, QComboBox):
        field.setCurrentText(value)
    elif isinstance(field, QLineEdit):
        field.setText(value)
    else:
        field.setValue(field.minimum() if value is None else value)
