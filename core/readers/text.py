"""From a path to bytes, and from bytes to lines."""

import codecs
import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import TypeAlias

from core.errors import LabError, require
from core.readers import limits
from core.readers.notes import Notes

Lines: TypeAlias = "io.TextIOWrapper[io.BytesIO]"

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
_DOS_END_MARK = b"\x1a"
_LINES_AROUND_TABLE = 25_000
_WHAT_IS_READ = "The lab reads delimited text, ARFF, Orange .tab, workbooks and PBM images."


def load(path: str | Path, most: int = -1) -> bytes:
    """The whole file, or only its first bytes."""
    try:
        facts = Path(path).stat()
        require(stat.S_ISREG(facts.st_mode), f"Cannot read {path}: it is not an ordinary file.")
        require(
            most >= 0 or facts.st_size <= limits.FILE_MEGABYTES * limits.MEGABYTE,
            f"Cannot read {path}: it has {ceil(facts.st_size / limits.MEGABYTE):,} MB, and the "
            f"limit is {limits.FILE_MEGABYTES} MB. Use a smaller part of the data.",
        )
        with Path(path).open("rb") as file:
            return file.read(most)
    except FileNotFoundError:
        raise LabError(f"There is no file called {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise LabError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from error


@dataclass(frozen=True)
class Text:
    """Text that stays as bytes, and is decoded a little at a time."""

    data: bytes
    encoding: str

    @classmethod
    def of(cls, data: bytes, encoding: str | None, notes: Notes) -> "Text":
        data = data.removesuffix(_DOS_END_MARK)
        lines = data.count(b"\n") or data.count(b"\r")
        if lines > limits.ROWS + _LINES_AROUND_TABLE:
            limits.require_at_most(lines, limits.ROWS, "rows")
        return cls(data, _checked(encoding) if encoding else _detected(data, notes))

    @contextmanager
    def lines(self, keep_line_ends: bool = False) -> Iterator[Lines]:
        """The lines. Each ends in a line feed, unless the file's own line ends are kept."""
        stream = io.BytesIO(self.data)
        try:
            yield io.TextIOWrapper(stream, self.encoding, newline="" if keep_line_ends else None)
        except UnicodeError as error:
            raise LabError(
                f"{self._place_of_bad_bytes()} is not {self.encoding} text. If the file is whole, "
                "name its encoding (--encoding cp1250, for one)."
            ) from error

    def share_read(self, lines: Lines) -> float:
        return lines.buffer.tell() / max(len(self.data), 1)

    def _place_of_bad_bytes(self) -> str:
        try:
            self.data.decode(self.encoding)
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
            return f"line {line:,}"
        except UnicodeError:
            pass
        return "it"


def _checked(encoding: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError):
        raise LabError(f"there is no encoding called {encoding!r}. Try utf-8 or cp1252.") from None
    return codecs.lookup(encoding).name


def _detected(data: bytes, notes: Notes) -> str:
    import chardet

    name = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    if name is None:
        raise LabError(f"it holds binary data, not text. {_WHAT_IS_READ}")
    if not (name.lower().startswith("utf-8") or data.isascii()):
        notes.notices.append(
            f"The text is read as {name}. If letters look wrong, name another (--encoding)."
        )
    return name.lower()
