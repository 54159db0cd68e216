"""Find the table among a file's first rows: its titles, its header and its first row of data."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.errors import LabError, require
from core.readers.columns import Declared
from core.readers.grid import Frame, Grid, Row, filled_width, fits, is_comment, padded, usual_width
from core.readers.notes import Notes, quoted
from core.readers.reading import SPACES
from core.readers.spelling import POINT, is_no_number, is_number, name_key, number_in
from core.readers.target import is_class_name
from core.words import counted

_LONGEST_WORD = 40  # more letters than this are a sequence, not a name
_FEW_ROWS = 5  # too few to tell a name from a value that occurs once
_COLUMNS_ASKED = 40  # at each end of a wide table


@dataclass(frozen=True)
class Hints:
    """What a training file tells about its test file."""

    names: Collection[str] = ()  # as name keys
    values: Collection[str] = ()


class _Jury:
    """The columns vote on whether a row holds data (above 0) or names (below 0)."""

    def __init__(self, rows: Sequence[Row], hints: Hints) -> None:
        self.rows, self.hints = rows, hints
        self.width = len(rows[0])
        self.least_width = max(map(filled_width, rows))
        used = [place for place in range(self.least_width) if any(row[place] for row in rows)]
        self.used = len(used)
        self.asked = sorted({*used[:_COLUMNS_ASKED], *used[-_COLUMNS_ASKED:]})
        self.tallies = {place: Counter(row[place] for row in rows) for place in self.asked}
        self.anywhere = sum(self.tallies.values(), Counter[str]())
        self.numeric = {place for place in self.asked if self._holds_numbers(place)}

    def _holds_numbers(self, place: int) -> bool:
        lower = [row[place] for row in self.rows[len(self.rows) // 2 :][-8:]]
        cells = [cell for cell in lower if not is_no_number(cell)]
        return 2 * sum(map(is_number, cells)) > len(cells)

    def fits(self, row: Row) -> bool:
        return fits(row, self.least_width, self.width)

    def is_sparse(self, row: Row) -> bool:
        filled = sum(map(bool, row))
        return filled < self.used - (not row[0]) and 2 * filled <= self.used

    def votes(self, row: Row) -> list[int]:
        copies = self.rows.count(row)
        if len(self.rows) == copies == 1 and len({*row} - {""}) < sum(map(bool, row)):
            return [1]  # a lone row has nothing to be compared with, but names seldom repeat
        return [self._vote(place, row[place], copies) for place in self.asked if place < len(row)]

    def _vote(self, place: int, cell: str, copies: int) -> int:
        recurs = self.tallies[place][cell] > copies or cell in self.hints.values
        if is_no_number(cell):
            return 0
        if not recurs and (is_class_name(cell) or name_key(cell) in self.hints.names):
            return -3 if is_number(cell) else -3 * len(self.asked)
        if is_number(cell):
            return 2 if place in self.numeric or recurs else 0
        if recurs or (len(cell) > _LONGEST_WORD and cell.isalpha()):
            return 2
        if place in self.numeric:
            return 0 if cell[0].isdigit() else -3
        if copies > max(2, len(self.rows) // 4):
            return 1  # too common a row to be a header that is repeated
        if self.anywhere[cell] > copies:
            return 0  # a value of other columns, as where all of them hold y and n
        is_category = 0 < len(self.tallies[place]) - 1 <= 0.75 * (len(self.rows) - copies)
        return -1 if is_category else 0

    def holds_data(self, row: Row) -> bool:
        return sum(self.votes(row)) > 0 and not (self._counts_columns(row) or self._is_scale(row))

    def may_hold_data(self, row: Row) -> bool:
        """Whether a row that was taken for names shows no sure sign of it, and cause for doubt."""
        votes = self.votes(row) or [0]
        is_short = len(self.rows) < _FEW_ROWS
        if is_short and min(votes) == -3 and any(cell[:1].isdigit() for cell in row):
            return True  # a word over two or three numbers may be a value, as in 2, 4, more
        return min(votes) > -3 and (max(votes) > 0 or is_short)

    def has_cells_like_the_rest(self, row: Row) -> bool:
        """In whatever columns, so that this also holds for a row that has lost a cell."""
        cells = [cell for cell in row if cell]
        return 2 * sum(is_number(cell) or cell in self.anywhere for cell in cells) > len(cells)

    def surely_names(self, row: Row) -> bool:
        votes = self.votes(row)
        return min(votes, default=0) <= -3 and max(votes) <= 0

    def holds_units(self, row: Row) -> bool:
        """Words such as "cm" or "$" over the numbers, and nothing or dashes over the text."""
        cells = {place: row[place] for place in self.asked if place < len(row) and row[place]}
        words = {place for place, cell in cells.items() if cell.strip("-+=: ")}
        if max(self.votes(row), default=0) > 0 or any(_is_cell(cells[p]) for p in words):
            return False
        is_bracketed = bool(words) and all(cells[place][0] in "([" for place in words)
        is_rule = not words and any("---" in cell for cell in row)
        return is_bracketed or is_rule or (len(cells) > 1 and words <= self.numeric)

    def _counts_columns(self, row: Row) -> bool:
        """0, 1, 2, … as programs write for a header, or a run of years."""
        run = _run_of_whole_numbers(row)
        if len(run) < 3 or len(run) < self.used - 2 or not (run[0] < 2 or 1800 < run[0] < 2200):
            return False
        below = [other for other in self.rows if other != row]
        if below and not row[0] and all(other[0] for other in below):
            return True  # the empty corner above a column of row names
        digits = {cell for other in below for cell in other[: len(run) + 1]}
        numbers_recur = len(run) < 8 and all(str(number) in digits for number in run)
        words = [p for p in self.asked if p < len(row) and row[p] and p not in self.numeric]
        words_recur = any(self.tallies[place][row[place]] > 1 for place in words)
        others_run = any(map(_run_of_whole_numbers, below[:3]))
        return bool(below) and not (numbers_recur or words_recur or others_run)

    def _is_scale(self, row: Row) -> bool:
        """Rising numbers that dwarf all those below them, as wavelengths above a spectrum do."""
        places = [place for place in sorted(self.numeric) if place < len(row)]
        scale = [number_in(row[place], POINT) for place in places]
        if len(scale) < 3 or not all(a < b for a, b in pairwise(scale)):
            return False
        below = [other[place] for other in self.rows if other != row for place in places]
        return len(self.rows) > 2 and all(10 * abs(number_in(c, POINT)) < scale[0] for c in below)


def _is_cell(text: str) -> bool:
    return is_no_number(text) or text[0].isdigit()


def _run_of_whole_numbers(row: Row) -> list[int]:
    numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 6]
    is_run = len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
    return numbers if is_run else []


def find_frame(
    grid: Grid, header: bool | None, skip: int | None, hints: Hints, notes: Notes
) -> Frame:
    """`header` and `skip` are the user's word, where there is one."""
    filled = {n: row for n, row in enumerate(grid.head) if any(row) and n >= (skip or 0)}
    require(filled, "it holds no rows." if skip else "it is empty.")
    plain = [row for row in filled.values() if not is_comment(row)]
    plain = plain if len(plain) > 1 else [r for r in filled.values() if not is_comment(r, True)]
    require(plain, "it holds only comments, and no table.")
    width = usual_width(plain)
    jury = _Jury([row for row in plain if len(row) == width], hints)
    rows = {n: row for n, row in filled.items() if not is_comment(row, jury.fits(row))}
    first = next((n for n, row in rows.items() if _starts_data(row, jury)), len(grid.head))
    names_at = None if header is False else _header_line(grid, rows, first, jury, skip is not None)
    if names_at is None and header:
        names_at = min(filled) if skip is not None else min(first, max(filled))
    if names_at is None:
        notes.guesses.append("There is no header row.")
        start = skip if skip is not None else _first_row(rows, jury, header is False)
        frame = Frame(start, width, jury.least_width)
    else:
        place = f"{grid.line_word.title()} {names_at + 1}"
        if header is None and jury.may_hold_data(grid.head[names_at]):
            notes.notices.append(
                f"{place} is taken for column names, but it could be data (--no-header)."
            )
        else:
            notes.guesses.append(f"{place} names the columns.")
        frame = _below_header(grid, names_at, jury)
    above = {n: row for n, row in rows.items() if n < frame.start and n != names_at}
    _note_titles(grid, above, notes)
    return frame


