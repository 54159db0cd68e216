"""A workspace file: the data itself, how it was read, and every tab's settings and results."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from core.errors import require
from core.files import replacing
from core.saving.checks import Stamp, as_declared, check_all, reading
from core.sources import Source
from core.trees.pinned import Pinned

STAMP = Stamp("ML Lab workspace", 1)
LARGEST_UNPACKED = 8 * 2**30
STAMP_ENTRY, DOCUMENT_ENTRY, INDEX_ENTRY, ARRAYS_ENTRY = (
    "ml-lab.json",
    "workspace.msgpack",
    "arrays.json",
    "arrays.bin",
)


@dataclass(frozen=True, eq=False)
class SavedTab:
    source: str | None  # the name of the source on show
    state: Any  # a record of the tab's own type


@dataclass(frozen=True, eq=False)
class SavedWorkspace:
    sources: tuple[Source, ...]
    tabs: dict[str, SavedTab]
    current_tab: str
    pinned: Pinned | None = None

    def check(self) -> None:
        for source in self.sources:
            train, test = source.split.train, source.split.test
            require(not test or test.schema.names == train.schema.names, "its test rows do not fit")
        names = {None, *(source.name for source in self.sources)}
        require(all(tab.source in names for tab in self.tabs.values()), "a tab has lost its data")


@dataclass(frozen=True, eq=False)
class Packed:
    """A workspace as plain bytes and arrays. In the document, an array is its place in `arrays`."""

    document: bytes
    arrays: list[NDArray[Any]]


@dataclass(frozen=True)
class _ArrayHeading:
    type: Literal["|b1", "|i1", "|u1", "<i2", "<u2", "<i4", "<u4", "<i8", "<u8", "<f4", "<f8"]
    shape: tuple[int, ...]


def pack(workspace: SavedWorkspace) -> Packed:
    arrays: list[NDArray[Any]] = []
    places: dict[int, int] = {}  # an array that many records share is stored once

    def place_of(value: NDArray[Any] | np.generic) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"{type(value).__name__} cannot be saved")
        if places.setdefault(id(value), len(arrays)) == len(arrays):
            arrays.append(value)
        return places[id(value)]

    return Packed(msgspec.msgpack.encode(workspace, enc_hook=place_of), arrays)


def unpack(packed: Packed, state_types: Mapping[str, Any], path: Path) -> SavedWorkspace:
    """The workspace, checked. The states of tabs that have no type here stay plain values."""

    def array_at(declared: Any, place: int) -> NDArray[Any]:
        return as_declared(packed.arrays[place], declared)

    with reading(path, STAMP.format):
        saved = msgspec.msgpack.decode(packed.document, type=SavedWorkspace, dec_hook=array_at)
        for name in saved.tabs.keys() & state_types.keys():
            state = msgspec.convert(saved.tabs[name].state, state_types[name], dec_hook=array_at)
            saved.tabs[name] = replace(saved.tabs[name], state=state)
        check_all(saved)
    return saved


def write_workspace(packed: Packed, path: Path) -> None:
    index = [{"type": array.dtype.str, "shape": array.shape} for array in packed.arrays]
    size = sum(array.nbytes for array in packed.arrays) + len(packed.document)
    require(size < LARGEST_UNPACKED, f"Cannot write {path}: a workspace holds at most 8 GB.")
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(STAMP_ENTRY, msgspec.json.encode(STAMP))
        archive.writestr(DOCUMENT_ENTRY, packed.document)
        archive.writestr(INDEX_ENTRY, msgspec.json.encode(index))
        with archive.open(ARRAYS_ENTRY, "w", force_zip64=True) as entry:
            for array in packed.arrays:
                entry.write(array.tobytes())


def read_workspace(path: Path) -> Packed:
    with reading(path, STAMP.format), ZipFile(path) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        require(size < 2 * LARGEST_UNPACKED, "it would unpack to more than any workspace holds")
        stamp = msgspec.json.decode(archive.read(STAMP_ENTRY), type=Stamp)
    STAMP.accept(stamp, path)
    with reading(path, STAMP.format), ZipFile(path) as archive:
        index = msgspec.json.decode(archive.read(INDEX_ENTRY), type=list[_ArrayHeading])
        return Packed(archive.read(DOCUMENT_ENTRY), _arrays(index, archive.read(ARRAYS_ENTRY)))


def load_workspace(path: Path, state_types: Mapping[str, Any]) -> SavedWorkspace:
    return unpack(read_workspace(path), state_types, path)


def _arrays(index: list[_ArrayHeading], content: bytes) -> list[NDArray[Any]]:
    arrays, offset = [], 0
    for heading in index:
        stored = np.ndarray(heading.shape, heading.type, buffer=content, offset=offset)
        arrays.append(stored.copy())  # aligned, and free of the other arrays' bytes
        offset += stored.nbytes
    require(offset == len(content), "its arrays are not the size that it says")
    return arrays
