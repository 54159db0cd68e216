"""The commands that run an experiment again."""

from collections.abc import Sequence
from dataclasses import replace

from core.errors import LabError, require
from core.experiments.plan import Experiment
from core.experiments.protocols import Protocol
from core.export.commands import command_line, source_words
from core.readers.reading import read_flags
from core.sources import Source


def commands(experiment: Experiment) -> list[str]:
    """One command if the data sets are all read alike, and else one for each."""
    sources = [_as_used(source, experiment.protocol) for source in experiment.sources]
    alike = len({(source.train.options, source.holdout) for source in sources}) == 1
    return [_command(experiment, some) for some in ([sources] if alike else zip(sources))]


def data_words(sources: Sequence[Source], seed: int) -> list[str]:
    """The files of several sources, with the flags of the first."""
    words = source_words(sources[0], seed)
    for source in sources[1:]:
        paths = source_words(replace(source, holdout=None))
        paths = paths[: len(paths) - len(read_flags(source.train.options))]
        words += ["--data" if len(paths) == 1 else "--data-pair", *paths]
    return words


def _as_used(source: Source, protocol: Protocol) -> Source:
    pools = protocol.kind != "test" and protocol.rows == "all"
    return replace(source, holdout=None) if pools else source


def _command(experiment: Experiment, sources: Sequence[Source]) -> str:
    protocol = experiment.protocol
    try:
        require(
            protocol.kind != "splits" or not sources[0].holdout,
            f"A command cannot divide the held-in rows of {sources[0].name} again. Save its split.",
        )
        words = ["sweep" if experiment.axes else "compare", *data_words(sources, protocol.seed)]
    except LabError as error:
        return "# " + " ".join(str(error).split())
    words += [word for text in experiment.learners for word in ("--learner", text)]
    words += [word for axis in experiment.axes for word in ("--vary", str(axis))]
    words += [] if experiment.clusters else _protocol_words(protocol)
    return command_line([*words, "--seeds", str(protocol.seeds), "--seed", str(protocol.seed)])


def _protocol_words(protocol: Protocol) -> list[str]:
    repeats, rows = ["--repeats", str(protocol.repeats)], ["--rows", protocol.rows]
    size = ["--train-size", f"{protocol.train_size:.15g}"]
    return {
        "test": ["--on-test"],
        "folds": ["--folds", str(protocol.folds), *repeats * (protocol.repeats > 1), *rows],
        "splits": [*repeats, *size, *["--no-stratify"] * (not protocol.stratified), *rows],
        "leave-one-out": ["--leave-one-out", *rows],
    }[protocol.kind]
