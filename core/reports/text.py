"""Results as plain text."""

from collections.abc import Iterable, Sequence

from core.experiments.outcome import Outcome
from core.experiments.pairs import Pair, pairs_across, pairs_within
from core.export.tables import Table, as_text
from core.reports import tables
from core.reports.document import Block, Code, Document, Heading, summary_tables


def outcome_text(outcome: Outcome) -> str:
    """What `compare` and `sweep` print."""
    experiment, parts = outcome.experiment, []
    for source, name in enumerate(experiment.source_names):
        parts.append(f"{name}: {experiment.method(source)}.")
        parts += map(as_text, summary_tables(outcome, source))
        parts.append(tables.UNSEEN_NOTE * tables.has_seen_rows(outcome.groups[source]))
        parts.append(_verdicts(pairs_within(outcome, source)))
    if len(experiment.sources) > 1:
        parts.append(as_text(tables.overview_table(outcome, outcome.measures[0])))
        parts.append(_verdicts(pairs_across(outcome)))
    return _paragraphs([*parts, "" if experiment.clusters else tables.SUMMARY_NOTE])


def document_text(document: Document) -> str:
    parts = [_underlined(document.title, "="), document.abstract]
    for section in (*document.sections, *document.appendices):
        parts += [_underlined(section.title, "-"), *map(_block_text, section.blocks)]
    return _paragraphs(parts) + "\n"


def _verdicts(pairs: Sequence[Pair]) -> str:
    lines = [tables.tests_used(pairs)] if pairs else []
    lines += [f"  {pair.verdict} ({tables.p_words(pair)})" for pair in pairs]
    return "\n".join(lines)


def _block_text(block: Block) -> str:
    if isinstance(block, Table):
        return as_text(block)
    if isinstance(block, Heading):
        return _underlined(block.text, "·")
    return block.text if isinstance(block, Code) else block if isinstance(block, str) else ""


def _underlined(title: str, char: str) -> str:
    return f"{title}\n{char * len(title)}"


def _paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))
