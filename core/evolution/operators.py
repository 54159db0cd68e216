"""Crossover and the mutations. Each makes a new subtree for one place in a tree."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from random import Random
from typing import Literal

from core.evolution.fitness import Fitness
from core.evolution.genome import MOST_DEPTH, Node, Path, asked_outside, questions_in, with_subtree
from core.evolution.growth import KEEP_ALL, fitted, grown
from core.evolution.space import Region

Operator = Literal["crossover", "change", "grow", "cut", "insert", "raise", "regrow"]
Site = tuple[Node, Region, Path]  # a subtree, its rows and its place

SPLITS, LEAVES, MISTAKES = attrgetter("splits"), attrgetter("leaves"), attrgetter("errors")
NEAR_THE_LEAVES = 3  # splits
REGROWN_DEPTH = 4
# With greedy help, the shares of new tests that gain suggests and that the tree already asks.
SUGGESTED, BORROWED = 0.15, 0.65


@dataclass(slots=True)
class Edit:
    """What an operator does to a parent: at the end of the path, `new` takes the place of `old`."""

    old: Node
    path: Path
    new: Node
    mate_path: Path = ()  # in crossover, where the new subtree came from

    def child_of(self, parent: Node, max_leaves: int) -> Node | None:
        """None if the subtree stays as it was, or the child would be too large."""
        old, new = self.old, self.new
        if new is old or old.leaves == new.leaves == 1:
            return None
        fits = parent.leaves - old.leaves + new.leaves <= max_leaves
        return with_subtree(parent, self.path, new) if fits else None


def _nodes(node: Node) -> int:
    return node.splits + node.leaves


class Operators:
    """`cross`, `change`, `grow` and `cut` are the textbook's. The other three are extras.

    `runners_up` counts the trees that mutations have scored and passed over for a better try.
    """

    def __init__(self, fitness: Fitness, rng: Random) -> None:
        space, settings = fitness.space, fitness.settings
        self._space, self._fitness, self._draw = space, fitness, rng.random
        self._is_greedy, self._reshapes = settings.greedy, settings.reshape
        self._tries = settings.tries
        self._price = fitness.penalties.per_leaf if settings.greedy else KEEP_ALL
        self._widest = 1 + max((len(question.masks) for question in space.questions), default=0)
        self._question_count = len(space.questions)
        self.runners_up = 0
        shares: list[tuple[Operator, Callable[[Node], Edit], int]] = [
            ("change", self.change, 6 * settings.change),
            ("grow", self.grow, 4 * settings.grow),
            ("cut", self.cut, 2 * settings.cut),
            ("insert", self.insert, 3 * settings.reshape),
            ("raise", self.lift, 2 * settings.reshape),
            ("regrow", self.regrow, settings.greedy and settings.grow),
        ]
        self.mutations = [(name, mutate) for name, mutate, share in shares for _ in range(share)]

    def cross(self, tree: Node, mate: Node) -> Edit:
        """Swap a subtree for one of the mate's.

        With reshaping, half the time it is the whole mate, cut down to the rows at that place.
        """
        is_whole = self._reshapes and self._draw() < 0.5
        donor, _, donor_path = (mate, None, ()) if is_whole else self._site(mate, _nodes)
        return self._graft(donor, self._site(tree, _nodes), donor_path)

    def change(self, tree: Node) -> Edit:
        """Ask another test at a split, and deal its subtrees out to the new branches."""
        site = node, region, _ = self._site(tree, SPLITS)
        subtrees = node.children if self._draw() < 0.5 else node.children[::-1]
        return self._best_try(tree, site, [*subtrees, *[region.leaf] * self._widest])

    def grow(self, tree: Node) -> Edit:
        """Split a leaf. Greedy help picks it in proportion to its mistakes."""
        site = leaf, _, _ = self._site(
            tree, MISTAKES if self._is_greedy and tree.errors else LEAVES
        )
        return self._best_try(tree, site, [leaf] * self._widest)

    def cut(self, tree: Node) -> Edit:
        """Make a leaf of a small subtree."""
        while True:
            node, region, path = self._site(tree, SPLITS)
            if node.splits <= NEAR_THE_LEAVES:
                return Edit(node, path, region.leaf)

    def insert(self, tree: Node) -> Edit:
        """Put a test above a split, with a copy of its subtree on every branch."""
        site = node, _, _ = self._site(tree, SPLITS)
        return self._best_try(tree, site, [node] * self._widest)

    def lift(self, tree: Node) -> Edit:
        """Raise one of a split's subtrees into its place."""
        site = node, _, _ = self._site(tree, SPLITS)
        children = node.children or [node]
        return self._graft(children[int(self._draw() * len(children))], site)

    def regrow(self, tree: Node) -> Edit:
        """Ask a new test at a node, and grow a few levels below it by gain."""
        node, region, path = self._site(tree, _nodes)
        (first,) = self._questions(tree, region, 1)

        def choose(part: Region) -> int | None:
            is_first = part.rows == region.rows and region.is_divided_by(first)
            return first if is_first else part.best_question()

        room = min(REGROWN_DEPTH, MOST_DEPTH - len(path))
        return Edit(node, path, grown(region, choose, room, self._price))

    def _best_try(self, tree: Node, site: Site, children: Sequence[Node]) -> Edit:
        """Try a few tests at a site, each over as many of these subtrees as it has branches."""
        node, region, path = site
        room, price = MOST_DEPTH - len(path), self._price
        tried = []
        for question in self._questions(tree, region, self._tries):
            if question != node.question:
                subtree = fitted(question, children, region, room, price)
                if subtree.children or node.children:
                    tried.append(subtree)
        if len(tried) < 2:
            return Edit(node, path, tried[0] if tried else node)
        self.runners_up += len(tried) - 1
        return Edit(node, path, self._fitness.best_subtree(tried, asked_outside(tree, path)))

    def _graft(self, donor: Node, site: Site, mate_path: Path = ()) -> Edit:
        node, region, path = site
        new = fitted(donor.question, donor.children, region, MOST_DEPTH - len(path), self._price)
        return Edit(node, path, new, mate_path)

    def _questions(self, tree: Node, region: Region, count: int) -> Iterable[int]:
        """Up to `count` different tests."""
        draw, asked = self._draw, questions_in(tree.asks)
        drawn: dict[int, None] = {}  # a set that keeps its order
        for _ in range(count):
            chance, question = draw() if self._is_greedy else 1, None
            if chance < BORROWED and asked:
                question = asked[int(draw() * len(asked))]
            elif chance < BORROWED + SUGGESTED:
                question = region.best_question(draw())
            drawn[int(draw() * self._question_count) if question is None else question] = None
        return drawn

    def _site(self, tree: Node, weigh: Callable[[Node], int]) -> Site:
        """A random node. `weigh` totals the weights in a subtree; if that is 0, it is the root."""
        node, region = tree, self._space.root
        path: list[int] = []
        ticket = int(self._draw() * weigh(tree))
        while True:
            branch = 0
            for child in node.children:
                if ticket < (weight := weigh(child)):
                    break
                ticket -= weight
                branch += 1
            else:
                return node, region, path
            node, region = child, region[node.question][branch]
            path.append(branch)
