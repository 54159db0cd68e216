"""Every choice in a run. The defaults are the `best` preset."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from core.settings import Settings, setting

TEXTBOOK = {
    "splits": "multiway",
    "selection": "proportionate",
    "replacement": "elitist",
    "crossover": 0.6,
    "mutation": 0.05,
    "greedy": False,
    "tries": 1,
    "reshape": False,
    "clean_up": False,
    "leaf_penalty": 0.25,
    "test_penalty": 0.0,
    "scale_penalties": False,
    "population": 100,
    "generations": 200,
    "patience": None,
}


def _more(default: Any, label: str, help: str, **limits: Any) -> Any:
    return setting(default, label, help, advanced=True, **limits)


@dataclass(frozen=True, kw_only=True)
class EvolutionSettings(Settings):
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"best": {}, "textbook": TEXTBOOK}

    population: int = setting(
        50, "Population", "How many trees there are in a generation.", least=10, most=10_000
    )
    generations: int = setting(
        250, "Generations", "End after this many generations.", least=1, most=10_000_000
    )
    selection: Literal["proportionate", "rank", "tournament"] = setting(
        "tournament",
        "Selection",
        "How parents are drawn: in proportion to fitness, in proportion to rank, "
        "or as the fittest of a few.",
    )
    tournament_size: int = _more(
        3,
        "Tournament size",
        "How many trees compete to be a parent.",
        least=1,
        most=100,
        only_when={"selection": ("tournament",)},
    )
    replacement: Literal["complete", "elitist", "own-parent"] = setting(
        "own-parent",
        "Replacement",
        "Who lives on: only the children; the children and the fittest parents; "
        "or each child in place of its own parent, if it is no worse.",
    )
    elites: int = _more(
        2,
        "Elites",
        "How many of the fittest trees live on unchanged.",
        least=1,
        most=9_999,
        only_when={"replacement": ("elitist",)},
    )
    crossover: float = setting(
        0.15, "Crossover", "The chance that a child takes a subtree from a second parent.", most=1
    )
    mutation: float = setting(0.9, "Mutation", "The chance that a child is mutated.", most=1)
    change: bool = _more(True, "Change a test", "A mutation may change what a node asks.")
    grow: bool = _more(True, "Grow a leaf", "A mutation may split a leaf.")
    cut: bool = _more(True, "Cut a subtree", "A mutation may cut a subtree near the leaves.")
    reshape: bool = _more(
        True, "Reshape", "A mutation may insert a test above a subtree, or raise a subtree."
    )
    greedy: bool = _more(
        True,
        "Greedy help",
        "Let information gain suggest tests, grow the first trees top-down, "
        "and drop splits that do not pay their penalty.",
    )
    tries: int = _more(
        10,
        "Tries",
        "A mutation that asks a new test tries this many, and keeps the best tree.",
        least=1,
        most=100,
    )
    splits: Literal["multiway", "binary"] = _more(
        "binary", "Splits", "A branch for each value, or a set of values against the rest."
    )
    thresholds: int = _more(
        32, "Thresholds", "The most thresholds tried on a numeric column.", least=1, most=255
    )
    fitness: Literal["accuracy", "balanced-accuracy", "precision", "recall", "f1"] = _more(
        "accuracy", "Fitness", "What is measured. Beyond two classes it is the macro average."
    )
    positive: Literal["first", "second"] = _more(
        "first",
        "Positive class",
        "Which of two classes is measured, in the order of the training file.",
        only_when={"fitness": ("precision", "recall", "f1")},
    )
    fitness_sample: float | None = _more(
        None,
        "Sample",
        "Measure fitness on this share of the training rows, drawn afresh each generation.",
        least=0.001,
        most=1,
    )
    leaf_penalty: float = _more(
        0.06, "Leaf penalty", "What each leaf after the first costs, in training rows.", most=10_000
    )
    test_penalty: float = _more(
        0.7, "Test penalty", "What each different test costs, in training rows.", most=10_000
    )
    scale_penalties: bool = _more(
        True,
        "Scale penalties",
        "Let the penalties follow the data: multiply them by the cube root of the mistakes "
        "that a small top-down tree makes.",
    )
    max_leaves: int = _more(2_000, "Most leaves", "No tree grows larger.", least=2, most=10_000)
    patience: int | None = _more(
        200, "Patience", "End after this many generations without a gain.", least=1
    )
    target_fitness: float | None = _more(
        None, "Target fitness", "End when a tree is this fit.", most=1
    )
    seconds: float | None = _more(
        None, "Seconds", "End after this long.", least=0.01, most=1_000_000
    )
    clean_up: bool = _more(
        True, "Clean up", "At the end, remove every split whose loss leaves the tree no less fit."
    )

    def lasting(self, generations: int) -> Self:
        """These settings, with no ending but this number of generations."""
        return self.but(generations=generations, patience=None, target_fitness=None, seconds=None)
