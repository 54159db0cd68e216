"""What a user may say about how to read a file, and what comes of reading it."""

from dataclasses import dataclass

from core.dataset import Dataset


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for the reader's guesses. Columns are given by name, or by number from 1."""

    target: str | None = None  # "none" for a file with no class column
    ignore: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()  # or ("all",)
    encoding: str | None = None


@dataclass(frozen=True, eq=False)
class Reading:
    """A data set with its story. Its fields are plain values, so a workspace can hold it."""

    dataset: Dataset
    paths: tuple[str, ...] = ()  # as the user gave them; none for data made in the window
    options: ReadOptions = ReadOptions()
    guesses: tuple[str, ...] = ()  # every routine guess, in plain words
    notices: tuple[str, ...] = ()  # what the user should not miss
    target_candidates: tuple[str, ...] = ()  # if the class column is really ambiguous
