"""Which subtrees are folded: the user's choices, and otherwise as few as keep the tree legible."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.trees.outline import unfolding_order
from gui_lab.views.tree.drawing import Drawing, Look, Marked

MOST_OPEN = 96  # more splits than this fit on no screen
MOST_TRIES = 6
LEAST_PITCH = (95, 62)  # from one level to the next, sideways and top-down


def legible_folds(
    marked: Marked, look: Look, room: Floats, wanted: Sequence[int], opened: Bools
) -> Bools:
    """Open the splits with the most rows, as far as the drawing fits in `room`."""
    tree, along = marked.tree, look.along
    order = unfolding_order(tree, marked.has_branches & ~opened, wanted)
    order = order[np.argsort(marked.is_grey[order], kind="stable")]

    def folds(open_splits: Ints) -> Bools:
        folded = marked.has_branches & ~opened
        folded[open_splits] = folded[0] = False
        return folded

    def size(open_splits: Ints) -> Floats:
        return Drawing(marked, folds(open_splits), look).size

    if len(order) <= MOST_OPEN and (size(order) <= room).all():
        return folds(order)
    limit = np.maximum(room, size(order[:0]))
    if limit[along] > room[along]:  # a long lit path is all that there is room for
        return folds(order[:0])

    def most_that_fit(splits: Ints) -> int:
        counts = range(1, len(splits) + 1)
        return bisect_left(counts, True, key=lambda n: bool((size(splits[:n]) > limit).any()))

    def filled(splits: Ints, others: Ints) -> Ints:
        """Where the next split is too wide, a few smaller ones may still fit."""
        for node in others[~folds(splits)[tree.parent[others]]][:MOST_TRIES]:
            if (size(more := np.append(splits, node)) <= limit).all():
                splits = more
        return splits

    # One deep path must not stop the shallow splits behind it from opening.
    deepest = limit[along] // LEAST_PITCH[along]
    while deepest:
        shallow = order[tree.depths[order] < deepest][:MOST_OPEN]
        count = most_that_fit(shallow)
        if count == len(shallow) or size(shallow[: count + 1])[along] <= limit[along]:
            return folds(filled(shallow[:count], shallow[count + 1 :]))
        deepest = tree.depths[shallow[: count + 1]].max()
    return folds(order[:0])
