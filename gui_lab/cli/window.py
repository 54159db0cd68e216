"""Open the window."""

import sys
from pathlib import Path

import click

from core.errors import require
from core.samples import SAMPLE_PREFIX
from gui_lab.cli.display import prepare_for_window


@click.command(hidden=True)
@click.argument("files", nargs=-1)
def window(files: tuple[str, ...]) -> None:
    """Open the window, on data files or a workspace if given."""
    for name in files:
        exists = name.startswith(SAMPLE_PREFIX) or Path(name).exists()
        require(exists, f"There is no file or command called {name}. See `ml-lab --help`.")
    prepare_for_window()
    from gui_lab.app import run_window

    sys.exit(run_window(files))
