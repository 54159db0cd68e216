"""What the Experiments tab keeps in a workspace."""

from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import require
from core.experiments.axes import TRAIN_SIZE
from core.experiments.protocols import Protocol, folds_that_fit, has_test_rows
from core.experiments.studies import Study
from core.export.commands import parse_learner
from core.settings import Option
from core.sources import Source


@dataclass(frozen=True)
class Draft:
    """An experiment as it stands in the form, which need not be able to run."""

    sources: tuple[str, ...]  # by name
    learners: tuple[str, ...]
    protocol: Protocol
    vary: tuple[str, ...] = ()  # as in "k=1,3,5"

    @property
    def taking_part(self) -> tuple[str, ...]:
        """The learners that have every varied setting. The others sit out of a sweep."""
        varied = {text.partition("=")[0] for text in self.vary} - {TRAIN_SIZE}
        return tuple(text for text in self.learners if varied <= sweepable(text).keys())

    def check(self) -> None:
        for text in self.learners:
            parse_learner(text)


EXAMPLE = Draft(("votes",), ("knn --k 3", "tree", "tree --prune chi2"), Protocol())


def example_on(source: Source | None) -> Draft:
    """The example, on the user's own data if that is a table small enough to run unasked."""
    if source is None or source.all_rows.schema.image_shape or source.all_rows.cells.size > 50_000:
        return EXAMPLE
    has_enough_rows = len(source.all_rows.labelled()) >= EXAMPLE.protocol.folds
    return replace(EXAMPLE, sources=(source.name,)) if has_enough_rows else EXAMPLE


def blank_draft(source: Source) -> Draft:
    """No learners yet, and the protocol that suits the data."""
    protocol = Protocol(folds=folds_that_fit([source], 10))
    return Draft((), (), protocol.but(kind="test", seeds=5) if has_test_rows(source) else protocol)


def sweepable(learner: str) -> dict[str, Option]:
    """The settings that can be varied, by their names in a sweep."""
    options = parse_learner(learner)[1].options()
    return {of.flag[2:]: of for of in options if of.name != "seed" and not of.is_free_text}


@dataclass(frozen=True, eq=False)
class Notebook:
    draft: Draft
    studies: tuple[Study, ...]
    shown: int = 0  # counting through the experiments of all the studies


def as_one(studies: tuple[Study, ...]) -> Study:
    outcomes = tuple(outcome for study in studies for outcome in study.outcomes)
    return Study(studies[0].title if len(studies) == 1 else "Experiments", outcomes)


def study_in_workspace(path: Path) -> Study:
    from core.saving.workspaces import load_workspace

    tab = load_workspace(path, {"experiments": Notebook}).tabs.get("experiments")
    studies = tab.state.studies if tab else ()
    require(studies, f"{path} holds no experiments. Run some in the Experiments tab, and save it.")
    return as_one(studies)
