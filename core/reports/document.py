"""What a report says, in order, whatever its format. It holds measured facts and no discussion."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.dataset import Dataset
from core.experiments.commands import commands
from core.experiments.measures import MEASURES
from core.experiments.outcome import Outcome
from core.experiments.pairs import Pair, families, pairs_across, pairs_within
from core.experiments.studies import Study
from core.export.commands import parse_learner
from core.export.tables import Table
from core.reports import tables
from core.reports.charts import Chart, charts, overview_chart
from core.reports.drawing.layout import PAGE_WIDTH, on_page
from core.reports.drawing.shapes import Drawing
from core.reports.drawing.tree import CUT_KEY, TREE_KEY, tree_drawing
from core.sources import Source
from core.words import counted, listed

MOST_VERDICTS = 10  # beyond this a matrix stands for them, and they move to the appendix
MOST_SPLITS = 30
MOST_TREES = 3  # on one data set; beyond this, only each learner's smallest is drawn
SHORT_MODEL = 25  # lines
MOST_LINES = 400  # of a model or of predictions; the CSV files and model commands have the rest


class Heading(NamedTuple):
    text: str


class Code(NamedTuple):
    text: str


class Figure(NamedTuple):
    caption: str
    drawing: Drawing


Block = str | Heading | Code | Table | Figure


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]


class Document(NamedTuple):
    title: str
    abstract: str
    sections: Sequence[Section]
    appendices: Sequence[Section]


def document(study: Study) -> Document:
    outcomes = study.outcomes
    used = (source for outcome in outcomes for source in outcome.experiment.sources)
    sources = [
        *{(of.name, of.holdout, of.train.options, len(of.all_rows)): of for of in used}.values()
    ]
    runs = sum(len(outcome.runs) for outcome in outcomes)
    abstract = (
        f"{counted(len(outcomes), 'experiment')} on {counted(len(sources), 'data set')}, "
        f"{counted(runs, 'run')} in all. Within an experiment, every learner has the same training "
        f"and test rows. The baseline always predicts the commonest training class. "
        f"{tables.SUMMARY_NOTE}"
    )
    results = [Section(of.experiment.heading, list(_results(of))) for of in outcomes]
    appendices = [
        Section("Models and predictions", list(_listings(outcomes))),
        Section("Every verdict", [block for of in outcomes for block in _verdicts(of)]),
        Section("Settings", list(_settings(outcomes))),
        Section("Commands that reproduce the results", list(_commands(outcomes))),
    ]
    sections = [Section("Data", list(_data(sources))), *results]
    return Document(study.title, abstract, sections, [of for of in appendices if of.blocks])


def summary_tables(outcome: Outcome, source: int) -> Iterator[Table]:
    name, splits = outcome.experiment.source_names[source], outcome.experiment.splits[source]
    scores, costs = tables.scores_and_costs(outcome)
    yield tables.summary_table(outcome, source, scores, f"Scores on {name}")
    yield tables.summary_table(outcome, source, costs, f"Size, time and work on {name}")
    lists_splits = splits.protocol.kind != "leave-one-out" and 1 < len(splits) <= MOST_SPLITS
    if lists_splits and not outcome.experiment.axes:
        yield tables.split_table(outcome, source)


def _data(sources: Sequence[Source]) -> Iterator[Block]:
    headers = ["Data set", "Training rows", "Test rows", "Features", "Classes in training"]
    splits = [(source.name, source.split.train, source.split.test or ()) for source in sources]
    rows = [(name, len(train), len(test), *_described(train)) for name, train, test in splits]
    yield Table(headers, rows, "The data sets")
    yield from (f"{source.name}: {notice}" for source in sources for notice in source.notices)


def _described(data: Dataset) -> tuple[str, str]:
    """'3 numeric and 2 categorical', 'live (88) and die (22)'."""
    schema, numeric = data.schema, int(data.schema.is_numeric.sum())
    kinds = {"numeric": numeric, "categorical": len(schema.features) - numeric}
    features = listed([f"{count:,} {kind}" for kind, count in kinds.items() if count])
    if schema.image_shape:
        features = "{1}×{0} pixels".format(*schema.image_shape)
    counts = zip(schema.classes, data.class_counts, strict=False)
    return features, listed([f"{name} ({count:,})" for name, count in counts], 3) or tables.NONE


def _figure(chart: Chart) -> Figure:
    return Figure(f"{chart.title}. {chart.key}", on_page(chart))


def _results(outcome: Outcome) -> Iterator[Block]:
    experiment = outcome.experiment
    charted = [outcome.measures[0], *(MEASURES[key] for key in experiment.also_charted)]
    several = len(experiment.sources) > 1
    is_survey = several and not experiment.axes
    varied = " and ".join(axis.name for axis in experiment.axes)
    sweep = f" Varied: {varied}, in {listed(experiment.learner_texts)}." if varied else ""
    yield from outcome.notices
    if is_survey:
        yield from (_figure(overview_chart(outcome, measure)) for measure in charted)
        yield tables.overview_table(outcome, charted[0])
        yield from _significance(pairs_across(outcome))
    for source, name in enumerate(experiment.source_names):
        yield from [Heading(name)] * several
        yield f"Method: {experiment.method(source)}; seed {experiment.protocol.seed}.{sweep}"
        if len(experiment.variants) > 1:
            drawn = charted[:1] if is_survey else charted
            yield from (_figure(charts(outcome, source, measure)[0]) for measure in drawn)
        yield from summary_tables(outcome, source)
        yield from [tables.UNSEEN_NOTE] * tables.has_seen_rows(outcome.groups[source])
        yield from _significance(pairs_within(outcome, source))
        yield from _trees(outcome, source)
        if experiment.shows_models:
            yield from [] if experiment.clusters else [tables.class_table(outcome, source)]
            yield from _models(outcome, source, long=False)


def _significance(pairs: Sequence[Pair]) -> Iterator[Table]:
    if pairs:
        yield (tables.pair_table if len(pairs) <= MOST_VERDICTS else tables.pair_matrix)(pairs)


def _verdicts(outcome: Outcome) -> Iterator[Block]:
    for data, pairs in families(outcome):
        if len(pairs) > MOST_VERDICTS:
            yield Heading(f"{outcome.experiment.heading}: {data or 'across the data sets'}")
            yield tables.pair_table(pairs)


def _trees(outcome: Outcome, source: int) -> Iterator[Figure]:
    """The first split's trees. One split of many says little, unless there are two to compare."""
    runs = [run for run in outcome.runs if run.tree and run.place.source == source]
    if len(runs) == 1 and len(outcome.experiment.splits[source]) > 1:
        return
    if len(runs) > MOST_TREES:
        variants, runs = outcome.experiment.variants, sorted(runs, key=lambda run: -(run.size or 0))
        runs = [*{type(variants[run.place.variant].settings): run for run in runs}.values()]
    for run in runs:
        assert run.tree
        size = counted(run.tree.leaves, "leaf", "leaves")
        drawing = tree_drawing(run.tree, PAGE_WIDTH)
        key = TREE_KEY + CUT_KEY * any(line.is_dashed for line in drawing.lines)
        yield Figure(f"The model of {outcome.name(run.place)}: {size}. {key}", drawing)


