"""How an experiment divides a data set, again and again, into training and test rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.arrays import Bools
from core.dataset import Dataset
from core.errors import require
from core.evaluation.result import training_rows
from core.evaluation.splits import Holdout, Split, fold_notices, fold_of_each_row
from core.settings import Settings, setting
from core.sources import Source
from core.words import counted


@dataclass(frozen=True, kw_only=True)
class Protocol(Settings):
    kind: Literal["folds", "test", "splits", "leave-one-out"] = setting(
        "folds",
        "Protocol",
        "Stratified folds, the data's own test rows, repeated random splits, or leave-one-out.",
    )
    folds: int = setting(
        10,
        "Folds",
        "Each fold is tested in turn, after training on the others.",
        least=2,
        most=10_000,
        only_when={"kind": ("folds",)},
    )
    train_size: float = setting(
        0.7,
        "Training size",
        "A count of rows, or a share below 1. The other rows are the test rows.",
        only_when={"kind": ("splits",)},
    )
    repeats: int = setting(
        1,
        "Repeats",
        "How many times the rows are shuffled and divided afresh.",
        least=1,
        most=10_000,
        only_when={"kind": ("folds", "splits")},
    )
    rows: Literal["all", "training"] = setting(
        "all",
        "Rows used",
        "Divide the training and test rows together, or keep the test rows out of it.",
        only_when={"kind": ("folds", "splits", "leave-one-out")},
    )
    seeds: int = setting(
        1, "Seeds each", "How many times a random learner runs on each split.", least=1, most=10_000
    )
    stratified: bool = setting(
        True,
        "Stratified",
        "Give each class its share of the training rows.",
        only_when={"kind": ("splits",)},
    )

    @property
    def brief(self) -> str:
        return {
            "test": "test rows",
            "folds": f"{self.repeats} × " * (self.repeats > 1) + f"{self.folds} folds",
            "splits": counted(self.repeats, "split"),
        }.get(self.kind, self.kind)


def has_test_rows(source: Source) -> bool:
    return source.split.test is not None and source.split.test.has_labels


def folds_that_fit(sources: Sequence[Source], folds: int) -> int:
    """The usual number of folds, or fewer for a tiny data set."""
    return max(2, min([folds, *(len(source.split.train.labelled()) for source in sources)]))


@dataclass(frozen=True, eq=False)
class Splits:
    """The splits that a protocol makes of one data set. Each is built when it is asked for."""

    protocol: Protocol
    rows: Dataset
    test: Dataset | None = None  # only for the protocol that uses the data's own test rows
    notices: tuple[str, ...] = ()

    @classmethod
    def of(cls, source: Source, protocol: Protocol) -> "Splits":
        if protocol.kind == "test":
            require(
                has_test_rows(source),
                "It has no test rows with a class. Give a test file, or use folds or splits.",
            )
            return cls(protocol, training_rows(source.split.train), source.split.test)
        given, notices = _pooled(source) if protocol.rows == "all" else (source.split.train, ())
        rows = training_rows(given)
        require(len(rows) > 1, "One row cannot be both trained and tested on. Add more rows.")
        if len(rows) < len(given):
            notices += (f"Left out: {counted(len(given) - len(rows), 'row')} with no class.",)
        if protocol.kind == "folds":
            notices += fold_notices(rows, protocol.folds)
        return cls(protocol, rows, None, notices)

    def __len__(self) -> int:
        protocol = self.protocol
        return {
            "test": 1,
            "folds": protocol.folds * protocol.repeats,
            "splits": protocol.repeats,
            "leave-one-out": len(self.rows),
        }[protocol.kind]

    def __getitem__(self, number: int) -> Split:
        if self.protocol.kind == "test":
            return Split(self.rows, self.test)
        return Split.holding_out(self.rows, self._is_test(number))

    @property
    def fewest_training_rows(self) -> int:
        """The first fold is never smaller than another, so its training part is the smallest."""
        return len(self.rows) - (0 if self.protocol.kind == "test" else self.test_rows(0))

    @property
    def test_to_train(self) -> float:
        """How many test rows a fold or a random split has for each training row."""
        if self.protocol.kind == "folds":
            return 1 / (self.protocol.folds - 1)
        return self.test_rows(0) / self.fewest_training_rows

    def test_rows(self, number: int) -> int:
        if self.protocol.kind == "test":
            return 0 if self.test is None else len(self.test)
        return int(self._is_test(number).sum())

    def name(self, number: int) -> str:
        protocol = self.protocol
        repeat, fold = divmod(number, protocol.folds)
        if protocol.kind == "folds":
            return f"fold {fold + 1}" + (f" of repeat {repeat + 1}" if protocol.repeats > 1 else "")
        if protocol.kind == "leave-one-out":
            return f"without row {self.rows.row_numbers[number]}"
        return f"split {number + 1}" if protocol.kind == "splits" else "test rows"

    def description(self) -> str:
        protocol, rows, train = self.protocol, len(self.rows), self.fewest_training_rows
        if self.test is not None:
            return f"{counted(rows, 'training row')} and {counted(len(self.test), 'test row')}"
        pool = counted(rows, "row" if protocol.rows == "all" else "training row")
        if protocol.kind == "leave-one-out":
            return f"leave-one-out on {pool}"
        if protocol.kind == "folds":
            again = f", repeated {protocol.repeats:,} times" if protocol.repeats > 1 else ""
            return f"stratified {protocol.folds}-fold cross-validation on {pool}{again}"
        splits = counted(
            protocol.repeats, f"{'stratified' * protocol.stratified} random split".strip()
        )
        return f"{splits} of {pool}, {train:,} to train and {rows - train:,} to test"

    def _is_test(self, number: int) -> Bools:
        protocol, labels = self.protocol, self.rows.labels
        first_seed = protocol.seed * protocol.repeats  # so that two seeds share no shuffle
        if protocol.kind == "splits":
            holdout = Holdout(protocol.train_size, protocol.stratified, first_seed + number)
            return holdout.is_test(labels)
        if protocol.kind == "folds":
            repeat, fold = divmod(number, protocol.folds)
            return np.equal(fold_of_each_row(labels, protocol.folds, first_seed + repeat), fold)
        return np.equal(np.arange(len(labels)), number)


def _pooled(source: Source) -> tuple[Dataset, tuple[str, ...]]:
    """All the rows. If the test file holds every training row, as in MONK, each counts once."""
    train, test = source.train.dataset, source.test.dataset if source.test else None
    if test is None or len(test) < len(train) or not np.all(Split(test, train).repeated):
        return source.all_rows, ()
    copies = np.asarray(Split(train, test).repeated)
    notice = (
        f"The test file repeats every training row. Those {copies.sum():,} copies are left out, "
        "so that no row is tested on a model that trained on it."
    )
    return train.followed_by(test.take(~copies)), (notice,)
