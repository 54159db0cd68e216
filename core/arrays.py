"""Short names for the arrays that the lab passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def within(codes: Ints, least: int, limit: int) -> bool:
    """Whether every code is in range(least, limit)."""
    return bool(((codes >= least) & (codes < limit)).all())
