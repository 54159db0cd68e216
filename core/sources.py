"""A named data set with its choice of test rows: one entry of a data chooser."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from core.dataset import Dataset
from core.evaluation.splits import Holdout, Split
from core.readers.files import read, read_like
from core.readers.reading import Reading, ReadOptions
from core.samples import SAMPLE_PREFIX, sample_named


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
    def split(self) -> Split:
        if self.holdout:
            return self.holdout.split(self.all_rows)
        return Split(self.train.dataset, self.test.dataset if self.test else None)

    @property
    def notices(self) -> tuple[str, ...]:
        return (*self.train.notices, *(self.test.notices if self.test else ()))


def open_source(
    train: str | Sequence[str],
    test: str | Sequence[str] = (),
    options: ReadOptions | None = None,
    holdout: Holdout | None = None,
) -> Source:
    """Open a training file or "sample:NAME", and a test file. Images may come as several paths."""
    train_paths = [train] if isinstance(train, str) else list(train)
    test_paths = [test] if isinstance(test, str) else list(test)
    name, sample, options = Path(train_paths[0]).name, None, options or ReadOptions()
    if train_paths[0].startswith(SAMPLE_PREFIX):
        found = sample_named(train_paths[0].removeprefix(SAMPLE_PREFIX))
        name, sample = found.name, None if test_paths else found.name
        train_paths, test_paths = [str(found.train)], test_paths or [str(found.test)]
    training = read(train_paths, options)
    testing = read_like(test_paths, training) if test_paths else None
    return Source(name, training, testing, holdout, sample)
