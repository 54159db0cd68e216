"""How neighbours choose a class."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.blocks import blocks
from core.neighbours.space import TIE

Votes = Literal["equal", "distance"]


@dataclass(frozen=True, eq=False)
class Ballot:
    """An entry for each query: the class chosen, and whether it tied."""

    winner: Ints
    is_tied: Bools


def vote_weights(distances: Floats, votes: Votes) -> Floats:
    """(queries, k): 1 each, or 1/d, except that exact matches then decide alone."""
    if votes == "equal":
        return np.ones(distances.shape)
    is_match = distances == 0
    inverse = 1 / np.maximum(distances, 1e-300)
    return np.where(is_match.any(axis=1, keepdims=True), is_match, inverse)


def vote(labels: Ints, weights: Floats) -> Ballot:
    """Count (queries, k) votes, nearest first. The class with the nearer neighbour wins a tie."""
    count, classes = len(labels), int(labels.max(initial=0)) + 1
    ballot = Ballot(np.empty(count, np.int64), np.empty(count, bool))
    for block in blocks(count, classes + labels.shape[1]):
        queries = np.arange(block.stop - block.start)
        # One column for each query, so that every step runs along the long side.
        boxes = np.ascontiguousarray(labels[block].T) * len(queries) + queries
        totals = np.bincount(boxes.ravel(), weights[block].T.ravel(), classes * len(queries))
        totals = totals.reshape(classes, -1)
        leads = totals >= totals.max(axis=0) * (1 - TIE)
        ballot.winner[block] = labels[block][queries, leads.take(boxes).argmax(axis=0)]
        ballot.is_tied[block] = leads.sum(axis=0) > 1
    return ballot
