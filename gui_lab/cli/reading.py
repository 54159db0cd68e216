"""The flags that override the reader's guesses, shared by every command that reads a file."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from core.readers.reading import DECIMAL_MARKS, SEPARATORS, ReadOptions


def _columns(flag: str, help: str, metavar: str = "COLUMN") -> Callable[..., Any]:
    return click.option(flag, metavar=metavar, multiple=True, help=help + " May be repeated.")


_FLAGS = (
    click.option("--target", metavar="COLUMN", help="The class column: a name, a number or none."),
    _columns("--ignore", "Leave a column out."),
    _columns("--keep", "Use a column that looks like an id, a date or free text."),
    _columns("--categorical", "Treat a column's values as categories.", "COLUMN|all"),
    _columns("--numeric", "Treat a column as numbers, and any text in it as missing."),
    _columns("--missing", "Treat this text as a missing value.", "TEXT"),
    click.option("--header/--no-header", default=None, help="Whether a row names the columns."),
    click.option("--skip", type=click.IntRange(0), metavar="N", help="Lines above the table."),
    click.option("--separator", metavar="NAME", help=f"{', '.join(SEPARATORS)}, or a character."),
    click.option("--decimal", type=click.Choice([*DECIMAL_MARKS]), help="The decimal mark."),
    click.option("--encoding", metavar="NAME", help="The text encoding, such as cp1250."),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet, by name or number."),
    click.option(
        "--test-sheet",
        metavar="NAME",
        help="The sheet of test rows, in the test file or else the training file.",
    ),
    click.option("--keep-case", is_flag=True, help="Keep values apart that differ only in case."),
    click.option("--plain", is_flag=True, help="Use no description of a well-known file."),
)


def read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the reading flags to a command, which receives them as `options: ReadOptions`."""

    @wraps(command)
    def with_options(*arguments: Any, **flags: Any) -> None:
        given = {field.name: flags.pop(field.name) for field in fields(ReadOptions)}
        command(*arguments, options=ReadOptions(**given), **flags)

    decorated: Callable[..., None] = with_options
    for flag in reversed(_FLAGS):
        decorated = flag(decorated)
    return decorated
