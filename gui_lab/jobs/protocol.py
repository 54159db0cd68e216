"""What the window and its worker say to each other over a pair of private pipes."""

import pickle
import struct
import traceback
from dataclasses import dataclass
from enum import Enum, auto

from core.errors import LabError

HEADER = struct.Struct("<Q")  # the length of what follows; to the worker, 0 means "stop"
STOP = HEADER.pack(0)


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


def packed(message: object) -> tuple[bytes, bytes]:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(body)), body
