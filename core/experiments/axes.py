"""What a sweep varies: a learner's setting, or the number of training rows."""

import re
from dataclasses import dataclass
from decimal import Decimal

from core.dataset import Dataset
from core.errors import LabError, require
from core.evaluation.splits import Holdout
from core.settings import Option
from core.words import number

TRAIN_SIZE = "train-size"
ALL_ROWS = "all"
LEARNING_CURVE = ("0.1", "0.2", "0.4", "0.6", "0.8", ALL_ROWS)
MOST_VALUES = 1000

_NUMBER = r"(\d+(?:\.\d+)?)"
_RANGE = re.compile(rf"{_NUMBER}\s*\.\.\s*{_NUMBER}(?:\s*:\s*{_NUMBER})?")


@dataclass(frozen=True)
class Axis:
    """A setting's name as in its flag, and its values as a user would type them."""

    name: str
    values: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Axis":
        """The meaning of "population=10,100,1000", or of "k=1..15:2" (from, to and step)."""
        name, _, typed = text.lower().partition("=")
        name = name.strip().removeprefix("--").replace("_", "-")
        values = [value for part in typed.split(",") for value in _expanded(part.strip())]
        if name == TRAIN_SIZE and not values:
            return cls(name, LEARNING_CURVE)
        require(name and values, f"{text!r} needs a setting and its values, as in k=1,3,5.")
        return cls(name, tuple(dict.fromkeys(values)))

    def __str__(self) -> str:
        return f"{self.name}={','.join(self.values)}"


def _expanded(text: str) -> list[str]:
    if not (match := _RANGE.fullmatch(text)):
        return [text] if text else []
    first, last, step = (Decimal(part or 1) for part in match.groups())
    require(
        step > 0 and 0 <= (last - first) / step < MOST_VALUES,
        f"The range {text} must rise, in at most {MOST_VALUES:,} steps.",
    )
    return [str(first + step * place) for place in range(int((last - first) / step) + 1)]


def rows_wanted(size: str, available: int) -> int:
    """The count of rows meant by a count, a share below 1, or "all"."""
    try:
        amount = float(available if size == ALL_ROWS else size)
    except ValueError:
        amount = 0
    if 0 < amount < 1:
        return max(1, round(amount * available))
    if 1 <= amount <= available and amount.is_integer():
        return int(amount)
    raise LabError(
        f"A training size must be a count from 1 to {available:,}, a share below 1, or "
        f"{ALL_ROWS}, not {size!r}."
    )


def thinned(rows: Dataset, size: str, seed: int) -> Dataset:
    """A stratified part of the training rows, for one point of a learning curve."""
    count = rows_wanted(size, len(rows))
    return rows if count == len(rows) else Holdout(count, seed=seed).split(rows).train


def suggested_values(option: Option | None) -> str:
    """Values to start from, for a setting or else for the training size."""
    if option is None:
        return ",".join(LEARNING_CURVE)
    if option.choices or option.kind is bool:
        return ",".join(option.choices or ("false", "true"))
    if option.most <= 1:
        values = [0.01, 0.05, 0.2, 0.5, 0.9]
    elif (option.default or 0) < 10 and option.kind is int:
        values = [1, 2, 3, 5, 7, 9]
    else:
        values = [(option.default or 1) * times for times in (0.1, 0.3, 1, 3)]
    allowed = (option.kind(value) for value in values if option.least <= value <= option.most)
    return ",".join(map(number, allowed))
