"""Reach the files that ship with the lab, and write files without ever leaving half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from shutil import copymode
from typing import BinaryIO

from core.errors import LabError


def data_file(*parts: str) -> Path:
    return Path(str(files("gui_lab_data").joinpath(*parts)))


def resource_file(*parts: str) -> Path:
    return Path(str(files("gui_lab_resources").joinpath(*parts)))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole and on the disk."""
    target = path.resolve()
    draft = target.parent / f".{target.name[:50]}.{os.urandom(4).hex()}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise LabError(f"Cannot write {path}: it is read-only, or not an ordinary file.")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise LabError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
