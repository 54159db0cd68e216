"""An outcome as charts. A chart says what is shown; `layout` decides where it goes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.experiments.axes import TRAIN_SIZE, rows_wanted
from core.experiments.measures import MEASURES, Measure
from core.experiments.outcome import Group, Outcome
from core.experiments.plan import BASELINE, Place
from core.reports.tables import label_title, measure_title, short_labels

MOST_DOTS = 101
MOST_CURVES = 8
MOST_ROWS = 30
CELL_KEY = "Each cell is the mean of its runs."


class Mark(NamedTuple):
    """Some runs summed up: their mean, an interval around it, and a sample of the runs."""

    mean: float
    low: float
    high: float
    text: str
    dots: Sequence[tuple[float, Place]]


class Curve(NamedTuple):
    name: str
    marks: Sequence[Mark | None]
    shows_runs: bool = False
    is_dashed: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    key: str  # how to read it
    measure: Measure
    measure_title: str


@dataclass(frozen=True)
class DotPlot(Chart):
    rows: Sequence[tuple[str, Mark | None]]


@dataclass(frozen=True)
class Curves(Chart):
    x_title: str
    x_labels: Sequence[str]
    x_values: Sequence[float] | None  # None if some value is no number
    curves: Sequence[Curve]
    baseline: float | None


@dataclass(frozen=True)
class HeatMap(Chart):
    x_title: str
    y_title: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Mark | None]]]


def charts(outcome: Outcome, source: int, measure: Measure) -> list[Chart]:
    """The charts that suit one data set's results, the most telling first."""
    experiment, groups = outcome.experiment, outcome.groups[source]
    what = measure_title(groups, measure)
    against = " and ".join(axis.name for axis in experiment.axes)
    title = (
        f"{what}{f' against {against},' if against else ''} on {experiment.source_names[source]}"
    )
    chart = Chart(title, _key(groups, measure), measure, what)
    marks = [_mark(group, measure) for group in groups]
    rows = zip(short_labels(outcome), marks, strict=True)
    dots = DotPlot(**vars(chart), rows=[row for row in rows if row[1] or row[0] != BASELINE])
    if not experiment.axes:
        return [dots]
    curves = _curves(chart, outcome, source)
    found: list[Chart] = [*_heat_maps(chart, outcome, marks)] if len(experiment.axes) == 2 else []
    found += [curves] if len(curves.curves) <= MOST_CURVES or not found else []
    if len(groups) <= MOST_ROWS:
        is_choice = len(experiment.axes) == 1 and curves.x_values is None
        found.insert(0 if is_choice else len(found), dots)
    return found


def overview_chart(outcome: Outcome, measure: Measure) -> HeatMap:
    """Every variant on every data set."""
    what = measure_title([group for groups in outcome.groups for group in groups], measure)
    columns = [[_mark(group, measure) for group in groups] for groups in outcome.groups]
    rows = list(zip(short_labels(outcome), zip(*columns, strict=True), strict=True))
    title, names = f"{what} on each data set", outcome.experiment.source_names
    return HeatMap(title, CELL_KEY, measure, what, "Data set", label_title(outcome), names, rows)


def _mark(group: Group, measure: Measure) -> Mark | None:
    if not (spread := group.spread(measure.key)):
        return None
    measured, sd = group.measured(measure.key), spread.sd or 0
    low, high = max(spread.mean - sd, measure.least), min(spread.mean + sd, measure.most)
    if _has_wilson_interval(group, measure) and (scores := measured[0][0].scores):
        low, high = scores.accuracy.wilson_interval()
    dots = [(value, run.place) for run, value in measured[:: 1 + len(measured) // MOST_DOTS]]
    return Mark(spread.mean, low, high, spread.text(measure), dots)


def _has_wilson_interval(group: Group, measure: Measure) -> bool:
    return measure.key == "accuracy" and len(group.tested) == 1


def _key(groups: Sequence[Group], measure: Measure, shows_runs: bool = True) -> str:
    sentences = []
    if any(len(group.measured(measure.key)) > 1 for group in groups):
        sentences.append("Marks are means, and bars ± 1 standard deviation.")
        sentences += ["Small dots are runs."] * shows_runs
    if any(_has_wilson_interval(group, measure) for group in groups):
        sentences.append("A single score has its 95% Wilson interval.")
    return " ".join(sentences)


def _curves(chart: Chart, outcome: Outcome, source: int) -> Curves:
    """The first axis runs along the bottom; each learner, at each other value, is a curve."""
    experiment, groups, measure = outcome.experiment, outcome.groups[source], chart.measure
    axis, *others = experiment.axes
    lines: dict[str, list[Group]] = {}
    for group in groups:
        if point := group.variant.point:
            name = [group.variant.name] * (len(experiment.learner_names) > 1 or not others)
            name += [f"{other.name}={point[1]}" for other in others]
            lines.setdefault(", ".join(name), []).append(group)
    shows_runs = len(lines) <= 2
    curves = [
        Curve(name, [_mark(group, measure) for group in of], shows_runs)
        for name, of in lines.items()
    ]
    first = next(iter(lines.values()))
    if len(curves) == 1 and measure.key == "accuracy":
        on_training = [_mark(group, MEASURES["train_accuracy"]) for group in first]
        curves += [Curve("on its own training rows", on_training, is_dashed=True)] * any(
            on_training
        )
    labels, values = list(axis.values), None
    if axis.name == TRAIN_SIZE:
        available = experiment.splits[source].fewest_training_rows
        labels = [str(rows_wanted(size, available)) for size in labels]
    with suppress(ValueError):
        values = list(map(float, labels))
    is_compared = groups[-1].label == BASELINE and measure.is_share
    baseline = groups[-1].spread(measure.key) if is_compared else None
    return Curves(
        **vars(replace(chart, key=_key(groups, measure, shows_runs))),
        x_title="Training rows" if axis.name == TRAIN_SIZE else axis.name,
        x_labels=labels,
        x_values=values,
        curves=curves,
        baseline=baseline.mean if baseline else None,
    )


def _heat_maps(chart: Chart, outcome: Outcome, marks: Sequence[Mark | None]) -> list[HeatMap]:
    """One for each learner. Variants come learner by learner, with the second axis innermost."""
    across, down = outcome.experiment.axes
    height, size = len(down.values), len(across.values) * len(down.values)
    maps = []
    for number, name in enumerate(outcome.experiment.learner_names):
        own = marks[number * size : (number + 1) * size]
        rows = [(value, own[row::height]) for row, value in enumerate(down.values)]
        about = vars(replace(chart, title=f"{chart.title}: {name}", key=CELL_KEY))
        maps.append(
            HeatMap(
                **about, x_title=across.name, y_title=down.name, columns=across.values, rows=rows
            )
        )
    return maps
