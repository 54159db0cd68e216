"""An outcome as tables, the same in the window, on the command line and in reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from core.evaluation.significance import LEVEL
from core.experiments.measures import MEASURES, Measure
from core.experiments.outcome import Group, Outcome, joined
from core.experiments.pairs import Pair
from core.experiments.runs import Run
from core.export.tables import Cell, Table
from core.words import percent

NONE = "–"  # for a measure that does not apply, or has no run yet
SUMMARY_NOTE = (
    "A ± gives the standard deviation over the runs. Precision and recall are macro averages, "
    "which count an undefined score as 0."
)
UNSEEN = "On unseen rows"
UNSEEN_NOTE = f"“{UNSEEN}” leaves out the test rows whose features equal a training row's."


def scores_and_costs(outcome: Outcome) -> tuple[list[Measure], list[Measure]]:
    """The measures in two parts, since together they are wider than a page."""
    costs = [measure for measure in outcome.measures if measure.key in ("size", "seconds", "work")]
    return [measure for measure in outcome.measures if measure not in costs], costs


def summary_table(
    outcome: Outcome, source: int, measures: Sequence[Measure], title: str = ""
) -> Table:
    """A row for each variant, with the mean and spread of each measure."""
    groups = outcome.groups[source]
    columns = {"Runs": [f"{len(group.runs):,}" for group in groups]}
    for measure in measures:
        heading = measure_title(groups, measure)
        with_unit = measure.key in ("size", "work") and heading == measure.title
        columns[heading] = [_summary(group, measure, with_unit) for group in groups]
        if measure.key == "accuracy" and has_seen_rows(groups):
            columns[UNSEEN] = [percent(accuracy_on_new_rows(group)) for group in groups]
    rows = zip(short_labels(outcome), *columns.values(), strict=True)
    return Table([label_title(outcome), *columns], list(rows), title)


def label_title(outcome: Outcome) -> str:
    experiment = outcome.experiment
    is_one_learner_swept = experiment.axes and len(experiment.learner_names) == 1
    return ", ".join(axis.name for axis in experiment.axes) if is_one_learner_swept else "Learner"


def short_labels(outcome: Outcome) -> list[str]:
    """In a sweep of one learner, its values are enough to tell the variants apart."""
    experiment = outcome.experiment
    if len(experiment.learner_names) > 1:
        return [experiment.label(variant) for variant in experiment.variants]
    return [", ".join(variant.point) or variant.name for variant in experiment.variants]


def measure_title(groups: Sequence[Group], measure: Measure) -> str:
    """Size and work go by what they count, such as "Leaves", if the learners agree on it."""
    units = {_unit(group, measure) for group in groups} - {""}
    return units.pop().capitalize() if len(units) == 1 else measure.title


def accuracy_on_new_rows(group: Group) -> float | None:
    """The mean accuracy on test rows that are not also training rows, if some are."""
    new = [run.scores.on_new_rows for run in group.runs if run.scores]
    accuracies = [scores.accuracy.part / scores.total for scores in new if scores and scores.total]
    return fmean(accuracies) if accuracies else None


def has_seen_rows(groups: Sequence[Group]) -> bool:
    return all(accuracy_on_new_rows(group) is not None for group in groups)


def _unit(group: Group, measure: Measure) -> str:
    return getattr(group.runs[0], f"{measure.key}_unit", "") if group.runs else ""


def _summary(group: Group, measure: Measure, with_unit: bool = False) -> str:
    if not (spread := group.spread(measure.key)):
        return NONE
    if measure.key == "accuracy" and spread.sd is None and (scores := group.tested[0].scores):
        return str(scores.accuracy)
    return spread.text(measure) + (f" {_unit(group, measure)}" if with_unit else "")


def overview_table(outcome: Outcome, measure: Measure) -> Table:
    """A row for each variant and a column for each data set."""
    columns = [
        [
            spread.text(measure) if (spread := group.spread(measure.key)) else NONE
            for group in groups
        ]
        for groups in outcome.groups
    ]
    rows = list(zip(short_labels(outcome), *columns, strict=True))
    headers = [label_title(outcome), *outcome.experiment.source_names]
    return Table(headers, rows, f"{measure.title} on each data set")


def split_table(outcome: Outcome, source: int) -> Table:
    """Each split's accuracy, with its fraction if that is of one run and there is room."""
    splits, groups = outcome.experiment.splits[source], outcome.groups[source]

    def accuracy(runs: list[Run]) -> str:
        if not runs:
            return NONE
        ratio = joined(runs).accuracy
        return str(ratio) if len(runs) == 1 and len(groups) <= 5 else percent(ratio.value)

    rows = [
        [splits.name(split), *(accuracy(group.by_split.get(split, [])) for group in groups)]
        for split in range(len(splits))
    ]
    mean = ["Mean", *(_summary(group, MEASURES["accuracy"]) for group in groups)]
    return Table(["Split", *short_labels(outcome)], [*rows, mean], "Accuracy on each split")


