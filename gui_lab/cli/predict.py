"""Apply a saved model to a new file."""

from pathlib import Path

import click

from core.export import scores as tables
from core.export.tables import as_text
from core.samples import SAMPLE_PREFIX, sample_named
from core.saving.models import apply_model_file
from gui_lab.cli.common import (
    json_option,
    print_json,
    print_notices,
    print_sections,
    showing_progress,
)


@click.command()
@click.argument("model", type=click.Path(path_type=Path))
@click.argument("files", nargs=-1, required=True, metavar="FILE")
@json_option
def predict(model: Path, files: tuple[str, ...], as_json: bool) -> None:
    """Apply a model that a learner wrote with --save."""
    if files[0].startswith(SAMPLE_PREFIX):
        files = (str(sample_named(files[0].removeprefix(SAMPLE_PREFIX)).test),)
    with showing_progress():
        found = apply_model_file(model, files)
    print_notices(found.notices)
    if as_json:
        print_json({"notices": found.notices, "test": found.scores.summary()})
    else:
        scored = {"Test": found.scores} if found.scores.total else {}
        rows = as_text(tables.prediction_table(found.data, found.scores))
        print_sections([rows, *tables.as_sections(scored)])
