"""Read a training file, and read other files like it. Formats are told by content, not by name."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.dataset import Dataset, Schema
from core.errors import require
from core.readers.columns import Table
from core.readers.encode import Encoder, Input
from core.readers.formats import open_file, require_real_table, table_of
from core.readers.images import gather, holds_images, image_set
from core.readers.known import with_known_description
from core.readers.matching import Matcher, hints_from
from core.readers.notes import Notes, naming
from core.readers.reading import Layout, Reading, ReadOptions
from core.readers.roles import Roles
from core.readers.text import load


def read(paths: Sequence[str], options: ReadOptions | None = None) -> Reading:
    """One table, or images from any number of files and folders."""
    options, notes = options or ReadOptions(), Notes()
    if holds_images(paths):
        images = gather(paths, options, notes)
        with naming(paths[0]):
            dataset = image_set(images, options, notes)
        return _reading(dataset, paths, Layout(options=options), notes)
    data = load(paths[0])
    with naming(paths[0]):
        table = table_of(open_file(data, options, notes), options, notes)
        del data  # so that the file's bytes and the finished matrix are never held together
        return reading_of(roles_of(table, options, notes), paths)


def roles_of(table: Table, options: ReadOptions, notes: Notes) -> Roles:
    if not (options.separator or options.target):
        require_real_table(table)
    return Roles(table if options.plain else with_known_description(table, notes), options, notes)


def reading_of(roles: Roles, paths: Sequence[str]) -> Reading:
    table, notes = roles.table, roles.notes
    inputs = [
        Input(use, roles.numbers[place], table.declared[place].values)
        for place, use in roles.uses.items()
    ]
    dataset = Encoder(roles.options, notes).dataset(table, inputs)
    layout = Layout(tuple(roles.uses.values()), table.has_header, roles.options)
    reading = _reading(dataset, paths, layout, notes)
    return replace(reading, target_candidates=roles.target_candidates)


def read_like(paths: Sequence[str], training: Reading) -> Reading:
    """Test rows, whose schema extends the training set's."""
    return read_as(paths, training.dataset.schema, training.layout)


def read_as(paths: Sequence[str], schema: Schema, layout: Layout) -> Reading:
    """The same from a saved schema and layout, as a model file holds them."""
    options, notes = options_for_test_file(layout.options), Notes()
    if holds_images(paths):
        images = gather(paths, options, notes)
        with naming(paths[0]):
            dataset = image_set(images, options, notes, schema)
    else:
        data = load(paths[0])
        with naming(paths[0]):
            file = open_file(data, options, notes)
            table = table_of(file, options, notes, hints_from(schema, layout))
            require(not schema.image_shape, "it is a table, but the training rows are images.")
            inputs = Matcher(table, schema, layout, notes).inputs()
            dataset = Encoder(options, notes, schema).dataset(table, inputs)
    notes.notices = [f"{Path(paths[0]).name}: {notice}" for notice in notes.notices]
    return _reading(dataset, paths, layout, notes)


def options_for_test_file(training: ReadOptions) -> ReadOptions:
    """The training file's names and values show where a test file's header and titles are."""
    return replace(training, header=None, skip=None, sheet=training.test_sheet)


def _reading(dataset: Dataset, paths: Sequence[str], layout: Layout, notes: Notes) -> Reading:
    return Reading(dataset, tuple(paths), tuple(notes.guesses), tuple(notes.notices), layout=layout)
