"""Why a node splits as it does: every column's score there, and the sums behind its own split."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.dataset import Dataset
from core.trees.criteria import IMPURITIES, Entropy, Gini, Impurity
from core.trees.level import Level
from core.trees.search import Search
from core.trees.settings import Criterion, TreeSettings
from core.trees.tree import Tree
from core.trees.wording import branches
from core.words import counted

MOST_TERMS = 8  # written out in one sum
MOST_BRANCHES = 12


class Candidate(NamedTuple):
    column: int
    score: float
    threshold: float | None
    is_best: bool


class Step(NamedTuple):
    """A line of working: `name`: `formula` = `value`."""

    name: str
    formula: str
    value: float


def candidates(data: Dataset, settings: TreeSettings, rows: Ints) -> list[Candidate]:
    """The columns that can split these training rows, from the best down."""
    if len(rows) < 2:
        return []
    search, labels = Search(data, settings), data.labels[rows]
    counts = np.bincount(labels, minlength=len(data.schema.classes))
    level = Level(rows, np.zeros(len(rows), dtype=np.int64), labels, counts[None])
    found = search.candidates(level)
    scores, is_best = found.scores[:, 0], found.is_best[:, 0]

    def threshold(column: int) -> float | None:
        if not data.schema.is_numeric[column]:
            return None
        cells = data.cells[rows, column]
        return float(search.thresholds(level, np.array([column]), found.cuts[column], cells)[0])

    order = np.argsort(-np.where(is_best, np.inf, scores), kind="stable")
    return [
        Candidate(column, float(scores[column]), threshold(column), bool(is_best[column]))
        for column in order[np.isfinite(scores[order])].tolist()
    ]


def candidates_at(
    tree: Tree, node: int, data: Dataset, settings: TreeSettings
) -> list[Candidate] | None:
    """None if the tree was not grown on these rows."""
    rows = np.flatnonzero(tree.subtrees([node])[tree.final_nodes(data.cells)])
    counts = np.bincount(data.labels[rows], minlength=len(data.schema.classes))
    is_ours = (
        len(rows) == tree.sizes[node]
        and (counts[: tree.counts.shape[1]] == tree.counts[node]).all()
    )
    return candidates(data, settings, rows) if is_ours else None


def working(tree: Tree, node: int, criterion: Criterion) -> list[Step]:
    """The score of a node's split, as a student would work it out. The last step is the score."""
    rows, present = int(tree.sizes[node]), tree.counts[0] > 0
    impurity = IMPURITIES[criterion](rows, int(present.sum()))
    ways = {child: way for child, way in branches(tree, node).items() if tree.sizes[child]}
    counts, sizes = tree.counts[[node, *ways]][:, present], tree.sizes[[*ways]]
    before, *each = impurity.of(counts).tolist()
    after = float(sizes @ each / rows)
    shares = [f"{size}/{rows} × {figure(value)}" for size, value in zip(sizes, each, strict=True)]
    name = impurity.name[0].upper() + impurity.name[1:]
    steps = [Step(f"{name} before", _formula(impurity, counts[0]), before)]
    for way, mix, value in zip([*ways.values()][:MOST_BRANCHES], counts[1:], each, strict=False):
        steps.append(Step(f"{way} ({counted(mix.sum(), 'row')})", _formula(impurity, mix), value))
    steps.append(Step(f"{name} after", _joined(" + ", shares), after))
    fall = "Gain" if isinstance(impurity, Entropy) else f"Fall in {impurity.name}"
    steps.append(Step(fall, f"{figure(before)} − {figure(after)}", max(before - after, 0)))
    return steps + _scaling(steps[-1].value, sizes, len(tree.children(node)), criterion)


def figure(value: float) -> str:
    """Four decimals, or three digits where those would hide a small score."""
    return "0" if value < 1e-13 else f"{value:.4f}" if value >= 0.001 else f"{value:.3g}"


def _scaling(gain: float, sizes: Ints, values: int, criterion: Criterion) -> list[Step]:
    if criterion == "gain-per-value":
        return [Step("Gain per value", f"{figure(gain)} ÷ {values}", gain / values)]
    if criterion == "gain-ratio":
        entropy = Entropy(int(sizes.sum()), len(sizes))
        spread = float(entropy.of(sizes[None])[0])
        return [
            Step("Entropy of the branch sizes", _formula(entropy, sizes), spread),
            Step("Gain ratio", f"{figure(gain)} ÷ {figure(spread)}", spread and gain / spread),
        ]
    return []


def _formula(impurity: Impurity, counts: Ints) -> str:
    """Nothing for a pure node, whose impurity is plainly 0."""
    shares = [f"{count}/{counts.sum()}" for count in counts if count]
    if len(shares) == 1:
        return ""
    if isinstance(impurity, Entropy):
        return "−" + _joined(" − ", [f"{share} log₂({share})" for share in shares])
    if isinstance(impurity, Gini):
        return "1 − " + _joined(" − ", [f"({share})²" for share in shares])
    return _joined(" × ", [f"{count}/{counts.sum()}" for count in counts])


def _joined(sign: str, terms: Sequence[str]) -> str:
    return sign.join(terms if len(terms) <= MOST_TERMS else [*terms[: MOST_TERMS - 1], "…"])
