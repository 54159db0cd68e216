"""Excel and OpenDocument workbooks: xlsx, xls and ods."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import partial
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from core.errors import LabError, require
from core.readers.archives import require_modest, require_sheet_fits
from core.readers.grid import HEAD_ROWS, Batch, Grid, Row
from core.readers.notes import Notes, flag, quoted
from core.readers.spelling import TWO_WAYS, cleaned
from core.readers.xls_probe import require_sound
from core.words import listed


def workbook_grid(data: bytes, wanted: str | None, notes: Notes) -> Grid:
    with _damage_reported():
        book = _opened(data)
        sheet = _named(book, wanted) if wanted else _likeliest(book, notes)
        notes.guesses.append(f"The table is on the sheet {quoted(sheet.name)}.")
        require(sheet.height, f"the sheet {sheet.name} is empty. Choose another (--sheet).")
        require_sheet_fits(sheet.total_height + 1, sheet.width)
        top = sheet.start[0] if sheet.start else 0
        head = [list(map(cleaned, row)) for row in islice(_rows(sheet), top + HEAD_ROWS)]
    return Grid(head, partial(_batches, sheet), line_word="row")


def sheet_names(data: bytes) -> list[str]:
    with _damage_reported():
        return _worksheets(_opened(data))


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (LabError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # calamine's panics are not Exceptions
        raise LabError(
            "it is not a workbook that can be read: it may be damaged, cut off, protected by a "
            "password, or another kind of archive. Save it again as xlsx or CSV."
        ) from error


def _opened(data: bytes) -> CalamineWorkbook:
    if data.startswith(b"PK"):
        require_modest(data)
    else:
        require_sound(data)
    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def _sheet(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _worksheets(book: CalamineWorkbook) -> list[str]:
    """Their names, with hidden sheets last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    require(sheets, "it has no sheet of cells.")
    return [s.name for s in sorted(sheets, key=lambda s: s.visible != SheetVisibleEnum.Visible)]


def _named(book: CalamineWorkbook, wanted: str) -> CalamineSheet:
    names = _worksheets(book)
    known = {str(n): name for n, name in enumerate(names, 1)}
    known |= {name.casefold(): name for name in names}
    require(
        wanted.casefold() in known,
        f"it has no sheet called {wanted!r}. Its sheets are {listed(names, most=20)}.",
    )
    return _sheet(book, known[wanted.casefold()])


def _likeliest(book: CalamineWorkbook, notes: Notes) -> CalamineSheet:
    """The first sheet that is not tiny beside the largest, as notes and covers are."""
    sheets = [_sheet(book, name) for name in _worksheets(book)]
    sizes = [max(sheet.height - 1, 0) * (sheet.width - 0.9) for sheet in sheets]
    tables = [sheet for sheet, size in zip(sheets, sizes, strict=True) if size >= max(sizes) / 5]
    chosen, others = tables[0], [sheet.name for sheet in tables[1:] if sheet.height]
    if others:
        notes.notices.append(
            f"The sheet {quoted(chosen.name)} is read, but there is also data on "
            f"{listed(list(map(quoted, others)))} "
            f"({flag('sheet', others[0])})."
        )
    return chosen


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    return (list(map(_text, row)) for row in sheet.iter_rows())


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 must not be taken for the text 1.234, whose point may part thousands.
        return text + "0" if text[-4:-3] == "." and TWO_WAYS.fullmatch(text) else text
    if isinstance(cell, datetime | time):
        return str(cell.replace(microsecond=0))
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _batches(sheet: CalamineSheet, skip: int, size: int) -> Iterator[Batch]:
    rows, first = islice(_rows(sheet), skip, None), skip + 1
    while True:
        with _damage_reported():
            block = list(islice(rows, size))
        if not block:
            return
        yield Batch(first, block, min(1, first / sheet.height))
        first += len(block)
