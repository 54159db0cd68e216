"""What grown and evolved trees have in common as models."""

from dataclasses import dataclass
from typing import Any

from core.arrays import Ints
from core.dataset import Dataset
from core.errors import require
from core.export.trees import tree_as_text
from core.model import Model
from core.trees.tree import Tree


@dataclass(frozen=True, eq=False, kw_only=True)
class TreeModel(Model):
    """A subclass adds the work that it took to find the tree."""

    size_units = "leaf", "leaves"

    tree: Tree

    def predict(self, data: Dataset) -> Ints:
        return self.tree.predict(data)

    @property
    def size(self) -> int:
        return self.tree.leaves

    def summary(self) -> dict[str, Any]:
        tree = self.tree
        root = tree.schema.names[tree.column[0]] if tree.splits else None
        return {"root": root, "splits": tree.splits, "leaves": tree.leaves, "depth": tree.depth}

    def text(self) -> str:
        return tree_as_text(self.tree)

    def check(self) -> None:
        require(self.tree.schema == self.schema, "its tree is about other columns")
        self.tree.check()
