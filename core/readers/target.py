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
    *("class", "classes", "label", "labels", "target", "species"),
    *("klasse", "classe", "clase"),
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
        most = min(rows // 2, max(20, min(isqrt(rows), 100)))
        is_pair_of_codes = self.distinct == min(2, rows) and self.holds_codes
        return is_pair_of_codes or (2 <= self.distinct <= most and self.numbers.are_whole)

    @cached_property
    def holds_codes(self) -> bool:
        """Small whole numbers. In a few rows, or rows of one class, nothing else marks a class."""
        if self.is_text or not self.numbers.are_whole:
            return False
        return not (abs(self.numbers.values()) > 10).any()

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
        return Guess(named[-1], "of its name", named[:-1], is_by_name=True)
    if not candidates or (len(candidates) == 1 and not candidates[0].is_text):
        return Guess(None, "there is nothing else to learn from")
    if [(each.name.lower(), each.is_text) for each in candidates] == [("x", False), ("y", False)]:
        return Guess(None, "x and y look like coordinates")
    first, last = candidates[0], candidates[-1]
    texts = [each for each in candidates if each.is_text and each.distinct <= limits.CLASSES]
    if len(texts) == 1:
        could_be_last = texts[0] is not last and last.has_few_values and last.distinct <= 10
        return Guess(texts[0], "it is the only column of text", [last] if could_be_last else [])
    if last.has_few_values:
        could_be_first = _stands_out(first, candidates) and not _stands_out(last, candidates)
        return Guess(last, "it comes last and has few values", [first] if could_be_first else [])
    others = [each for each in texts if each.has_few_values and each is not first]
    if first.has_few_values:
        return Guess(first, "it comes first and has few values", others)
    if others:
        return Guess(others[-1], "it is the last column of text", others[:-1])
    codes = [each for each in (last, first) if each.holds_codes]
    if codes and len(candidates) > 2 and not all(each.numbers.are_whole for each in candidates):
        return Guess(codes[0], "it holds small whole numbers beside measurements", codes[1:])
    return Guess(None, "none is named like one, and the first and last have many values")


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
    # A "class" that is not last may be a feature, as on a ship, so a likely name is its rival.
    at_ends = [each for each in sure if each in (candidates[0], candidates[-1])]
    if not at_ends:
        return likely + sure
    return [each for each in likely if each is candidates[-1]] + at_ends


def _stands_out(one: Candidate, candidates: Sequence[Candidate]) -> bool:
    """Whether it has few values, and no other column has the same ones."""
    others = (each for each in candidates[:50] if each is not one)
    return one.has_few_values and not any(each.values == one.values for each in others)
