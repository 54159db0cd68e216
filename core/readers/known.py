"""Descriptions of well-known files, kept in data/known and matched by what the cells hold."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from typing import Any

from core.files import data_file
from core.readers.columns import Column, Declared, Table
from core.readers.kinds import Numbers, filled_texts
from core.readers.notes import Notes
from core.readers.spelling import POINT

Description = dict[str, Any]


def with_known_description(table: Table, notes: Notes) -> Table:
    """The table with the names, roles and words of the description that fits it, if one does."""
    if any(each.kind or each.role for each in table.declared):
        return table
    for description in _descriptions():
        pairs = list(zip(table.places, description["columns"], strict=False))
        is_as_wide = len(table.places) == len(description["columns"])
        if is_as_wide and all(_fits(table.columns[place], about) for place, about in pairs):
            declared = list(table.declared)
            for place, about in pairs:
                declared[place] = _declared(about, table.declared[place].name)
            notes.guesses.append(
                f"This looks like {description['title']}, so its columns are known "
                "(--plain reads it like any other file)."
            )
            return replace(table, declared=declared)
    return table


@cache
def _descriptions() -> list[Description]:
    files = sorted(data_file("known").glob("*.toml"))
    return [tomllib.loads(file.read_text("utf-8")) for file in files]


def _fits(column: Column, about: Description) -> bool:
    if about.get("kind") == "numeric":
        return Numbers(column, POINT).is_numeric
    texts, _ = filled_texts(column)
    if column.numbers is not None or (about.get("role") == "class" and not texts):
        return False
    if "pattern" in about:
        return all(map(re.compile(about["pattern"], re.IGNORECASE).fullmatch, texts))
    allowed = {value.casefold() for value in about.get("values") or about["words"]}
    return all(text.casefold() in allowed for text in texts)


def _declared(about: Description, name_in_file: str) -> Declared:
    return Declared(
        name=name_in_file or about["name"],
        role=about.get("role", "feature"),
        kind=about.get("kind", "categorical"),
        reason=about.get("reason", ""),
        words=tuple(about.get("words", {}).items()),
    )
