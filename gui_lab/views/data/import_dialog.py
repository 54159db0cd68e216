"""How a file is read, with a preview that follows every change."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPushButton,
    QSplitter,
    QTextBrowser,
    QWidget,
)

from core.export.tables import Cell, Table
from core.readers.notes import quoted, without_flags
from core.readers.preview import Preview, Request, preview
from core.readers.reading import NO_TARGET, Kind, ReadOptions, Role
from core.words import shortened
from gui_lab.jobs.protocol import Failure
from gui_lab.jobs.runner import Job, Runner, ignore
from gui_lab.theme import theme
from gui_lab.views.controls import column, combo_box, described, panel, row
from gui_lab.views.data.column_list import ColumnList, decoration
from gui_lab.views.data.explanations import as_list
from gui_lab.views.data.options_form import OptionsForm
from gui_lab.views.messages import Messages
from gui_lab.views.panels import Headline
from gui_lab.views.table import TableView
from gui_lab.views.text import label

JOB = "import/preview"
NO_CLASS_COLUMN = "No class column"


class ImportDialog(QDialog):
    chosen = Signal(object)  # the ReadOptions to open the file with

    def __init__(self, parent: QWidget, jobs: Runner, request: Request) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"How to read {Path(request.train[0]).name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.preview = Preview()
        self._jobs, self._request = jobs, request
        self.headline, self.messages = Headline(), Messages()
        self.form = OptionsForm(request.options, has_test_file=bool(request.test))
        self.columns = ColumnList()
        self.target = combo_box("Class column", "The column that the learners are to predict.")
        self.rows = TableView("Preview", "The first rows, as they are read.")
        self.remarks = described(QTextBrowser(), "Guesses", "What the reader has made of the file.")
        choices = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(choices.Open | choices.Cancel)
        self.open_button = self.buttons.button(choices.Open)
        self._lay_out()
        self.form.changed.connect(self._read)
        self.target.activated.connect(self._choose_target)
        self.columns.role_chosen.connect(self._choose_role)
        self.columns.kind_chosen.connect(self._choose_kind)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._read(request.options)

    def done(self, result: int) -> None:
        self._jobs.cancel(JOB)
        super().done(result)
        if result == QDialog.DialogCode.Accepted:
            options, candidates = self.form.options, self.preview.target_candidates
            self.chosen.emit(options.with_role(candidates[:1], "class") if candidates else options)

    def _lay_out(self) -> None:
        left = panel(
            column(
                label("Class column", "heading"),
                self.target,
                label("Layout", "heading"),
                self.form,
                label("What was found", "heading"),
                self.remarks,
            )
        )
        left.setFixedWidth(round(270 * theme.text_scale))
        tables = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        tables.addWidget(panel(column(self.columns, margin=0)))
        tables.addWidget(panel(column(label("First rows", "heading"), self.rows, margin=0)))
        for part in (tables.widget(0), tables.widget(1)):
            if part:
                part.setContentsMargins(0, 4, 0, 6)
        tables.setSizes([300, 250])
        layout = column(
            self.headline, self.messages, row(left, tables, spacing=14), self.buttons, margin=12
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(each is self.open_button)
        self.resize(
            (QSize(1000, 620) * theme.text_scale).boundedTo(self.screen().availableSize() * 0.95)
        )

    def _read(self, options: ReadOptions) -> None:
        def advanced(share_done: float, _: str) -> None:
            self.open_button.setText(f"Reading, {share_done:.0%}")

        self.form.show_options(options)
        self.open_button.setEnabled(False)
        self.headline.setEnabled(False)
        work = partial(preview, replace(self._request, options=options))
        self._jobs.start(Job(JOB, work, self._show, self._show_failure, ignore, advanced))

    def _show_failure(self, failure: Failure) -> None:
        self.open_button.setText("Open")
        self.messages.say_failure(failure)

    def _show(self, found: Preview) -> None:
        self.preview = found
        self.headline.show_facts(found.facts or ["The file cannot be read this way"])
        self.headline.setEnabled(True)
        self.open_button.setText("Open")
        self.open_button.setEnabled(found.problem is None)
        self.form.show_format(found.sheets, found.is_text)
        self.columns.show_columns(found.columns)
        self.remarks.setHtml(as_list(found.remarks))
        self._show_targets()
        self._show_rows()
        self._show_messages()

    def _show_targets(self) -> None:
        self.target.clear()
        self.target.addItems([NO_CLASS_COLUMN, *(use.name for use in self.preview.columns)])
        roles = [use.role for use in self.preview.columns]
        self.target.setCurrentIndex(roles.index("class") + 1 if "class" in roles else 0)
        self.target.setEnabled(bool(roles))

    def _show_rows(self) -> None:
        found = self.preview

        def decorate(_: int, place: int, role: int) -> Any:
            return decoration(found.columns[place - 1], role) if place and found.columns else None

        headers = [use.name for use in found.columns] or ["As written"]
        rows: list[list[Cell]] = [
            [line, *cells] for line, cells in zip(found.lines, found.rows, strict=True)
        ]
        self.rows.horizontalHeader().setStretchLastSection(not found.columns)
        self.rows.show_table(Table(["Line" if found.is_text else "Row", *headers], rows), decorate)

    def _show_messages(self) -> None:
        problem, candidates = self.preview.problem, self.preview.target_candidates
        ways = [
            (title, partial(self._read, options))
            for title, options in (problem.ways_out if problem else ())
        ]
        self.messages.say("error", without_flags(problem.message) if problem else "", "error", ways)
        question = (
            f"Which column is the class? It could be {' or '.join(map(quoted, candidates[:4]))}."
        )
        answers = [
            (shortened(name, 20), partial(self._choose_role, [name], "class"))
            for name in candidates[:4]
        ]
        self.messages.say("question", question if candidates else "", "warning", answers)

    def _choose_target(self, index: int) -> None:
        if index:
            self._choose_role([self.target.currentText()], "class")
        else:
            self._read(replace(self.form.options, target=NO_TARGET))

    def _choose_role(self, names: Sequence[str], role: Role | None) -> None:
        self._read(self.form.options.with_role(names, role))

    def _choose_kind(self, names: Sequence[str], kind: Kind | None) -> None:
        self._read(self.form.options.with_kind(names, kind))
