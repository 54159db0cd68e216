"""The studies that have run so far, with a list to choose one of their experiments from."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from core.experiments.outcome import Finished, Outcome
from core.experiments.studies import Study
from gui_lab.views.text import tooltip


class History:
    def __init__(self, box: QComboBox) -> None:
        self._box = box
        self._box.setMaxVisibleItems(24)
        self.studies: tuple[Study, ...] = ()
        self.is_example = False  # if so, its one study makes way for the user's first
        self._live = 0  # the study that new runs belong to

    @property
    def position(self) -> int:
        return self._box.currentIndex()

    @property
    def study(self) -> Study:
        return self.studies[self._entries[self.position][0]]

    @property
    def outcome(self) -> Outcome:
        return self._entries[self.position][1]

    def reset(self, studies: Sequence[Study], position: int) -> None:
        self.studies, self.is_example = tuple(studies), False
        self._box.clear()
        for place, (number, outcome) in enumerate(self._entries):
            parts = self.studies[number].outcomes
            part = parts.index(outcome) + 1 if len(parts) > 1 else ""
            text = f"{number + 1}.{part} {outcome.experiment.heading}"
            self._box.addItem(text)
            about = tooltip(f"{text}\n{outcome.experiment.method(0)}")
            self._box.setItemData(place, about, Qt.ItemDataRole.ToolTipRole)
        self._box.view().setMinimumWidth(min(self._box.view().sizeHintForColumn(0) + 24, 720))
        self._box.setCurrentIndex(min(max(position, 0), self._box.count() - 1))

    def add(self, study: Study) -> None:
        kept = () if self.is_example else self.studies
        self.reset([*kept, study], sum(len(earlier.outcomes) for earlier in kept))

    def step(self) -> None:
        """Go to the study's next experiment, and from its last to its first."""
        parts = self.study.outcomes
        part = parts.index(self.outcome)
        self._box.setCurrentIndex(self.position - part + (part + 1) % len(parts))

    def remove_shown(self) -> None:
        self.reset([study for study in self.studies if study is not self.study], self.position)

    def make_live(self) -> Study:
        """From now on, `record` adds to the study on show."""
        self._live = self.studies.index(self.study)
        return self.study

    def record(self, batches: Sequence[Finished]) -> None:
        studies = list(self.studies)
        studies[self._live] = studies[self._live].with_runs(batches)
        self.studies = tuple(studies)

    @property
    def _entries(self) -> list[tuple[int, Outcome]]:
        return [(n, outcome) for n, study in enumerate(self.studies) for outcome in study.outcomes]
