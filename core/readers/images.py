"""A set of images: one file, several files, or a folder with a subfolder for each class."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.dataset import Dataset, Schema
from core.errors import LabError, require
from core.progress import report
from core.readers import limits
from core.readers.columns import Column
from core.readers.encode import Encoder
from core.readers.notes import Notes, naming
from core.readers.pbm import Image, images_in, is_netpbm
from core.readers.reading import NO_TARGET, ReadOptions
from core.readers.text import load
from core.readers.values import in_order
from core.words import counted, listed

_SNIFFED_BYTES = 4096


def holds_images(paths: Sequence[str]) -> bool:
    return len(paths) > 1 or _is_folder(Path(paths[0])) or is_netpbm(load(paths[0], _SNIFFED_BYTES))


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def gather(paths: Sequence[str], options: ReadOptions, notes: Notes) -> list[Image]:
    files = list(_files(paths, notes))
    images: list[Image] = []
    for done, (file, folder_label) in enumerate(files):
        data = load(file)
        with naming(file):
            require(
                is_netpbm(data), "it is not a PBM image, and only images can be opened together."
            )
            for number, (image, share) in enumerate(images_in(data, options.encoding), 1):
                report((done + share) / len(files), "Reading images")
                _require_fit(image, number, images, len(data) / len(image.source))
                images.append(image._replace(label=folder_label) if folder_label else image)
    if any(label for _, label in files):
        notes.guesses.append("An image's class is the name of its folder.")
    elif any(image.label for image in images):
        notes.guesses.append("An image's class is the comment on its second line.")
    else:
        notes.guesses.append("No image has a class: a one-word comment on its second line.")
    return images


def _files(paths: Sequence[str], notes: Notes) -> Iterator[tuple[Path, str]]:
    """Each file, and the class that its folder gives it."""
    for path in map(Path, paths):
        if not _is_folder(path):
            yield path, ""
            continue
        names = in_order(str(file.relative_to(path)) for file in _visible_files(path))
        images = [name for name in names if is_netpbm(load(path / name, _SNIFFED_BYTES))]
        require(
            images,
            f"The folder {path} holds no PBM images, nor do the folders directly in it. Choose "
            "the one whose subfolders are the classes or, for a table, its file.",
        )
        if others := sorted({*names} - {*images}):
            notes.notices.append(
                f"Passed over {counted(len(others), 'file')} of other kinds: {listed(others, 3)}."
            )
        for name in map(Path, images):
            own_label = path.resolve().name if len(paths) > 1 else ""
            yield path / name, name.parent.name or own_label


def _visible_files(folder: Path) -> list[Path]:
    try:
        found = [*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")]
        return [path for path in found if path.is_file()]
    except OSError as error:
        raise LabError(f"Cannot read {folder}: {error.strerror}.") from error


def _require_fit(image: Image, number: int, earlier: Sequence[Image], likely_count: float) -> None:
    if earlier and image.pixels.shape != earlier[0].pixels.shape:
        raise LabError(
            f"image {number:,} is {_size(image.pixels.shape)}, but those before it are "
            f"{_size(earlier[0].pixels.shape)}. All images must have one size."
        )
    count = len(earlier) + 1
    if number == 100:  # by now the file's size tells how many will follow
        count = max(count, int(likely_count * 0.9))
    if count > limits.ROWS or count * image.pixels.size > limits.TOTAL_PIXELS:
        limits.require_at_most(count, limits.ROWS, "images or more")
        limits.require_at_most(count * image.pixels.size, limits.TOTAL_PIXELS, "pixels or more")


def _size(shape: Sequence[int]) -> str:
    return f"{shape[1]} wide and {shape[0]} high"


def image_set(
    images: Sequence[Image], options: ReadOptions, notes: Notes, training: Schema | None = None
) -> Dataset:
    shape = images[0].pixels.shape
    if training and training.image_shape != shape:
        theirs = f"are {_size(training.image_shape)}" if training.image_shape else "are a table"
        raise LabError(f"its images are {_size(shape)}, but the training rows {theirs}.")
    encoder = Encoder(options, notes, training)
    gaps = {*options.missing}
    words = Column.of("" if image.label in gaps else image.label for image in images)
    column = encoder.respelled(words, training.classes if training else (), "the classes")
    classes, labels = encoder.classes(None if options.target == NO_TARGET else column, len(images))
    data = Dataset.of_images(np.stack([image.pixels for image in images]), classes, labels)
    return replace(data, schema=replace(training, classes=classes)) if training else data
