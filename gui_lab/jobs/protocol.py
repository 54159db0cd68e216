"""What the window and its worker say to each other over a pair of private pipes."""

import pickle
import struct
import traceback
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np

from core.errors import LabError

HEADER = struct.Struct("<?Q")  # whether the part that follows ends its message, and its length
STOP = memoryview(HEADER.pack(True, 0))
CHUNK = 2**20  # the most bytes that the window moves at once


class Event(Enum):
    READY = auto()
    ITEMS = auto()
    PROGRESS = auto()
    DONE = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Failure:
    message: str
    details: str = ""  # a traceback, if the fault is ours and not the input's

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        if isinstance(error, LabError):
            return cls(str(error))
        if isinstance(error, MemoryError):
            return cls("There is not enough memory. Try fewer rows or columns.")
        message = f"Something went wrong inside ML Lab ({type(error).__name__}). Your work is safe."
        return cls(message, "".join(traceback.format_exception(error)))


def packed(message: object) -> list[memoryview]:
    """The bytes to send. Large arrays go ahead as parts of their own, so they are never copied."""
    arrays: list[memoryview] = []

    def is_small(array: pickle.PickleBuffer) -> bool:
        if array.raw().nbytes < CHUNK:
            return True
        arrays.append(array.raw())
        return False

    body = memoryview(pickle.dumps(message, 5, buffer_callback=is_small))
    parts = [*arrays, body]
    headers = [memoryview(HEADER.pack(part is body, part.nbytes)) for part in parts]
    return [piece for pair in zip(headers, parts, strict=True) for piece in pair]


def unpacked(parts: list[memoryview]) -> Any:
    return pickle.loads(parts[-1], buffers=parts[:-1])


class Inbox:
    """Puts messages together again from bytes that arrive in pieces of any size."""

    def __init__(self) -> None:
        self._parts: list[memoryview] = []
        self._is_last: bool | None = None  # None while a header is being read
        self._expect(HEADER.size)

    @property
    def wanted(self) -> int:
        """The most that `feed` takes next."""
        return min(CHUNK, len(self._part) - self._filled)

    def feed(self, piece: bytes | bytearray | memoryview) -> list[memoryview] | None:
        """A message's parts, once they are all there. Stop is a message with none."""
        self._part[self._filled : self._filled + len(piece)] = piece
        self._filled += len(piece)
        if self.wanted:
            return None
        if self._is_last is None:
            self._is_last, size = HEADER.unpack(self._part)
            if size:
                self._expect(size)
                return None
        else:
            self._parts.append(self._part)
        is_whole, self._is_last = self._is_last, None
        self._expect(HEADER.size)
        if not is_whole:
            return None
        parts, self._parts = self._parts, []
        return parts

    def _expect(self, size: int) -> None:
        self._part, self._filled = np.empty(size, dtype=np.uint8).data, 0
