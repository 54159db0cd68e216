"""The data sets that ship with the lab. Each brings its own test rows."""

from dataclasses import dataclass
from pathlib import Path

from core.errors import require
from core.files import data_file
from core.words import listed

SAMPLE_PREFIX = "sample:"


@dataclass(frozen=True)
class Sample:
    name: str
    about: str
    extension: str = "csv"

    @property
    def train(self) -> Path:
        return data_file("samples", f"{self.name}-train.{self.extension}")

    @property
    def test(self) -> Path:
        return data_file("samples", f"{self.name}-test.{self.extension}")


SAMPLES = {
    sample.name: sample
    for sample in (
        Sample("iris", "Three kinds of iris, from four measurements"),
        Sample("hepatitis", "Whether a patient lived, from 16 true-or-false findings"),
        Sample("golf", "Whether to play, from 14 days of weather"),
        Sample("votes", "A member of Congress's party, from 16 votes in 1984"),
        Sample("monks-1", "A made-up rule: a1 = a2, or a5 = 1", "arff"),
        Sample("monks-2", "A made-up rule: exactly two attributes are 1", "arff"),
        Sample("monks-3", "A made-up rule, with 5% wrong classes in training", "arff"),
        Sample("mushroom", "Edible or poisonous, from 21 traits"),
        Sample("splice", "Splice junctions, from 60 letters of DNA"),
        Sample("xo", "Images of X and O, 10×10 pixels", "pbm"),
    )
}


def sample_named(name: str) -> Sample:
    known = listed([*SAMPLES], most=len(SAMPLES))
    require(
        name.lower() in SAMPLES, f"There is no sample called {name!r}. The samples are {known}."
    )
    return SAMPLES[name.lower()]
