"""Turn rows of text into columns, a batch at a time, so that a file is never held as strings.

Columns of varied numbers ("bulk" columns) go straight into arrays. Every other cell becomes a
code in one shared vocabulary, and keeps its spelling.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, count
from math import isfinite, nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.dataset import MISSING
from core.errors import require
from core.progress import report
from core.readers import limits
from core.readers.body import Body
from core.readers.columns import PLAIN_NUMBER, Codes, Column, Declared, Table, narrowed
from core.readers.grid import Batch, Frame, Grid, Row
from core.readers.notes import Notes
from core.readers.reading import SPACES
from core.readers.spelling import (
    COMMA,
    POINT,
    TWO_WAYS,
    cleaned,
    is_no_number,
    mark_shown,
    number_in,
)

BATCH_CELLS = 20_000
_VARIED = 20  # distinct numbers among a column's first rows
_SWAP_MARKS = str.maketrans(".,", ",.")
_GAPS = ("", "?", "NA", "N/A", "n/a", "null", "NULL", "None", "-")
_DIGIT_GROUPS = re.compile(r"_(?<=\d_)\d")
_CODE_LIKE = re.compile(r"0\d+|\d{16,}")  # a number would lose digits of these

Cells = NDArray[np.object_]


class _NumberOrGap(dict[str, float]):
    """A look-up that falls back on `float`, all without a line of Python for each cell."""

    __missing__ = staticmethod(float)


_number_or_gap = _NumberOrGap.fromkeys(_GAPS, nan).__getitem__


class _Block(NamedTuple):
    lines: Ints
    codes: Codes  # (columns, rows)
    bulk: list[int]
    numbers: Floats  # (bulk columns, rows)


def collect(
    grid: Grid, frame: Frame, mark: str | None, missing: Collection[str], notes: Notes
) -> Table:
    """`mark` is the decimal mark if it is known, and `missing` the user's spellings of a gap."""
    limits.require_table_fits(0, frame.width)
    sample = [row for row in grid.head[frame.start :] if len(row) == frame.width]
    mark = mark or mark_shown(cell for row in sample[:40] for cell in row[:100])
    collector = _Collector(grid, frame, mark, missing)
    collector.choose_bulk(sample)
    for batch in grid.batches(frame.start, max(BATCH_CELLS // frame.width, 8)):
        report(batch.share_done * 0.8, "Reading rows")
        collector.add(batch)
    advice = " If its one line is data, say so (--no-header)." if frame.header else ""
    require(collector.rows, "it has no rows of data, so it holds no table." + advice)
    if mark is None:
        mark = mark_shown(map(cleaned, collector.vocabulary))
        if mark == COMMA and collector.bulk:  # the first rows held only whole numbers
            return collect(grid, frame, mark, missing, notes)
    collector.body.tell(notes)
    lines = np.concatenate([block.lines for block in collector.blocks])
    declared = frame.declared or [Declared()] * frame.width
    return Table(
        collector.columns(),
        declared,
        lines,
        bool(frame.declared),
        mark,
        grid.separator,
        grid.line_word,
    )


class _Collector:
    def __init__(
        self, grid: Grid, frame: Frame, mark: str | None, missing: Collection[str]
    ) -> None:
        self.body = Body(grid, frame)
        self.width, self.separator, self.mark = frame.width, grid.separator, mark
        self.missing = set(missing)
        self.missing_numbers = [
            n for text in missing if isfinite(n := number_in(text, mark or POINT))
        ]
        self.vocabulary: dict[str, int] = defaultdict(count().__next__)
        self.bulk: list[int] = []
        self.coded = list(range(self.width))
        self.blocks: list[_Block] = []
        self.rows = 0
        self.next_review = BATCH_CELLS

    def choose_bulk(self, sample: Sequence[Row]) -> None:
        columns = list(zip(*sample, strict=True)) or [()] * self.width
        varied = {place for place in self.coded if self._is_varied_numbers(columns[place])}
        self.bulk = sorted({*self.bulk, *varied})
        self.coded = [place for place in self.coded if place not in varied]

    def _is_varied_numbers(self, cells: Sequence[str]) -> bool:
        texts = [text for text in map(cleaned, dict.fromkeys(cells)) if not is_no_number(text)]
        if len(texts) <= min(_VARIED, max(5, len(cells) * 0.7)):
            return False
        texts = texts[:4] + texts[-4:]
        return all(
            isfinite(number_in(text, self.mark or POINT))
            and not _CODE_LIKE.fullmatch(text)
            and (self.mark or not TWO_WAYS.fullmatch(text))
            for text in texts
        )

    @property
    def _is_review_due(self) -> bool:
        """A growing vocabulary shows that a sorted or sparse column has begun to vary."""
        return len(self.vocabulary) > self.next_review

    def add(self, batch: Batch) -> None:
        if not self._add_plain(batch):
            lines, rows = self.body.rows_of(batch)
            if self._is_review_due:
                self.next_review = 2 * len(self.vocabulary)
                self.choose_bulk(rows[:200])
            self._add_rows(lines, rows)
        limits.require_table_fits(self.rows, self.width)

    def _add_plain(self, batch: Batch) -> bool:
        """Let numpy split and parse the lines, twice as quickly, if nothing in them is odd."""
        lines = batch.plain_lines
        if self._is_review_due or not (self.bulk and self.body.are_plain(lines)):
            return False
        cells = self._loaded(lines)
        if cells is None or cells.shape != (self.width, len(lines)):
            return False
        numbers = cells[self.bulk]
        is_gap = np.isnan(numbers)
        doubtful = (lines[row] for row in np.flatnonzero(is_gap.all(axis=0)).tolist())
        if any(map(self.body.may_be_no_row, doubtful)) or (self._are_odd(numbers) != is_gap).any():
            return False
        cells[self.bulk] = np.where(is_gap, self.vocabulary[MISSING], PLAIN_NUMBER)
        self._keep(np.arange(len(lines)) + batch.first_line, cells, numbers)
        return True

    def _loaded(self, lines: Sequence[str]) -> Floats | None:
        """(columns, rows): numbers in the bulk columns, and codes in the others."""
        separator, code_of, joined = self.separator, self.vocabulary.__getitem__, "\0".join(lines)
        if self.mark == COMMA:
            lines = joined.translate(_SWAP_MARKS).split("\0")
            separator = separator.translate(_SWAP_MARKS)
            code_of = cache(lambda text: self.vocabulary[text.translate(_SWAP_MARKS)])
        load = partial(
            np.loadtxt,
            lines,
            delimiter=separator.strip(SPACES) or None,
            quotechar='"',
            comments=None,
            ndmin=2,
            unpack=True,
        )
        coders: dict[Any, Any] = dict.fromkeys(self.coded, code_of)
        with suppress(ValueError):
            return load(converters=coders)
        if not _DIGIT_GROUPS.search(joined):
            with suppress(ValueError):
                return load(converters=coders | dict.fromkeys(self.bulk, _number_or_gap))
        return None

    def _add_rows(self, lines: list[int], rows: list[Row]) -> None:
        flat = np.fromiter(chain.from_iterable(rows), object, len(rows) * self.width)
        cells = flat.reshape(len(rows), self.width).T
        numbers = self._numbers(cells[self.bulk])
        is_text = np.ones(cells.shape, dtype=bool)
        is_text[self.bulk] = self._are_odd(numbers)
        codes = np.full(cells.shape, PLAIN_NUMBER)
        codes[is_text] = np.fromiter(
            map(self.vocabulary.__getitem__, cells[is_text].tolist()), np.int64
        )
        self._keep(np.array(lines, dtype=np.int64), codes, numbers)

    def _keep(self, lines: Ints, codes: NDArray[Any], numbers: Floats) -> None:
        self.blocks.append(_Block(lines, narrowed(codes, len(self.vocabulary)), self.bulk, numbers))
        self.rows += len(lines)

    def _are_odd(self, numbers: Floats) -> NDArray[np.bool_]:
        is_odd = ~np.isfinite(numbers)
        return is_odd | np.isin(numbers, self.missing_numbers) if self.missing_numbers else is_odd

    def _numbers(self, cells: Cells) -> Floats:
        """(columns, rows), with NaN for whatever is not plainly a number."""
        with suppress(ValueError):
            return self._parsed(cells.ravel().tolist()).reshape(cells.shape)
        numbers = np.empty(cells.shape)
        for place, texts in enumerate(cells.tolist()):
            try:
                numbers[place] = self._parsed(texts)
            except ValueError:
                numbers[place] = [
                    number_in(text, self.mark) if self.mark else _float(text) for text in texts
                ]
        return numbers

    def _parsed(self, texts: list[str]) -> Floats:
        joined = "\n".join(texts)
        if _DIGIT_GROUPS.search(joined):
            raise ValueError("Python would read 1_000 as a number")
        spelled = joined.translate(_SWAP_MARKS).split("\n") if self.mark == COMMA else texts
        if texts and len(spelled) != len(texts):
            raise ValueError("a cell has several lines")
        return np.fromiter(map(_number_or_gap, spelled), np.float64, len(texts))

    def columns(self) -> list[Column]:
        texts = [cleaned(text) for text in self.vocabulary]
        self.vocabulary.clear()
        if self.missing:
            texts = [MISSING if text in self.missing else text for text in texts]
        codes = np.concatenate([block.codes for block in self.blocks], axis=1)
        numbers = dict(zip(self.bulk, self._bulk_numbers(), strict=True))
        columns = []
        for place in range(self.width):
            report(0.8 + 0.1 * place / self.width, "Sorting out columns")
            columns.append(_column(codes[place], texts, numbers.get(place)))
        return columns

    def _bulk_numbers(self) -> Floats:
        numbers, end = np.zeros((len(self.bulk), self.rows)), self.rows
        while self.blocks:
            block = self.blocks.pop()
            start = end - len(block.lines)
            numbers[np.searchsorted(self.bulk, block.bulk), start:end] = block.numbers
            end = start
        return numbers


def _float(text: str) -> float:
    """A number that reads the same under either decimal mark, or has a point; else NaN."""
    return nan if COMMA in text else number_in(text, POINT)


def _column(codes: Codes, texts: Sequence[str], numbers: Floats | None) -> Column:
    is_text = codes != PLAIN_NUMBER
    if is_text.all():
        return Column.of_keys(codes, texts.__getitem__)
    odd = Column.of_keys(codes[is_text], texts.__getitem__)
    local = np.full(len(codes), PLAIN_NUMBER, dtype=odd.codes.dtype)
    local[is_text] = odd.codes
    return Column(odd.texts, local, numbers)
