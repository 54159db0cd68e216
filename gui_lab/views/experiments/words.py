"""What the headline and the inspector say about an experiment."""

from collections.abc import Sequence

from core.experiments.outcome import Outcome
from core.experiments.pairs import Pair
from core.experiments.plan import BASELINE
from core.experiments.runs import Run
from core.export.tables import Table
from core.reports.tables import SUMMARY_NOTE, UNSEEN_NOTE, has_seen_rows, p_words, tests_used
from core.words import counted, shortened
from gui_lab.theme import theme
from gui_lab.views.text import escape, html_table


def headline(outcome: Outcome, source: int | None) -> list[str]:
    experiment, measure = outcome.experiment, outcome.measures[0]
    runs = counted(experiment.run_count, "run")
    done = runs if len(outcome.runs) == experiment.run_count else f"{len(outcome.runs):,} of {runs}"
    if source is None or experiment.clusters:
        return [counted(len(experiment.sources), "data set"), done]
    *learners, baseline = (group.spread(measure.key) for group in outcome.groups[source])
    scored = [(of.mean, -number) for number, of in enumerate(learners) if of]
    if not scored or not baseline:
        return [done]
    mean, best = max(scored)
    name = shortened(outcome.groups[source][-best].label, 60)
    return [
        f"Highest {measure.text(mean)}: {name}",
        f"Baseline {measure.text(baseline.mean)}",
        done,
    ]


def about_experiment(outcome: Outcome, source: int | None) -> str:
    experiment = outcome.experiment
    shown = range(len(experiment.sources)) if source is None else [source]
    lines = [f"{experiment.source_names[number]}: {experiment.method(number)}." for number in shown]
    lines.append(
        f"Learners: {'; '.join(experiment.learner_texts)}. Seed {experiment.protocol.seed}."
    )
    hint = "Click a run's dot, or double-click it under Runs, to open its model in its own tab."
    note = "" if experiment.clusters else SUMMARY_NOTE
    if source is not None and has_seen_rows(outcome.groups[source]):
        note += f" {UNSEEN_NOTE}"
    return "".join(f"<p>{escape(line)}</p>" for line in lines) + _muted(f"{hint} {note}")


def about_run(outcome: Outcome, run: Run) -> str:
    if run.error:
        return f"It failed. {escape(run.error)}"
    values = {
        of.title: of.text(value)
        for of in outcome.measures
        if (value := getattr(run, of.key)) is not None
    }
    if run.scores:
        values["Accuracy"] = str(run.scores.accuracy)
    for title, unit in (("Size", run.size_unit), ("Work", run.work_unit)):
        if title in values:
            values[title] += f" {unit}"
    return html_table(Table(["Training rows", f"{run.train_rows:,}"], list(values.items())))


def verdicts(pairs: Sequence[Pair]) -> str:
    """HTML: a sentence for each pair, with the numbers behind it. The baseline's come last."""
    parts = [_muted(tests_used(pairs) + ".")]
    for pair in sorted(pairs, key=lambda pair: (pair.b == BASELINE, not pair.is_significant)):
        colour = theme.colours.good if pair.is_significant else theme.colours.muted
        numbers = p_words(pair)
        if pair.only_right:
            numbers += "; rows that only one gets right: {} and {}".format(*pair.only_right)
        sign = f'<span style="color: {colour}">{"●" if pair.is_significant else "○"}</span>'
        parts.append(f"<p>{sign} {escape(pair.verdict)}<br>{_muted(numbers, 'span')}</p>")
    return "".join(parts)


def _muted(text: str, tag: str = "p") -> str:
    return f'<{tag} style="color: {theme.colours.muted}">{escape(text)}</{tag}>'
