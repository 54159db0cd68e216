"""Save a split as two files in the source's format, with each row as it was written."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress, pairwise
from pathlib import Path

from core.arrays import Bools
from core.errors import LabError, require
from core.files import replacing
from core.readers.columns import Table
from core.readers.files import options_for_test_file, read, read_like, reading_of, roles_of
from core.readers.formats import OpenFile, open_file, table_of
from core.readers.images import gather
from core.readers.matching import hints_from
from core.readers.notes import Notes
from core.readers.reading import Reading
from core.readers.text import load
from core.readers.writers import csv_bytes, pbm_bytes
from core.sources import Source
from core.words import listed


@dataclass(frozen=True)
class _Records:
    """A table file taken apart: what stands above the rows, and each row with its line end."""

    preamble: str
    rows: list[str]
    encoding: str
    shape: tuple[str, int]  # the separator and the count of columns

    def file(self, wanted: Bools) -> bytes:
        return "".join([self.preamble, *compress(self.rows, wanted.tolist())]).encode(self.encoding)


@dataclass(frozen=True)
class SplitFiles:
    stem: str
    extension: str
    contents: tuple[bytes, bytes]  # training, test

    def paths(self, folder: Path, suffix: str) -> list[Path]:
        require(not {*suffix} & {*"/\\\0"}, f"The suffix {suffix!r} must not hold a slash.")
        names = ("-".join(filter(None, [self.stem, part, suffix])) for part in ("training", "test"))
        return [folder / (name + self.extension) for name in names]

    def write(self, paths: Sequence[Path]) -> None:
        """Neither file takes its place until both are written."""
        with replacing(paths[0]) as training, replacing(paths[1]) as test:
            training.write(self.contents[0])
            training.flush()
            test.write(self.contents[1])


def split_files(source: Source) -> SplitFiles:
    """A workbook gives CSV, as does data whose file has changed or gone since it was read."""
    first = Path(source.train.paths[0] if source.train.paths else source.name).absolute()
    stem, parts = source.sample or first.stem, (~source.is_test, source.is_test)
    if source.all_rows.schema.image_shape:
        if images := _images_as_written(source):
            training, test = (b"".join(compress(images, part.tolist())) for part in parts)
        else:
            training, test = (pbm_bytes(source.all_rows.take(part)) for part in parts)
        return SplitFiles(stem, first.suffix if images else ".pbm", (training, test))
    with suppress(LabError, UnicodeEncodeError):
        records, is_text = _rows_as_written(source)
        training, test = map(records.file, parts)
        return SplitFiles(stem, first.suffix if is_text else ".csv", (training, test))
    training, test = (csv_bytes(source.all_rows.take(part)) for part in parts)
    return SplitFiles(stem, ".csv", (training, test))


def differences_on_reading(source: Source, training_file: Path) -> list[str]:
    """Fewer rows can lead to other guesses: a shuffled row counter no longer looks like one."""
    before = {use.name: (use.role, use.kind) for use in source.train.layout.columns}
    try:
        after = read([str(training_file)], source.train.options).layout.columns if before else ()
    except LabError as error:
        return [str(error)]
    changed = [
        use.name
        for use in after
        if (use.role, use.kind) != before.get(use.name, (use.role, use.kind))
    ]
    if not changed:
        return []
    return [
        f"In {training_file.name}, the guess about {listed(changed)} comes out differently. "
        "Check it with inspect, or on the Data tab."
    ]


def _images_as_written(source: Source) -> list[bytes]:
    """Nothing if folders gave the classes, since the images alone would not hold them."""
    readings = [source.train, *filter(None, [source.test])]
    if not all(each.paths and all(Path(p).is_file() for p in each.paths) for each in readings):
        return []
    with suppress(LabError):
        _require_same(source.train, read(source.train.paths, source.train.options))
        if source.test:
            _require_same(source.test, read_like(source.test.paths, source.train))
        images = [image for each in readings for image in gather(each.paths, each.options, Notes())]
        return [
            each.source.rstrip() + b"\n" if each.source[1:2] == b"1" else each.source
            for each in images
        ]
    return []


def _rows_as_written(source: Source) -> tuple[_Records, bool]:
    """The rows of both files, and whether they come from text and not from a workbook."""
    train, test, notes = source.train, source.test, Notes()
    require(train.paths and (test is None or test.paths), "it came from no file")
    file = open_file(load(train.paths[0]), train.options, notes)
    table = table_of(file, train.options, notes)
    _require_same(train, reading_of(roles_of(table, train.options, notes), train.paths))
    records = _records(file, table)
    if test:
        _require_same(test, read_like(test.paths, train))
        options = options_for_test_file(train.options)
        hints = hints_from(train.dataset.schema, train.layout)
        test_file = open_file(load(test.paths[0]), options, notes)
        more = _records(test_file, table_of(test_file, options, notes, hints))
        require((more.preamble, more.shape) == (records.preamble, records.shape), "they differ")
        records.rows.extend(more.rows)
    return records, file.text is not None


def _require_same(before: Reading, now: Reading) -> None:
    require(before.dataset.equals(now.dataset), "its file has changed")


def _records(file: OpenFile, table: Table) -> _Records:
    lines = _lines(file)
    line_end = lines[0][len(lines[0].rstrip("\r\n")) :] or "\n"
    if not lines[-1].endswith(("\n", "\r")):
        lines[-1] += line_end
    starts = [*(table.lines - 1).tolist(), len(lines)]
    rows = [lines[a] if b == a + 1 else _one_row(lines[a:b]) for a, b in pairwise(starts)]
    preamble, encoding = "".join(lines[: starts[0]]), file.text.encoding if file.text else "utf-8"
    return _Records(preamble, rows, encoding, (table.separator, len(table.columns)))


def _one_row(lines: Sequence[str]) -> str:
    """The first line, and those that a quoted cell runs on into; not the comments that follow."""
    quotes = 0
    for count, line in enumerate(lines, 1):
        quotes += line.count('"')
        if quotes % 2 == 0:
            return "".join(lines[:count])
    return lines[0]


def _lines(file: OpenFile) -> list[str]:
    if file.text:
        with file.text.lines(keep_line_ends=True) as lines:
            return list(lines)
    return [_csv_line(row) for batch in file.grid.batches(0, 1000) for row in batch.rows]


def _csv_line(row: Sequence[str]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerow(row)
    return output.getvalue()
