"""The first population."""

from collections.abc import Iterator
from random import Random

from core.evolution.fitness import Penalties
from core.evolution.genome import MOST_DEPTH, Node
from core.evolution.growth import KEEP_ALL, fitted, grown
from core.evolution.settings import EvolutionSettings
from core.evolution.space import Region, Space
from core.progress import report

SHALLOW = 3  # levels
DOING = "Growing the first trees"


def founders(
    space: Space, penalties: Penalties, settings: EvolutionSettings, rng: Random
) -> list[Node]:
    """Small random trees; with greedy help, full top-down trees and small, varied ones."""
    if not space.questions:
        return [space.root.leaf] * settings.population
    price = penalties.per_leaf if settings.greedy else KEEP_ALL

    def by_gain(region: Region) -> int | None:
        return region.best_question(max(0.0, 2 * rng.random() - 1))

    def at_random(region: Region) -> int | None:
        question = rng.randrange(len(space.questions))
        return question if region.is_divided_by(question) else None

    trees = list(_top_down(space, penalties, settings.max_leaves)) if settings.greedy else []
    while len(trees) < settings.population:
        report(len(trees) / settings.population, DOING)
        depth = SHALLOW if settings.greedy else rng.randint(1, SHALLOW)
        tree = grown(space.root, by_gain if settings.greedy else at_random, depth, price)
        while tree.leaves > settings.max_leaves:
            depth -= 1
            tree = fitted(tree.question, tree.children, space.root, depth, price)
        trees.append(tree)
    return trees


def _top_down(space: Space, penalties: Penalties, max_leaves: int) -> Iterator[Node]:
    """The tree that gain grows, pruned ever harder: as if no test were new, up to every one."""

    def by_gain(region: Region) -> int | None:
        report(0, DOING)
        return region.best_question()

    tree = grown(space.root, by_gain, MOST_DEPTH, penalties.per_leaf)
    for share_new in (0, 0.1, 0.3, 1):
        price = penalties.per_leaf + share_new * penalties.per_test
        while True:
            tree = fitted(tree.question, tree.children, space.root, MOST_DEPTH, price)
            if tree.leaves <= max_leaves:
                break
            price = 1.25 * price + 0.25
        yield tree
