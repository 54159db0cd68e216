"""The list of learners. Each is imported on first use, so a command loads only its own."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from core.dataset import Dataset
from core.errors import require
from core.model import Model
from core.settings import Settings
from core.words import listed


@dataclass(frozen=True)
class Learner:
    """A learner's module ends with `LEARNER = Learner(...)`."""

    name: str
    title: str
    settings: type[Settings]
    model: type[Model]
    fit: Callable[[Dataset, Any], Model]
    uses_classes: bool = True
    is_random: Callable[[Any], bool] = lambda settings: False  # does the seed matter much?

    def __reduce__(self) -> tuple[Any, ...]:
        return learner_named, (self.name,)  # travels to a worker by name


MODULES = {
    "knn": "core.neighbours",
    "kmeans": "core.kmeans",
    "tree": "core.trees.learner",
    "evolve": "core.evolution.learner",
    "perceptron": "core.perceptron",
}


def learner_named(name: str) -> Learner:
    require(name in MODULES, f"There is no learner called {name!r}: try {listed([*MODULES])}.")
    learner: Learner = import_module(MODULES[name]).LEARNER
    return learner
