"""The commands that show how a file is read, and split it in two."""

import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from core import describe
from core.dataset import Dataset, Feature
from core.errors import require
from core.evaluation.splits import Holdout
from core.export.tables import as_text
from core.readers.reading import ReadOptions
from core.sources import Source, open_source, paired
from core.words import counted
from gui_lab.cli.common import (
    SEEDS,
    json_option,
    print_json,
    print_notices,
    print_sections,
    showing_progress,
)
from gui_lab.cli.reading import read_options


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE [TEST]")
@json_option
@read_options
def inspect(files: tuple[str, ...], as_json: bool, options: ReadOptions) -> None:
    """Show how a file is read: its columns, its classes and every guess.

    Images may come as several files or folders.
    """
    with showing_progress():
        source = open_source(*paired(files), options)
    if as_json:
        print_json(_facts(source))
    else:
        print_sections(_sections(source))
    print_notices(source.notices)


def _facts(source: Source) -> dict[str, Any]:
    reading, data = source.train, source.train.dataset
    facts = _row_facts(data) | {"target": data.schema.target}
    if data.schema.image_shape:
        facts["height"], facts["width"] = data.schema.image_shape
    else:
        gaps = describe.missing_counts(data).tolist()
        facts["features"] = list(map(_feature_facts, data.schema.features, gaps))
    facts |= {
        "ignored": reading.layout.ignored,
        "notices": source.notices,
        "guesses": reading.guesses,
    }
    if source.test:
        facts["test"] = _row_facts(source.test.dataset) | {"also_in_training": _repeats(source)}
    return facts


def _feature_facts(feature: Feature, gaps: int) -> dict[str, Any]:
    if feature.is_numeric:
        return {"name": feature.name, "kind": "numeric", "missing": gaps}
    return {"name": feature.name, "kind": "categorical", "missing": gaps, "values": feature.values}


def _row_facts(data: Dataset) -> dict[str, Any]:
    counts = zip(data.schema.classes, data.class_counts.tolist(), strict=True)
    return {"rows": len(data), "classes": dict(counts)}


def _repeats(source: Source) -> int:
    repeated = source.split.repeated
    return 0 if repeated is None else int(repeated.sum())


def _sections(source: Source) -> Iterator[str]:
    data = source.train.dataset
    yield f"{source.name}: {', '.join(describe.size_facts(data))}"
    if source.test:
        repeats = (
            f", of which {_repeats(source):,} also occur in training" if _repeats(source) else ""
        )
        yield f"Test: {counted(len(source.test.dataset), 'row')}{repeats}"
    if not data.schema.image_shape:
        yield _columns_text(data)
    if data.schema.classes:
        yield as_text(describe.classes_table(source.all_rows, source.is_test))
    yield "\n".join(source.train.guesses)


def _columns_text(data: Dataset) -> str:
    """The table of columns, with each one's range or values after it, unaligned."""
    table = describe.columns_table(data, describe.missing_counts(data))
    lines = as_text(table).split("\n")
    contents = ["", *(describe.contents_text(data, place) for place in range(len(table.rows)))]
    return "\n".join(f"{line}  {text}".rstrip() for line, text in zip(lines, contents, strict=True))


@click.command()
@click.argument("file")
@click.argument("size", type=float, metavar="N")
@click.argument("suffix")
@click.option("--seed", type=SEEDS, help="Without it, the seed is a hash of the suffix.")
@click.option(
    "--stratify/--no-stratify", default=True, help="Keep the classes' shares in both files."
)
@click.option("--force", is_flag=True, help="Overwrite files of the same names.")
@json_option
@read_options
def split(
    file: str,
    size: float,
    suffix: str,
    seed: int | None,
    stratify: bool,
    force: bool,
    as_json: bool,
    options: ReadOptions,
) -> None:
    """Write N random rows, or that share of them, to a training file and the rest to a test file.

    "split hepatitis.dat 100 run1" writes hepatitis-training-run1.dat and hepatitis-test-run1.dat
    to the current folder, in the format of the source.
    """
    from core.readers.splitting import differences_on_reading, split_files

    seed = zlib.crc32(suffix.encode(errors="replace")) % 2**31 if seed is None else seed
    with showing_progress():
        source = open_source(file, (), options, Holdout(size, stratify, seed))
        files = split_files(source)
        paths = files.paths(Path(), suffix)
        for path in paths:
            require(
                force or not os.path.lexists(path),
                f"{path} exists. Use another suffix, or --force.",
            )
        files.write(paths)
        print_notices([*source.notices, *differences_on_reading(source, paths[0])])
    counts = [int((~source.is_test).sum()), int(source.is_test.sum())]
    if as_json:
        parts = zip(("train", "test"), paths, counts, strict=True)
        print_json(
            {part: {"file": str(path), "rows": rows} for part, path, rows in parts} | {"seed": seed}
        )
    else:
        for path, rows in zip(paths, counts, strict=True):
            click.echo(f"{path}: {counted(rows, 'row')}")
