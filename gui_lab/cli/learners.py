"""A command for each learner, with a flag for each of its settings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from core.errors import require
from core.evaluation.result import Result, train
from core.evaluation.splits import Holdout, Split
from core.export import scores as tables
from core.export.commands import settings_from
from core.export.tables import as_text
from core.learners import Learner, learner_named
from core.readers.reading import ReadOptions
from core.settings import Option, Settings
from core.sources import Source, open_source
from gui_lab.cli.common import (
    SEEDS,
    json_option,
    print_json,
    print_notices,
    print_sections,
    showing_progress,
)
from gui_lab.cli.reading import read_options

TREE_LEARNERS = ("tree", "evolve")
FILE = click.Path(dir_okay=False, path_type=Path)


@dataclass(frozen=True)
class Request:
    """The flags that every learner's command has, apart from its settings."""

    files: tuple[str, ...]
    options: ReadOptions
    as_json: bool
    save: Path | None
    figure: Path | None
    train_size: float | None = None
    stratify: bool = True
    split_seed: int | None = None
    folds: int | None = None
    predictions: bool = False
    format: str = "text"


def command_for(name: str) -> click.Command:
    learner = learner_named(name)
    setting_names = ["preset", *(option.name for option in learner.settings.options())]

    @json_option
    @read_options
    def command(**flags: Any) -> None:
        given = {name: flags.pop(name, None) for name in setting_names}
        typed = {name: str(value) for name, value in given.items() if value is not None}
        _run(learner, settings_from(learner.settings, typed), Request(**flags))

    parameters = [*_setting_flags(learner.settings), *_other_flags(learner)]
    about = (
        f"{learner.title}: train, and print the model" + " and its scores" * learner.uses_classes
    )
    return click.command(name, params=parameters, help=about + ".")(command)


def _setting_flags(settings: type[Settings]) -> Iterator[click.Parameter]:
    if presets := [*settings.presets]:
        about = f"Values for the flags that are not given.  [default: {presets[0]}]"
        yield click.Option(["--preset"], type=click.Choice(presets, False), help=about)
    for option in settings.options():
        about = f"{option.help}  [default: {option.text(option.default) or 'none'}]"
        if option.kind is bool:
            yield click.Option([f"{option.flag}/--no-{option.flag[2:]}"], default=None, help=about)
        else:
            yield click.Option([option.flag], metavar=_placeholder(option), help=about)


def _placeholder(option: Option) -> str:
    if option.choices:
        return "|".join(option.choices)
    return {int: "N", float: "X", str: "TEXT"}[option.kind] + "|off" * option.optional


def _other_flags(learner: Learner) -> Iterator[click.Parameter]:
    def flag(name: str, about: str, **details: Any) -> click.Option:
        return click.Option([name], help=about, **details)

    files = "TRAIN [TEST]" if learner.uses_classes else "FILE..."
    yield click.Argument(["files"], nargs=-1, required=True, metavar=files)
    if learner.uses_classes:
        about = "Train on this many rows, or this share of them, and test on the others."
        yield flag("--train-size", about, type=float, metavar="ROWS|FRACTION")
        yield flag(
            "--stratify/--no-stratify", "Keep the classes' shares in that split.", default=True
        )
        yield flag("--split-seed", "A seed for that split, if not --seed.", type=SEEDS, metavar="N")
        yield flag(
            "--folds", "Also cross-validate within the training rows.", type=int, metavar="K"
        )
    yield flag("--predictions", "Print every test row's prediction, or cluster.", is_flag=True)
    if learner.name in TREE_LEARNERS:
        about = "How to print the tree; dot prints nothing else."
        yield flag("--format", about, type=click.Choice(["text", "rules", "dot"]), default="text")
    yield flag("--save", "Write the model as JSON, for ml-lab predict.", type=FILE, metavar="MODEL")
    yield flag("--figure", "Draw the result as a .png, .svg or .pdf file.", type=FILE)


def _run(learner: Learner, settings: Settings, request: Request) -> None:
    inputs = {Path(name).resolve() for name in request.files}
    for output in filter(None, (request.save, request.figure)):
        require(output.resolve() not in inputs, f"{output} holds your data. Write to another file.")
    with showing_progress():
        source = _source(learner, request, settings.seed)
        split = source.split if learner.uses_classes else Split(source.all_rows)
        result = train(learner, split, settings)
        result = replace(result, notices=(*source.notices, *result.notices))
        _report(learner, source, split, result, request)
    if request.save:
        from core.saving.models import SavedModel, save_model

        save_model(SavedModel.of(learner, result, source.train.layout), request.save)
    if request.figure:
        from gui_lab.cli.figure import draw_figure

        draw_figure(learner, source, result, request.figure)


def _source(learner: Learner, request: Request, seed: int) -> Source:
    first, *others = request.files
    if not learner.uses_classes:
        return _joined(open_source(first, others[:1], request.options), others[1:])
    require(len(others) < 2, f"Give a training file and at most one test file, not {len(others)}.")
    split_seed = seed if request.split_seed is None else request.split_seed
    size = request.train_size
    holdout = None if size is None else Holdout(size, request.stratify, split_seed)
    return open_source(first, others, request.options, holdout)


def _joined(source: Source, more_files: list[str]) -> Source:
    from core.readers.files import read_like

    for path in more_files:
        so_far = replace(source.train, dataset=source.all_rows, notices=source.notices)
        source = Source(source.name, so_far, read_like([path], so_far))
    return source


def _report(
    learner: Learner, source: Source, split: Split, result: Result[Any, Any], request: Request
) -> None:
    facts, text = {}, ""
    if request.folds is not None:
        from gui_lab.jobs.tasks import cross_validation

        folds = cross_validation(learner, result.settings, source, request.folds)
        result = replace(result, notices=folds.with_notices(result.notices))
        facts, text = {"folds": folds.facts}, folds.text
    print_notices(result.notices)
    if request.as_json:
        print_json(result.summary() | facts)
    elif request.format == "dot":
        print_sections([_model_text(result, request)])
    else:
        shows_rows = request.predictions or learner.name == "knn"
        print_sections([_model_text(result, request), *_sections(split, result, shows_rows), text])


def _model_text(result: Result[Any, Any], request: Request) -> str:
    if request.format == "text":
        return str(result.model.text())
    from core.export.trees import TREE_FORMATS

    return TREE_FORMATS[request.format](result.model.tree)


def _sections(split: Split, result: Result[Any, Any], shows_rows: bool) -> Iterator[str]:
    if split.test and result.test and (shows_rows or not result.test.total):
        yield as_text(tables.prediction_table(split.test, result.test))
    if result.train is None and shows_rows:
        yield as_text(tables.cluster_table(split.train, result.model))
    yield from tables.as_sections(tables.scored_parts(result))
    yield tables.work_done(result)
