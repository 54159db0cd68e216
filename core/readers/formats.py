"""Tell a table's format from its content, and read it into columns."""

from dataclasses import dataclass

from core.errors import LabError, require
from core.readers.arff import arff_grid, is_arff
from core.readers.collect import collect
from core.readers.columns import Table
from core.readers.course import course_frame
from core.readers.delimited import delimited_grid
from core.readers.grid import Frame, Grid
from core.readers.header import Hints, find_frame
from core.readers.notes import Notes
from core.readers.orange import orange_frame
from core.readers.reading import DECIMAL_MARKS, ReadOptions
from core.readers.spelling import POINT
from core.readers.text import Text

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {
    (b"\x1f\x8b", b"BZh91", b"\xfd7zXZ", b"7z\xbc\xaf"): "compressed. Unpack it first",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture, but not a PBM. Save it as PBM",
    (b"%PDF",): "a PDF document. Save its table as CSV",
    (b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page or XML. Save its table as CSV",
    (b'{"', b"[{", b"[[", b"{\n", b"[\n", b"{\r", b"[\r"): "JSON. Save its table as CSV",
    (b"{\\rtf",): "rich text. Save it as plain text",
}


@dataclass(frozen=True)
class Opened:
    """A file whose format is known, with none but its first rows read."""

    grid: Grid
    text: Text | None = None  # none for a workbook
    frame: Frame | None = None  # if the format settles it


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_STARTS)


def opened(data: bytes, options: ReadOptions, notes: Notes) -> Opened:
    require(data, "it is empty. Save it again, or choose another file.")
    if is_workbook(data):
        from core.readers.workbook import workbook_grid

        return Opened(workbook_grid(data, options.sheet, notes))
    for starts, what in _OTHER_FORMATS.items():
        if data.startswith(starts):
            raise LabError(f"it is {what}.")
    text = Text.of(data, options.encoding, notes)
    if is_arff(text):
        grid, frame = arff_grid(text, notes)
        return Opened(grid, text, frame)
    return Opened(delimited_grid(text, options, notes), text)


def frame_of(file: Opened, options: ReadOptions, notes: Notes, hints: Hints) -> Frame:
    grid, frame = file.grid, file.frame
    if frame is None and options.header is None:
        frame = orange_frame(grid, notes) or course_frame(grid, notes)
    return frame or find_frame(grid, options.header, options.skip, hints, notes)


def table_of(file: Opened, options: ReadOptions, notes: Notes, hints: Hints | None = None) -> Table:
    require(options.decimal in (None, *DECIMAL_MARKS), "the decimal mark must be point or comma.")
    mark = DECIMAL_MARKS[options.decimal] if options.decimal else POINT if file.frame else None
    frame = frame_of(file, options, notes, hints or Hints())
    table = collect(file.grid, frame, mark, options.missing, notes)
    if file.text and not file.text.data.rstrip(b"\0 \t\x1a").endswith((b"\n", b"\r")):
        _tell_if_cut_off(table, notes)
    return table


def _tell_if_cut_off(table: Table, notes: Notes) -> None:
    """A last cell that is the start of another value, and occurs nowhere else, was likely cut."""
    column = table.columns[-1]
    last = column.text_at(-1)
    if column.numbers is None and last[:1].isalpha() and column.counts[column.codes[-1]] == 1:
        pairs = zip(column.texts, column.counts.tolist(), strict=True)
        if whole := next((t for t, count in pairs if t.startswith(last) and count > 1), None):
            notes.notices.append(
                f'The file may be cut off: it ends with "{last}", where other rows have "{whole}".'
            )
