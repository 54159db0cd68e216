"""Find a training file's columns in a test file: by name, or by position where it has no header."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.dataset import Schema
from core.errors import LabError, require
from core.readers.columns import Table
from core.readers.encode import Input, with_sequences_split
from core.readers.header import Hints
from core.readers.kinds import Numbers, filled_texts
from core.readers.known import with_known_description
from core.readers.notes import Notes
from core.readers.reading import ColumnUse, Layout, ReadOptions
from core.readers.roles import Roles
from core.readers.spelling import name_key
from core.readers.values import spelling_key
from core.words import counted, listed

Match = list[tuple[ColumnUse, int]]  # a training column, and its place in the test file


def hints_from(schema: Schema, layout: Layout) -> Hints:
    uses = layout.columns_for(schema)
    values = {value for feature in schema.features for value in feature.values or ()}
    codes = {code for use in uses for code, _ in use.words}
    return Hints({name_key(use.name) for use in uses}, {*values, *codes, *schema.classes})


class Matcher:
    def __init__(self, table: Table, schema: Schema, layout: Layout, notes: Notes) -> None:
        self.table, self.schema, self.layout, self.notes = table, schema, layout, notes
        self.uses = layout.columns_for(schema)
        self.known = {feature.name: feature.values for feature in schema.features}
        self.known[schema.target or ""] = schema.classes

    def inputs(self) -> list[Input]:
        """The test file's columns, in the order of the training file's."""
        lacks_names = self.layout.has_header and not self.table.has_header
        if lacks_names and (found := self._as_known_file()):
            return found
        is_named = self.table.has_header and (self.layout.has_header or not self._missing())
        match = self._by_name() if is_named else self._by_position()
        return [
            Input(use, self._numbers(use, place)) for use, place in match if use.role != "ignored"
        ]

    def _numbers(self, use: ColumnUse, place: int) -> Numbers:
        mark = self.table.decimal or use.decimal
        return Numbers(self.table.columns[place], mark, bool(self.layout.options.decimal))

    def _named(self) -> Match:
        names = {place: self.table.names[place] for place in self.table.places}
        exact = {name: place for place, name in names.items()}
        wanted = {use.name for use in self.uses}
        loose = {name_key(name): place for place, name in names.items() if name not in wanted}
        found = [
            (use, exact[use.name] if use.name in exact else loose.pop(name_key(use.name), None))
            for use in self.uses
        ]
        return [(use, place) for use, place in found if place is not None]

    def _missing(self) -> list[str]:
        found = {use.name for use, _ in self._named()}
        return [use.name for use in self.uses if use.role == "feature" and use.name not in found]

    def _by_name(self) -> Match:
        match = self._named()
        spare = sorted({*self.table.places} - {place for _, place in match})
        if missing := self._missing():
            unknown = [self.table.names[place] for place in spare]
            raise LabError(
                f"its columns do not match the training file's: {_are(missing)} missing"
                + (f", and {_are(unknown)} unknown" if unknown else "")
                + ". Give the columns the same names in both files."
            )
        self.notes.guesses.append("Columns are matched with the training file's by name.")
        match += self._renamed_class(match, spare)
        if unknown := [self.table.names[p] for p in sorted({*spare} - {p for _, p in match})]:
            self.notes.notices.append(
                f"Left out, as the training file lacks them: {listed(unknown)}."
            )
        return match

    def _renamed_class(self, match: Match, spare: Sequence[int]) -> Match:
        """A spare column that holds the training classes is the class under another name."""
        lacking = [use for use in self.uses if use.role == "class" and use not in dict(match)]
        found = [
            (use, place) for use in lacking for place in spare if self._likeness(use, place) == 1
        ]
        if len(found) != 1:
            return []
        self.notes.notices.append(f"{self.table.names[found[0][1]]} is taken for the class.")
        return found

    def _by_position(self) -> Match:
        matches = list(self._possible_matches())
        require(
            matches,
            f"it has {counted(len(self.table.places), 'column')}, but the training file has "
            f"{len(self.uses):,}. With no names to go by, both need the same columns in the same "
            "order; only the class may be left off.",
        )
        match = max(matches, key=self._mean_likeness) if len(matches) > 1 else matches[0]
        misfits = [
            use.name
            for use, place in match
            if use.role == "feature" and not self._likeness(use, place)
        ]
        features = sum(use.role == "feature" for use in self.uses)
        require(
            2 * len(misfits) <= features or len(misfits) * len(self.table.lines) < 4,
            f"its cells do not match the training file's: those in the place of {listed(misfits)} "
            "are of another kind. Give both files a header, or the same order of columns.",
        )
        self.notes.guesses.append("Columns are matched with the training file's by position.")
        return match

    def _possible_matches(self) -> Iterator[Match]:
        """All the training columns, or all but the class, those left out, or both."""
        everywhere = list(range(len(self.table.columns)))
        seen = []
        for absent in ((), ("class",), ("ignored",), ("class", "ignored")):
            uses = [use for use in self.uses if use.role not in absent]
            for places in (self.table.places, everywhere):
                if len(places) == len(uses) and (uses, places) not in seen:
                    seen.append((uses, places))
                    yield list(zip(uses, places, strict=True))

    def _mean_likeness(self, match: Match) -> float:
        fits = [self._likeness(use, place) for use, place in match if use.role != "ignored"]
        return sum(fits) / max(len(fits), 1)

    def _likeness(self, use: ColumnUse, place: int) -> float:
        """The share of the column's distinct cells that the training column could have held."""
        column = self.table.columns[place]
        if use.kind == "numeric":
            numbers = self._numbers(use, place)
            return numbers.share if numbers.is_stray.any() else 1
        texts = filled_texts(column.as_text())[0][:200]
        if use.kind == "sequence":
            return sum(len(text) == use.length for text in texts) / len(texts) if texts else 1
        values = (*(self.known.get(use.name) or ()), *dict(use.words))
        keys = {spelling_key(value, keep_case=False) for value in values}
        fitting = sum(spelling_key(text, keep_case=False) in keys for text in texts)
        return fitting / len(texts) if texts else 0.5

    def _as_known_file(self) -> list[Input]:
        """A well-known file has names, though no header, and they may be the training file's."""
        notes = Notes()
        table = (
            self.table if self.layout.options.plain else with_known_description(self.table, notes)
        )
        if table is self.table:
            return []
        roles = Roles(table, ReadOptions(), Notes())
        inputs = [Input(use, roles.numbers[place]) for place, use in roles.uses.items()]
        by_name = {each.use.name: each for each in with_sequences_split(inputs, table)}
        wanted = [use for use in self.uses if use.role != "ignored"]
        if not all(
            use.name in by_name and use.kind == by_name[use.name].use.kind for use in wanted
        ):
            return []
        self.notes.guesses += notes.guesses
        found = [(use, by_name[use.name]) for use in wanted]
        return [Input(replace(use, words=each.use.words), each.numbers) for use, each in found]


def _are(names: Sequence[str]) -> str:
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"
