"""What a user may say about how to read a file, and what comes of reading it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal, Self

from core.dataset import Dataset, Schema
from core.errors import require

Role = Literal["feature", "class", "ignored"]
Kind = Literal["numeric", "categorical", "sequence"]

NO_TARGET = "none"
ALL_COLUMNS = "all"
SPACES, GAPS = " ", "  "  # any run of spaces, and a run of two or more
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "spaces": SPACES,
    "gaps": GAPS,
}
DECIMAL_MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for the reader's guesses. Columns are given by name, or by number from 1."""

    target: str | None = None  # NO_TARGET for a file with no class column
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()  # features, although they look like ids, dates, text or the class
    categorical: tuple[str, ...] = ()  # or (ALL_COLUMNS,)
    numeric: tuple[str, ...] = ()  # any text in these counts as missing
    missing: tuple[str, ...] = ()  # further spellings of a missing value
    header: bool | None = None
    skip: int | None = None  # lines above the table
    separator: str | None = None  # a key of SEPARATORS, or one character
    decimal: str | None = None  # a key of DECIMAL_MARKS
    encoding: str | None = None
    sheet: str | None = None
    test_sheet: str | None = None
    keep_case: bool = False  # "Yes" and "yes" stay two values
    plain: bool = False  # no description of a well-known file is used

    def with_kind(self, names: Sequence[str], kind: Kind | None) -> Self:
        """None leaves the kind to the reader's guess."""
        return replace(
            self,
            numeric=_including(self.numeric, names, kind == "numeric"),
            categorical=_including(self.categorical, names, kind == "categorical"),
        )

    def with_role(self, names: Sequence[str], role: Role | None) -> Self:
        """None leaves the role to the reader's guess. Only the first name can become the class."""
        target = None if self.target in names else self.target
        return replace(
            self,
            target=names[0] if role == "class" else target,
            ignore=_including(self.ignore, names, role == "ignored"),
            keep=_including(self.keep, names, role == "feature"),
        )


def _including(chosen: Sequence[str], names: Sequence[str], is_wanted: bool) -> tuple[str, ...]:
    changing = set(names)
    return (*(name for name in chosen if name not in changing), *(names if is_wanted else ()))


@dataclass(frozen=True)
class ColumnUse:
    """What became of one column of a file."""

    name: str
    role: Role
    kind: Kind
    reason: str = ""  # why it is left out
    length: int = 0  # the letters in a sequence, each of which is a feature
    decimal: str = "."
    unit: str = ""  # such as % or cm, which is left off its numbers
    is_lenient: bool = False  # text among its numbers counts as missing
    words: tuple[tuple[str, str], ...] = ()  # a code in the file, and the value it stands for

    def check(self) -> None:
        has_length = self.length > 0 if self.kind == "sequence" else self.length == 0
        require(has_length and self.decimal in DECIMAL_MARKS.values(), "a column's layout is wrong")


@dataclass(frozen=True)
class Layout:
    """All that it takes, beside the schema, to read another file like this one."""

    columns: tuple[ColumnUse, ...] = ()  # none for images, or for data made in the window
    has_header: bool = True
    options: ReadOptions = ReadOptions()

    @property
    def ignored(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.role == "ignored")

    def columns_for(self, schema: Schema) -> tuple[ColumnUse, ...]:
        """The columns; for data that came from no file, the features and then the class."""
        if self.columns:
            return self.columns
        features = (
            ColumnUse(feature.name, "feature", "numeric" if feature.is_numeric else "categorical")
            for feature in schema.features
        )
        target = [ColumnUse(schema.target, "class", "categorical")] if schema.target else []
        return (*features, *target)


@dataclass(frozen=True, eq=False)
class Reading:
    """A data set with its story. Its fields are plain values, so a workspace can hold it."""

    dataset: Dataset
    paths: tuple[str, ...] = ()  # as the user gave them; none for data made in the window
    guesses: tuple[str, ...] = ()  # every routine guess, in plain words
    notices: tuple[str, ...] = ()  # what the user should not miss
    target_candidates: tuple[str, ...] = ()  # if the class column is really ambiguous
    layout: Layout = Layout()

    @property
    def options(self) -> ReadOptions:
        return self.layout.options


def read_flags(options: ReadOptions) -> list[str]:
    """The command-line flags that stand for these options."""
    flags, defaults = [], asdict(ReadOptions())
    for name, value in asdict(options).items():
        flag = name.replace("_", "-")
        if value == defaults[name]:
            continue
        if isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            for each in value if isinstance(value, tuple) else [value]:
                flags += [f"--{flag}", str(each)]
    return flags
