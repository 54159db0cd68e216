"""Small jobs of the window's. They import on use, so that only the worker pays for that."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.evaluation.result import TRAINING_ONLY, Result
from core.learners import Learner
from core.readers.reading import Layout
from core.settings import Settings
from core.sources import Source
from core.words import percent


@dataclass(frozen=True)
class Folds:
    """A cross-validation, as a sentence, as the command's text, and as its JSON."""

    sentence: str
    text: str
    facts: dict[str, Any]
    notices: tuple[str, ...]

    def with_notices(self, others: tuple[str, ...]) -> tuple[str, ...]:
        """With folds, the training score is no longer the only one."""
        return tuple(each for each in dict.fromkeys(others + self.notices) if each != TRAINING_ONLY)


def cross_validation(learner: Learner, settings: Settings, source: Source, folds: int) -> Folds:
    from core.experiments.quick import cross_validate
    from core.reports.facts import outcome_facts
    from core.reports.text import outcome_text

    outcome = cross_validate(learner, settings, source, folds)
    spreads = {bool(group.variant.learner): group.spread("accuracy") for group in outcome.groups[0]}
    ours, baseline = spreads[True], spreads[False]
    assert ours and baseline
    sentence = (
        f"{folds} folds of the training rows: mean accuracy {percent(ours.mean)} "
        f"(standard deviation {percent(ours.sd)}), baseline {percent(baseline.mean)}."
    )
    return Folds(sentence, outcome_text(outcome), outcome_facts(outcome), outcome.notices)


def write_model(learner: Learner, result: Result[Any, Any], layout: Layout, path: Path) -> Path:
    from core.saving.models import SavedModel, save_model

    save_model(SavedModel.of(learner, result, layout), path)
    return path
