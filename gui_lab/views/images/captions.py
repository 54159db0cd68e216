"""Words for a moment of a run, and for a run that did not converge."""

from core.perceptron.model import Perceptron
from core.perceptron.replay import Moment
from core.perceptron.training import Training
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
        mistakes, wrong = (
            counted(moment.epoch.mistakes, "mistake"),
            training.count_wrong(moment.steps),
        )
        words = f"Epoch {number:,}: {mistakes} made, {wrong:,} still wrong."
    else:
        words = "The first weights, before any example."
    return f"{words}  Next: one {stride}" if stride else words


def advice(model: Perceptron) -> str:
    if model.converged:
        return ""
    if not model.still_wrong:
        return "No training example is wrong now, but the last epoch was not free of mistakes."
    if model.pixel_features:
        return f"{counted(model.still_wrong, 'image')} still wrong. Try more features or epochs."
    cause = "More epochs help only if a flat boundary can part the classes."
    return f"{counted(model.still_wrong, 'row')} still wrong. {cause}"
