"""How much the lab will read. Each limit is checked before the memory for it is taken."""

from core.errors import require

MEGABYTE = 1_000_000

FILE_MEGABYTES = 250
ROWS = 2_500_000
COLUMNS = 20_000
CELLS = 125_000_000
CLASSES = 2_000
CELL_CHARACTERS = 131_072  # the csv module's own limit

WORKBOOK_MEGABYTES = 500  # unpacked
SHEET_CELLS = 20_000_000

IMAGE_PIXELS = 512 * 512
TOTAL_PIXELS = 100_000_000


def require_at_most(count: int, limit: int, things: str) -> None:
    require(
        count <= limit,
        f"it has {count:,} {things}, and the limit is {limit:,}. Use a smaller part of the data.",
    )


def require_table_fits(rows: int, columns: int) -> None:
    require_at_most(rows, ROWS, "rows")
    require_at_most(columns, COLUMNS, "columns")
    require_at_most(rows * columns, CELLS, "cells")
