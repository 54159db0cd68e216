"""A table of results, and its plain forms. Users' text stays text in each of them."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.words import UNDEFINED

Cell = str | int | float | None  # None is an undefined score

_FORMULA_START = ("=", "+", "-", "@")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?%?")


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    title: str = ""


def cell_text(cell: Cell) -> str:
    if cell is None:
        return UNDEFINED
    return f"{cell:.6g}" if isinstance(cell, float) else str(cell)


def as_text(table: Table) -> str:
    """Aligned columns, the first to the left and the others to the right."""
    lines = [[cell_text(cell) for cell in row] for row in (table.headers, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    aligned = (
        "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]).rstrip()
        for line in lines
    )
    return "\n".join(filter(None, [table.title, *aligned]))


def as_csv(table: Table, separator: str = ",") -> str:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator)
    writer.writerows(map(_spreadsheet_cell, row) for row in (table.headers, *table.rows))
    return output.getvalue()


def _spreadsheet_cell(cell: Cell) -> Cell:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(cell, str):
        return UNDEFINED if cell is None else cell
    runs = cell.lstrip().startswith(_FORMULA_START) and not _PLAIN_NUMBER.fullmatch(cell)
    return "'" + cell if runs else cell
