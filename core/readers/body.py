"""Tell a table's rows from the blank lines, comments and footnotes among them."""

from collections.abc import Sequence

from core.errors import LabError
from core.readers.grid import Batch, Frame, Grid, Row, filled_width, fits, is_comment, padded
from core.readers.notes import Notes, quoted
from core.readers.reading import SPACES
from core.readers.spelling import cleaned, is_number
from core.words import counted

_TOTALS = ("total", "totals", "grand total", "total:")
_STATISTICS = ("average", "mean", "median", "sum", "sd", "std", "stdev", "min", "max", "count")


class Body:
    """Takes batch after batch. No row is dropped or shifted without a word."""

    def __init__(self, grid: Grid, frame: Frame) -> None:
        self.grid, self.frame = grid, frame
        self.header = list(frame.header[: filled_width(frame.header)])
        rows = [row for row in grid.head[frame.start :] if any(row[1:])]
        full = [row for row in rows if filled_width(row) >= frame.least_width]
        self.totals = {*_TOTALS} - {row[0].lower() for row in rows[:-1]}
        self.statistics = {*_STATISTICS} - {row[0].lower() for row in full} if full else set()
        self.comments = self.repeated_headers = 0
        self.last_blank = 0
        self.footnotes: list[tuple[int, Row]] = []  # unless more rows follow

    def are_plain(self, lines: Sequence[str]) -> bool:
        """Whether lines that split into numbers in the right places are surely all rows."""
        if self.footnotes or not (lines and lines[0].strip()):
            return False
        last = lines[-1].lower()
        return not (any(word in last for word in self.totals) or last.startswith(_STATISTICS))

    def may_be_no_row(self, line: str) -> bool:
        """A line with fewer than three filled cells may be blank, or a note."""
        return sum(bool(cell.strip(' "\t\n')) for cell in line.split(self.grid.separator)) < 3

    def rows_of(self, batch: Batch) -> tuple[list[int], list[Row]]:
        """Each row's line, and its cells, exactly as many as the table is wide."""
        width, last = self.frame.width, self.frame.least_width - 1
        starts = "#%/ \ufeff" if self.grid.has_comments else " "
        words = {*self.header[:1], *self.frame.header[:1]}
        words |= {style(word) for word in self.totals for style in (str, str.title, str.upper)}
        lines, rows = [], []
        for line, row in enumerate(batch.rows, batch.first_line):
            is_usual = len(row) == width and row[last].strip() and row[0][:1] not in starts
            if not (is_usual and row[0] not in words):
                row = list(map(cleaned, row))
                if not self._is_data(row, line):
                    continue
                row = self._fitted(row, line)
            if self.footnotes:
                lines += [number for number, _ in self.footnotes]
                rows += [self._fitted(held, number) for number, held in self.footnotes]
                self.footnotes.clear()
            lines.append(line)
            rows.append(row)
        return lines, rows

    def _is_data(self, row: Row, line: int) -> bool:
        if not any(row):
            self.last_blank = line
        elif self.grid.has_comments and is_comment(row, self._fits(row)):
            self.comments += 1
        elif len(self.header) > 1 and row[: filled_width(row)] == self.header:
            self.repeated_headers += 1
        elif self.grid.has_comments and self._may_be_footnote(row, line):
            self.footnotes.append((line, row))
        else:
            return True
        return False

    def _may_be_footnote(self, row: Row, line: int) -> bool:
        filled = [cell for cell in row if cell]
        if filled[0].lower() in self.totals or filled[0] == "```":
            return True
        if row[0].lower() in self.statistics and filled_width(row) < self.frame.least_width:
            return True  # "average" may be a value, but a row that holds one does not end early
        is_sentence = self.grid.separator == SPACES and not self._fits(row)
        is_short = len(filled) == 1 < self.frame.least_width or not self._fits(row)
        if is_number(filled[0]) or not is_short:
            return False
        is_set_apart = self.last_blank == line - 1 or bool(self.footnotes)
        is_wordy = len(filled) == 1 and (filled[0].count(" ") > 2 or ": " in filled[0])
        return is_wordy or (is_set_apart and (is_sentence or len(filled) <= 2))

    def _fits(self, row: Row) -> bool:
        return fits(row, self.frame.least_width, self.frame.width)

    def _fitted(self, row: Row, line: int) -> Row:
        width = self.frame.width
        if self._fits(row):
            return padded(row, width)
        word = self.grid.line_word
        fault = f"{word} {line:,} has {counted(len(row), 'cell')}, the others {width:,}."
        if len(row) > width:
            raise LabError(f"{fault} Put quotes round a cell that holds the separator.")
        raise LabError(f"{fault} Fill each gap with ?, or check whether the file is cut off.")

    def tell(self, notes: Notes) -> None:
        word = self.grid.line_word
        if self.comments:
            notes.guesses.append(f"Passed over {counted(self.comments, 'comment')} among the rows.")
        if self.repeated_headers:
            repeats = counted(self.repeated_headers, "repeat")
            notes.notices.append(f"Passed over {repeats} of the header among the rows.")
        if footnotes := [(line, row) for line, row in self.footnotes if row[0] != "```"]:
            line, row = footnotes[0]
            notes.notices.append(
                f"Passed over {counted(len(footnotes), word)} below the data, from {word} "
                f"{line:,}: {quoted(' '.join(filter(None, row)))}."
            )
