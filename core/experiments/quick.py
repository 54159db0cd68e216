"""Short ways to the commonest experiments."""

from core.experiments.outcome import Outcome, require_results
from core.experiments.plan import Experiment
from core.experiments.protocols import Protocol
from core.experiments.runner import run
from core.export.commands import learner_text
from core.learners import Learner
from core.settings import Settings
from core.sources import Source


def cross_validate(learner: Learner, settings: Settings, source: Source, folds: int) -> Outcome:
    """One learner beside the baseline, on folds of the training rows. Test rows play no part."""
    protocol = Protocol(folds=folds, rows="training", seed=settings.seed)
    text = learner_text(learner, settings.but(seed=0))
    outcome = run(Experiment((source,), (text,), protocol))
    require_results([outcome])
    return outcome
