"""Rows of text cells: what every table format gives, and where the table lies among them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.readers.columns import Declared
from core.readers.spelling import COMMENT_MARKS

Row = list[str]

HEAD_ROWS = 100


class Batch(NamedTuple):
    """A row for each line, an empty one standing for a line that only continues a cell."""

    first_line: int
    rows: Iterable[Row]
    share_done: float
    plain_lines: Sequence[str] = ()  # the same lines unsplit, if numpy can split them


@dataclass(frozen=True)
class Grid:
    head: list[Row]  # the first rows with their cells cleaned, from which guesses are made
    batches: Callable[[int, int], Iterator[Batch]]  # given the lines to skip, and a batch's size
    separator: str = ""
    line_word: str = "line"
    has_comments: bool = True


@dataclass(frozen=True)
class Frame:
    """Where the rows of a table start, and how many cells they have."""

    start: int  # the count of lines above the first row
    width: int
    least_width: int  # any further cells have been empty so far, and may be left off
    declared: Sequence[Declared] = ()  # none without a header
    header: Sequence[str] = ()  # as written, to know it if it comes again


def filled_width(row: Sequence[str]) -> int:
    """The count of cells, leaving out empty ones at the end."""
    width = len(row)
    while width and not row[width - 1]:
        width -= 1
    return width


def padded(row: Row, width: int) -> Row:
    return [*row, *[""] * width][:width]


def fits(row: Row, least_width: int, width: int) -> bool:
    return len(row) >= least_width and filled_width(row) <= width


def is_comment(row: Row, fits_table: bool = False) -> bool:
    """A row of the table's width is a comment only if its mark stands apart, unlike #ff0000."""
    if not (row and row[0].startswith(COMMENT_MARKS)):
        return False
    return not fits_table or row[0].lstrip("#%/")[:1] in ("", " ") or not any(row[1:])


def usual_width(rows: Iterable[Row]) -> int:
    """The commonest count of cells. Very short rows count for less, as titles are short."""
    weights: dict[int, int] = {}
    for row in rows:
        weights[len(row)] = weights.get(len(row), 0) + min(len(row), 3)
    return max(weights, key=lambda width: (weights[width], width), default=0)
