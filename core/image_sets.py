"""Put drawn or generated images into a source, so that they are trained on, tested and saved."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from core.arrays import Bools
from core.dataset import Dataset, Schema
from core.errors import require
from core.letters import LETTERS, LetterSettings, letters
from core.readers.reading import Reading
from core.sources import Source

Destination = Literal["training", "test", "new test"]

GENERATED = (
    "The generated test images differ in style from your own, so their score may be lower than "
    "on new images like yours."
)


def with_images(source: Source, images: Bools, classes: Sequence[str], to: Destination) -> Source:
    """A copy of the source with more images, each of the class named, which may be a new one.

    They go after the training or the test images, or take the test images' place. A holdout is
    fixed as it stands, so that no old image changes sides.
    """
    train, test = source.split.train, None if to == "new test" else source.split.test
    schema = _with_classes(train.schema if test is None else test.schema, classes)
    require(images.shape[1:] == schema.image_shape, "The images of a set must all be of one size.")
    labels = [schema.classes.index(name) for name in classes]
    added = Dataset.of(schema, images.reshape(len(images), -1), labels)
    if to == "training":
        train = train.followed_by(added)
    else:
        test = added if test is None else test.followed_by(added)
    notices = (GENERATED,) if GENERATED in source.notices and to != "new test" else ()
    testing = None if test is None else Reading(replace(test, schema=schema), notices=notices)
    return Source(source.name, Reading(replace(train, schema=schema)), testing)


def with_letters(
    source: Source, settings: LetterSettings, names: tuple[str, str], keep_test: bool
) -> Source:
    """The source with generated test images. `names` are its classes for X and for O."""
    made = letters(source.train.dataset.images.shape[1:], settings)
    classes = [names[label] for label in made.labels.tolist()]
    changed = with_images(source, made.images, classes, "test" if keep_test else "new test")
    return replace(changed, test=changed.test and replace(changed.test, notices=(GENERATED,)))


def _with_classes(schema: Schema, names: Sequence[str]) -> Schema:
    for name in set(names) - set(schema.classes):
        require(name, "The image needs a class. Type one word for it.")
        require(
            name.split() == [name] and "." not in name and name != "?",
            f"A class of images is saved as one word without a dot, so {name!r} will not do.",
        )
    classes = tuple(dict.fromkeys([*schema.classes, *names]))
    return replace(schema, target="class", classes=classes)


def letter_classes(data: Dataset) -> tuple[str, str]:
    """A guess at the classes of X and of O: by name, or else the darkest and lightest middle."""
    classes, (_, height, width) = data.schema.classes, data.images.shape
    middles = data.images[:, height // 3 : height - height // 3, width // 3 : width - width // 3]
    darkness = {
        classes[label]: middles[data.labels == label].mean()
        for label in np.flatnonzero(data.class_counts)
    }
    names = sorted(
        darkness, key=lambda name: (name.upper() != "X", name.upper() == "O", -darkness[name])
    )
    return (names[0], names[-1]) if len(names) > 1 else LETTERS
