"""Decide each column's role and kind: by the user's word, else the file's, else the rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.errors import LabError, require
from core.readers import kinds
from core.readers.columns import Table
from core.readers.kinds import Numbers
from core.readers.notes import Notes, flag, quoted
from core.readers.reading import ALL_COLUMNS, NO_TARGET, ColumnUse, Kind, ReadOptions
from core.readers.spelling import COMMA, POINT, name_key
from core.readers.target import Candidate, guess_target, is_class_name
from core.words import counted, listed

BY_REQUEST = "by request"
EMPTY = "empty"


def places_of(wanted: Sequence[str], names: Sequence[str]) -> set[int]:
    """The columns that the user means: by name, else by name in any style, else by number."""
    if not wanted:
        return set()
    loose = {str(place + 1): place for place in range(len(names))}
    loose |= {name_key(name): place for place, name in reversed(list(enumerate(names)))}
    exact = {name: place for place, name in enumerate(names)}
    for name in wanted:
        if name not in exact and name_key(name) not in loose:
            raise LabError(
                f"it has no column called {name!r}. The columns are {listed(names, 30)}."
            )
    return {exact[name] if name in exact else loose[name_key(name)] for name in wanted}


def numbers_of(table: Table, options: ReadOptions) -> list[Numbers]:
    usual_mark = table.decimal or POINT
    # With nothing else to go by, a file parted by semicolons has them to leave the comma free.
    mark_of_commas = table.decimal or (COMMA if table.separator == ";" else POINT)
    return [
        Numbers(
            column,
            mark_of_commas if _has_commas(column.texts) else usual_mark,
            bool(options.decimal),
        )
        for column in table.columns
    ]


def _has_commas(texts: Sequence[str]) -> bool:
    return any(COMMA in text for text in texts[:200])


class Roles:
    """After construction, `uses` holds a decision for each column that is not mere padding."""

    def __init__(self, table: Table, options: ReadOptions, notes: Notes) -> None:
        self.table, self.options, self.notes = table, options, notes
        self.numbers = numbers_of(table, options)
        names = table.names
        self.is_all_categorical = ALL_COLUMNS in options.categorical and ALL_COLUMNS not in names
        categorical = [n for n in options.categorical if n != ALL_COLUMNS or n in names]
        self.categorical = places_of(categorical, names)
        self.numeric = places_of(options.numeric, names)
        self.ignored = places_of(options.ignore, names)
        self.kept = places_of(options.keep, names)
        self._require_no_clash(self.categorical & self.numeric, "numeric and categorical")
        self._require_no_clash(self.ignored & self.kept, "left out and kept")
        self.uses = {place: self._use(place) for place in table.places}
        self._open_places = sorted({*self.uses} - self.ignored - self.kept)
        self.target_candidates: tuple[str, ...] = ()
        if (target := self._target()) is not None:
            use = self.uses[target]
            self.uses[target] = replace(use, role="class", kind="categorical", reason="", length=0)
        self._tell_left_out()
        self._tell_features()
        self._tell_repeated_names()
        for place in self.uses:
            self._tell_if_mostly_numbers(place)

    def _require_no_clash(self, places: set[int], both: str) -> None:
        names = [self.table.names[place] for place in sorted(places)]
        require(not names, f"{listed(names)} cannot be both {both}. Choose one.")

    def _use(self, place: int) -> ColumnUse:
        column, declared = self.table.columns[place], self.table.declared[place]
        kind = self._kind(place)
        reason = BY_REQUEST if place in self.ignored else self._why_left_out(place, kind)
        if kind == "numeric" and self.is_all_categorical and place not in self.numeric:
            kind = "categorical"
        return ColumnUse(
            self.table.names[place],
            "ignored" if reason else "feature",
            kind,
            reason,
            length=kinds.usual_length(column) if kind == "sequence" else 0,
            decimal=self.numbers[place].mark if kind == "numeric" else POINT,
            unit=self.numbers[place].unit if kind == "numeric" else "",
            is_lenient=place in self.numeric,
            words=declared.words,
        )

    def _kind(self, place: int) -> Kind:
        if place in self.numeric or place in self.categorical:
            return "numeric" if place in self.numeric else "categorical"
        if declared := self.table.declared[place].kind:
            return declared
        if self.numbers[place].is_numeric:
            return "numeric"
        return "sequence" if kinds.holds_sequences(self.table.columns[place]) else "categorical"

    def _why_left_out(self, place: int, kind: Kind) -> str:
        column, declared = self.table.columns[place], self.table.declared[place]
        if place in self.kept:
            return ""
        if declared.role == "ignored":
            return declared.reason
        if column.is_blank:
            return EMPTY
        if kinds.is_named_as_id(declared.name):
            return "an id"
        if declared.role or place in self.categorical:
            return ""
        if kind == "sequence":
            return ""
        if kind == "categorical":
            may_name_rows = place == 0 and self.table.has_header
            names_rows = may_name_rows and kinds.holds_row_names(declared.name, column)
            return kinds.why_text_is_no_feature(column) or ("row names" if names_rows else "")
        if kinds.is_row_counter(declared.name, self.numbers[place], self.table.has_header):
            return "a row counter"
        return kinds.DATE if kinds.holds_day_numbers(declared.name, self.numbers[place]) else ""

    def _target(self) -> int | None:
        wanted, names = self.options.target, self.table.names
        if wanted is None:
            declared = [p for p in self._open_places if self.table.declared[p].role == "class"]
            return self._declared_target(declared[0]) if declared else self._guessed_target()
        if wanted.lower() == NO_TARGET and wanted not in names:
            return None
        (place,) = places_of([wanted], names)
        self._require_no_clash({place} & self.ignored, "the class and left out")
        require(place in self.uses, f"{names[place]} is empty, so it cannot be the class.")
        return place

    def _declared_target(self, place: int) -> int:
        self.notes.guesses.append(f"The class is in the column {quoted(self.table.names[place])}.")
        return place

    def _guessed_target(self) -> int | None:
        guess = guess_target(self._candidates())
        if guess.choice is None:
            self.notes.notices.append(
                f"No column is taken for the class, because {guess.why} (--target names one)."
            )
            return None
        statement = f"{quoted(guess.choice.name)} is taken for the class, because {guess.why}"
        if rivals := [each.name for each in guess.rivals]:
            self.target_candidates = (guess.choice.name, *rivals)
            self.notes.notices.append(
                f"{statement}. It could also be {' or '.join(map(quoted, rivals[:4]))} "
                f"({flag('target', rivals[0])})."
            )
        elif guess.is_by_name:
            self.notes.guesses.append(statement + ".")
        else:
            self.notes.notices.append(statement + " (--target names another).")
        return guess.choice.place

    def _candidates(self) -> list[Candidate]:
        uses = {place: self.uses[place] for place in self._open_places}
        return [
            Candidate(place, use.name, self.numbers[place], self._is_text(place))
            for place, use in uses.items()
            if is_class_name(use.name) or (use.role == "feature" and use.kind != "sequence")
        ]

    def _is_text(self, place: int) -> bool:
        """Whatever the user says of a column's kind, the guess at the class stays the same."""
        return bool(self.table.declared[place].values) or not self.numbers[place].is_numeric

    def _tell_left_out(self) -> None:
        """What the file itself leaves out is routine. What a rule leaves out deserves a notice."""
        left_out = {p: use for p, use in self.uses.items() if use.reason not in ("", BY_REQUEST)}
        by_file = [use for p, use in left_out.items() if self.table.declared[p].reason]
        by_rule = [use for p, use in left_out.items() if not self.table.declared[p].reason]
        for uses, remarks in ((by_file, self.notes.guesses), (by_rule, self.notes.notices)):
            if uses:
                reasons = listed([f"{use.name} ({use.reason})" for use in uses], most=12)
                cure = f"{flag('keep', uses[0].name)} brings it back"
                remarks.append(f"Left out: {reasons}. ({cure}.)")

    def _tell_features(self) -> None:
        features = [use for use in self.uses.values() if use.role == "feature"]
        guesses, tally = self.notes.guesses, Counter(use.kind for use in features)
        if counts := [
            counted(tally[kind], f"{kind} column")
            for kind in ("numeric", "categorical")
            if tally[kind]
        ]:
            guesses.append(f"Learners use {listed(counts)}.")
        if any(use.kind == "numeric" and use.decimal == COMMA for use in features):
            guesses.append("Numbers have a decimal comma.")
        guesses += [
            f"Each of the {use.length:,} letters in {quoted(use.name)} is a feature."
            for use in features
            if use.kind == "sequence"
        ]

    def _tell_repeated_names(self) -> None:
        pairs = zip(self.table.names, self.table.declared, strict=True)
        if repeats := [name for name, declared in pairs if declared.name not in ("", name)]:
            self.notes.notices.append(f"Repeated column names were numbered: {listed(repeats)}.")

    def _tell_if_mostly_numbers(self, place: int) -> None:
        """Too few rows to be sure of a typo, and too varied to be codes such as 2, 4 and more."""
        use, numbers = self.uses[place], self.numbers[place]
        if use.kind != "categorical" or use.role == "class" or use.reason == BY_REQUEST:
            return
        if self.is_all_categorical or place in self.categorical or self.table.declared[place].kind:
            return
        if 0.5 <= numbers.share < 1 and (numbers.distinct > 5 or not numbers.are_whole):
            row = numbers.column.first_row_of(numbers.is_stray)
            self.notes.notices.append(
                f"{use.name} is mostly numbers, but is read as text because of "
                f"{quoted(numbers.column.text_at(row))} on {self.table.line_of(row)} "
                f"({flag('numeric', use.name)} treats such text as missing)."
            )
