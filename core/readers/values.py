"""A categorical column's values: which spellings are one value, and in what order they stand."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from math import isfinite

import numpy as np

from core.arrays import Ints
from core.dataset import MISSING, NO_CLASS
from core.readers.columns import Column
from core.readers.spelling import NO_VALUE, POINT, number_in
from core.words import number

_YES, _NO = {"true", "yes", "t", "y"}, {"false", "no", "f", "n"}
_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:\.0*)?")
_YES_AND_NO = ({"yes", "no"}, {"y", "n"}, {"t", "f"})


def are_codes(values: Iterable[str]) -> bool:
    """Codes of one or two letters, in which case matters: the genes Aa and AA."""
    folded = {value.casefold() for value in values} - NO_VALUE
    return all(len(value) <= 2 for value in folded) and not any(
        folded <= pair for pair in _YES_AND_NO
    )


def without_exponent(text: str) -> str:
    """numpy saves the class 1 as 1.000000000000000000e+00."""
    is_saved_by_numpy = "e+0" in text and re.fullmatch(r"-?\d\.\d{6,}e\+0\d", text)
    return number(float(text)) if is_saved_by_numpy else text


def spelling_key(text: str, keep_case: bool) -> str:
    """What two spellings of one value share: "Yes", "yes" and "yes."; "1", "+1" and "1.0"."""
    if whole := _WHOLE_NUMBER.fullmatch(text):
        return whole[1]
    if keep_case:
        return text
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text)
    return " ".join(plain.casefold().split()).removesuffix(".") or text


def respelled(
    column: Column, known: Sequence[str], keep_case: bool
) -> tuple[Column, dict[str, str]]:
    """Each value under one spelling: a known one, else its first. Also gives what was changed."""
    keep_case = keep_case or are_codes(known or column.texts)
    spellings = {spelling_key(value, keep_case): value for value in reversed(known)}
    exact, changes = set(known), {}
    for text in column.texts:
        if text not in exact and text not in NO_VALUE:
            spelling = spellings.setdefault(spelling_key(text, keep_case), text)
            if spelling != text:
                changes[text] = spelling
    return column.mapped(lambda text: changes.get(text, text) or MISSING), changes


def in_order(values: Iterable[str], declared: Sequence[str] = ()) -> tuple[str, ...]:
    """As declared; else true before false, 2 before 10, or by the alphabet. "?" comes last."""
    present = set(values)
    rest = present - {*declared, MISSING}
    is_boolean = {value.casefold() for value in rest} <= _YES | _NO
    ranked = sorted(
        rest, key=lambda value: (is_boolean and value.casefold() in _NO, _natural(value))
    )
    listed = [value for value in dict.fromkeys(declared) if value in present and value != MISSING]
    return (*listed, *ranked, *({MISSING} & present))


def classes_in_order(texts: Sequence[str], declared: Sequence[str] = ()) -> tuple[str, ...]:
    """Of two classes, the one in the earlier row comes first, which makes it the positive one."""
    classes = tuple(text for text in texts if text != MISSING)
    return classes if len(classes) == 2 else in_order(classes, declared)


def _natural(value: str) -> tuple[bool, float, str, str]:
    size = number_in(value, POINT)
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), value.casefold())
    return not isfinite(size), size if isfinite(size) else 0, padded, value


def codes_of(column: Column, values: Sequence[str]) -> Ints:
    """Each row's place among the values, or NO_CLASS if it has none."""
    places = {value: place for place, value in enumerate(values)}
    return np.array([places.get(text, NO_CLASS) for text in column.texts], np.int64)[column.codes]
