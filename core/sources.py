"""A named data set with its choice of test rows: one entry of a data chooser."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from core.arrays import Bools
from core.dataset import Dataset
from core.errors import require
from core.evaluation.splits import Holdout, Split
from core.readers.files import read, read_like
from core.readers.formats import is_workbook
from core.readers.images import holds_images
from core.readers.reading import Reading, ReadOptions
from core.readers.text import load
from core.samples import SAMPLE_PREFIX, Sample, sample_named

_TEST_WORD = r"(?i)(?<![a-z])test(?:ing)?"
_TRAINING_WORD = r"(?i)(?<![a-z])(?:train(?:ing)?|learn)"


@dataclass(frozen=True, eq=False)
class Source:
    """With a holdout, the test rows are drawn from all the rows given; else they are `test`."""

    name: str
    train: Reading
    test: Reading | None = None
    holdout: Holdout | None = None
    sample: str | None = None  # the sample that this is, while its rows are unchanged

    @cached_property
    def all_rows(self) -> Dataset:
        data = self.train.dataset
        return data.followed_by(self.test.dataset) if self.test else data

    @cached_property
    def is_test(self) -> Bools:
        """Which of `all_rows` are test rows."""
        if self.holdout:
            return self.holdout.is_test(self.all_rows.labels)
        return np.arange(len(self.all_rows)) >= len(self.train.dataset)

    @cached_property
    def split(self) -> Split:
        if self.holdout:
            return Split.holding_out(self.all_rows, self.is_test)
        return Split(self.train.dataset, self.test.dataset if self.test else None)

    @property
    def notices(self) -> tuple[str, ...]:
        return (*self.train.notices, *(self.test.notices if self.test else ()))

    def without_test_rows(self) -> "Source":
        layout = replace(self.train.layout, options=replace(self.train.options, test_sheet=None))
        return Source(self.name, replace(self.train, layout=layout))


def open_source(
    train: str | Sequence[str],
    test: str | Sequence[str] = (),
    options: ReadOptions | None = None,
    holdout: Holdout | None = None,
) -> Source:
    """Open a training file or "sample:NAME", and a test file. Images may come as several paths."""
    train_paths = [train] if isinstance(train, str) else list(train)
    test_paths = [test] if isinstance(test, str) else list(test)
    name = Path(train_paths[0]).absolute().name
    if found := _sample_in(train_paths[0]):
        if not (test_paths or train_paths[1:]):
            return _open_sample(found, options or ReadOptions(), holdout)
        name, test_paths = found.name, test_paths or [str(found.test)]
    if options and options.test_sheet and not test_paths:
        require(is_workbook(load(train_paths[0])), f"{name} is no workbook, so it has no sheets.")
        test_paths = train_paths
    training = read(training_files(train_paths), options)
    test_paths = [str(each.test) if (each := _sample_in(path)) else path for path in test_paths]
    testing = read_like(test_paths, training) if test_paths else None
    return Source(name, training, testing, holdout)


def _open_sample(sample: Sample, options: ReadOptions, holdout: Holdout | None) -> Source:
    """Samples are UTF-8, which saves finding out; files read like them later may not be."""
    training = read([str(sample.train)], replace(options, encoding="utf-8"))
    readings = (training, read_like([str(sample.test)], training))
    train, test = (replace(each, layout=replace(each.layout, options=options)) for each in readings)
    return Source(sample.name, train, test, holdout, sample.name)


def training_files(paths: Sequence[str]) -> list[str]:
    """The paths, with each sample's name replaced by its training file."""
    return [str(found.train) if (found := _sample_in(path)) else path for path in paths]


def paired(paths: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """Tell training from test among files that came together: by name, or else by size.

    Images are all for training, unless a name says otherwise.
    """
    if len(paths) != 2 or any(map(_sample_in, paths)):
        return (paths[:1], paths[1:]) if _sample_in(paths[0]) else (paths, ())
    leanings = [_leaning_to_test(Path(path).name) for path in paths]
    if leanings[0] == leanings[1]:
        if all(holds_images([path]) for path in paths):
            return paths, ()
        leanings = [-Path(path).stat().st_size if Path(path).is_file() else 0 for path in paths]
    return ([paths[1]], [paths[0]]) if leanings[0] > leanings[1] else ([paths[0]], [paths[1]])


def is_test_file_of(training_path: str, path: str) -> bool:
    """Whether the names differ only as in golf-training.dat and golf-test.dat."""
    training_name, name = Path(training_path).name, Path(path).name
    stem = re.sub(_TRAINING_WORD, "/", training_name)
    return stem != training_name and stem == re.sub(_TEST_WORD, "/", name)


def _leaning_to_test(name: str) -> int:
    return bool(re.search(_TEST_WORD, name)) - bool(re.search(_TRAINING_WORD, name))


def _sample_in(path: str) -> Sample | None:
    is_sample = path.startswith(SAMPLE_PREFIX)
    return sample_named(path.removeprefix(SAMPLE_PREFIX)) if is_sample else None
