"""A tree's branches, leaves and rules in words, the same in text, pictures and the inspector."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from core.dataset import Feature
from core.trees.tree import AT_MOST, Tree
from core.words import number

TRUE_WORDS = {"true", "yes"}
_SPARE_DECIMALS = re.compile(r"(?<=\.)(0*[1-9]\d{3})\d{3,}")


@dataclass(frozen=True, slots=True)
class Range:
    """The numbers that a branch admits: above < x ≤ at_most."""

    name: str
    above: float = -inf
    at_most: float = inf

    @property
    def label(self) -> str:
        return f"> {number(self.above)}" if self.at_most == inf else f"≤ {number(self.at_most)}"

    def __str__(self) -> str:
        both_ends = self.above > -inf and self.at_most < inf
        return f"{number(self.above) + ' < ' if both_ends else ''}{self.name} {self.label}"


@dataclass(frozen=True, slots=True)
class Values:
    """The values that a branch admits or, if negated, the only ones that it does not."""

    name: str
    values: tuple[str, ...]
    negated: bool = False

    @property
    def label(self) -> str:
        return "not " * self.negated + ", ".join(self.values)

    def __str__(self) -> str:
        if len(self.values) == 1:
            return f"{self.name} {'≠' if self.negated else '='} {self.values[0]}"
        return f"{self.name} {'not ' * self.negated}in {{{', '.join(self.values)}}}"


Condition = Range | Values


def branches(tree: Tree, node: int) -> dict[int, Condition]:
    """Each child with the condition that leads to it, in the order shown: ≤ and true first."""
    if not tree.is_split[node]:
        return {}
    feature, first = tree.schema.features[tree.column[node]], int(tree.first_child[node])
    if feature.is_numeric:
        low, cut = int(tree.routes[tree.first_route[node] + AT_MOST]), float(tree.threshold[node])
        return {
            first + low: Range(feature.name, at_most=cut),
            first + 1 - low: Range(feature.name, above=cut),
        }
    ways = list(enumerate(_values_by_branch(feature, tree.test(node).routes), first))
    return dict(sorted(ways, key=lambda way: way[1].label.lower() not in TRUE_WORDS))


def either(conditions: Sequence[Condition]) -> Condition:
    """The condition for several branches of one split on values, taken together."""
    if len(conditions) == 1:
        return conditions[0]
    values = (value for each in conditions if isinstance(each, Values) for value in each.values)
    return Values(conditions[0].name, tuple(values))


def depth_first(tree: Tree) -> Iterator[tuple[int, Condition | None]]:
    """Every node with the condition that leads to it, in reading order."""
    waiting: list[tuple[int, Condition | None]] = [(0, None)]
    while waiting:
        node, condition = waiting.pop()
        yield node, condition
        if tree.is_split[node]:
            waiting.extend(reversed(branches(tree, node).items()))


def narrowed(rule: dict[str, Condition], condition: Condition) -> dict[str, Condition]:
    """A rule with one more condition. It keeps a single condition for each column."""
    known = rule.get(condition.name)
    if isinstance(known, Range) and isinstance(condition, Range):
        above, at_most = max(known.above, condition.above), min(known.at_most, condition.at_most)
        condition = Range(known.name, above, at_most)
    elif isinstance(known, Values) and isinstance(condition, Values):
        condition = _both(known, condition)
    return rule | {condition.name: condition}


def rule_of(tree: Tree, node: int) -> list[Condition]:
    """What a row must satisfy to reach the node."""
    rule: dict[str, Condition] = {}
    for step in tree.path(node)[1:]:
        rule = narrowed(rule, branches(tree, int(tree.parent[step]))[step])
    return list(rule.values())


def abridged(threshold: str) -> str:
    """'≤ 0.1234…' for '≤ 0.123456789', where room is short."""
    spare = _SPARE_DECIMALS.search(threshold)
    return f"{threshold[: spare.end(1)]}…{threshold[spare.end() :]}" if spare else threshold


def class_name(tree: Tree, node: int) -> str:
    return tree.schema.classes[int(tree.prediction[node])]


def support(tree: Tree, node: int) -> str:
    """'prob = 0.75 (3/4)': how many of the node's rows have the class that it predicts."""
    right, rows = tree.counts[node, tree.prediction[node]], tree.sizes[node]
    return f"prob = {right / rows:.2f} ({right}/{rows})" if rows else "no training rows"


def _values_by_branch(feature: Feature, routes: tuple[int, ...]) -> list[Values]:
    taken: list[list[str]] = [[] for _ in range(max(routes) + 1)]
    for value, branch in zip(feature.values or (), routes, strict=False):
        if branch >= 0:
            taken[branch].append(value)
    ways = [Values(feature.name, tuple(values)) for values in taken]
    rest = routes[-1]  # the branch for values never seen
    if rest >= 0 and len(ways) == 2 and not len(taken[0]) == len(taken[1]) == 1:
        ways[rest] = replace(ways[1 - rest], negated=True)
    return ways


def _both(first: Values, second: Values) -> Values:
    if first.negated and second.negated:
        return replace(first, values=tuple(dict.fromkeys(first.values + second.values)))
    listed, other = (second, first) if first.negated else (first, second)
    named = set(other.values)
    return replace(listed, values=tuple(v for v in listed.values if (v in named) != other.negated))
