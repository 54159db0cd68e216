"""A run's moments, kept within a budget however long it goes on."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np

from core.arrays import Floats, Ints
from core.errors import LabError, require
from core.evolution.forest import MISFIT
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Moment
from core.export.tables import Table

MOST_MOMENTS = 1_200  # besides the improvements
POPULATION_BYTES = 16 * 2**20
IMPROVEMENT_BYTES = 64 * 2**20


@dataclass(frozen=True, eq=False)
class PastRun:
    """What stays of a run when the next begins."""

    number: int
    settings: EvolutionSettings
    generations: Ints
    best: Floats

    @classmethod
    def of(cls, number: int, settings: EvolutionSettings, moments: Sequence[Moment]) -> "PastRun":
        generations = np.array([moment.generation for moment in moments])
        return cls(number, settings, generations, np.array([each.census.best for each in moments]))

    def name(self, current: EvolutionSettings) -> str:
        """It is named by how its settings differ from the current ones."""
        preset, words = self.settings.nearest_preset, []
        if preset and preset != current.nearest_preset:
            current, words = current.from_preset(preset), [f"{preset} preset"]
        for name, value in self.settings.changes(current).items():
            option = current.option(name)
            words.append(f"{option.label.lower()} {option.text(value)}")
        return ": ".join(filter(None, [f"Run {self.number}", ", ".join(words)]))

    def check(self) -> None:
        require(self.generations.shape == self.best.shape == (self.best.size,), "a curve is cut")


def is_due(generation: int) -> bool:
    """Every generation at first, then every second one, every fourth, and so on."""
    return generation % (1 << (generation // MOST_MOMENTS).bit_length()) == 0


class Archivist:
    """Keeps a growing list of moments within the budgets, going through it only now and then."""

    def __init__(self) -> None:
        self._share_added = 0.0  # of a budget, since the last thinning

    def tidy(self, moments: list[Moment], added: range, spared: int) -> None:
        """`added` are the places of the new moments. The one at `spared` stays whole."""
        for at in added:
            moment, earlier = moments[at], moments[max(0, at - 1)].champion
            if earlier.generation == moment.champion.generation and earlier is not moment.champion:
                moments[at] = replace(moment, champion=earlier)  # each batch brings its own copy
            size = _population_bytes(moment) + moment.is_improvement * _champion_bytes(moment)
            self._share_added += 1 / MOST_MOMENTS + size / POPULATION_BYTES
        if self._share_added > 0.1:
            moments[:], self._share_added = thinned(moments, spared), 0.0


def thinned(moments: Sequence[Moment], spared: int = 0) -> list[Moment]:
    """Evenly fewer populations and points, as needed. The first and last moments stay whole.

    Improvements all stay, unless their trees alone pass a budget of their own.
    """
    kept = list(moments)
    inner = [at for at in range(1, len(kept) - 1) if at != spared]
    sizes = {at: _population_bytes(kept[at]) for at in inner}
    for at in _surplus(kept, {at: size for at, size in sizes.items() if size}, POPULATION_BYTES):
        kept[at] = replace(kept[at], population=None)
    plain = {at: 1 for at in inner if not kept[at].is_improvement}
    better = {at: _champion_bytes(kept[at]) for at in inner if at not in plain}
    lost = {kept[at].generation for at in _surplus(kept, better, IMPROVEMENT_BYTES)}
    dropped = _surplus(kept, plain, MOST_MOMENTS)
    dropped |= {at for at in inner if kept[at].champion.generation in lost}
    return [moment for at, moment in enumerate(kept) if at not in dropped]


def place_at(moments: Sequence[Moment], generation: float) -> int:
    """The last moment up to this generation. Its champion is the best tree as of then."""
    return max(0, bisect_right(moments, generation, key=lambda moment: moment.generation) - 1)


def last_populated(moments: Sequence[Moment], generation: int) -> Moment:
    """The moment from which this generation is most quickly replayed."""
    for at in range(place_at(moments, generation), -1, -1):
        if moments[at].population:
            return moments[at]
    raise LabError(MISFIT)


def history_table(moments: Sequence[Moment]) -> Table:
    headers = ["Generation", "Best", "Mean", "Worst", "Mean leaves", "Diversity", "Trees scored"]
    return Table(headers, [astuple(moment.census) for moment in moments], "Fitness by generation")


def _champion_bytes(moment: Moment) -> int:
    return moment.champion.forest.genes.nbytes


def _population_bytes(moment: Moment) -> int:
    kept = moment.population
    return kept.forest.genes.nbytes + 4 * kept.leaves.nbytes if kept else 0


def _surplus(moments: Sequence[Moment], sizes: dict[int, int], budget: int) -> set[int]:
    """The places to give up, leaving the first in each of ever longer stretches of generations."""
    kept, stretch = list(sizes), 1
    while sum(sizes[at] for at in kept) > budget:
        stretch *= 2
        firsts = {moments[at].generation // stretch: at for at in reversed(kept)}
        kept = sorted(firsts.values()) if len(kept) > 1 else []
    return set(sizes).difference(kept)
