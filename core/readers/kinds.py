"""What a column holds: numbers, categories, letter sequences, ids, dates or free text."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase, digits

import numpy as np

from core.arrays import Bools, Floats
from core.readers.columns import PLAIN_NUMBER, Column
from core.readers.spelling import (
    NO_VALUE,
    TWO_WAYS,
    is_date,
    is_no_number,
    is_number,
    mark_shown,
    name_words,
    number_in,
    unit_of,
    without_unit,
)

DATE = "a date or time"
SHORTEST_SEQUENCE = 10
_ENOUGH_ROWS = 8  # to judge by how often values repeat
_SAMPLE = 200
_ID_WORDS = {"id", "uuid", "guid", "identifier", "rowid", "rowname", "rownames"}
_COUNTER_NAMES = {"", "no", "nr", "num", "number", "index", "idx", "row", "unnamed 0", "case"}
_ROW_NAME_HEADINGS = {"", "unnamed: 0", "name"}
_INFINITE = {"inf", "infinity", "∞"}


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column read as numbers, as far as that goes."""

    column: Column
    usual_mark: str
    mark_is_given: bool = False

    @cached_property
    def mark_shown(self) -> str | None:
        """The column's own evidence for a decimal mark."""
        is_settled = self.mark_is_given or self.column.numbers is not None
        return self.usual_mark if is_settled else mark_shown(self.column.texts[: _SAMPLE * 10])

    @property
    def mark(self) -> str:
        return self.mark_shown or self.usual_mark

    @cached_property
    def doubtful(self) -> str | None:
        """A cell such as 1,234, if no other in the column shows what its mark means."""
        texts = () if self.mark_shown else map(without_unit, self.column.texts[:_SAMPLE])
        return next(filter(TWO_WAYS.fullmatch, texts), None)

    @cached_property
    def unit(self) -> str:
        """The unit, such as %, € or cm, that most of the numbers carry."""
        texts = [text for text in self.column.texts[:20] if not is_no_number(text)]
        units = Counter(map(unit_of, texts if self.column.numbers is None else ()))
        return units.most_common(1)[0][0] if units else ""

    @cached_property
    def of_texts(self) -> Floats:
        texts, mark, unit = self.column.texts, self.mark, self.unit
        if unit:
            texts = [without_unit(text) if unit_of(text) == unit else text for text in texts]
        return np.array([number_in(text, mark) for text in texts], dtype=np.float64)

    @cached_property
    def is_stray(self) -> Bools:
        """For each text, whether it is neither a number nor a mark for a missing one."""
        is_stray = np.isnan(self.of_texts)
        for place in np.flatnonzero(is_stray).tolist():
            is_stray[place] = not is_no_number(self.column.texts[place])
        return is_stray

    def values(self) -> Floats:
        """(rows,), with NaN for gaps and stray text."""
        column = self.column
        if column.numbers is not None and not column.texts:
            return column.numbers
        values = self.of_texts[column.codes]
        if column.numbers is None:
            return values
        return np.where(column.codes == PLAIN_NUMBER, column.numbers, values)

    @cached_property
    def share(self) -> float:
        """The share of numbers among the cells that are not gaps."""
        column = self.column
        if column.numbers is None and len(column.texts) > _SAMPLE:
            spread = column.texts[:: len(column.texts) // _SAMPLE]
            if not any(is_number(without_unit(text)) for text in spread):
                return 0.0
        strays = int(column.counts[self.is_stray].sum())
        numbers = len(column) - int(column.counts[np.isnan(self.of_texts)].sum())
        return numbers / (numbers + strays) if numbers else 0.0

    @cached_property
    def distinct(self) -> int:
        values = self.of_texts if self.column.numbers is None else self.values()
        return len(np.unique(values[~np.isnan(values)]))

    @cached_property
    def are_whole(self) -> bool:
        values = self.of_texts if self.column.numbers is None else self.values()
        return not (values != np.floor(values))[~np.isnan(values)].any()

    @cached_property
    def is_numeric(self) -> bool:
        """All numbers, or so nearly that the rest are taken for typos, which are then reported."""
        if self.share in (0, 1):
            return self.share == 1
        strays = np.asarray(self.column.texts, dtype=object)[self.is_stray]
        only_infinite = all(
            text.lower().lstrip("+-") in _INFINITE or _overflows(text) for text in strays
        )
        return only_infinite or (self.share > 0.9 and self.distinct > 10)


def _overflows(text: str) -> bool:
    mantissa, _, exponent = text.lower().partition("e")
    return is_number(mantissa) and exponent.lstrip("+").isdecimal()


def filled_texts(column: Column) -> tuple[list[str], int]:
    """The distinct texts that are not gaps, and how many rows hold one."""
    is_filled = [text not in NO_VALUE for text in column.texts]
    texts = [text for text in column.texts if text not in NO_VALUE]
    return texts, int(column.counts[np.array(is_filled, dtype=bool)].sum())


def usual_length(column: Column) -> int:
    lengths = Counter(map(len, filled_texts(column)[0][:_SAMPLE]))
    return max(lengths, key=lengths.__getitem__, default=0)


def holds_sequences(column: Column) -> bool:
    """Whether the cells are runs of equally many letters, such as DNA."""
    texts, rows = filled_texts(column)
    sample, length = texts[:_SAMPLE], usual_length(column)
    letters = "".join(sample).replace("-", "").replace("?", "")
    if length < SHORTEST_SEQUENCE or column.numbers is not None or not letters.isalpha():
        return False
    # Words of equal length (California, Washington) repeat, and mix capitals with small letters.
    is_varied = len(texts) > max(rows / 2, 2) and all(t.isupper() or t.islower() for t in sample)
    is_even = sum(len(text) == length for text in sample) >= 0.9 * len(sample)
    return is_even and (is_varied or {*letters.upper()} <= {*"ACGTUN"})


def is_named_as_id(name: str) -> bool:
    words = name_words(name)
    return bool(words) and (words[-1] in _ID_WORDS or words[0] == "id")


def is_row_counter(name: str, numbers: Numbers, has_header: bool) -> bool:
    """1, 2, 3, … with no name; or whole numbers, all different, under no name or one like "no"."""
    rows = len(numbers.column)
    least_rows = 2 if has_header else _ENOUGH_ROWS
    if " ".join(name_words(name)) not in _COUNTER_NAMES or rows < least_rows:
        return False
    values = numbers.values()
    if values[0] in (0, 1) and (values == np.arange(rows) + values[0]).all():
        return True
    is_label = has_header and name.lower() in ("", "#", "unnamed: 0")
    return is_label and numbers.are_whole and numbers.distinct == rows


def holds_row_names(name: str, column: Column) -> bool:
    """Text that differs in each row: under no real name, or like D1, D2, D3 or A, B, C, D."""
    texts = column.texts
    if len(column) < 2 or len(texts) < len(column):
        return False
    stems = {text.rstrip(digits) for text in texts[:_SAMPLE]}
    is_series = len(texts) > 2 and len(stems) == 1
    is_alphabet = len(texts) > 3 and "".join(texts) == ascii_uppercase[: len(texts)]
    return is_series or is_alphabet or name.lower() in _ROW_NAME_HEADINGS


def holds_day_numbers(name: str, numbers: Numbers) -> bool:
    """A date as a spreadsheet counts it (45488) or as one number (20240715), under such a name."""
    if "date" not in name_words(name) or not numbers.distinct:
        return False
    low, high = np.nanmin(numbers.values()), np.nanmax(numbers.values())
    return bool((low > 10_000 and high < 80_000) or (low > 18_000_000 and high < 22_000_000))


def why_text_is_no_feature(column: Column) -> str:
    """The reason to leave out a column of text, if there is one."""
    texts, rows = filled_texts(column)
    sample = texts[:_SAMPLE]
    if sample and sum(map(is_date, sample)) >= 0.9 * len(sample):
        return DATE
    words = sum(text.count(" ") + 1 for text in sample)
    if rows >= _ENOUGH_ROWS / 2 and len(texts) > rows * 0.75 and words >= 4 * len(sample):
        return "free text"
    is_distinct = rows >= _ENOUGH_ROWS and len(texts) > 0.95 * rows
    return "different in nearly every row" if is_distinct else ""
