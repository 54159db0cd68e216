"""Damage a workspace behind its checksums, and see that loading gives work or our own error.

Run it for as long as you like: python -m tests.fuzz_workspaces [SECONDS] [SEED]
"""

import random
import sys
from functools import cache

import msgspec
import numpy as np

from core.errors import LabError
from core.saving.workspaces import Packed, read_workspace, unpack, write_workspace
from gui_lab.tabs.catalogue import TABS, tab_class
from tests.fuzzing import fuzz
from tests.support import SAVED

WORKSPACE = SAVED / "version-1.mllab"
ODD_VALUES = [
    None,
    -1,
    0,
    1,
    7,
    2**31,
    2**63 - 1,
    1e308,
    float("nan"),
    "",
    "x",
    [],
    {},
    True,
    [[0]],
]


@cache
def whole():
    return read_workspace(WORKSPACE)


def damage_document(document, rng):
    container, key = document, rng.choice(list(document))
    while isinstance(inner := container[key], dict | list) and inner and rng.random() < 0.93:
        container, key = (
            inner,
            rng.choice(list(inner) if isinstance(inner, dict) else range(len(inner))),
        )
    if rng.random() < 0.15:
        del container[key]
    else:
        container[key] = rng.choice(ODD_VALUES)


def damaged_array(array, rng):
    changes = (
        lambda: array.ravel()[: array.size // 2],
        lambda: array.reshape(*array.shape, 1),
        lambda: np.full_like(array, rng.choice([0, 100])),
        lambda: -array.astype(float) - 1,
        lambda: np.full(array.shape, rng.choice([-(2**62), 2**62, np.nan])),
    )
    return rng.choice(changes)()


def try_one(seed, folder):
    """Whether the damaged workspace loaded. Any exception but LabError is a fault."""
    rng, packed, path = random.Random(seed), whole(), folder / "damaged.mllab"
    document, arrays = msgspec.msgpack.decode(packed.document), list(packed.arrays)
    if (kind := rng.random()) < 0.5:
        damage_document(document, rng)
    elif kind < 0.9:
        place = rng.randrange(len(arrays))
        arrays[place] = damaged_array(arrays[place], rng)
    packed = Packed(msgspec.msgpack.encode(document), arrays)
    try:
        if kind >= 0.9:
            write_workspace(packed, path)
            content = bytearray(path.read_bytes())
            content[-rng.randrange(1, 400)] = rng.randrange(
                256
            )  # the zip's directory is at its end
            path.write_bytes(content)
            packed = read_workspace(path)
        unpack(packed, {name: tab_class(name).state_type() for name in TABS}, path)
    except LabError as error:
        assert "MemoryError" not in str(error) and "allocate" not in str(error), error
        return False
    return True


if __name__ == "__main__":
    sys.exit(fuzz(try_one, *map(int, sys.argv[1:])))
