"""The headline, the inspector and the help page."""

from collections.abc import Sequence
from dataclasses import astuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QLabel, QScrollArea, QTextBrowser, QWidget

from core.files import resource_file
from gui_lab.theme import theme
from gui_lab.views.controls import STRETCH, column, panel
from gui_lab.views.text import escape, label, rich_label, selectable


class Headline(QLabel):
    """One line of results in words and fractions. If it must wrap, it does so between facts."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", "headline")
        self.setAccessibleName("Results")
        selectable(self)
        self.facts: Sequence[str] = ()

    def show_facts(self, facts: Sequence[str]) -> None:
        self.facts = facts
        unbroken = (fact.replace(" ", "\u00a0") if len(fact) < 45 else fact for fact in facts)
        self.setText("    ".join(unbroken))


class Inspector(QScrollArea):
    """Answers "why?" for whatever is selected: a title, rich text, and any widgets added."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Inspector")
        self.hint = ""  # shown while nothing is selected
        self.title, self.body = selectable(label("Inspector", "heading", wrap=True)), rich_label()
        self._colours = theme.colours
        theme.changed.connect(self._recolour)
        self._layout = column(self.title, self.body, STRETCH, margin=8)
        self.setWidget(panel(self._layout))

    def add(self, widget: QWidget, above_text: bool = False) -> None:
        self._layout.insertWidget(1 if above_text else self._layout.count() - 1, widget)

    def explain(self, title: str, html: str) -> None:
        """The title is plain text. In the HTML, users' text must have been through `escape`."""
        self.title.setText(title)
        self.body.setText(html)

    def clear(self) -> None:
        self.explain("Inspector", escape(self.hint))

    def _recolour(self) -> None:
        """The text names the colours of the theme in which it was written."""
        html = self.body.text()
        for old, new in zip(astuple(self._colours), astuple(theme.colours), strict=True):
            html = html.replace(f'color: {old}"', f'color: {new}"')
        self._colours = theme.colours
        self.body.setText(html)


class HelpPage(QWidget):
    """A page of resources/help, read when it is first shown. `add` puts a live example below it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setAccessibleName("How it works")
        self.browser.document().setDocumentMargin(10)
        self.browser.document().setIndentWidth(20)
        self._layout = column(self.browser, spacing=0)
        self.setLayout(self._layout)
        theme.changed.connect(self._load)

    def add(self, widget: QWidget) -> None:
        self._layout.addWidget(widget)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._load()

    def _load(self) -> None:
        if not self.isVisible():
            return
        place = self.browser.verticalScrollBar().value()
        self.browser.setMarkdown(resource_file("help", f"{self._name}.md").read_text("utf-8"))
        self._calm_headings()
        self.browser.verticalScrollBar().setValue(place)

    def _calm_headings(self) -> None:
        """Markdown's headings are sized for a page, and would fill this narrow panel."""
        block = self.browser.document().begin()
        while block.isValid():
            if level := block.blockFormat().headingLevel():
                cursor = QTextCursor(block)
                cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
                letters, paragraph = cursor.charFormat(), block.blockFormat()
                letters.setProperty(QTextFormat.Property.FontSizeAdjustment, int(level == 1))
                paragraph.setTopMargin(10)
                cursor.setCharFormat(letters)
                cursor.setBlockFormat(paragraph)
            block = block.next()