def class_table(outcome: Outcome, source: int) -> Table:
    rows: list[list[Cell]] = []
    for label, group in zip(short_labels(outcome), outcome.groups[source], strict=True):
        if group.runs and group.runs[0].scores:
            scores = joined(group.runs)
            by_class = zip(scores.classes, scores.per_class, strict=True)
            rows += [[label, name, str(of.precision), str(of.recall)] for name, of in by_class]
    headers = [label_title(outcome), "Class", "Precision", "Recall"]
    return Table(headers, rows, "Precision and recall by class, over all the runs")


def prediction_table(outcome: Outcome, source: int) -> Table:
    """What each learner's first run said of each test row. A star marks a mistake."""
    test = outcome.experiment.splits[source][0].test
    assert test is not None
    name = test.schema.class_name
    columns = {"Row": test.row_numbers.tolist(), "Actual": list(map(name, test.labels))}
    for group in outcome.groups[source]:
        if group.variant.learner and (runs := group.by_split.get(0)) and (scores := runs[0].scores):
            said = zip(scores.predicted, scores.is_wrong, strict=True)
            columns[group.label] = [name(label) + " *" * bool(wrong) for label, wrong in said]
    rows = list(zip(*columns.values(), strict=True))
    return Table([*columns], rows, "Each prediction (* marks a mistake)")


def run_table(outcome: Outcome, runs: Sequence[Run], for_reading: bool = True) -> Table:
    """A row for each run: rounded and with units for reading, and else in plain numbers."""
    titles = [
        "Seconds" if measure.key == "seconds" and not for_reading else measure.title
        for measure in outcome.measures
    ]
    varied = [axis.name for axis in outcome.experiment.axes]
    headers = ["Learner", *varied, "Split", "Seed", *titles, "Training rows", "Data", "Error"]
    return Table(headers, _RunRows(outcome, runs, for_reading), "Every run")


@dataclass(frozen=True)
class _RunRows(Sequence[Sequence[Cell]]):
    """Rows are made when they are asked for, since a window shows few of very many."""

    outcome: Outcome
    runs: Sequence[Run]
    for_reading: bool

    def __len__(self) -> int:
        return len(self.runs)

    def __getitem__(self, row: Any) -> Any:
        experiment, run = self.outcome.experiment, self.runs[row]
        place, variant = run.place, experiment.variants[run.place.variant]
        return [
            variant.name,
            *(variant.point or [""] * len(experiment.axes)),
            experiment.splits[place.source].name(place.split),
            variant.seed(place.trial) if variant.learner else "",
            *(self._cell(getattr(run, of.key), of) for of in self.outcome.measures),
            run.train_rows,
            experiment.source_names[place.source],
            run.error,
        ]

    def _cell(self, value: float | None, measure: Measure) -> Cell:
        return "" if value is None else measure.text(value) if self.for_reading else value


def p_text(p: float) -> str:
    return "< 0.0001" if p < 0.0001 else f"{p:.4f}"


def p_range(pair: Pair, adjusted: bool) -> str:
    """With a test for each seed, the lowest and the highest."""
    values = [each.p_adjusted if adjusted else each.p for each in pair.per_seed or [pair]]
    return " to ".join(dict.fromkeys(map(p_text, (min(values), max(values)))))


def p_words(pair: Pair) -> str:
    """'p = 0.0312, or 0.0936 after Holm'."""
    words = f"p = {p_range(pair, False)}".replace("= <", "<")
    is_moved = p_range(pair, True) != p_range(pair, False)
    return words + f", or {p_range(pair, True)} after Holm" * is_moved


def tests_used(pairs: Sequence[Pair]) -> str:
    used = dict.fromkeys(pair.test for pair in pairs)
    tests = "; ".join(test for test in used if not any(f"{test}," in other for other in used))
    is_adjusted = any(pair.is_adjusted for pair in pairs)
    holm = "Holm's correction over the pairs" if is_adjusted else "not corrected for many pairs"
    return f"Significance at {LEVEL}: {tests}; {holm}"


def pair_table(pairs: Sequence[Pair]) -> Table:
    columns = {"Verdict": [pair.verdict for pair in pairs]}
    columns["p"] = [p_range(pair, adjusted=False) for pair in pairs]
    if any(pair.is_adjusted for pair in pairs):
        columns["p (Holm)"] = [p_range(pair, adjusted=True) for pair in pairs]
    rows = list(zip(*columns.values(), strict=True))
    return Table([*columns], rows, tests_used(pairs))


def pair_matrix(pairs: Sequence[Pair]) -> Table:
    """Many pairs at a glance."""
    leads = {}
    for pair in pairs:
        star = "*" * pair.is_significant
        for first, second, sign in ((pair.a, pair.b, 1), (pair.b, pair.a, -1)):
            leads[first, second] = f"{sign * pair.difference * 100:+z.1f}{star}"
    names = list(dict.fromkeys(first for first, _ in leads))
    numbers = [f"({number})" for number in range(1, len(names) + 1)]
    rows = [
        [f"{number} {name}", *(leads.get((name, other), "") for other in names)]
        for number, name in zip(numbers, names, strict=True)
    ]
    by_seeds = ", or is so for most seeds" if any(pair.per_seed for pair in pairs) else ""
    title = f"The row's lead over the column, in points of accuracy (* is significant{by_seeds})"
    return Table(["Learner", *numbers], rows, f"{title}. {tests_used(pairs)}")
