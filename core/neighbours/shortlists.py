"""Quick, rounded searches for a few rows that surely include the k nearest and their ties."""

from collections.abc import Generator, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.blocks import blocks
from core.neighbours.scan import Scan
from core.neighbours.space import SCALING_ERROR, TIE, Points, Space
from core.threads import in_threads, one_thread_per_product

SCAN_CELLS = 2**19
TREE_CELLS = 2**18
# A tree pays with this many rows in each of the 2^columns corners of the space.
TREE_ROWS_PER_CORNER = {"euclidean": 100, "manhattan": 8}
TREE_LEAST_PAIRS = 10**7  # with fewer, a scan is over before SciPy has loaded


class Shortlist(NamedTuple):
    """Pairs of a query and a training row, sorted by `owner`, which indexes `queries`."""

    queries: Ints
    owner: Ints
    rows: Ints


def shortlists(space: Space, queries: Points, k: int) -> Iterator[Shortlist]:
    """Lists that cover each query once, in no particular order."""
    rows = _without_spare_copies(space.training_points, k)
    train = space.training_points
    if len(rows) < len(train):
        train = train[rows]
    waiting = np.arange(len(queries))
    with one_thread_per_product() as threads:
        if _suits_tree(space, len(train), len(queries)):
            waiting = yield from _by_tree(train, rows, queries, k, space.power, threads)
        if len(waiting):
            scan = Scan(train, queries, space.power, k)
            parts = [waiting[block] for block in blocks(len(waiting), scan.tile_rows, SCAN_CELLS)]
            for found in in_threads(partial(_by_scan, scan, rows, queries), parts, threads):
                yield from found


def _without_spare_copies(train: Points, k: int) -> Ints:
    """Of many equal rows only the first k can be neighbours, and the rest would flood the lists."""
    weights = np.sqrt(np.arange(2.5, 2.5 + train.scaled.shape[1] + train.codes.shape[1]))
    keys = np.einsum("ij,j", train.scaled, weights[: train.scaled.shape[1]])
    keys += np.einsum("ij,j", train.codes, np.log(weights[train.scaled.shape[1] :]))
    ranked = np.sort(keys)
    if np.count_nonzero(ranked[k:] == ranked[:-k]) * 100 < len(train):
        return np.arange(len(train))
    order = np.argsort(keys, kind="stable")
    is_copy = np.ones(len(train) - 1, dtype=bool)
    for column in (*train.numbers.T, *train.codes.T):
        is_copy &= np.diff(column[order]) == 0
    run = np.append(0, np.cumsum(~is_copy))
    return np.sort(np.append(order[:k], order[k:][run[k:] != run[:-k]]))


def _suits_tree(space: Space, rows: int, queries: int) -> bool:
    is_dense = rows >= TREE_ROWS_PER_CORNER[space.metric] * 2 ** len(space.numeric)
    is_numeric = len(space.numeric) > 0 and len(space.categorical) == 0
    return is_dense and is_numeric and rows * queries >= TREE_LEAST_PAIRS


def _by_tree(
    train: Points, rows: Ints, queries: Points, k: int, power: int, threads: int
) -> Generator[Shortlist, None, Ints]:
    """Search a k-d tree. Returns the queries with so many ties that they need a scan."""
    from scipy.spatial import KDTree

    plant = partial(KDTree, leafsize=48, balanced_tree=False, compact_nodes=False)
    tree = plant(train.scaled)
    rounding = SCALING_ERROR * np.abs(queries.scaled).sum(axis=1)
    waiting = plant(queries.scaled).indices  # in this order, one query follows the last one's path
    for length in (k + 1, 2 * k + 8, 8 * k + 64):
        unsure = [waiting[:0]]
        for block in blocks(len(waiting), length, TREE_CELLS):
            asked = waiting[block]
            distances, found = map(
                np.asarray, tree.query(queries.scaled[asked], length, p=power, workers=threads)
            )
            is_near = distances <= (distances[:, k - 1] * (1 + 2 * TIE) + rounding[asked])[:, None]
            is_sure = ~is_near[:, -1]
            unsure.append(asked[~is_sure])
            is_near, found = is_near[is_sure], found[is_sure]
            yield Shortlist(asked[is_sure], np.nonzero(is_near)[0], rows[found[is_near]])
        waiting = np.concatenate(unsure)
    return waiting


def _by_scan(scan: Scan, rows: Ints, queries: Points, asked: Ints) -> Iterable[Shortlist]:
    """If the lists are too long to hold at once, each half is left until it is wanted."""
    if pairs := scan.shortlist(queries[asked]):
        return [Shortlist(asked, pairs[0], rows[pairs[1]])]
    halves = np.array_split(asked, 2)
    return (found for half in halves for found in _by_scan(scan, rows, queries, half))
