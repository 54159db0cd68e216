"""Turn a table's columns into a data set, with new vocabularies or with a training set's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.dataset import MISSING, NO_CLASS, Dataset, Feature, Schema
from core.errors import LabError, require
from core.progress import report
from core.readers import limits, values
from core.readers.columns import Column, Table
from core.readers.kinds import Numbers
from core.readers.notes import Notes, flag, quoted
from core.readers.reading import ColumnUse, ReadOptions
from core.readers.spelling import COMMA, NO_VALUE, NOT_AVAILABLE
from core.words import counted, listed


class StrayText(LabError):
    """Text in a column of numbers. It keeps both, so that the window can offer the ways out."""

    column = ""
    text = ""  # the first such cell
    count = 0


class Input(NamedTuple):
    """A column, with what is to become of it."""

    use: ColumnUse
    numbers: Numbers
    allowed: Sequence[str] = ()

    @property
    def column(self) -> Column:
        return self.numbers.column


def with_sequences_split(inputs: Sequence[Input], table: Table) -> list[Input]:
    """The inputs, with each sequence replaced by a column for each of its letters."""
    sequences = [each for each in inputs if each.use.kind == "sequence"]
    limits.require_table_fits(len(table.lines), sum(each.use.length or 1 for each in inputs))
    taken = {each.use.name for each in inputs}
    spelled = []
    for each in inputs:
        if each.use.kind != "sequence":
            spelled.append(each)
            continue
        stem = "position" if len(sequences) == 1 and "position 1" not in taken else each.use.name
        for place, letters in enumerate(_letters(each, table), 1):
            use = ColumnUse(f"{stem} {place}", "feature", "categorical")
            spelled.append(Input(use, replace(each.numbers, column=letters)))
    return spelled


def _letters(sequences: Input, table: Table) -> Iterator[Column]:
    length = sequences.use.length
    column = sequences.column.as_text().mapped(
        lambda t: MISSING * length if t in NO_VALUE else t.upper()
    )
    is_wrong = [len(text) != length for text in column.texts]
    if any(is_wrong):
        row = column.first_row_of(is_wrong)
        raise LabError(
            f"{table.line_of(row)} has {counted(len(column.text_at(row)), 'letter')} in "
            f"{sequences.use.name}, the others {length:,}. Mend or remove that {table.line_word}."
        )
    points = np.array(column.texts).view(np.uint32).reshape(len(column.texts), length)
    points = points.astype(np.min_scalar_type(points.max(initial=0)))
    return (Column.of_keys(letters[column.codes], chr) for letters in points.T)


def _blank_feature(each: Input) -> Feature:
    return Feature(each.use.name, None if each.use.kind == "numeric" else ())


class Encoder:
    """Encodes one file. With a training schema, codes mean what they mean there."""

    def __init__(self, options: ReadOptions, notes: Notes, training: Schema | None = None) -> None:
        self.options, self.notes, self.training = options, notes, training
        self.merged: list[str] = []
        self.unseen: Counter[str] = Counter()

    def dataset(self, table: Table, inputs: Sequence[Input]) -> Dataset:
        features, cells = self._features(table, [e for e in inputs if e.use.role == "feature"])
        target = next((each for each in inputs if each.use.role == "class"), None)
        column = self._as_values(target, self._known_classes, table) if target else None
        classes, labels = self.classes(column, len(cells), target.allowed if target else ())
        name = target.use.name if target else None
        schema = Schema(features, self.training.target if self.training else name, classes)
        return Dataset.of(schema, cells, labels)

    def _features(
        self, table: Table, inputs: Sequence[Input]
    ) -> tuple[tuple[Feature, ...], Floats]:
        inputs = with_sequences_split(inputs, table)
        known = self.training.features if self.training else list(map(_blank_feature, inputs))
        require(len(known) == len(inputs), "the saved layout does not fit the saved columns.")
        cells, features = np.empty((len(table.lines), len(inputs))), list(known)
        for place, (each, feature) in enumerate(zip(inputs, known, strict=True)):
            report(0.9 + 0.1 * place / len(inputs), "Coding values")
            if feature.values is None:
                cells[:, place] = self._numbers(each, table)
            else:
                vocabulary, cells[:, place] = self._categories(each, feature.values, table)
                features[place] = Feature(feature.name, vocabulary)
        self._tell_doubts([each for each in inputs if each.use.kind == "numeric"], table)
        return tuple(features), cells

    @property
    def _known_classes(self) -> tuple[str, ...]:
        return self.training.classes if self.training else ()

    def _numbers(self, each: Input, table: Table) -> Floats:
        numbers, name = each.numbers, each.use.name
        if numbers.is_stray.any():
            row = each.column.first_row_of(numbers.is_stray)
            text, strays = each.column.text_at(row), int(each.column.counts[numbers.is_stray].sum())
            if not each.use.is_lenient:
                raise self._stray_text(table.line_of(row), name, text, strays)
            self.notes.notices.append(
                f"{name} has {counted(strays, 'cell')} of text, such as {quoted(text)}, "
                "read as missing."
            )
        if numbers.unit != each.use.unit:
            self.notes.notices.append(
                f"The unit of {name} is {numbers.unit or 'not given'} here, but "
                f"{each.use.unit or 'not given'} in the training file. Nothing is converted."
            )
        elif numbers.unit:
            self.notes.guesses.append(
                f"The unit of {name}, {numbers.unit}, is left off its numbers."
            )
        return numbers.values()

    def _stray_text(self, place: str, name: str, text: str, count: int) -> StrayText:
        more = f" (and {count - 1:,} more below)" if count > 1 else ""
        way = flag("missing", text) if count == 1 else flag("numeric", name)
        error = StrayText(
            f"{place} has {quoted(text)} in the column {name}, which holds numbers{more}. Mend it, "
            f"treat it as missing ({way}), or treat the column as categorical "
            f"({flag('categorical', name)})."
        )
        error.column, error.text, error.count = name, text, count
        return error

    def _tell_doubts(self, numeric: Sequence[Input], table: Table) -> None:
        """Say how 1,234 was read, where nothing in the file shows whether it is over a thousand."""
        for each in numeric if table.decimal is None else ():
            text = each.numbers.doubtful
            if text and (COMMA in text or table.separator == ";"):
                mark = each.numbers.mark
                meaning = "a decimal mark" if mark in text else "parting thousands"
                self.notes.notices.append(
                    f"The mark in {text} ({each.use.name}) is read as {meaning} "
                    f"(--decimal {'point' if mark == COMMA else 'comma'} reads it the other way)."
                )
                return

    def _as_values(self, each: Input, known: Sequence[str], table: Table) -> Column:
        column = each.column.as_text().mapped(values.without_exponent)
        if words := dict(each.use.words):
            column = column.mapped(lambda text: words.get(text.casefold(), text))
        column = self.respelled(column, known or each.allowed, each.use.name)
        allowed = {*each.allowed, MISSING}
        if each.allowed and any(is_wrong := [text not in allowed for text in column.texts]):
            row = column.first_row_of(is_wrong)
            raise LabError(
                f"{table.line_of(row)} has {quoted(column.text_at(row))} in {each.use.name}, but "
                f"the file declares only {listed(each.allowed)}. Mend it, or declare it."
            )
        return column

    def respelled(self, column: Column, known: Sequence[str], name: str) -> Column:
        column, changes = values.respelled(column, known, self.options.keep_case)
        self.merged += [f"{quoted(old)} as {quoted(new)} in {name}" for old, new in changes.items()]
        return column

    def _categories(
        self, each: Input, known: Sequence[str], table: Table
    ) -> tuple[tuple[str, ...], Ints]:
        column = self._as_values(each, known, table)
        new = values.in_order({*column.texts} - {*known}, each.allowed)
        if self.training and new:
            counts = dict(zip(column.texts, column.counts.tolist(), strict=True))
            self.unseen.update({f"{quoted(text)} in {each.use.name}": counts[text] for text in new})
        return (*known, *new), values.codes_of(column, (*known, *new))

    def classes(
        self, column: Column | None, rows: int, declared: Sequence[str] = ()
    ) -> tuple[tuple[str, ...], Ints]:
        """The classes and each row's label. This is the last step, so it also gives the notices."""
        known = self._known_classes
        self._tell_values()
        if column is None or not {*column.texts} - {MISSING}:
            if known:
                self.notes.notices.append(
                    "No row has a class, so there are predictions but no scores."
                )
            return known, np.full(rows, NO_CLASS)
        new = values.classes_in_order([t for t in column.texts if t not in set(known)], declared)
        require(
            len(known) + len(new) <= limits.CLASSES,
            f"its class column has {len(new):,} values, and the limit is {limits.CLASSES:,}. "
            "Choose another column (--target).",
        )
        labels = values.codes_of(column, (*known, *new))
        self._tell_classes(new, labels)
        return (*known, *new), labels

    def _tell_values(self) -> None:
        if self.merged:
            self.notes.notices.append(
                f"Spellings of one value were merged: {listed(self.merged, 4)} "
                "(--keep-case keeps them apart)."
            )
        if self.unseen:
            self.notes.notices.append(
                f"{counted(self.unseen.total(), 'cell')} with a value that training never saw: "
                f"{listed([f'{value} ({count:,})' for value, count in self.unseen.items()], 4)}."
            )

    def _tell_classes(self, new: Sequence[str], labels: Ints) -> None:
        known, notices = self._known_classes, self.notes.notices
        if known and new:
            require(
                len(new) < 2 or ((labels >= 0) & (labels < len(known))).any(),
                f"its classes are {listed(new)}, but those of the training rows are "
                f"{listed(known)}, so it is not a test set for them.",
            )
            rows = counted(int((labels >= len(known)).sum()), "row")
            notices.append(
                f"{rows} with a class that training never saw, counted as wrong: {listed(new)}."
            )
        elif len(new) > max(20, len(labels) / 2):
            notices.append(
                f"There are {len(new):,} classes in {len(labels):,} rows. Is that the right column?"
            )
        for name in new:
            if name.lower() in NOT_AVAILABLE:
                notices.append(
                    f"{name} is read as a class, not as a gap ({flag('missing', name)})."
                )
