"""Look into a zipped workbook before it is read: a tiny file can stand for a vast sheet.

Calamine sets memory aside for every cell up to the farthest, empty or not.
"""

import io
import re
import zipfile
from math import ceil
from string import ascii_uppercase
from typing import IO

from core.readers import limits

_PIECE = 4_000_000
_ODS_REPEATS = rb'number-%s-repeated="(\d{2,12})"'


def require_modest(data: bytes) -> None:
    archive = zipfile.ZipFile(io.BytesIO(data))
    unpacked = ceil(sum(member.file_size for member in archive.infolist()) / limits.MEGABYTE)
    limits.require_at_most(unpacked, limits.WORKBOOK_MEGABYTES, "MB unpacked")
    for member in archive.infolist():
        with archive.open(member) as file:  # reading to the end also proves the stated size
            is_ods = member.filename == "content.xml"
            for rows, columns in _ods_extents(file.read()) if is_ods else [_xlsx_extent(file)]:
                require_sheet_fits(rows, columns)


def require_sheet_fits(rows: int, columns: int) -> None:
    limits.require_at_most(rows * columns, limits.SHEET_CELLS, "cells up to a sheet's farthest")
    limits.require_table_fits(rows, columns)


def _xlsx_extent(file: IO[bytes]) -> tuple[int, int]:
    rows = columns = 0
    while piece := file.read(_PIECE):
        rows = max([rows, *map(int, re.findall(rb'row r="(\d{1,12})"', piece))])
        beyond_its_row = rb' r="[A-Z]+(\d{%d,12})"' % min(len(str(rows)) + 1, 12)
        rows = max([rows, *map(int, re.findall(beyond_its_row, piece))])
        near = [letter for letter in ascii_uppercase.encode() if b' r="%c' % letter in piece]
        far = set(re.findall(rb' r="([A-Z]{2,9})\d', piece))
        columns = max([columns, *map(_column_number, [bytes(near[-1:]), *far])])
    return rows, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_extents(xml: bytes) -> list[tuple[int, int]]:
    """What runs of repeated rows and cells come to, leaving out the empty ones at the ends."""
    extents = []
    for sheet in map(_up_to_last_value, xml.split(b"</table:table>")):
        rows = sum(map(int, re.findall(_ODS_REPEATS % b"rows", sheet)))
        lines = (line for line in sheet.split(b"<table:table-row")[1:] if b"-repeated" in line)
        runs = (re.findall(_ODS_REPEATS % b"columns", _up_to_last_value(line)) for line in lines)
        extents.append((rows, max((sum(map(int, run)) for run in runs), default=0) or 1))
    return extents


def _up_to_last_value(xml: bytes) -> bytes:
    last = xml.rfind(b"value-type")
    return xml[: xml.find(b">", last) + 1] if last >= 0 else b""
