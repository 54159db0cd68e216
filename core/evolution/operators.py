"""Crossover and the mutations. Each makes a new subtree for one place in a tree."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from random import Random
from typing import Literal

from core.evolution.fitness import Fitness
from core.evolution.genome import MOST_DEPTH, Node, Path, asked_outside, questions_in
from core.evolution.growth import KEEP_ALL, fitted, grown
from core.evolution.settings import EvolutionSettings
from core.evolution.space import Region, Space

Operator = Literal["crossover", "change", "grow", "cut", "insert", "raise", "regrow"]
Site = tuple[Node, Region, Path]
Edit = tuple[Node, Path, Node]  # the old subtree, its place, and the new one
Mutation = Callable[[Node], Edit]

SPLITS, LEAVES, MISTAKES = attrgetter("splits"), attrgetter("leaves"), attrgetter("errors")
NEAR_THE_LEAVES = 3  # splits
REGROWN_DEPTH = 4
# With greedy help, the shares of new tests that gain suggests and that the tree already asks.
SUGGESTED, BORROWED = 0.15, 0.65


def _nodes(node: Node) -> int:
    return node.splits + node.leaves


class Operators:
    """`runners_up` counts the trees that mutations have scored and passed over for a better try."""

    def __init__(
        self, space: Space, fitness: Fitness, settings: EvolutionSettings, rng: Random
    ) -> None:
        self._space, self._fitness, self._draw = space, fitness, rng.random
        self._is_greedy, self._reshapes = settings.greedy, settings.reshape
        self._tries = settings.tries
        self._price = fitness.leaf_penalty if settings.greedy else KEEP_ALL
        self._widest = 1 + max((len(question.masks) for question in space.questions), default=0)
        self._question_count = len(space.questions)
        self.runners_up = 0
        shares: list[tuple[Operator, Mutation, int]] = [
            ("change", self.change, 6 * settings.change),
            ("grow", self.grow, 4 * settings.grow),
            ("cut", self.cut, 2 * settings.cut),
            ("insert", self.insert, 3 * settings.reshape),
            ("raise", self.lift, 2 * settings.reshape),
            ("regrow", self.regrow, settings.greedy and settings.grow),
        ]
        self.mutations = [(name, mutate) for name, mutate, share in shares for _ in range(share)]

    def cross(self, tree: Node, mate: Node) -> tuple[Edit, Path]:
        """Swap a subtree for one of the mate's, whose place is returned too.

        With reshaping, half the time it is the whole mate, cut down to the rows at that place.
        """
        is_whole = self._reshapes and self._draw() < 0.5
        donor, _, donor_path = (mate, None, ()) if is_whole else self._site(mate, _nodes)
        return self._put(self._site(tree, _nodes), donor.question, donor.children), donor_path

    def change(self, tree: Node) -> Edit:
        """Ask another test at a split, and deal its subtrees out to the new branches."""
        site = node, region, _ = self._site(tree, SPLITS)
        children = node.children[:: 1 if self._draw() < 0.5 else -1]
        return self._best_try(tree, site, [*children, *[region.leaf] * self._widest])

    def grow(self, tree: Node) -> Edit:
        """Split a leaf. Greedy help picks it in proportion to its mistakes."""
        site = self._site(tree, MISTAKES if self._is_greedy and tree.errors else LEAVES)
        return self._best_try(tree, site, [site[0]] * self._widest)

    def cut(self, tree: Node) -> Edit:
        """Make a leaf of a small subtree."""
        while (site := self._site(tree, SPLITS))[0].splits > NEAR_THE_LEAVES:
            pass
        node, region, path = site
        return node, path, region.leaf

    def insert(self, tree: Node) -> Edit:
        """Put a test above a split, with a copy of its subtree on every branch."""
        site = self._site(tree, SPLITS)
        return self._best_try(tree, site, [site[0]] * self._widest)

    def lift(self, tree: Node) -> Edit:
        """Raise one of a split's subtrees into its place."""
        site = self._site(tree, SPLITS)
        children = site[0].children or [tree]
        child = children[int(self._draw() * len(children))]
        return self._put(site, child.question, child.children)

    def regrow(self, tree: Node) -> Edit:
        """Ask a new test at a node, and grow a few levels below it by gain."""
        node, region, path = self._site(tree, _nodes)
        (first,) = self._questions(tree, region, 1)

        def choose(part: Region) -> int | None:
            is_first = part.rows == region.rows and region.is_divided_by(first)
            return first if is_first else part.best_question()

        room = min(REGROWN_DEPTH, MOST_DEPTH - len(path))
        return node, path, grown(region, choose, room, self._price)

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
            return node, path, tried[0] if tried else node
        self.runners_up += len(tried) - 1
        return node, path, self._fitness.best_subtree(tried, asked_outside(tree, path))

    def _put(self, site: Site, question: int, children: Sequence[Node]) -> Edit:
        node, region, path = site
        return node, path, fitted(question, children, region, MOST_DEPTH - len(path), self._price)

    def _questions(self, tree: Node, region: Region, count: int) -> Iterable[int]:
        """Up to `count` different tests."""
        draw, asked = self._draw, questions_in(tree.asks)
        drawn: dict[int, None] = {}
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
