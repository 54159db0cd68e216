"""The rows that are selected in a tab, shared by all of its views."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from core.arrays import Ints


class Selection(QObject):
    """`rows` index the tab's rows: the training rows, and then the test rows."""

    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: Ints = np.empty(0, dtype=np.int64)
        self.origin: object = None  # the view that made it, which need not follow it
        self.title = ""  # what the rows have in common, such as "die, predicted live"

    @property
    def row(self) -> int | None:
        """The selected row, if there is exactly one."""
        return int(self.rows[0]) if len(self.rows) == 1 else None

    def select(self, rows: ArrayLike, origin: object = None, title: str = "") -> None:
        self.rows = np.atleast_1d(np.asarray(rows, dtype=np.int64))
        self.origin, self.title = origin, title
        self.changed.emit()

    def clear(self) -> None:
        self.select([])
