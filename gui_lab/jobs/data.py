"""The Data tab's job."""

import os
from itertools import count
from pathlib import Path

from core.readers.splitting import differences_on_reading, split_files
from core.sources import Source


def save_split(source: Source, folder: Path) -> tuple[list[Path], list[str]]:
    """Write the two files under the first free suffix of run1, run2, …, so that none is lost."""
    files = split_files(source)
    pairs = (files.paths(folder, f"run{number}") for number in count(1))
    paths = next(pair for pair in pairs if not any(map(os.path.lexists, pair)))
    files.write(paths)
    return paths, differences_on_reading(source, paths[0])
