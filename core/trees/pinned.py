"""A tree that is kept to be set beside another."""

from dataclasses import dataclass

from core.trees.settings import Criterion
from core.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class Pinned:
    title: str  # such as "ID3, gain on hepatitis"
    facts: str  # such as "Test 22/27 = 81.5%, 22 leaves"
    tree: Tree
    criterion: Criterion = "gain"  # by which its splits are explained
