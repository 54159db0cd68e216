"""What a saved model makes of a new file."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from core.export import scores as tables
from core.readers.notes import without_flags
from core.saving.models import Predictions
from core.words import counted, percent
from gui_lab.views.controls import STRETCH, button, column, menu_button, row
from gui_lab.views.messages import Messages
from gui_lab.views.panels import Headline
from gui_lab.views.rows import RowsPanel
from gui_lab.views.selection import Selection
from gui_lab.views.table import TableView


class PredictionsDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, found: Predictions) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(760, 560)
        scores = found.scores
        self.headline, messages, self.rows = Headline(), Messages(), RowsPanel(Selection(self))
        facts = [f"Test {scores.accuracy}", f"Baseline {percent(scores.baseline.value)}"]
        self.headline.show_facts(
            facts if scores.total else [counted(len(found.data), "row") + " predicted"]
        )
        messages.say_notices("notices", [*map(without_flags, found.notices)])
        self.rows.show_data(found.data, training_count=0)
        self.rows.show_predictions(scores.predicted)
        confusion = TableView("Confusion matrix", "Right-click to copy or save this table.", 6)
        confusion.show_table(tables.confusion_table(scores))
        export = menu_button("Export", "Copy or save the predictions.", self.rows.table.fill_menu)
        buttons = row(export, STRETCH, button("Close", "Close this window.", self.accept))
        self.setLayout(column(self.headline, messages, self.rows, confusion, buttons, margin=10))
        confusion.setVisible(bool(scores.total))
