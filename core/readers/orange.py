"""Orange's .tab header: a line of names, a line of types, and a line of roles."""

import re

from core.readers.columns import Declared
from core.readers.grid import Frame, Grid, filled_width
from core.readers.notes import Notes
from core.readers.reading import Kind, Role

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("d", "discrete"), "categorical"),
    **dict.fromkeys(("c", "continuous"), "numeric"),
}
_LEFT_OUT = {
    **dict.fromkeys(("s", "string", "text"), "free text"),
    **dict.fromkeys(("t", "time"), "a date or time"),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "marked as no feature"),
}
_CLASS = {"c", "class"}
_ROLES = {*_CLASS, "m", "meta", "i", "ignore", "w", "weight"}


def orange_frame(grid: Grid, notes: Notes) -> Frame | None:
    if len(grid.head) < 4 or not any(grid.head[1]):
        return None
    width = filled_width(grid.head[0])
    names, types, roles = ([*row, *[""] * width][:width] for row in grid.head[:3])
    if not (width and all(map(_is_type, types)) and all(map(_is_role, roles))):
        return None
    # Rows of data could hold such letters too, but then the rows below would be like them.
    has_type_word = any(kind.lower() in _KINDS for kind in types)
    if all(map(_is_type, grid.head[3])) or not (has_type_word or _CLASS & {*roles}):
        return None
    if all(roles) and all(len(role) == 1 for role in roles):
        return None
    notes.guesses.append("The first three lines are Orange's: names, types and roles.")
    return Frame(3, width, width, list(map(_declared, names, types, roles)))


def _is_type(cell: str) -> bool:
    return cell.lower() in {"", *_KINDS, "s", "string", "text", "t", "time"} or " " in cell


def _is_role(cell: str) -> bool:
    return all(word in _ROLES or "=" in word for word in cell.lower().split())


def _declared(name: str, type_cell: str, role_cell: str) -> Declared:
    words = role_cell.lower().split()
    listed = re.split(r"(?<!\\) +", type_cell) if " " in type_cell else []
    values = tuple(value.replace("\\ ", " ") for value in listed)
    kind = "categorical" if values else _KINDS.get(type_cell.lower())
    reasons = [_LEFT_OUT[word] for word in (*words, type_cell.lower()) if word in _LEFT_OUT]
    role: Role = "class" if _CLASS & {*words} else "ignored" if reasons else "feature"
    return Declared(name, role, kind, reasons[0] if reasons else "", values)