def _models(outcome: Outcome, source: int, long: bool) -> Iterator[Block]:
    """Short models stand with their results; long ones, and predictions, in an appendix."""
    experiment = outcome.experiment
    for group in outcome.groups[source]:
        lines = group.runs[0].model_text.splitlines() if group.runs else []
        if lines and (len(lines) > SHORT_MODEL) == long:
            rest = [f"… and {counted(len(lines) - MOST_LINES, 'more line')}"]
            yield f"The model of {group.label}:"
            yield Code("\n".join(lines[:MOST_LINES] + rest * (len(lines) > MOST_LINES)))
        elif lines and not long:
            yield f"The model of {group.label} is written out in the appendix."
    if long and len(experiment.learner_names) > 1 and not experiment.clusters:
        table = tables.prediction_table(outcome, source)
        yield Table(table.headers, table.rows[:MOST_LINES], table.title)
        if len(table.rows) > MOST_LINES:
            yield f"All {len(table.rows):,} predictions are in the CSV file."


def _listings(outcomes: Sequence[Outcome]) -> Iterator[Block]:
    for outcome in outcomes:
        for source in range(len(outcome.experiment.sources) * outcome.experiment.shows_models):
            if blocks := list(_models(outcome, source, long=True)):
                yield from (Heading(outcome.experiment.heading), *blocks)


def _settings(outcomes: Sequence[Outcome]) -> Iterator[Block]:
    yield "Every setting of each learner, before a sweep changes one."
    texts: dict[str, str] = {}
    for experiment in (outcome.experiment for outcome in outcomes):
        for name, text in zip(experiment.learner_names, experiment.learner_texts, strict=True):
            texts.setdefault(name, text)
    for name, text in texts.items():
        settings = parse_learner(text)[1]
        values = [
            f"{option.flag[2:]}={option.text(getattr(settings, option.name))}"
            for option in settings.options()
            if option.applies_to(settings)
            and option.name != "seed"
            and getattr(settings, option.name) != ""
        ]
        yield f"{name if name == text else f'{name} ({text})'}: {', '.join(values)}."


def _commands(outcomes: Sequence[Outcome]) -> Iterator[Block]:
    yield (
        "The seed fixes the splits and is each learner's first seed; further seeds count up from "
        "it. Only the times differ from one machine to another."
    )
    for outcome in outcomes:
        yield f"{outcome.experiment.heading}:"
        yield Code("\n".join(commands(outcome.experiment)))
