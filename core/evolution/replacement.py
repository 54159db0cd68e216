"""Who lives on. Survivors are places in the old population followed by the children."""

from collections.abc import Sequence

from core.evolution.settings import EvolutionSettings


def children_needed(settings: EvolutionSettings) -> int:
    """There is always room for one, however many elites are asked for."""
    elites = settings.elites if settings.replacement == "elitist" else 0
    return max(1, settings.population - elites)


def survivors(
    fitness: Sequence[float], parents: Sequence[int], settings: EvolutionSettings
) -> list[int]:
    """`fitness` covers the old trees and then the children; `parents` has each child's parent."""
    size = len(fitness) - len(parents)
    children = range(size, len(fitness))
    if settings.replacement == "own-parent":
        places = list(range(size))
        for child, parent in zip(children, parents, strict=True):
            if fitness[child] >= fitness[places[parent]]:
                places[parent] = child
        return places
    fittest_first = sorted(range(size), key=fitness.__getitem__, reverse=True)
    return [*fittest_first[: size - len(children)], *children]
