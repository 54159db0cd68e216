"""Files and small data sets for the tests."""

from pathlib import Path

import numpy as np
import pytest

from core.dataset import Dataset, Feature, Schema

ROOT = Path(__file__).parent.parent
INPUTS = ROOT / "tests" / "inputs"
SAVED = ROOT / "tests" / "saved"
REAL_FILES = ROOT.parent / "shared" / "data"


def real_file(name):
    """A file that users bring. These are not part of the project, so the test may be skipped."""
    if not REAL_FILES.is_dir():
        pytest.skip("the real course and UCI files are not beside this checkout")
    return str(REAL_FILES / name)


def input_file(name):
    return str(INPUTS / name)


def table(labels, **columns):
    """table("ppq", colour=["red", "red", "blue"], size=[1, 2, 9]): text makes a category."""
    features, cells = [], []
    for name, column in columns.items():
        values = tuple(dict.fromkeys(column)) if isinstance(column[0], str) else None
        features.append(Feature(name, values))
        cells.append([values.index(cell) for cell in column] if values else column)
    classes = tuple(dict.fromkeys(labels))
    codes = [classes.index(label) for label in labels]
    return Dataset.of(Schema(tuple(features), "class", classes), np.array(cells, float).T, codes)
