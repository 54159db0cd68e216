"""Pick rows by what a user types: `petal length > 2 and class = virginica`, a word, or `?`."""

import operator
import re
from math import isfinite

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.dataset import MISSING, Dataset, Feature
from core.describe import is_missing
from core.errors import LabError, require
from core.readers.spelling import COMMA, POINT, name_key, number_in

_COMPARISONS = {
    **{"<=": operator.le, "≤": operator.le, ">=": operator.ge, "≥": operator.ge},
    **{"!=": operator.ne, "≠": operator.ne, "==": operator.eq, "=": operator.eq},
    **{"<": operator.lt, ">": operator.gt},
}
_SIGN = "|".join(_COMPARISONS)

Cells = Floats | Ints


def matching_rows(data: Dataset, query: str) -> Bools:
    """The rows that meet every condition. Letter case does not matter."""
    schema = data.schema
    features = () if schema.image_shape else schema.features
    columns: list[tuple[Feature, Cells]] = [
        (each, data.cells[:, place]) for place, each in enumerate(features)
    ]
    if schema.classes:
        classes = Feature(schema.target or "class", (*schema.classes, MISSING))
        columns.append((classes, data.labels))  # NO_CLASS, being -1, picks the last value
    matches = np.ones(len(data), dtype=bool)
    for condition in filter(None, map(str.strip, re.split(r"(?i)\sand\s|;", query))):
        matches &= _meeting(condition, columns, data)
    return matches


def _meeting(condition: str, columns: list[tuple[Feature, Cells]], data: Dataset) -> Bools:
    if condition == MISSING:
        return np.asarray(is_missing(data).any(axis=1) | (data.has_labels & (data.labels < 0)))
    by_name = {name_key(feature.name): (feature, cells) for feature, cells in reversed(columns)}
    signs = list(re.finditer(_SIGN, condition))
    for sign in signs:  # a name or a value may itself hold a sign, as in a<b = <=50K
        if column := by_name.get(name_key(condition[: sign.start()])):
            return _compared(*column, sign[0], condition[sign.end() :].strip())
    found = np.zeros(len(data), dtype=bool)
    for feature, cells in columns:
        found |= _holding(feature, cells, condition)
    if signs and signs[0].start() and not found.any():
        raise LabError(f"There is no column called {condition[: signs[0].start()].strip()!r}.")
    return found


def _compared(feature: Feature, cells: Cells, sign: str, wanted: str) -> Bools:
    compare = _COMPARISONS[sign]
    if not wanted:  # still being typed
        return np.ones(len(cells), dtype=bool)
    if feature.is_numeric and wanted != MISSING:
        value = _number(wanted)
        require(isfinite(value), f"{feature.name} holds numbers, and {wanted!r} is not one.")
        return np.asarray(compare(cells, value) & ~np.isnan(cells))
    require(compare in (operator.eq, operator.ne), f"Compare {feature.name} with = or != here.")
    values = feature.values or ()
    is_exact = [value.casefold() == wanted.casefold() for value in values]
    if wanted in values:
        is_exact = [value == wanted for value in values]
    is_equal = _of_values(is_exact, cells) if any(is_exact) else _holding(feature, cells, wanted)
    return is_equal if compare is operator.eq else ~is_equal


def _holding(feature: Feature, cells: Cells, text: str) -> Bools:
    """The rows whose value contains the text, or whose number equals it."""
    if feature.values is not None:
        return _of_values([text.casefold() in value.casefold() for value in feature.values], cells)
    if text == MISSING:
        return np.asarray(np.isnan(cells))
    return (
        np.asarray(cells == value)
        if isfinite(value := _number(text))
        else np.zeros(len(cells), bool)
    )


def _of_values(is_wanted: list[bool], codes: Cells) -> Bools:
    return (
        np.array(is_wanted)[codes.astype(np.int64)]
        if any(is_wanted)
        else np.zeros(len(codes), bool)
    )


def _number(text: str) -> float:
    value = number_in(text, POINT)
    return value if isfinite(value) else number_in(text, COMMA)
