"""Runs written as ml-lab commands, and learners read back from such text."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence

from core.errors import LabError, require
from core.learners import Learner, learner_named
from core.readers.reading import Reading
from core.samples import SAMPLE_PREFIX
from core.settings import Settings
from core.sources import Source


def settings_from(kind: type[Settings], typed: Mapping[str, str]) -> Settings:
    """Settings from text for each name given. A preset, if named, supplies the other values."""
    options = {name: kind.option(name) for name in typed if name != "preset" or not kind.presets}
    values = {option.name: option.parse(typed[name]) for name, option in options.items()}
    if "preset" in typed:
        return kind.from_preset(typed["preset"].lower(), **values)
    return kind(**values)


def parse_learner(text: str) -> tuple[Learner, Settings]:
    """The meaning of text such as "tree --prune chi2"."""
    name, *flags = re.split(r"\s+--", text.strip())
    learner, typed = learner_named(name.lower()), {}
    for flag in flags:
        key, value = [*re.split(r"\s*=\s*|\s+", flag.strip(), maxsplit=1), ""][:2]
        if not value:  # a switch: --shuffle or --no-shuffle
            key, value = key.removeprefix("no-"), str(not key.startswith("no-"))
            require(
                learner.settings.option(key).kind is bool, f"--{key} needs a value in {text!r}."
            )
        typed[key] = value.strip("'\"")
    return learner, settings_from(learner.settings, typed)


def learner_text(learner: Learner, settings: Settings) -> str:
    """The inverse of `parse_learner`. Only what differs from the defaults is named."""
    return " ".join([learner.name, *settings_words(settings)])


def settings_words(settings: Settings) -> list[str]:
    kind, words = type(settings), []
    base = kind.from_preset(preset) if (preset := settings.nearest_preset) else kind()
    if preset and base != kind():
        words += ["--preset", preset]
    for name, value in settings.changes(base).items():
        option = kind.option(name)
        if option.kind is bool:
            words.append(option.flag if value else "--no-" + option.flag[2:])
        else:
            words += [option.flag, option.text(value)]
    return words


def source_words(source: Source, seed: int = 0) -> list[str]:
    """The files and flags that give this source, in a command whose --seed is `seed`."""
    from core.readers.reading import read_flags

    if source.sample:
        words = [SAMPLE_PREFIX + source.sample]
    else:
        words = [_path_word(source, part) for part in (source.train, source.test) if part]
    words += read_flags(source.train.options)
    if holdout := source.holdout:
        words += ["--train-size", f"{holdout.train_size:.15g}"]
        words += [] if holdout.stratified else ["--no-stratify"]
        words += [] if holdout.seed == seed else ["--split-seed", str(holdout.seed)]
    return words


def run_command(learner: Learner, source: Source, settings: Settings) -> str:
    data = source_words(source, settings.seed)
    return command_line([learner.name, *data, *settings_words(settings)])


def command_line(words: Sequence[str]) -> str:
    """An ml-lab command, quoted so that this system's shell takes every word as text."""
    quote = _quoted_for_powershell if os.name == "nt" else shlex.quote
    return " ".join(["ml-lab", *map(quote, words)])


def _quoted_for_powershell(word: str) -> str:
    if re.fullmatch(r"[\w.:\\/=-]+", word):
        return word
    return "'" + re.sub("['‘’\u201a\u201b]", r"\g<0>\g<0>", word) + "'"


def _path_word(source: Source, reading: Reading) -> str:
    if len(reading.paths) != 1:
        raise LabError(f"A command needs one file, and {source.name} is not one. Save it first.")
    path = reading.paths[0]
    return "./" + path if path.startswith("-") else path
