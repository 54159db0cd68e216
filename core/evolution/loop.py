"""The genetic algorithm: select, breed, score, replace."""

from collections.abc import Iterator
from random import Random
from time import perf_counter

import numpy as np

from core.dataset import Dataset
from core.errors import LabError
from core.evolution.fitness import Fitness, Penalties
from core.evolution.forest import MISFIT
from core.evolution.founders import founders
from core.evolution.genome import Node
from core.evolution.operators import Operators
from core.evolution.replacement import children_needed, survivors
from core.evolution.selection import select
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Birth, Generation, Improvement, Moment
from core.evolution.space import Space, collector_paused
from core.progress import report


class Evolution:
    """Each generation has its own random stream, so a run goes on alike from any moment."""

    def __init__(self, data: Dataset, settings: EvolutionSettings) -> None:
        self.settings = settings
        self.space = Space(data, settings)
        self.penalties = Penalties.of(self.space, settings)
        self.fitness = Fitness(self.space, settings, self.penalties)
        self._random = Random()
        self._operators = Operators(self.fitness, self._random)
        self._share_done = 0.0

    def run(self, start: Moment | None = None) -> Iterator[Generation]:
        """The first population or the moment's, and each generation after it, up to an ending."""
        settings, began = self.settings, perf_counter()
        now = self._restored(start) if start else self._first()
        first = now.census.generation
        try:
            yield now
            while self.space.questions and not ending(
                settings, now, spent := perf_counter() - began
            ):
                share_bred = (now.census.generation - first) / (settings.generations - first)
                self._share_done = max(share_bred, spent / (settings.seconds or np.inf))
                with collector_paused():
                    now = self._next(now)
                yield now
        finally:
            self.space.forget()  # regions refer to each other, so they would outlive the run

    def _first(self) -> Generation:
        rng = self._stream(0)
        trees = founders(self.space, self.penalties, self.settings, self._random)
        fitness = self.fitness.of(trees)
        best = max(fitness)
        champion = Improvement.of(0, trees[fitness.index(best)], best, self.penalties)
        if (sample := self.fitness.draw_sample(rng)) is not None:
            fitness = self.fitness.of(trees, sample)
        return Generation.of(0, trees, fitness, len(trees), champion)

    def _next(self, old: Generation) -> Generation:
        settings, number, champion = self.settings, old.census.generation + 1, old.champion
        rng, self._operators.runners_up = self._stream(number), 0

        # Select a parent and a mate for each child.
        drawn = select(np.array(old.fitness), 2 * children_needed(settings), settings, rng)
        parents, mates = drawn.reshape(2, -1).tolist()

        # Breed.
        couples = zip(parents, mates, strict=True)
        brood = [self._child(old.trees[parent], old.trees[mate]) for parent, mate in couples]
        children, births = zip(*brood, strict=True)

        # Score, and remember the best tree ever seen.
        scores = self.fitness.of(children)
        scored = old.census.trees_scored + sum(map(bool, births)) + self._operators.runners_up
        if (best := max(scores)) > champion.fitness:
            place = scores.index(best)
            champion = Improvement.of(number, children[place], best, self.penalties, births[place])

        # Replace.
        trees, fitness = [*old.trees, *children], [*old.fitness, *scores]
        if (sample := self.fitness.draw_sample(rng)) is not None:
            fitness = self.fitness.of(trees, sample)
        kept = survivors(fitness, parents, settings)
        trees, fitness = [trees[place] for place in kept], [fitness[place] for place in kept]
        return Generation.of(number, trees, fitness, scored, champion)

    def _child(self, tree: Node, mate: Node) -> tuple[Node, list[Birth]]:
        """Crossover and then mutation, each by chance. With no births, it is a plain copy."""
        report(self._share_done, "Evolving")
        draw, operators, settings = self._random.random, self._operators, self.settings
        births: list[Birth] = []
        if draw() < settings.crossover:
            edit = operators.cross(tree, mate)
            if child := edit.child_of(tree, settings.max_leaves):
                births.append(("crossover", tree, mate, edit))
                tree = child
        if draw() < settings.mutation and (mutations := operators.mutations):
            name, mutate = mutations[int(draw() * len(mutations))]
            edit = mutate(tree)
            if child := edit.child_of(tree, settings.max_leaves):
                births.append((name, tree, None, edit))
                tree = child
        return tree, births

    def _restored(self, start: Moment) -> Generation:
        if (kept := start.population) is None or len(kept.forest) != self.settings.population:
            raise LabError(MISFIT)
        trees, fitness = kept.forest.trees(self.space), kept.fitness.tolist()
        return Generation(start.census, start.champion, tuple(trees), tuple(fitness))

    def _stream(self, generation: int) -> np.random.Generator:
        self._random.seed(self.settings.seed << 64 | generation)
        return np.random.default_rng(self._random.getrandbits(64))


def ending(settings: EvolutionSettings, now: Generation | Moment, seconds: float) -> str | None:
    """The name of the setting that ends a run here, if one does."""
    reached = {
        "target_fitness": now.champion.fitness,
        "generations": now.census.generation,
        "patience": now.census.generation - now.champion.generation,
        "seconds": seconds,
    }
    for name, value in reached.items():
        if (limit := getattr(settings, name)) is not None and value >= limit:
            return name
    return None
