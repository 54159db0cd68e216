"""The commands that make many runs: compare, sweep and report."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from core.errors import require
from core.evaluation.splits import Holdout
from core.experiments.axes import TRAIN_SIZE, Axis
from core.experiments.outcome import require_results
from core.experiments.plan import Experiment
from core.experiments.protocols import Protocol, folds_that_fit, has_test_rows
from core.experiments.runner import running
from core.experiments.studies import RECIPES, Study, ready_made
from core.export.tables import as_text
from core.readers.reading import ReadOptions
from core.reports.facts import outcome_facts
from core.reports.folder import PAGE, PAPER, SUMMARY, make_folder, write_report
from core.reports.tables import run_table
from core.reports.text import outcome_text
from core.sources import Source, is_test_file_of, open_source
from core.words import listed
from gui_lab.cli.common import (
    SEEDS,
    json_option,
    print_json,
    print_notices,
    print_sections,
    seed_option,
    showing_progress,
)
from gui_lab.cli.reading import read_options

FOLDER = click.Path(file_okay=False, path_type=Path)
FIGURE = click.Path(dir_okay=False, path_type=Path)
INTERRUPTED = 130  # what a shell reports after Ctrl-C


def _flag(*names: str, about: str, **details: Any) -> click.Option:
    return click.Option(names, help=about, **details)


def _data_flags(required: bool) -> list[click.Parameter]:
    files = "TRAIN [TEST] [MORE]..." if required else "[TRAIN [TEST] [MORE]...]"
    another = "Another data set. May be repeated."
    with_test = "Another data set, with its test file. May be repeated."
    workers = "How many processes to use.  [default: one for each core]"
    return [
        click.Argument(["files"], nargs=-1, required=required, metavar=files),
        _flag("--data", about=another, multiple=True, metavar="FILE"),
        _flag("--data-pair", about=with_test, multiple=True, nargs=2, metavar="TRAIN TEST"),
        _flag("--workers", about=workers, type=click.IntRange(1, 61), metavar="N"),
    ]


def _experiment_flags(usual_rows: str) -> list[click.Parameter]:
    learner = 'A learner with its settings, such as "tree --prune chi2". May be repeated.'
    size = "Train on this many rows, or this share of them, and test on the others."
    rows = f"Divide all the rows, or only the training rows.  [default: {usual_rows}]"
    seeds = "A random learner's runs on a split.  [default: 5 on test rows, 3 in a sweep, or 1]"
    return [
        *_data_flags(required=True),
        _flag("--learner", "learners", about=learner, multiple=True, required=True),
        _flag("--on-test", about="Score on the test rows.", is_flag=True),
        _flag("--folds", about="Cross-validate in stratified folds.", type=int, metavar="K"),
        _flag("--leave-one-out", about="Test each row after training on the rest.", is_flag=True),
        _flag("--repeats", about="Repeat the folds, or else the split.", type=int, metavar="N"),
        _flag("--train-size", about=size, type=float, metavar="ROWS|FRACTION"),
        _flag("--stratify/--no-stratify", about="Keep the classes' shares in it.", default=True),
        _flag(
            "--split-seed", about="A seed for one split, if not --seed.", type=SEEDS, metavar="N"
        ),
        _flag("--rows", about=rows, type=click.Choice(["all", "training"])),
        _flag("--seeds", about=seeds, type=int, metavar="N"),
        _flag("--runs", about="Also print a row for each run.", is_flag=True),
        _flag("--figure", about="Draw the chart as a .png, .svg or .pdf file.", type=FIGURE),
        _flag("--out", about="Also write the report into this folder.", type=FOLDER, metavar="DIR"),
    ]


@dataclass(frozen=True)
class Request:
    files: tuple[str, ...]
    data: tuple[str, ...]
    data_pair: tuple[tuple[str, str], ...]
    options: ReadOptions
    workers: int | None
    seed: int
    as_json: bool
    out: Path | None
    learners: tuple[str, ...] = ()
    vary: tuple[str, ...] = ()
    on_test: bool = False
    folds: int | None = None
    leave_one_out: bool = False
    repeats: int | None = None
    train_size: float | None = None
    stratify: bool = True
    split_seed: int | None = None
    rows: str | None = None
    seeds: int | None = None
    runs: bool = False
    figure: Path | None = None

    @property
    def named_kind(self) -> str | None:
        """The protocol that the flags ask for, if they do."""
        splits = self.repeats is not None and self.train_size is not None and self.folds is None
        flags = {
            "test": self.on_test,
            "folds": self.folds is not None or (self.repeats is not None and not splits),
            "splits": splits,
            "leave-one-out": self.leave_one_out,
        }
        kinds = [kind for kind, is_named in flags.items() if is_named]
        require(
            len(kinds) < 2, "Give just one of --on-test, --leave-one-out and --folds or --repeats."
        )
        return kinds[0] if kinds else None

    def sources(self) -> tuple[Source, ...]:
        holdout = None
        if self.train_size is not None and self.named_kind != "splits":
            seed = self.seed if self.split_seed is None else self.split_seed
            holdout = Holdout(self.train_size, self.stratify, seed)
        given = filter(None, [*_data_sets(self.files), *zip(self.data), *self.data_pair])
        sources = tuple(open_source(files[0], files[1:], self.options, holdout) for files in given)
        for source in sources:
            name = f"{source.name}: " * (len(sources) > 1)
            print_notices(name + notice for notice in source.notices)
        return sources

    def protocol(self, sources: Sequence[Source], chooses_a_setting: bool) -> Protocol:
        """By default a comparison uses the test rows, and a sweep keeps away from them."""
        may_test = all(map(has_test_rows, sources)) and not chooses_a_setting and not self.rows
        kind = self.named_kind or ("test" if may_test else "folds")
        holds_out = self.train_size is not None and kind != "splits"
        usual = {
            "folds": folds_that_fit(sources, 5 if self.vary else 10),
            "rows": "training" if chooses_a_setting or holds_out else "all",
            "seeds": 5 if kind == "test" else 3 if self.vary else 1,
        }
        given = {
            key: getattr(self, key) for key in ("folds", "repeats", "train_size", "rows", "seeds")
        }
        values = usual | {key: value for key, value in given.items() if value is not None}
        return Protocol().but(kind=kind, stratified=self.stratify, seed=self.seed, **values)


def _data_sets(files: Sequence[str]) -> list[Sequence[str]]:
    """Two files are TRAIN and TEST. Among more, a test file goes by its name, as in a.test."""
    if len(files) <= 2:
        return [files]
    tests = {train: test for train in files for test in files if is_test_file_of(train, test)}
    trains = (file for file in files if file not in tests.values())
    return [(train, tests[train]) if train in tests else (train,) for train in trains]


def _command(*parameters: click.Parameter) -> Callable[[Callable[..., None]], click.Command]:
    def decorate(function: Callable[..., None]) -> click.Command:
        with_shared_flags = seed_option(json_option(read_options(function)))
        return click.command(params=list(parameters))(with_shared_flags)

    return decorate


@_command(*_experiment_flags(usual_rows="all"))
def compare(**flags: Any) -> None:
    """Compare learners on the same splits, with tests of significance.

    It uses the test rows if there are any, and else 10 folds. The baseline is always included.
    """
    _experiment(Request(**flags))


@_command(
    _flag(
        "--vary",
        about="As in k=1,3,5 or k=1..15:2; train-size gives a learning curve. Once or twice.",
        metavar="SETTING=VALUES",
        multiple=True,
        required=True,
    ),
    *_experiment_flags(usual_rows="training"),
)
def sweep(**flags: Any) -> None:
    """Score a learner at each value of one setting, or of two.

    It cross-validates in 5 folds of the training rows, so that a setting may be chosen by it.
    """
    _experiment(Request(**flags))


@_command(
    click.Argument(["study"], metavar="STUDY"),
    *_data_flags(required=False),
    _flag("--out", about="The folder to write into.", type=FOLDER, metavar="DIR", required=True),
)
def report(study: str, **flags: Any) -> None:
    """Run a study, and write it up as HTML, LaTeX, CSV and text.

    STUDY is basics, trees or ga, on its own samples or on the files given; or a workspace file.
    Among three or more files, each test file is found by its name, as golf-test.dat or a.test.
    """
    request = Request(**flags)
    with showing_progress():
        planned = _study(study, request)
        finished, was_interrupted = _carry_out(planned, request)
    if request.as_json:
        facts = [{"title": of.experiment.heading, **outcome_facts(of)} for of in finished.outcomes]
        print_json({"title": finished.title, "experiments": facts})
    else:
        print_sections(["\n".join(str(flags["out"] / name) for name in (PAGE, PAPER, SUMMARY))])
    raise click.exceptions.Exit(INTERRUPTED if was_interrupted else 0)


def _study(name: str, request: Request) -> Study:
    if name in RECIPES:
        return ready_made(name, request.sources(), request.seed)
    from core.experiments.notebook import study_in_workspace

    require(Path(name).exists(), f"{name} is no workspace file, and none of {listed([*RECIPES])}.")
    require(not request.sources(), "A workspace brings its own data. Give no other files with it.")
    return study_in_workspace(Path(name))


def _experiment(request: Request) -> None:
    with showing_progress():
        sources, axes = request.sources(), tuple(map(Axis.parse, request.vary))
        protocol = request.protocol(sources, any(axis.name != TRAIN_SIZE for axis in axes))
        planned = Study.of(Experiment(sources, request.learners, protocol, axes))
        study, was_interrupted = _carry_out(planned, request)
    (outcome,) = study.outcomes
    if request.as_json:
        print_json(outcome_facts(outcome))
    else:
        runs = as_text(run_table(outcome, outcome.runs)) if request.runs else ""
        print_sections([outcome_text(outcome), runs])
    if request.figure:
        from gui_lab.cli.chart import draw_chart

        draw_chart(outcome, request.figure)
    raise click.exceptions.Exit(INTERRUPTED if was_interrupted else 0)


def _carry_out(study: Study, request: Request) -> tuple[Study, bool]:
    """Run what is missing and write the report. After Ctrl-C, what has finished is kept."""
    for outcome in study.outcomes:
        outcome.experiment.check()
    if request.out:
        make_folder(request.out)  # now, so that a bad folder costs no waiting
    finished, was_interrupted = [], False
    try:
        with closing(running(study.outcomes, workers=request.workers or 0)) as batches:
            for batch in batches:
                finished.append(batch)
    except KeyboardInterrupt:
        was_interrupted = True
    study = study.with_runs(finished)
    require_results(study.outcomes)
    print_notices(dict.fromkeys(notice for of in study.outcomes for notice in of.notices))
    if request.out:
        write_report(study, request.out)
    return study, was_interrupted
