"""Weka's ARFF: declared attributes, then dense or sparse rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice

from core.errors import LabError, require
from core.readers import limits
from core.readers.columns import Declared
from core.readers.grid import HEAD_ROWS, Batch, Frame, Grid, Row
from core.readers.kinds import DATE
from core.readers.notes import Notes, quoted
from core.readers.spelling import cleaned
from core.readers.target import is_class_name
from core.readers.text import Text

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)"
_CELL = rf"\s*+({_QUOTED}|[^,\t%]*+)[ ]*+(,|\t|%.*|$)"
_SPARSE_CELL = rf"\s*+(\d{{1,9}})\s++({_QUOTED}|[^,]*+)\s*+(?:,|$)"
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def is_arff(text: Text) -> bool:
    with text.lines() as lines:
        starts = (cleaned(line).lower() for line in iter(partial(lines.readline, 100_000), ""))
        first = next((start for start in starts if start and start[0] != "%"), "")
    return bool(re.match(r"@relation(\s|$)|@attribute\s", first))


def arff_grid(text: Text, notes: Notes) -> tuple[Grid, Frame]:
    declared, start = _header(text)
    limits.require_table_fits(text.data.count(b"\n") - start, len(declared))
    is_named = any(is_class_name(each.name) for each in declared)
    if declared[-1].values and not is_named:
        declared[-1] = replace(declared[-1], role="class")
    notes.guesses.append("The file is ARFF, which declares each column's name and kind.")
    batches = partial(_batches, text, declared)
    first_rows = [row for batch in islice(batches(start, HEAD_ROWS), 1) for row in batch.rows]
    grid = Grid([[]] * start + first_rows, batches, ",", has_comments=False)
    return grid, Frame(start, len(declared), len(declared), declared)


def _header(text: Text) -> tuple[list[Declared], int]:
    """The attributes, and the count of lines up to @data."""
    statements: list[tuple[int, str]] = []
    with text.lines() as lines:
        for number, line in enumerate(map(cleaned, lines), 1):
            if line.lower().startswith("@data"):
                require(statements, "it declares no attribute before @data.")
                return [_attribute(*statement) for statement in statements], number
            if line.lower().startswith("@attribute"):
                statements.append((number, line))
                limits.require_at_most(len(statements), limits.COLUMNS, "columns or more")
            elif statements and line[:1] not in "%@" and len(statements[-1][1]) < limits.MEGABYTE:
                statements[-1] = statements[-1][0], f"{statements[-1][1]} {line}"
    raise LabError("it has no @data line, so it seems to be cut off.")


def _attribute(line: int, statement: str) -> Declared:
    found = re.fullmatch(_ATTRIBUTE, statement)
    name, kind = (_unquoted(found[1]), found[2]) if found else ("", "")
    if kind.startswith("{") and "}" in kind:
        values = tuple(filter(None, map(cleaned, _cells(kind[1 : kind.rindex("}")], line))))
        return Declared(name, "feature", "categorical", values=values)
    if kind.lower().startswith(("numeric", "real", "integer")):
        return Declared(name, "feature", "numeric")
    if kind.lower().startswith("date"):
        return Declared(name, "ignored", "categorical", DATE)
    require(
        kind.lower().startswith("string"),
        f"line {line:,} should give an attribute's name, and then numeric, string, date or a "
        f"{{list of values}}, but it is {quoted(statement)}.",
    )
    return Declared(name, kind="categorical")


def _unquoted(cell: str) -> str:
    if len(cell) < 2 or cell[0] not in "'\"" or cell[-1] != cell[0]:
        return cell.strip()
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), cell[1:-1])


def _cells(text: str, line: int) -> Row:
    if not any(mark in text for mark in "'\"%\t"):
        return text.split(",")
    cells, place, pattern = [], 0, re.compile(_CELL)
    while found := pattern.match(text, place):
        cell, place = found[1], found.end()
        if cell[:1] in ("'", '"') and not re.fullmatch(_QUOTED, cell):
            break
        cells.append(_unquoted(cell))
        if found[2] not in (",", "\t"):
            return cells
    raise LabError(f"line {line:,} has a quote that is not closed, or text after a closing one.")


def _sparse_cells(text: str, line: int, defaults: Row) -> Row:
    row, place, pattern = defaults.copy(), 1, re.compile(_SPARSE_CELL)
    end = len(text[: text.rfind("}")].rstrip()) if "}" in text else 0
    while (found := pattern.match(text, place, end)) and int(found[1]) < len(row):
        row[int(found[1])], place = _unquoted(found[2]), found.end()
    require(
        place == end,
        f"line {line:,} should list attribute numbers below {len(row):,} with their values, "
        "as in {0 5.1, 3 yes}.",
    )
    return row


def _row(text: str, line: int, defaults: Row) -> Row:
    text = text.strip()
    if not text or text[0] == "%":
        return []
    if text[0] == "{":
        return _sparse_cells(text, line, defaults)
    cells = _cells(text, line)
    if len(cells) != len(defaults) and "," not in re.sub(_QUOTED, "", text):
        return _cells(re.sub(rf"({_QUOTED})| +", lambda found: found[1] or ",", text), line)
    has_weight = len(cells) == len(defaults) + 1 and cells[-1].strip().startswith("{")
    require(not has_weight, f"line {line:,} gives its row a weight, which the lab cannot use.")
    return cells


def _batches(text: Text, declared: Sequence[Declared], skip: int, size: int) -> Iterator[Batch]:
    defaults = [each.values[0] if each.values else "0" for each in declared]
    with text.lines() as lines:
        first = 1 + sum(1 for _ in islice(lines, skip))
        while block := list(islice(lines, size)):
            rows = map(partial(_row, defaults=defaults), block, count(first))
            joined = "".join(block)
            is_plain = not any(mark in joined for mark in "'\"%{\t")
            yield Batch(first, rows, text.share_read(lines), block if is_plain else ())
            first += len(block)
