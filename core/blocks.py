"""Large arrays are worked through in blocks, which bounds memory and keeps the cache warm."""

from collections.abc import Iterator

CACHED_CELLS = 2**16


def blocks(rows: int, cells_per_row: int, cells: int = CACHED_CELLS) -> Iterator[slice]:
    """Slices that cover the rows in order, each of about `cells` cells and at least one row."""
    step = max(1, cells // max(1, cells_per_row))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))
