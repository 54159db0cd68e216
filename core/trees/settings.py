"""The choices in growing and pruning a tree."""

from dataclasses import dataclass
from typing import Literal

from core.settings import Settings, setting

Criterion = Literal["gain", "gain-ratio", "gain-per-value", "impurity", "gini"]


@dataclass(frozen=True, kw_only=True)
class TreeSettings(Settings):
    criterion: Criterion = setting(
        "gain", "Criterion", "How a split is scored. The column with the best score is chosen."
    )
    prune: Literal["none", "chi2", "reduced-error"] = setting(
        "none",
        "Pruning",
        "chi2 removes splits that could be chance. reduced-error holds out a third of the "
        "training rows, and removes splits that do not help on them.",
    )
    significance: float = setting(
        0.05,
        "Significance",
        "A split stays if its p-value is below this, or if a split beneath it stays.",
        most=1,
        only_when={"prune": ("chi2",)},
    )
    max_depth: int | None = setting(
        None, "Depth limit", "The most tests on any path from the root.", advanced=True
    )
    min_leaf: int | None = setting(
        None,
        "Smallest leaf",
        "The fewest training rows in a branch that has any.",
        least=1,
        advanced=True,
    )
    empty_branch: Literal["parent", "baseline"] = setting(
        "parent",
        "Empty branch",
        "What a branch without training rows, or a value never seen, predicts: the majority of "
        "the parent node, or that of all the training rows.",
        advanced=True,
    )
