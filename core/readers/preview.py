"""What the window needs to show how a file is read, and to offer ways out where it cannot be."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from core.describe import size_facts
from core.errors import LabError
from core.evaluation.splits import Holdout
from core.readers.encode import StrayText
from core.readers.files import read, read_like, reading_of, roles_of
from core.readers.formats import is_workbook, open_file, table_of
from core.readers.images import holds_images
from core.readers.notes import Notes, naming
from core.readers.reading import ColumnUse, Reading, ReadOptions
from core.readers.roles import Roles
from core.readers.text import Text, load
from core.samples import SAMPLE_PREFIX
from core.sources import Source, open_source, paired, training_files
from core.words import shortened

PREVIEW_ROWS = 50
_PREVIEW_CELLS = 100_000


@dataclass(frozen=True)
class Request:
    """Files to open, and how."""

    train: Sequence[str]
    test: Sequence[str] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    holdout: Holdout | None = None

    @classmethod
    def behind(cls, source: Source) -> "Request":
        """The request that reads a source again."""
        if source.sample:
            return cls([SAMPLE_PREFIX + source.sample], (), source.train.options, source.holdout)
        test = source.test.paths if source.test else ()
        if source.train.options.test_sheet and test == source.train.paths:
            test = ()  # the option alone brings them back
        return cls(source.train.paths, test, source.train.options, source.holdout)


@dataclass(frozen=True)
class Problem:
    message: str
    request: Request
    ways_out: Sequence[tuple[str, ReadOptions]] = ()

    @property
    def may_yield_to_options(self) -> bool:
        """Whether there is anything to read in another way."""
        paths = map(Path, [*self.request.train, *self.request.test])
        return bool(self.request.train) and all(map(_has_content, paths))

    @classmethod
    def of(cls, error: LabError, request: Request) -> "Problem":
        options = request.options
        if not isinstance(error, StrayText):
            return cls(str(error), request)
        if error.count == 1:
            as_missing = replace(options, missing=(*options.missing, error.text))
        else:
            as_missing = options.with_kind([error.column], "numeric")
        as_categories = options.with_kind([error.column], "categorical")
        ways = [("Treat as missing", as_missing), ("Treat as categorical", as_categories)]
        return cls(str(error), request, ways)


def _has_content(path: Path) -> bool:
    try:
        return bool(load(path, 1))
    except LabError:
        return False


def attempt(request: Request) -> Source | Problem:
    """Without a test file, two files are taken for training and test."""
    try:
        if not request.test:
            train, test = paired(request.train)
            request = replace(request, train=train, test=test)
        source = open_source(request.train, request.test, request.options, request.holdout)
        if source.holdout:
            source.holdout.is_test(source.all_rows.labels)
        return replace(source)  # without its cached arrays, which would double what is sent
    except LabError as error:
        return Problem.of(error, request)


def attempt_test(request: Request, training: Reading) -> Reading | Problem:
    try:
        return read_like(request.test, training)
    except LabError as error:
        return Problem.of(error, request)


@dataclass(frozen=True)
class Preview:
    """As much as could be made out. Where no columns were found, the rows are the file's lines."""

    columns: Sequence[ColumnUse] = ()
    rows: Sequence[Sequence[str]] = ()
    lines: Sequence[int] = ()
    sheets: Sequence[str] = ()
    is_text: bool = False
    facts: Sequence[str] = ()
    remarks: Sequence[str] = ()
    target_candidates: Sequence[str] = ()
    problem: Problem | None = None


def preview(request: Request) -> Preview:
    """Reads the whole training file, since a fault may lie in its last line."""
    options, notes, found = request.options, Notes(), Preview()
    try:
        paths = training_files(request.train if request.test else paired(request.train)[0])
        if holds_images(paths):
            return _with_outcome(found, read(paths, options))
        data = load(paths[0])
        with naming(paths[0]):
            found = _unsplit(data, options)
            roles = roles_of(
                table_of(open_file(data, options, notes), options, notes), options, notes
            )
            found = _with_columns(found, roles)
            return _with_outcome(found, reading_of(roles, paths))
    except LabError as error:
        remarks = (*notes.notices, *notes.guesses)
        return replace(found, remarks=remarks, problem=Problem.of(error, request))


def _unsplit(data: bytes, options: ReadOptions) -> Preview:
    if is_workbook(data):
        from core.readers.workbook import sheet_names

        return Preview(sheets=sheet_names(data))
    try:
        with Text.of(data, options.encoding, Notes()).lines() as lines:
            rows = [[shortened(line.rstrip(), 200)] for line in islice(lines, PREVIEW_ROWS)]
    except LabError:
        rows = []  # reading it properly will say why
    return Preview(rows=rows, lines=range(1, len(rows) + 1), is_text=True)


def _with_columns(found: Preview, roles: Roles) -> Preview:
    table = roles.table
    count = min(len(table.lines), PREVIEW_ROWS, max(5, _PREVIEW_CELLS // len(table.columns)))
    rows = [[table.columns[place].text_at(row) for place in roles.uses] for row in range(count)]
    return replace(
        found, columns=[*roles.uses.values()], rows=rows, lines=table.lines[:count].tolist()
    )


def _with_outcome(found: Preview, reading: Reading) -> Preview:
    return replace(
        found,
        facts=size_facts(reading.dataset),
        remarks=(*reading.notices, *reading.guesses),
        target_candidates=reading.target_candidates,
    )
