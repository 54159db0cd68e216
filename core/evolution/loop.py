"""The genetic algorithm: select, breed, score, replace."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from time import perf_counter

import numpy as np

from core.dataset import Dataset
from core.errors import LabError
from core.evolution.fitness import Fitness
from core.evolution.forest import MISFIT, Forest
from core.evolution.founders import founders
from core.evolution.genome import Node, Path, with_subtree
from core.evolution.operators import Edit, Operator, Operators
from core.evolution.replacement import children_needed, survivors
from core.evolution.selection import select
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Census, Generation, Improvement, Moment, Step
from core.evolution.space import Space
from core.progress import report

Birth = tuple[Operator, Node, Path, Node | None, Path]  # the parent and the mate, with places
REPORT_EVERY = 16  # children


class Evolution:
    """Each generation has its own random stream, so a run goes on alike from any moment."""

    def __init__(self, data: Dataset, settings: EvolutionSettings) -> None:
        self.settings = settings
        self.space = Space(data, settings)
        self.fitness = Fitness(self.space, settings)
        self._random = Random()
        self._operators = Operators(self.space, self.fitness, settings, self._random)

    def generations(self, start: Moment | None = None) -> Iterator[Generation]:
        """The first population or the moment's, and every generation after it, without end."""
        generation = self._restored(start) if start else self._first()
        try:
            yield generation
            while self.space.questions:
                with _collector_paused():
                    generation = self._next(generation)
                yield generation
        finally:
            self.space.forget()  # regions refer to each other, so they would outlive the run

    def run(self, start: Moment | None = None) -> Iterator[Generation]:
        """The generations up to and including the one that meets an ending."""
        began = perf_counter()
        for generation in self.generations(start):
            yield generation
            if ending(self.settings, generation, perf_counter() - began):
                return

    def _first(self) -> Generation:
        rng = self._stream(0)
        trees = founders(self.space, self.fitness, self.settings, self._random)
        fitness = self.fitness.of(trees)
        champion = _improvement(0, trees[fitness.index(max(fitness))], max(fitness), ())
        if (sample := self.fitness.draw_sample(rng)) is not None:
            fitness = self.fitness.of(trees, sample)
        return _generation(0, trees, fitness, len(trees), champion)

    def _restored(self, start: Moment) -> Generation:
        if (kept := start.population) is None or len(kept.forest) != self.settings.population:
            raise LabError(MISFIT)
        trees, fitness = kept.forest.trees(self.space), kept.fitness.tolist()
        return Generation(start.census, start.champion, tuple(trees), tuple(fitness))

    def _next(self, old: Generation) -> Generation:
        settings, number, champion = self.settings, old.census.generation + 1, old.champion
        rng = self._stream(number)
        drawn = select(np.array(old.fitness), 2 * children_needed(settings), settings, rng)
        parents, mates = drawn.reshape(2, -1).tolist()
        children, births = self._breed(old, parents, mates)

        scores = self.fitness.of(children)
        if (best := max(scores)) > champion.fitness:
            place = scores.index(best)
            champion = _improvement(number, children[place], best, births[place])

        trees, fitness = [*old.trees, *children], [*old.fitness, *scores]
        if (sample := self.fitness.draw_sample(rng)) is not None:
            fitness = self.fitness.of(trees, sample)
        kept = survivors(fitness, parents, settings)
        scored = old.census.trees_scored + sum(map(bool, births)) + self._operators.runners_up
        trees, fitness = [trees[place] for place in kept], [fitness[place] for place in kept]
        return _generation(number, trees, fitness, scored, champion)

    def _breed(
        self, old: Generation, parents: list[int], mates: list[int]
    ) -> tuple[list[Node], list[list[Birth]]]:
        """A child of each parent, and how it arose. With no births, it is a plain copy."""
        draw, operators, settings = self._random.random, self._operators, self.settings
        mutations, operators.runners_up = operators.mutations, 0
        children, histories = list[Node](), []
        for parent, mate in zip(parents, mates, strict=True):
            if len(children) % REPORT_EVERY == 0:
                report(min(1, old.census.generation / settings.generations), "Evolving")
            tree = old.trees[parent]
            births: list[Birth] = []
            if draw() < settings.crossover:
                edit, mate_path = operators.cross(tree, old.trees[mate])
                if child := self._edited(tree, edit):
                    births.append(("crossover", tree, edit[1], old.trees[mate], mate_path))
                    tree = child
            if draw() < settings.mutation and mutations:
                name, mutate = mutations[int(draw() * len(mutations))]
                if child := self._edited(tree, edit := mutate(tree)):
                    births.append((name, tree, edit[1], None, ()))
                    tree = child
            children.append(tree)
            histories.append(births)
        return children, histories

    def _edited(self, tree: Node, edit: Edit) -> Node | None:
        """None if the subtree stays as it was, or the tree would be too large."""
        old, path, new = edit
        if new is old or old.leaves == new.leaves == 1:
            return None
        fits = tree.leaves - old.leaves + new.leaves <= self.settings.max_leaves
        return with_subtree(tree, path, new) if fits else None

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


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Most nodes live for microseconds, and searching them for cycles is wasted time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _generation(
    number: int, trees: list[Node], fitness: list[float], scored: int, champion: Improvement
) -> Generation:
    size = len(trees)
    leaves = sum([tree.leaves for tree in trees]) / size
    diversity = len({(tree.errors, tree.leaves, tree.asks) for tree in trees}) / size
    mean = sum(fitness) / size
    census = Census(number, max(fitness), mean, min(fitness), leaves, diversity, scored)
    return Generation(census, champion, tuple(trees), tuple(fitness))


def _improvement(number: int, tree: Node, fitness: float, births: Sequence[Birth]) -> Improvement:
    trees, steps, child = [tree], list[Step](), 0
    for operator, parent, path, mate, mate_path in reversed(births):
        place = len(trees)
        trees += [parent, mate] if mate else [parent]
        mate_place = place + 1 if mate else None
        steps.insert(0, Step(operator, place, child, tuple(path), mate_place, tuple(mate_path)))
        child = place
    return Improvement(number, fitness, tree.errors, tree.leaves, Forest.of(trees), tuple(steps))
