"""Tell a table's format from its content, and read it into columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import LabError, require
from core.readers.arff import arff_grid, is_arff
from core.readers.collect import collect
from core.readers.columns import Table
from core.readers.course import course_frame
from core.readers.delimited import delimited_grid
from core.readers.grid import Frame, Grid
from core.readers.header import Hints, find_frame
from core.readers.notes import Notes, quoted
from core.readers.orange import orange_frame
from core.readers.reading import DECIMAL_MARKS, ReadOptions
from core.readers.spelling import NO_VALUE, POINT, is_number
from core.readers.text import Text

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LIBSVM = re.compile(rb"(?:[-+]?\d+ +[1-9]:[-+.\de]+(?: +\d+:[-+.\de]+)+ *\r?\n){2}")
_OTHER_FORMATS = {
    (b"\x1f\x8b", b"BZh91", b"\xfd7zXZ", b"7z\xbc\xaf"): "compressed. Unpack it first",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture, but not a PBM. Save it as PBM",
    (b"%PDF",): "a PDF document. Save its table as CSV",
    (b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page or XML. Save its table as CSV",
    (b'{"', b"[{", b"[[", b"{\n", b"[\n", b"{\r", b"[\r"): "JSON. Save its table as CSV",
    (b"{\\rtf",): "rich text. Save it as plain text",
}


@dataclass(frozen=True)
class OpenFile:
    """A file whose format is known, with none but its first rows read."""

    grid: Grid
    text: Text | None = None  # none for a workbook
    frame: Frame | None = None  # if the format settles it


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_STARTS)


def open_file(data: bytes, options: ReadOptions, notes: Notes) -> OpenFile:
    require(data, "it is empty. Save it again, or choose another file.")
    if is_workbook(data):
        from core.readers.workbook import workbook_grid

        return OpenFile(workbook_grid(data, options.sheet, notes))
    for starts, what in _OTHER_FORMATS.items():
        if data.startswith(starts):
            raise LabError(f"it is {what}.")
    require(not _LIBSVM.match(data), "it is in LIBSVM's sparse format. Save its table as CSV.")
    text = Text.of(data, options.encoding, notes)
    if is_arff(text):
        grid, frame = arff_grid(text, notes)
        return OpenFile(grid, text, frame)
    return OpenFile(delimited_grid(text, options, notes), text)


def frame_of(file: OpenFile, options: ReadOptions, notes: Notes, hints: Hints) -> Frame:
    grid, frame = file.grid, file.frame
    if frame is None and options.header is None:
        frame = orange_frame(grid, notes) or course_frame(grid, notes)
    return frame or find_frame(grid, options.header, options.skip, hints, notes)


def table_of(
    file: OpenFile, options: ReadOptions, notes: Notes, hints: Hints | None = None
) -> Table:
    require(options.decimal in (None, *DECIMAL_MARKS), "the decimal mark must be point or comma.")
    mark = DECIMAL_MARKS[options.decimal] if options.decimal else POINT if file.frame else None
    frame = frame_of(file, options, notes, hints or Hints())
    table = collect(file.grid, frame, mark, options.missing, notes)
    if file.text and not file.text.data.rstrip(b"\0 \t").endswith((b"\n", b"\r")):
        _require_whole_last_cell(table)
    return table


def _require_whole_last_cell(table: Table) -> None:
    """A word that occurs nowhere else, and is the start of a common one, has been cut short."""
    column = table.columns[-1]
    last = column.text_at(-1)
    if column.numbers is not None or column.counts[column.codes[-1]] > 1 or last in NO_VALUE:
        return
    for text, count in zip(column.texts, column.counts.tolist(), strict=True):
        is_word = len(text) > 2 and not text[len(last) :].isdecimal() and not is_number(text)
        if count > 1 and is_word and text.startswith(last) and text.rstrip(".") != last:
            raise LabError(
                f"it seems to be cut off: {table.line_of(-1)} ends with {quoted(last)}, where "
                f"other rows have {quoted(text)}. If it is whole, end it with a line break."
            )


def require_real_table(table: Table) -> None:
    """Refuse text that splits evenly, although not into the cells that its writer meant."""
    first, last = table.columns[0].texts[:20], table.columns[-1].texts[:20]
    require(
        not (_all_match(r"[(\[][^)\]]*", first) and _all_match(r"[^(\[]*[)\]]|", last)),
        "its rows stand in brackets, as in a program. Remove the brackets.",
    )
    require(
        len(table.columns) > 1 or not _all_match(r"[^,;]*([,;])\S[^,;]*\1.*", first),
        "each row is a single cell, as when CSV is pasted into a spreadsheet. Split it there "
        "with Text to Columns, and save it again.",
    )
    require(not _is_prose(table), "it holds sentences, but no table.")


def _all_match(pattern: str, texts: Sequence[str]) -> bool:
    return bool(texts) and all(re.fullmatch(pattern, text) for text in texts)


def _is_prose(table: Table) -> bool:
    """In sentences no cell is a number, and none comes twice."""
    rows = len(table.lines)
    if any(len(each.texts) < rows or each.numbers is not None for each in table.columns):
        return False
    texts = [text for column in table.columns for text in column.texts[:20]]
    words = sum(len(text.split()) for text in texts)
    is_wordy = words > (1.5 if len(table.columns) == 1 else 2.5) * len(texts)
    return is_wordy and not any(map(is_number, texts))