def _starts_data(row: Row, jury: _Jury) -> bool:
    return jury.fits(row) and not jury.is_sparse(row) and jury.holds_data(row)


def _header_line(
    grid: Grid, rows: dict[int, Row], first: int, jury: _Jury, at_top: bool
) -> int | None:
    """The fullest row of names above the data. Titles and rows of group names have fewer."""
    above = [n for n, row in rows.items() if n < first and not jury.is_sparse(row)]
    fitting = [n for n in above if jury.fits(rows[n])]
    candidates = fitting[:1] + [n for n in fitting[1:] if jury.surely_names(rows[n]) and not at_top]

    def merit(n: int) -> tuple[int, bool, bool]:
        is_set_apart = n + 1 < len(grid.head) and not any(grid.head[n + 1])
        return len({*rows[n]} - {""}), any(map(is_class_name, rows[n])), not is_set_apart

    if candidates:
        return max(candidates, key=merit)
    if above and _names_all_but_row_labels(grid, rows[above[-1]], above[-1], jury):
        return above[-1]
    return _comment_with_names(grid, first, jury)


def _names_all_but_row_labels(grid: Grid, row: Row, line: int, jury: _Jury) -> bool:
    """R leaves the first column unnamed. Any other header of the wrong width is an error."""
    labels = {other[0] for other in jury.rows}
    if jury.holds_data(row) or any(map(is_number, row)):
        return False
    is_label = not any(re.fullmatch(r"-?\d*[.,]\d+", label) for label in labels)
    if len(row) == jury.width - 1 > 1 and len(labels) == len(jury.rows) and is_label:
        return True
    if grid.separator == SPACES or not any(grid.head[line + 1 :][:1] and grid.head[line + 1]):
        return False
    if len(row) < 3 and not any(map(is_class_name, row)):
        return False
    raise LabError(
        f"{grid.line_word} {line + 1} names {counted(filled_width(row), 'column')}, but the rows "
        f"have {jury.width:,} cells. Mend that line, or pass over it (--skip {line + 1})."
    )


