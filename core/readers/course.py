"""The course layout: the classes on line 1, the attributes on line 2, then rows, class first."""

from core.readers.columns import Declared
from core.readers.grid import Frame, Grid, filled_width, is_comment
from core.readers.notes import Notes
from core.readers.spelling import is_number


def course_frame(grid: Grid, notes: Notes) -> Frame | None:
    filled = [
        (line, row[: filled_width(row)])
        for line, row in enumerate(grid.head)
        if any(row) and not is_comment(row)
    ]
    if len(filled) < 3:
        return None
    (_, classes), (line, attributes), *numbered = filled
    rows, width = [row for _, row in numbered], len(attributes) + 1
    known = {name.casefold() for name in classes}
    values = {cell for row in rows for cell in row}
    agreeing = sum(len(row) == width and row[0].casefold() in known for row in rows)
    if 2 * agreeing < len(rows) or any(name in values or is_number(name) for name in attributes):
        return None
    notes.guesses.append("The first line lists the classes, and the second the attributes.")
    name = "the class" if "class" in attributes else "class"
    target = Declared(name, "class", "categorical", values=tuple(classes))
    return Frame(line + 1, width, width, [target, *map(Declared, attributes)])
