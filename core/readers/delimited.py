"""Text whose cells are parted by commas, semicolons, tabs, bars or runs of spaces."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from core.errors import LabError, require
from core.readers import limits
from core.readers.grid import HEAD_ROWS, Batch, Grid, Row, usual_width
from core.readers.notes import Notes
from core.readers.reading import GAPS, SEPARATORS, SPACES, ReadOptions
from core.readers.spelling import COMMENT_MARKS, cleaned, is_number
from core.readers.text import Text

if TYPE_CHECKING:
    from _csv import Reader

_LONGEST_LINE = 4_000_000
_HEAD_CHARACTERS = 500_000
_MOST_HEAD_LINES = 10_000
_NO_SEPARATOR = "\x1f"
_DECIMAL_COMMA = re.compile(r"[-+]?\d+(?:,(\d+))?")
_SEPARATOR_WORDS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    SPACES: "spaces",
    GAPS: "two or more spaces",
}
NO_TABLE = (
    "it holds no table: its lines do not split into the same count of cells. "
    "If there is a table, say how it is laid out (--separator, --skip)."
)


def delimited_grid(text: Text, options: ReadOptions, notes: Notes) -> Grid:
    lines = _head_lines(text, options.skip or 0)
    if options.separator:
        separator = _given_separator(options.separator)
    else:
        telling = _telling_lines(lines)
        separator = _likeliest_separator(telling)
        if separator == "," and _is_one_column_of_decimals(telling, options, notes):
            separator = _NO_SEPARATOR
        if separator in _SEPARATOR_WORDS:
            notes.guesses.append(f"Cells are separated by {_SEPARATOR_WORDS[separator]}.")
    head = [list(map(cleaned, row)) for row in _rows(lines, separator, 1, len(lines))]
    return Grid(head, partial(_batches, text, separator), separator)


def _given_separator(name: str) -> str:
    separator = SEPARATORS.get(name.lower(), "\t" if name == r"\t" else name)
    require(
        separator == GAPS or (len(separator) == 1 and separator not in '"\r\n'),
        f"the separator must be {', '.join(SEPARATORS)} or one character, not {name!r}.",
    )
    return separator


def _has_cells(line: str) -> bool:
    return bool(line.strip(" \t\n,;")) and not line.lstrip().startswith(COMMENT_MARKS)


def _telling_lines(lines: list[str]) -> list[str]:
    """Those that are no comments. If that leaves no table, then #ff0000 is no comment."""
    telling = list(filter(_has_cells, lines))
    if len(telling) < 2:
        return [line for line in lines if _has_cells(line) or re.match(r"#\w", line)][:HEAD_ROWS]
    return telling


def _head_lines(text: Text, skip: int) -> list[str]:
    """The first lines, with those to be skipped left blank."""
    head: list[str] = []
    rows = characters = 0
    with text.lines() as lines:
        while len(head) < skip + _MOST_HEAD_LINES and (line := lines.readline(_LONGEST_LINE)):
            require(
                len(line) < _LONGEST_LINE,
                f"line {len(head) + 1:,} is longer than the limit of {_LONGEST_LINE:,} characters.",
            )
            head.append("" if len(head) < skip else line)
            rows, characters = rows + _has_cells(head[-1]), characters + len(head[-1])
            if rows >= HEAD_ROWS or (characters > _HEAD_CHARACTERS and rows >= 8):
                break
    return head


def _likeliest_separator(lines: list[str]) -> str:
    """The one that gives rows of equal width, and the most numbers; the earlier one on a tie."""
    has_uneven_tabs = len({line.count("\t") for line in lines if "\t" in line}) > 1
    merits = {
        separator: _merit(lines, separator)
        for separator in SEPARATORS.values()
        if any(separator in line for line in lines) or (separator == SPACES and has_uneven_tabs)
    }
    best = max(merits, key=merits.__getitem__, default=_NO_SEPARATOR)
    if merits.get(best, 0) > 0:
        return best
    words = sum(len(line.split(maxsplit=20)) for line in lines)
    require(words <= 3 * len(lines), NO_TABLE)
    return _NO_SEPARATOR


def _is_one_column_of_decimals(lines: list[str], options: ReadOptions, notes: Notes) -> bool:
    """Lines such as 1,75 are two whole numbers, or one number with a decimal comma."""
    first, *others = (line.strip() for line in lines)
    has_one_name = "," not in first and not is_number(first)
    rows = [
        _DECIMAL_COMMA.fullmatch(line) for line in (others if has_one_name else [first, *others])
    ]
    if options.decimal == "point" or not all(rows):
        return False
    fractions = [row[1] for row in rows if row and row[1]]
    if options.decimal == "comma":
        return True
    if has_one_name or any(re.match(r"0\d", each) for each in fractions):
        notes.notices.append(
            "Each line is read as one number with a decimal comma, but it could be two whole "
            "numbers (--separator comma)."
        )
        return True
    if not set(fractions) <= {"0", "1"} and not options.target:
        notes.notices.append(
            "Each line is read as two whole numbers, but it could be one number with a decimal "
            "comma (--decimal comma)."
        )
    return False


