"""Guess which column holds the class."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import NamedTuple

from core.readers import limits
from core.readers.kinds import Numbers, filled_texts
from core.readers.spelling import name_words

_CLASS_NAMES = {
    "class",
    "classes",
    "label",
    "labels",
    "target",
    "species",
    "klasse",
    "classe",
    "clase",
}
_LIKELY_NAMES = {
    *("category", "outcome", "diagnosis", "variety", "decision", "response", "survived", "churn"),
    *("classification", "play", "result", "y"),
}


def is_class_name(name: str) -> bool:
    return name.casefold() in _CLASS_NAMES


@dataclass(frozen=True, eq=False)
class Candidate:
    """A column that could be the class."""

    place: int
    name: str
    numbers: Numbers
    is_text: bool

    @cached_property
    def values(self) -> frozenset[str]:
        return frozenset(filled_texts(self.numbers.column)[0])

    @cached_property
    def distinct(self) -> int:
        return len(self.values) if self.is_text else self.numbers.distinct

    @cached_property
    def has_few_values(self) -> bool:
        rows = len(self.numbers.column)
        if self.is_text:
            return self.distinct <= min(max(20, rows // 2), limits.CLASSES)
        most = min(max(2, rows // 2), max(20, min(isqrt(rows), 100)))
        return min(2, rows) <= self.distinct <= most and self.numbers.are_whole

    @property
    def is_measurement(self) -> bool:
        is_continuous = not self.is_text and self.distinct > 20 and not self.numbers.are_whole
        return is_continuous or self.distinct > limits.CLASSES


class Guess(NamedTuple):
    choice: Candidate | None
    why: str
    rivals: Sequence[Candidate] = ()  # if the choice is really open
    is_by_name: bool = False


def guess_target(candidates: Sequence[Candidate]) -> Guess:
    """By name; else the only text column; else the last or the first, if it has few values."""
    if named := _named_like_a_class(candidates):
        return Guess(named[-1], "going by its name", named[:-1], is_by_name=True)
    if not candidates or (len(candidates) == 1 and not candidates[0].is_text):
        return Guess(None, "there are too few columns")
    if [(each.name.lower(), each.is_text) for each in candidates] == [("x", False), ("y", False)]:
        return Guess(None, "x and y are taken for coordinates")
    first, last = candidates[0], candidates[-1]
    texts = [each for each in candidates if each.is_text and each.distinct <= limits.CLASSES]
    if len(texts) == 1:
        could_be_last = texts[0] is not last and last.has_few_values and last.distinct <= 10
        return Guess(texts[0], "as the only column of text", [last] * could_be_last)
    if last.has_few_values:
        could_be_first = _stands_out(first, candidates) and not _stands_out(last, candidates)
        return Guess(last, "as the last column, with few values", [first] * could_be_first)
    others = [each for each in texts if each.has_few_values and each is not first]
    if first.has_few_values:
        return Guess(first, "as the first column, since the last has many values", others)
    if others:
        return Guess(others[-1], "as the last column of text", others[:-1])
    return Guess(None, "no column is named like one, and the first and last have many values")


def _named_like_a_class(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The best last. "y" beside "x" is a coordinate."""
    words = {each: name_words(each.name) or [""] for each in candidates}
    sure = [e for e in candidates if is_class_name(e.name) and not e.is_measurement]
    likely_names = _LIKELY_NAMES - ({"y"} if ["x"] in words.values() else set())
    likely = [
        each
        for each in candidates
        if each not in sure
        and (
            " ".join(words[each]) in likely_names
            or _CLASS_NAMES & {words[each][0], words[each][-1]}
        )
        and each.has_few_values
    ]
    if not sure:
        return likely
    # A plain "class" at either end settles it. In the middle it may be a feature, as on a ship.
    at_ends = [each for each in sure if each in (candidates[0], candidates[-1])]
    return at_ends or likely + sure


def _stands_out(one: Candidate, candidates: Sequence[Candidate]) -> bool:
    """Whether it has few values, and no other column has the same ones."""
    others = (each for each in candidates[:50] if each is not one)
    return one.has_few_values and not any(each.values == one.values for each in others)
