"""Why one query gets its class: its neighbours, their votes, and any ties."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.neighbours.learner import NeighbourModel
from core.neighbours.space import TIE
from core.neighbours.voting import vote_weights


@dataclass(frozen=True, eq=False)
class Explanation:
    """The arrays have an entry for each neighbour, nearest first. Rows are the model's."""

    rows: Ints
    distances: Floats
    labels: Ints
    weights: Floats
    winner: int
    is_vote_tied: bool
    passed_over: int | None  # a row that is as near as the last neighbour, but comes later
    gaps: Floats  # for each column: what it puts into the distance to the nearest

    @property
    def tally(self) -> dict[int, float]:
        """Each class's votes, the winner first and then by votes."""
        totals = np.bincount(self.labels, self.weights)
        order = sorted(set(self.labels.tolist()), key=lambda c: (c != self.winner, -totals[c]))
        return {label: float(totals[label]) for label in order}


def explain(model: NeighbourModel, query: Floats, own_row: int | None = None) -> Explanation:
    """With `own_row`, the query is that training row, and is not its own neighbour."""
    k = model.settings.k
    found = model.nearest(query[None], k + 2)
    if own_row is not None and model.size > 1:
        found = found.without(np.array([own_row]))
    nearest, beyond = found.first(k), found.distances[0, k : k + 1]
    rows, distances, ballot = nearest.rows[0], nearest.distances[0], model.ballot(nearest)
    is_cut_tied = bool((beyond <= distances[-1] * (1 + TIE)).any())
    return Explanation(
        rows,
        distances,
        model.train.labels[rows],
        vote_weights(nearest.distances, model.settings.votes)[0],
        int(ballot.winner[0]),
        bool(ballot.is_tied[0]),
        int(found.rows[0, k]) if is_cut_tied else None,
        model.space.gaps(query, rows[0]),
    )
