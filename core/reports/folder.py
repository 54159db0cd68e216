"""Write a study's report into a folder."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from core.errors import LabError
from core.experiments.outcome import Outcome
from core.experiments.pairs import families
from core.experiments.studies import Study
from core.export.tables import Cell, Table, as_csv
from core.files import write_file
from core.progress import report
from core.reports import tables
from core.reports.document import Figure, document
from core.reports.text import document_text

PAGE, PAPER, SUMMARY = "report.html", "latex/report.tex", "summary.txt"
DISCUSSION = "latex/discussion.tex"
BLANK_DISCUSSION = "% Yours to write: ML Lab never replaces this file.\n% \\section{Discussion}\n"


def write_report(study: Study, folder: Path) -> None:
    """Files of the same names are replaced, each only once its successor is whole."""
    files = dict(report_files(study))
    if not (folder / DISCUSSION).exists():
        files[DISCUSSION] = BLANK_DISCUSSION
    for number, (name, content) in enumerate(files.items()):
        report(number / len(files), "Writing the report")
        make_folder((folder / name).parent)
        write_file(folder / name, content)


def write_new_report(study: Study, parent: Path) -> Path:
    """Write into a folder of its own, so that no earlier report, perhaps edited, is replaced."""
    names = ("ml-lab-report" + f"-{number}" * (number > 1) for number in count(1))
    folder = next(parent / name for name in names if not (parent / name).exists())
    write_report(study, folder)
    return folder


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LabError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def report_files(study: Study) -> Iterator[tuple[str, str]]:
    """Each file's path within the folder, and its text."""
    from core.reports import pages

    content = document(study)
    yield PAGE, pages.as_html(content)
    yield PAPER, pages.as_paper(content)
    yield SUMMARY, document_text(content)
    blocks = (block for section in content.sections for block in section.blocks)
    for number, figure in enumerate((block for block in blocks if isinstance(block, Figure)), 1):
        yield f"latex/figures/{number}.tex", pages.as_picture(figure.drawing)
        yield f"figures/{number}.svg", pages.as_svg(figure.drawing)
    for number, outcome in enumerate(study.outcomes, 1):
        words = re.findall("[a-z0-9]+", outcome.experiment.heading.lower())
        stem = "-".join([f"{number:02}", *words, ""])[:48].rsplit("-", 1)[0]
        for name, table in _spreadsheets(outcome):
            # The byte-order mark tells Excel that the text is UTF-8.
            text = as_csv(table)
            yield f"csv/{stem}-{name}.csv", text if text.isascii() else "\ufeff" + text


def _spreadsheets(outcome: Outcome) -> Iterator[tuple[str, Table]]:
    experiment = outcome.experiment
    yield "runs", tables.run_table(outcome, outcome.runs, for_reading=False)
    yield "means", _means(outcome)
    if (pairs := _pairs(outcome)).rows:
        yield "significance", pairs
    for source in range(0 if experiment.clusters else len(experiment.sources)):
        suffix = f"-{source + 1}" if len(experiment.sources) > 1 else ""
        yield f"classes{suffix}", tables.class_table(outcome, source)
        if len(experiment.splits[source]) == 1 and not experiment.axes:
            yield f"predictions{suffix}", tables.prediction_table(outcome, source)


def _means(outcome: Outcome) -> Table:
    rows = []
    for name, groups in zip(outcome.experiment.source_names, outcome.groups, strict=True):
        for group in groups:
            spreads = [group.spread(measure.key) or (None, None) for measure in outcome.measures]
            values = ["" if value is None else value for spread in spreads for value in spread]
            rows.append([name, group.label, len(group.runs), *values])
    titles = [f"{measure.key} {part}" for measure in outcome.measures for part in ("mean", "sd")]
    return Table(["data", "learner", "runs", *titles], rows)


def _pairs(outcome: Outcome) -> Table:
    """A row for each test, so one for each seed where there is a test for each."""
    keys = ("a", "b", "test", "difference", "p", "p_adjusted", "verdict")
    rows: list[list[Cell]] = [
        [name or "all", trial if pair.per_seed else "", *(getattr(test, key) for key in keys)]
        for name, pairs in families(outcome)
        for pair in pairs
        for trial, test in enumerate(pair.per_seed or [pair], 1)
    ]
    return Table(["data", "trial", *keys], rows)
