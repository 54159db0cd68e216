"""Tell a saved workspace or model from a data file, without loading the code that reads them."""

from pathlib import Path

WORKSPACE_SUFFIX, MODEL_SUFFIX = ".mllab", ".json"


def is_workspace(path: Path) -> bool:
    # A zip file's first entry has its name at byte 30.
    return path.suffix.lower() == WORKSPACE_SUFFIX or _start_of(path)[30:].startswith(
        b"ml-lab.json"
    )


def is_model(path: Path) -> bool:
    return b'"ML Lab model"' in _start_of(path)


def _start_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(64)
    except OSError:
        return b""  # whichever reader gets the path says what is wrong with it
