"""Options and output that the commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from core.progress import listening

F = TypeVar("F", bound=Callable[..., Any])

SEEDS = click.IntRange(0, 2**31 - 1)


def json_option(command: F) -> F:
    return click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")(
        command
    )


def seed_option(command: F) -> F:
    about = "The same seed gives the same random choices and result."
    return click.option("--seed", type=SEEDS, default=0, show_default=True, help=about)(command)


def print_json(facts: object) -> None:
    click.echo(json.dumps(facts, ensure_ascii=False, allow_nan=False))


def print_sections(sections: Iterable[str]) -> None:
    click.echo("\n\n".join(filter(None, sections)))


def print_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(f"Note: {notice}", err=True)


@contextmanager
def showing_progress() -> Iterator[None]:
    """On a terminal, work that reports its progress gets a bar after half a second."""
    if not sys.stderr.isatty():
        yield
        return
    from tqdm import tqdm

    layout = "{desc} {bar} {percentage:3.0f}%, {remaining} left"
    with tqdm(total=1.0, bar_format=layout, delay=0.5, leave=False, miniters=0) as bar:

        def show(share_done: float, doing: str) -> None:
            bar.set_description_str(doing, refresh=False)
            bar.update(min(share_done, 1.0) - bar.n)

        with listening(show):
            yield
