"""Black and white images in PBM: plain (P1) or packed (P4), one or many to a file."""

import codecs
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Bools
from core.errors import LabError, require
from core.readers import limits
from core.readers.notes import Notes
from core.readers.spelling import cleaned
from core.readers.text import Text

_GAP = rb"(?:\s|#[^\r\n]*+)"
_HEADER = re.compile(rb"P([14])%s++(\d{1,30})%s++(\d{1,30})(?:#[^\r\n]*+)?(?:\s|\Z)" % (_GAP, _GAP))
_START = re.compile(rb"%s*+P([1-6])(?:[ \t]*+(?:[\r\n#]|\Z)|\s+\d+\s+\d+\s)" % _GAP)
_CLASS = re.compile(rb"P[14][ \t]*+(?:\r\n?|\n)[ \t]*+#[ \t]*+([^\s.]++)[ \t]*+[\r\n]")
_PLAIN_PIXELS = re.compile(rb"(?:[01\s]++|#[^\r\n]*+)*+")
_BETWEEN = re.compile(rb"(?:[\s\x1a]|#[^\r\n]*+|\xef\xbb\xbf)*+")
_COMMENT = re.compile(rb"#[^\r\n]*+")


class Image(NamedTuple):
    pixels: Bools  # (height, width), True for black
    label: str  # "" for none
    source: bytes  # as it stands in the file


def is_netpbm(data: bytes) -> bool:
    return bool(_START.match(data.removeprefix(codecs.BOM_UTF8)))


def images_in(data: bytes, encoding: str | None) -> Iterator[tuple[Image, float]]:
    """Each image, with the share of the file that is done."""
    start, number = _end(_BETWEEN, data, 0), 1
    while start < len(data):
        header = _HEADER.match(data, start)
        if not header:
            raise _bad_header(data, start, number)
        width, height = int(header[2]), int(header[3])
        require(
            0 < width * height <= limits.IMAGE_PIXELS,
            f"image {number:,} claims to be {width:,} × {height:,} pixels. An image may have "
            f"from 1 to {limits.IMAGE_PIXELS:,}.",
        )
        read = _plain if header[1] == b"1" else _packed
        pixels, end = read(data, header.end(), height, width, number)
        yield Image(pixels, _label(data, start, encoding), data[start:end]), end / len(data)
        start, number = _end(_BETWEEN, data, end), number + 1


def _end(pattern: re.Pattern[bytes], data: bytes, start: int) -> int:
    found = pattern.match(data, start)
    return found.end() if found else start


def _bad_header(data: bytes, start: int, number: int) -> LabError:
    if re.match(rb"P[2356]\s", data[start : start + 3]):
        return LabError(
            f"image {number:,} is in grey or colour. Save it in black and white, as PBM."
        )
    return LabError(
        f"image {number:,} should start with P1 or P4, its width and its height. The file is "
        "damaged or cut off there."
    )


def _label(data: bytes, start: int, encoding: str | None) -> str:
    """A comment is a class if it is on line 2, and is one word without a dot."""
    found = _CLASS.match(data, start)
    return _decoded(found[1], encoding) if found else ""


@lru_cache(maxsize=256)
def _decoded(word: bytes, encoding: str | None) -> str:
    with Text.of(word, encoding, Notes()).lines() as lines:
        return cleaned(lines.read())


def _plain(data: bytes, start: int, height: int, width: int, number: int) -> tuple[Bools, int]:
    end = _end(_PLAIN_PIXELS, data, start)
    digits = _COMMENT.sub(b"", data[start:end]).translate(None, b" \t\r\n\v\f")
    if len(digits) < height * width and data[end : end + 1] not in (b"", b"P"):
        line = data.count(b"\n", 0, end) + 1
        raise LabError(f"line {line:,}, in image {number:,}, has something other than 0 and 1.")
    _require_pixels(len(digits), height * width, number)
    return (np.frombuffer(digits, np.uint8) == ord("1")).reshape(height, width), end


def _packed(data: bytes, start: int, height: int, width: int, number: int) -> tuple[Bools, int]:
    row_bytes = (width + 7) // 8
    packed = np.frombuffer(data[start : start + height * row_bytes], np.uint8)
    rows, rest = divmod(len(packed), row_bytes)
    _require_pixels(rows * width + rest * 8, height * width, number)
    bits = np.unpackbits(packed.reshape(height, row_bytes), axis=1, count=width)
    return bits.view(np.bool_), start + len(packed)


def _require_pixels(found: int, wanted: int, number: int) -> None:
    if found < wanted:
        raise LabError(f"image {number:,} has {found:,} of its {wanted:,} pixels. It is cut off.")
    if found > wanted:
        raise LabError(f"image {number:,} has {found:,} pixels, but its size allows {wanted:,}.")