def _comment_with_names(grid: Grid, first: int, jury: _Jury) -> int | None:
    """A header behind a comment mark, as numpy writes it, or one that starts with "#"."""
    row = grid.head[first - 1] if first else []
    names = _without_comment_mark(row, jury)
    if not (is_comment(row) and jury.fits(names)) or jury.is_sparse(names):
        return None
    is_sentence = grid.separator == SPACES and not any(map(is_class_name, names))
    return None if jury.holds_data(names) or is_sentence or jury.width < 2 else first - 1


def _without_comment_mark(row: Row, jury: _Jury) -> Row:
    if row[:1] == ["#"]:
        return row[1:] if len(row) > jury.width else row
    return [re.sub(r"^# *(?!of )(?=\w)", "", row[0]), *row[1:]] if row else row


def _below_header(grid: Grid, line: int, jury: _Jury) -> Frame:
    names = _without_comment_mark(grid.head[line], jury)
    if len(names) < jury.least_width:
        names = [""] * (jury.least_width - len(names)) + names
    names = padded(names, jury.width)
    # A name with a line break in it runs on into lines that the head shows as empty.
    below = next((n for n in range(line + 1, len(grid.head)) if grid.head[n]), len(grid.head))
    has_units = below + 1 < len(grid.head) and jury.holds_units(grid.head[below])
    declared = [Declared(" ".join(name.split())) for name in names]
    least_width = max(jury.least_width, filled_width(names))
    return Frame(below + has_units, jury.width, least_width, declared, grid.head[line])


def _first_row(rows: dict[int, Row], jury: _Jury, may_look_like_names: bool) -> int:
    """Where data starts in a file with no header. A row of the wrong width is not passed over."""
    for line, row in rows.items():
        if not jury.fits(row):
            is_data = jury.has_cells_like_the_rest(row)
        elif jury.is_sparse(row):
            is_data = jury.holds_data(row) and min(jury.votes(row)) >= 0
        else:
            is_data = may_look_like_names or jury.holds_data(row)
        if is_data:
            return line
    return min(rows, default=0)


def _note_titles(grid: Grid, rows: dict[int, Row], notes: Notes) -> None:
    titles = [" ".join(filter(None, row)) for row in rows.values()]
    if titles := [title for title in titles if not re.match(r"sep=|```|[-=:+ ]+$", title)]:
        notes.notices.append(
            f"Passed over {counted(len(titles), grid.line_word)} above the data: "
            f"{quoted(' / '.join(titles[:5]))} (--skip and --header change that)."
        )
