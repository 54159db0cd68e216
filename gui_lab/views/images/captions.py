"""Words for a moment of a run, and for a run that did not converge."""

from core.perceptron.replay import Moment
from core.perceptron.training import Training
from core.perceptron.watching import PerceptronResult
from core.words import counted


def caption(moment: Moment, training: Training, stride: str | None) -> str:
    """`stride` is what the next step would be, or None at the end of the run."""
    number, shown = moment.epoch.number, moment.example
    if shown:
        signs = set(shown.signs.tolist())
        done = " and ".join(
            word for sign, word in ((1, "added"), (-1, "subtracted")) if sign in signs
        )
        outcome = f"mistake {shown.mistakes:,}, features {done}" if done else "no mistake"
        words = (
            f"Epoch {number + 1:,}, example {shown.count:,} of {len(training.train):,}: {outcome}."
        )
    elif number:
        mistakes = counted(moment.epoch.mistakes, "mistake")
        wrong = training.count_wrong(moment.steps)
        words = f"Epoch {number:,}: {mistakes} made, {wrong:,} still wrong."
    else:
        words = "The first weights, before any example."
    return f"{words}  Next: one {stride}" if stride else words


def ending(result: PerceptronResult) -> str:
    model = result.model
    if model.converged:
        return f"Converged in {counted(model.epochs, 'epoch')}"
    return "Stopped" if model.epochs < result.settings.epochs else "Not converged"


def advice(result: PerceptronResult) -> str:
    model = result.model
    if model.converged:
        return ""
    if model.epochs < result.settings.epochs:
        return f"{model.outcome}."
    if model.pixel_features:
        return f"{model.outcome}. Try more features or epochs."
    return f"{model.outcome}. Perhaps no flat boundary parts the classes."
