"""Scores as tables and sentences, the same in the window and on the command line."""

from collections.abc import Iterator, Mapping
from typing import Any

from core.dataset import NO_CLASS, Dataset
from core.evaluation.result import Result
from core.evaluation.scores import ClassScores, Scores
from core.export.tables import Cell, Table, as_text
from core.model import Model
from core.words import counted, duration, percent

MEASURES = dict(zip(ClassScores._fields, ("Precision", "Recall", "F1"), strict=True))
MACRO_NOTE = "A macro average counts an undefined score as 0."


def scored_parts(result: Result[Any, Any]) -> dict[str, Scores]:
    """The training and test scores that exist, under their names."""
    parts = {result.model.training_score_name: result.train, "Test": result.test}
    return {name: scores for name, scores in parts.items() if scores and scores.total}


def headline(result: Result[Any, Any]) -> list[str]:
    """The few facts that matter most."""
    model, facts = result.model, []
    if parts := scored_parts(result):
        name, scores = [*parts.items()][-1]
        facts.append(f"{name} {scores.accuracy}")
        if new := scores.on_new_rows:
            facts.append(f"Unseen {new.accuracy}")
        facts.append(f"Baseline {percent(scores.baseline.value)}")
    return [*facts, counted(model.size, *model.size_units)]


def work_done(result: Result[Any, Any]) -> str:
    work = [f"{name}: {count:,}" for name, count in result.model.work.items()]
    return "; ".join([f"Time: {duration(result.seconds)}", *work])


def overview(parts: Mapping[str, Scores], positive: int = 0) -> Table:
    """The main scores side by side. With two classes, `positive` names the one that counts."""
    columns = [_overview(scores, positive, name == "Test") for name, scores in parts.items()]
    names = dict.fromkeys(name for column in reversed(columns) for name in column)
    rows = [[name, *(column.get(name, "") for column in columns)] for name in names]
    return Table(["Score", *parts], rows)


def _overview(scores: Scores, positive: int, is_test: bool) -> dict[str, str]:
    facts = {"Accuracy": str(scores.accuracy)}
    if is_test:
        low, high = scores.accuracy.wilson_interval()
        facts["95% interval (Wilson)"] = f"{percent(low)} to {percent(high)}"
    if new := scores.on_new_rows:
        facts["Rows also in training"] = f"{scores.total - new.total:,}"
        facts["Accuracy on the others"] = str(new.accuracy)
    facts[f"Baseline (always {scores.classes[scores.baseline_class]})"] = str(scores.baseline)
    if len(scores.classes) == 2:
        for title, ratio in zip(MEASURES.values(), scores.per_class[positive], strict=True):
            facts[f"{title} ({scores.classes[positive]})"] = str(ratio)
    for measure, title in MEASURES.items():
        facts[f"{title}, macro average"] = percent(scores.macro(measure))
    return facts


def class_table(scores: Scores, title: str = "") -> Table:
    rows = [
        [name, *map(str, of)] for name, of in zip(scores.classes, scores.per_class, strict=True)
    ]
    macro = ["Macro average", *(percent(scores.macro(measure)) for measure in MEASURES)]
    return Table(["Class", *MEASURES.values()], [*rows, macro], title)


def has_undefined(scores: Scores) -> bool:
    return any(
        of.f1.whole and not (of.precision.whole and of.recall.whole) for of in scores.per_class
    )


def confusion_table(scores: Scores, title: str = "") -> Table:
    counts = scores.confusion.tolist()
    rows = [[name, *row] for name, row in zip(scores.classes, counts, strict=True)]
    return Table(["Actual \\ predicted", *scores.classes], rows, title)


def prediction_table(data: Dataset, scores: Scores) -> Table:
    names = scores.classes
    rows: list[list[Cell]] = []
    for row, actual, predicted in zip(
        data.row_numbers.tolist(), scores.actual.tolist(), scores.predicted.tolist(), strict=True
    ):
        wrong = "wrong" if actual not in (predicted, NO_CLASS) else ""
        truth = [data.schema.class_name(actual), wrong] if scores.total else []
        rows.append([row, names[predicted], *truth])
    headers = ["Row", "Predicted", *(["Actual", ""] if scores.total else [])]
    return Table(headers, rows, f"Predictions for {counted(len(data), 'row')}")


def cluster_table(data: Dataset, model: Model) -> Table:
    names, clusters = model.schema.classes, model.predict(data).tolist()
    return Table(["Row", "Cluster"], [[row, names[at]] for row, at in enumerate(clusters, 1)])


def as_sections(parts: Mapping[str, Scores]) -> Iterator[str]:
    """The overview as text, and then the details of the last part."""
    if not parts:
        return
    name, scores = [*parts.items()][-1]
    yield as_text(overview(parts))
    yield as_text(confusion_table(scores, f"{name}: confusion matrix"))
    note = f"\n{MACRO_NOTE}" if has_undefined(scores) else ""
    yield as_text(class_table(scores, f"{name}: each class")) + note
