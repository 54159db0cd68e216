"""Orange's .tab header: a line of names, a line of types, and a line of roles."""

import re

from core.readers.columns import Declared
from core.readers.grid import Frame, Grid, Row, filled_width, padded
from core.readers.kinds import DATE
from core.readers.notes import Notes
from core.readers.reading import Kind, Role

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("d", "discrete"), "categorical"),
    **dict.fromkeys(("c", "continuous"), "numeric"),
}
_LEFT_OUT = {
    **dict.fromkeys(("s", "string", "text"), "free text"),
    **dict.fromkeys(("t", "time"), DATE),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "marked as no feature"),
}
_TYPES = {*_KINDS, "s", "string", "text", "t", "time"}
_CLASS = {"c", "class"}
_ROLES = {*_CLASS, "m", "meta", "i", "ignore", "w", "weight"}


def orange_frame(grid: Grid, notes: Notes) -> Frame | None:
    """The line of types or that of roles may be blank, and titles may stand above."""
    filled = [line for line, row in enumerate(grid.head) if any(row)]
    for names_at, next_at, after_at in zip(filled[:10], filled[1:], filled[2:], strict=False):
        width = filled_width(grid.head[names_at])
        names, second, third = (padded(grid.head[n], width) for n in (names_at, next_at, after_at))
        below = [padded(grid.head[line], width) for line in filled if line > after_at]
        if _are_types(second, [third, *below]) and _are_roles(third, below):
            types, roles, start = second, third, after_at + 1
        elif after_at > next_at + 1 and _are_types(second, [third, *below]):
            types, roles, start = second, [""] * width, next_at + 1
        elif next_at > names_at + 1 and _are_roles(second, [third, *below]) and "class" in second:
            types, roles, start = [""] * width, second, next_at + 1
        else:
            continue
        notes.guesses.append("The header is Orange's: names, types and roles.")
        return Frame(start, width, width, list(map(_declared, names, types, roles)))
    return None


def _are_types(row: Row, below: list[Row]) -> bool:
    words = [place for place, cell in enumerate(row) if cell.lower() in _TYPES]
    others = sum(cell != "" and " " not in cell for cell in row) - len(words)
    return len(words) > 4 * others and _stand_alone(row, words, below)


def _are_roles(row: Row, below: list[Row]) -> bool:
    words = [place for place, cell in enumerate(row) if cell]
    unknown = sum(not _is_role(cell) for cell in row)
    return unknown < len(words) / 2 and _stand_alone(row, words, below)


def _stand_alone(row: Row, places: list[int], below: list[Row]) -> bool:
    """Data may hold letters such as c and d too, but then most of them come again lower down."""
    recurring = sum(any(other[place] == row[place] for other in below[1:]) for place in places[:50])
    return 2 * recurring < len(places[:50])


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
