"""What the Data tab's inspector says, as a title and HTML: of a file, a column or a row."""

from collections.abc import Sequence
from pathlib import Path

from core import describe
from core.dataset import Dataset
from core.describe import CLASS_COLUMN, Distribution
from core.export.tables import Cell, Table
from core.readers.notes import without_flags
from core.sources import Source
from core.words import counted, fraction, shortened
from gui_lab.views.rows import Field
from gui_lab.views.text import escape, html_table

MOST_CLASSES, MOST_LINES = 12, 200


def of_reading(source: Source) -> tuple[str, str]:
    parts = []
    for reading in filter(None, [source.train, source.test]):
        remarks = (*reading.guesses, *reading.notices)
        name = Path(reading.paths[0]).name if reading.paths else "Made in the window"
        parts.append(f"<p><b>{escape(name)}</b></p>{as_list(remarks)}")
    return "How it was read", "".join(parts)


def as_list(remarks: Sequence[str]) -> str:
    items = "".join(f"<li>{escape(without_flags(each))}</li>" for each in remarks)
    return f'<ul style="-qt-list-indent: 0; margin: 0 0 0 14px">{items}</ul>'


def of_column(data: Dataset, column: int, shown: Distribution) -> tuple[str, str]:
    gaps = (
        f"Missing in {fraction(shown.missing, len(data))} of the rows."
        if shown.missing
        else "Nothing is missing."
    )
    if column != CLASS_COLUMN and data.schema.features[column].is_numeric:
        about, table = "Numeric.", describe.numbers_by_class(data, column, MOST_CLASSES)
    else:
        values = (
            data.schema.classes if column == CLASS_COLUMN else data.schema.features[column].values
        )
        kind = "The class" if column == CLASS_COLUMN else "Categorical"
        about = f"{kind}, with {counted(len(values or ()), 'value')}."
        table = _values_by_class(shown, () if column == CLASS_COLUMN else data.schema.classes)
    return shown.name, f"<p>{about} {gaps}</p>{html_table(table)}"


def _values_by_class(shown: Distribution, classes: tuple[str, ...]) -> Table:
    """More than three classes would not fit side by side, so then the commonest is named."""
    is_side_by_side = len(classes) <= 3
    headers = [shortened(name, 10) for name in classes] if is_side_by_side else ["Commonest"]
    rows: list[list[Cell]] = []
    for name, counts in zip(shown.bar_names, shown.counts, strict=True):
        by_class = counts[: len(classes)]
        commonest = shortened(classes[by_class.argmax()], 14) if by_class.any() else "–"
        cells = by_class.tolist() if is_side_by_side else [commonest]
        rows.append([shortened(name, 24), int(counts.sum()), *cells])
    return Table(["Value", "Rows", *headers], rows)


def of_row(fields: list[Field], row: int) -> tuple[str, str]:
    name, *others = fields
    cells = [
        [shortened(each.name, 28), shortened(str(each.text(each.keys[row])), 28)]
        for each in others[:MOST_LINES]
    ]
    return f"Row {name.text(row)}", html_table(Table(["Column", "Value"], cells))
