"""How rows look: a colour, a shape, filled or hollow, and ringed if predicted wrongly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Ints
from core.dataset import NO_CLASS, Dataset
from gui_lab.views.marker import Marker

MOST_KEYS = 30
MOST_MARKERS = 3000  # with more rows in view, they are dots
STANDING_OUT = 200  # among dots, a colour or a ring with so few rows still has markers


class Key(NamedTuple):
    """An entry of the legend. A click on it hides or shows its rows."""

    marker: Marker
    text: str
    rows: Bools


@dataclass(frozen=True, eq=False)
class Look:
    """Each array has an entry for each row."""

    colours: Ints
    shapes: Ints
    is_hollow: Bools
    is_ringed: Bools
    is_shown: Bools
    keys: tuple[Key, ...]

    @classmethod
    def by_class(cls, data: Dataset) -> "Look":
        nobody = np.zeros(len(data), dtype=bool)
        keys = [
            Key(Marker(code, code), name, rows)
            for code, name, rows in groups(data.labels, data.schema.classes)
        ]
        if data.has_labels and NO_CLASS in data.labels:
            keys.append(Key(Marker(NO_CLASS, 0), "no class", data.labels == NO_CLASS))
        return cls(data.labels, data.labels, nobody, nobody, ~nobody, tuple(keys))

    def hollowed(self, rows: Bools, name: str) -> "Look":
        """Tell these rows from those that were trained on."""
        name += " (pale as dots)" * (len(rows) > MOST_MARKERS)
        filled = Key(Marker(NO_CLASS, 0), "training", ~rows)
        keys = (filled, Key(Marker(NO_CLASS, 0, True), name, rows)) if rows.any() else ()
        return replace(self, is_hollow=rows, keys=(*self.keys, *keys))

    def ringed(self, rows: Bools, name: str) -> "Look":
        name += " (zoom in to see)" * bool(len(rows) > MOST_MARKERS and rows.sum() > STANDING_OUT)
        key = Key(Marker(NO_CLASS, 0, bool(self.is_hollow[rows].all()), True), name, rows)
        return replace(self, is_ringed=rows, keys=(*self.keys, key)) if rows.any() else self

    def coloured(self, codes: Ints, names: Sequence[str], colours: Ints) -> "Look":
        """Colour by another grouping, with a colour for each code. Classes keep their shapes."""
        shapes = (key._replace(marker=Marker(NO_CLASS, key.marker.shape)) for key in self.keys)
        keys = (
            Key(Marker(int(colours[code]), 0), name, rows)
            for code, name, rows in groups(codes, names)
        )
        return replace(self, colours=colours[codes], keys=(*keys, *shapes))

    def take(self, rows: Ints) -> "Look":
        flags = (self.is_hollow[rows], self.is_ringed[rows], self.is_shown[rows])
        return Look(self.colours[rows], self.shapes[rows], *flags, keys=())

    def markers(self, rows: Ints) -> list[Marker]:
        parts = (self.colours, self.shapes, self.is_hollow, self.is_ringed)
        return list(map(Marker, *(part[rows].tolist() for part in parts)))

    @cached_property
    def colour_counts(self) -> Ints:
        """For each row, how many rows have its colour."""
        return np.bincount(self.colours + 1)[self.colours + 1]

    @cached_property
    def back_to_front(self) -> Ints:
        """A shuffle in which rows of a rare colour tend to come last, so that none is buried."""
        chance = np.arange(1, len(self.colours) + 1) * (np.sqrt(5) - 1) / 2 % 1
        return np.argsort(-chance * self.colour_counts)


def groups(codes: Ints, names: Sequence[str]) -> list[tuple[int, str, Bools]]:
    """The code, name and rows of each group that has rows, as far as a legend can list them."""
    present = np.flatnonzero(np.bincount(codes + 1)[1:]).tolist()
    listed = [(code, names[code], codes == code) for code in present[:MOST_KEYS]]
    if others := present[MOST_KEYS:]:
        listed.append((NO_CLASS, f"{len(others):,} more", codes >= others[0]))
    return listed