def _merit(lines: list[str], separator: str) -> float:
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(_split(lines, separator))
    width = usual_width(rows)
    limits.require_at_most(width if separator != SPACES else 0, limits.COLUMNS, "columns")
    agreeing = [row for row in rows if len(row) == width]
    cells = [cleaned(cell) for row in agreeing[-10:] for cell in row[:30] if cell.strip()]
    if width < 2 or not cells:
        return 0
    agreement = len(agreeing) / len(rows)
    numbers = sum(map(is_number, cells)) / len(cells)
    # A separator that is left at the end of a cell shows that the split was in the wrong place.
    leftovers = sum(cell.endswith((",", ";", "|")) for cell in cells) / len(cells)
    merit = agreement + (numbers - leftovers) / 2
    if separator == SPACES:
        if agreement < 0.6 and numbers < 0.3:
            return 0  # sentences, some of which have equally many words
        merit -= _doubt_about_spaces(lines, agreeing[-10:], is_even=agreement == 1)
    return merit if agreement > 0.3 else 0


def _doubt_about_spaces(lines: list[str], rows: list[Row], is_even: bool) -> float:
    """Spaces also stand within cells, so they yield to any sign of a real separator."""
    has_even_tabs = "\t" in lines[0].strip() and len({line.count("\t") for line in lines}) == 1
    if (has_even_tabs and not is_even) or all(map(_hides_a_separator, rows)):
        return 0.5
    return 0.1 if all("\t" in line and " " in line.strip() for line in lines[-10:]) else 0


def _hides_a_separator(row: Row) -> bool:
    """As "b,class" does, if a,b,class 1 is split on spaces. A cell with a space was in quotes."""
    return any(re.search("[,;|]", cell) and " " not in cell and not is_number(cell) for cell in row)


def _split(lines: Iterable[str], separator: str) -> "Reader":
    if separator == SPACES:
        lines = (line.replace("\t", " ").replace("\xa0", " ").strip() + "\n" for line in lines)
    elif separator == GAPS:
        lines, separator = (re.sub(r"\s\s+|\t", "\t", line.strip()) for line in lines), "\t"
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _rows(lines: Iterable[str], separator: str, first_line: int, count: int) -> Iterator[Row]:
    """A row for each of `count` lines, and for any more that a quoted cell runs on into."""
    reader, done = _split(lines, separator), 0
    try:
        for row in reader:
            yield row
            if reader.line_num > done + 1:
                _require_closed_quotes(row, separator, first_line + done)
                yield from [[]] * (reader.line_num - done - 1)
            done = reader.line_num
            if done >= count:
                return
    except csv.Error as error:
        raise LabError(
            f"line {first_line + done:,} has a cell of over {limits.CELL_CHARACTERS:,} characters, "
            "or a quote that is never closed."
        ) from error


def _require_closed_quotes(row: Row, separator: str, line: int) -> None:
    """Refuse a cell that has swallowed whole rows, which is what a stray quote does."""
    for cell in row:
        swallowed = [text for text in cell.split("\n")[1:] if text]
        are_rows = swallowed and all(text.count(separator) == len(row) - 1 for text in swallowed)
        require(
            not (are_rows and cell.endswith("\n")) and not (are_rows and len(row) > 2),
            f'line {line:,} opens a quote (") that is not closed. Close it, or remove it.',
        )


def _batches(text: Text, separator: str, skip: int, size: int) -> Iterator[Batch]:
    with text.lines() as lines:
        first = 1 + sum(1 for _ in islice(lines, skip))
        while block := list(islice(lines, size)):
            share, joined = text.share_read(lines), "".join(block)
            if '"' in joined and any(line.count('"') % 2 for line in block):
                rows = list(_rows(chain(block, lines), separator, first, len(block)))
                yield Batch(first, rows, share)
                first += len(rows)
            else:
                plain_lines = block if _are_plain(block, joined, separator) else ()
                yield Batch(first, _rows(block, separator, first, len(block)), share, plain_lines)
                first += len(block)


def _are_plain(lines: list[str], joined: str, separator: str) -> bool:
    """Whether numpy splits them as the csv module does, and none of them is a comment."""
    has_space_before_quote = separator != SPACES and '"' in joined and ' "' in joined
    if separator == GAPS or has_space_before_quote:
        return False
    may_have_comments = any(mark[0] in joined for mark in COMMENT_MARKS)
    return not (
        may_have_comments and any(line.lstrip().startswith(COMMENT_MARKS) for line in lines)
    )
