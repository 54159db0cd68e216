"""A trained model as a JSON file, with all that it takes to apply it to a new data file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Generic

import msgspec
import numpy as np
from numpy.typing import NDArray

from core.dataset import Dataset
from core.errors import require
from core.evaluation.result import M, Result, S
from core.evaluation.scores import Scores
from core.files import write_file
from core.learners import Learner, learner_named
from core.readers.files import read_as
from core.readers.reading import Layout
from core.saving.checks import Stamp, as_declared, check_all, reading

STAMP = Stamp("ML Lab model", 1)
LARGEST_FILE = 2 * 2**30


@dataclass(frozen=True, eq=False)
class Predictions:
    data: Dataset
    scores: Scores
    notices: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class SavedModel(Generic[S, M]):
    learner: str
    settings: S
    layout: Layout  # how the training file was read
    baseline_class: int
    model: M

    @classmethod
    def of(cls, learner: Learner, result: Result[S, M], layout: Layout) -> "SavedModel[S, M]":
        if result.train:
            baseline = result.train.baseline_class
        else:  # clusters are not classes, so a file's class column has nothing to score
            unused = (
                replace(c, role="ignored") if c.role == "class" else c for c in layout.columns
            )
            layout, baseline = replace(layout, columns=tuple(unused)), 0
        return cls(learner.name, result.settings, layout, baseline, result.model)

    def apply_to(self, paths: Sequence[str]) -> Predictions:
        found = read_as(paths, self.model.schema, self.layout)
        data = found.dataset
        scores = Scores(
            data.schema.classes, data.labels, self.model.predict(data), self.baseline_class
        )
        return Predictions(data, scores, found.notices)

    def check(self) -> None:
        require(
            0 <= self.baseline_class < len(self.model.schema.classes), "it has no baseline class"
        )


@dataclass(frozen=True)
class _Array:
    type: str
    shape: tuple[int, ...]
    values: list[float | int | bool | None]  # row after row; null for a missing number


@dataclass(frozen=True)
class _Heading(Stamp):
    learner: str = ""


def save_model(saved: SavedModel[Any, Any], path: Path) -> None:
    content = msgspec.json.encode(asdict(STAMP) | vars(saved), enc_hook=_plain)
    write_file(path, content + b"\n")


def load_model(path: Path) -> SavedModel[Any, Any]:
    with reading(path, STAMP.format):
        require(path.stat().st_size <= LARGEST_FILE, "it is over 2 GB")
        content = path.read_bytes()
        heading = msgspec.json.decode(content, type=_Heading)
    STAMP.accept(heading, path)
    with reading(path, STAMP.format):
        learner = learner_named(heading.learner)
        kind: Any = SavedModel[learner.settings, learner.model]  # type: ignore[name-defined]
        saved: SavedModel[Any, Any] = msgspec.json.decode(content, type=kind, dec_hook=_array)
        check_all(saved)
    return saved


def apply_model_file(path: Path, data_paths: Sequence[str]) -> Predictions:
    return load_model(path).apply_to(data_paths)


def _plain(value: NDArray[Any] | np.generic) -> object:
    if isinstance(value, np.generic):
        return value.item()
    return _Array(value.dtype.name, value.shape, value.ravel().tolist())


def _array(declared: Any, plain: object) -> NDArray[Any]:
    stored = msgspec.convert(plain, _Array)
    require(np.dtype(stored.type).kind in "biuf", "an array holds more than numbers")
    return as_declared(np.array(stored.values, dtype=stored.type).reshape(stored.shape), declared)
