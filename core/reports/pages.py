"""Fill the HTML and LaTeX templates. Each escapes every value unless told that it is markup."""

from functools import cache
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from core.export import latex
from core.export.tables import Table, cell_text
from core.files import resource_file
from core.reports.document import Document
from core.reports.drawing.shapes import DASH, Drawing, channels

ROWS_ON_A_PAGE = 30
WRAP_AT = 50  # characters in a table's first column


def as_html(document: Document) -> str:
    """One page that needs no other file."""
    return _html().get_template("report.html").render(document=document)


def as_svg(drawing: Drawing) -> str:
    return _html().get_template("figure.svg").render(drawing=drawing)


def as_paper(document: Document) -> str:
    """LaTeX that reads its figures from figures/1.tex, figures/2.tex and so on."""
    return _tex().get_template("report.tex").render(document=document)


def as_picture(drawing: Drawing) -> str:
    """A figure for pdflatex: vector lines, and words in the paper's own font."""
    return _tex().get_template("figure.tex").render(drawing=drawing)


def _environment(**options: Any) -> Environment:
    loader = FileSystemLoader(resource_file("templates"))
    environment = Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **options
    )
    environment.globals.update(version=version("ml-lab"), dash=DASH)
    environment.filters.update(cell=cell_text, kind=lambda block: type(block).__name__.lower())
    return environment


@cache
def _html() -> Environment:
    return _environment(autoescape=True)


@cache
def _tex() -> Environment:
    environment = _environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        finalize=lambda value: value if isinstance(value, Markup) else _as_latex(value),
    )
    environment.filters.update(
        row=lambda cells: Markup(latex.row_line(cells)),
        typewriter=lambda line: Markup(latex.typewriter(line)),
        channels=channels,
        is_long=_is_long,
        first_column=_first_column,
        widest_cells=_widest_cells,
    )
    return environment


def _as_latex(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else latex.escaped(str(value))


def _widest_cells(table: Table) -> list[str]:
    columns = zip(table.headers, *table.rows, strict=True)
    return [max(map(cell_text, column), key=len) for column in columns]


def _wrapping_width(table: Table) -> float | None:
    """The share of the page for a first column of sentences, if the others leave it enough."""
    first, *others = map(len, _widest_cells(table))
    share = 0.96 - sum(0.0105 * letters + 0.03 for letters in others)
    return share if first > WRAP_AT and share > 0.3 else None


def _is_long(table: Table) -> bool:
    """Whether it may break over pages. Any other table stays whole, and shrinks if need be."""
    lines_per_row = 3 if _wrapping_width(table) else 1
    return len(table.rows) * lines_per_row > ROWS_ON_A_PAGE


def _first_column(table: Table) -> Markup:
    share = _wrapping_width(table)
    return Markup(rf">{{\raggedright\arraybackslash}}p{{{share:.2f}\linewidth}}" if share else "l")
