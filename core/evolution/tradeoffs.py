"""A population as points of size against mistakes, and the best trade-offs among them."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Bools, Ints
from core.evolution.snapshots import Population


@dataclass(frozen=True, eq=False)
class Cloud:
    """An entry for each point, by leaves and then by mistakes."""

    leaves: Ints
    errors: Ints
    trees: Ints  # how many stand there
    fittest: Ints  # the place in the population of the fittest of them
    is_trade_off: Bools  # no other point is both as small and as accurate
    leader: int  # the point of the fittest tree of all

    @classmethod
    def of(cls, population: Population) -> "Cloud":
        order = np.lexsort((-population.fitness, population.errors, population.leaves))
        leaves, errors = population.leaves[order], population.errors[order]
        firsts = np.flatnonzero(np.diff(leaves, prepend=-1) | np.diff(errors, prepend=-1))
        leaves, errors = leaves[firsts], errors[firsts]
        is_trade_off = np.append(True, errors[1:] < np.minimum.accumulate(errors)[:-1])
        trees, fittest = np.diff(firsts, append=len(order)), order[firsts]
        leader = int(population.fitness[fittest].argmax())
        return cls(leaves, errors, trees, fittest, is_trade_off, leader)
