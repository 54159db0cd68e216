"""Evolved decision trees, as a learner."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from core.dataset import Dataset
from core.evolution.cleanup import cleaned
from core.evolution.fitness import Fitness
from core.evolution.genome import Node
from core.evolution.loop import Evolution
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Census, Improvement
from core.evolution.space import collector_paused
from core.learners import Learner
from core.trees.model import TreeModel
from core.words import counted, listed

GREEDY_HELP = "Greedy help is on: the first trees are grown top-down, and gain suggests tests."


@dataclass(frozen=True, eq=False, kw_only=True)
class EvolvedTree(TreeModel):
    fitness: float
    generations: int
    best_generation: int
    trees_scored: int
    had_greedy_help: bool
    was_steered: bool = False  # stopped early or picked from the population

    @property
    def is_edited(self) -> bool:
        return self.was_steered

    @property
    def work(self) -> dict[str, int]:
        return {
            "trees scored": self.trees_scored,
            "generations": self.generations,
            "best generation": self.best_generation,
        }

    def text(self) -> str:
        return super().text() + f"\n\n{GREEDY_HELP}" * self.had_greedy_help

    def summary(self) -> dict[str, Any]:
        work = {name.replace(" ", "_"): count for name, count in self.work.items()}
        return {**super().summary(), "fitness": self.fitness, **work}


@collector_paused()
def fit(data: Dataset, settings: EvolutionSettings) -> EvolvedTree:
    evolution = Evolution(data, settings)
    (last,) = deque(evolution.run(), maxlen=1)
    return best_model(evolution.fitness, last.census, last.champion)


def best_model(fitness: Fitness, census: Census, champion: Improvement) -> EvolvedTree:
    """The result of a run that ends at this generation: the best tree ever seen, cleaned up."""
    (found,) = champion.forest.trees(fitness.space, [0])
    tree = cleaned(found, fitness) if fitness.settings.clean_up else found
    removed = counted(found.splits - tree.splits, "split")
    notices = () if tree is found else (f"The clean-up removed {removed} from the best tree.",)
    return model_of(tree, fitness, census, champion.generation, notices)


def model_of(
    tree: Node, fitness: Fitness, census: Census, found_in: int, notices: tuple[str, ...]
) -> EvolvedTree:
    return EvolvedTree(
        schema=fitness.space.data.schema,
        notices=(*_notices(fitness), *notices),
        tree=fitness.space.as_tree(tree),
        fitness=fitness.of([tree])[0],
        generations=census.generation,
        best_generation=found_in,
        trees_scored=census.trees_scored,
        had_greedy_help=fitness.settings.greedy,
    )


def _notices(fitness: Fitness) -> Iterator[str]:
    settings, data = fitness.settings, fitness.space.data
    if settings.fitness == "recall" and len(fitness.space.bits.classes) == 2:
        yield (
            "One leaf that always says the positive class has perfect recall. "
            "F1 also counts the false alarms."
        )
    asked = {question.column for question in fitness.space.questions}
    unasked = (column for column in range(len(data.schema.names)) if column not in asked)
    too_wide = [
        data.schema.names[column]
        for column in unasked
        if not data.schema.is_numeric[column] and len(set(data.cells[:, column])) > 1
    ]
    if too_wide:
        yield f"Left out, with too many values for a branch each: {listed(too_wide)}."


LEARNER = Learner(
    "evolve", "Evolved tree", EvolutionSettings, EvolvedTree, fit, is_random=lambda settings: True
)
