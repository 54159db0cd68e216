"""Who becomes a parent. Each scheme draws `count` places in the population, with replacement."""

import numpy as np
from numpy.random import Generator

from core.arrays import Floats, Ints
from core.evolution.settings import EvolutionSettings


def select(fitness: Floats, count: int, settings: EvolutionSettings, rng: Generator) -> Ints:
    if settings.selection == "tournament":
        return by_tournament(fitness, count, settings.tournament_size, rng)
    weights = ranks(fitness) if settings.selection == "rank" else fitness.clip(min=0)
    return by_roulette(weights, count, rng)


def by_roulette(weights: Floats, count: int, rng: Generator) -> Ints:
    """In proportion to the weights, or evenly if they are all 0."""
    total = weights.sum()
    return rng.choice(len(weights), count, p=weights / total if total else None)


def ranks(fitness: Floats) -> Floats:
    """From 1 for the least fit. Equals share the mean of their ranks."""
    ordered = np.sort(fitness)
    return (ordered.searchsorted(fitness, "left") + ordered.searchsorted(fitness, "right") + 1) / 2


def by_tournament(fitness: Floats, count: int, size: int, rng: Generator) -> Ints:
    """The fittest of `size` trees drawn with replacement. The first drawn wins a tie."""
    entrants = rng.integers(len(fitness), size=(count, size))
    winners: Ints = entrants[np.arange(count), fitness[entrants].argmax(axis=1)]
    return winners
