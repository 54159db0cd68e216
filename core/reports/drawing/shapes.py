"""A drawing made of lines and words, simple enough for SVG, LaTeX and the window to paint alike.

Lengths are in pixels, with y downward. Colours are "#rrggbb".
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from core.experiments.plan import Place
from core.words import shortened

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

DASH = (5, 4)  # the lengths of a dash and of a gap


class Palette(NamedTuple):
    paper: str = "#ffffff"
    ink: str = "#1f2328"
    series: Sequence[str] = (
        *("#0072b2", "#d55e00", "#009e73", "#cc79a7"),
        *("#e69f00", "#56b4e9", "#7b5aa6", "#8c6d31"),
    )

    def colour(self, number: int) -> str:
        return self.series[number % len(self.series)]

    def faded(self, colour: str, strength: float) -> str:
        """The colour, laid thinly over the paper."""
        mixed = zip(channels(self.paper), channels(colour), strict=True)
        return "#" + "".join(f"{round(255 * (a + (b - a) * strength)):02x}" for a, b in mixed)


def channels(colour: str) -> list[float]:
    return [value / 255 for value in bytes.fromhex(colour[1:])]


class Line(NamedTuple):
    """With round ends and joins, so a very short one is a dot. A width of 0 fills it instead."""

    points: Sequence[Point]
    colour: str
    width: float = 1
    is_dashed: bool = False


class Words(NamedTuple):
    """`at` is on the middle of the line of text. Upright words read from the bottom up."""

    at: Point
    text: str
    colour: str
    anchor: Anchor = "start"
    is_upright: bool = False


class Spot(NamedTuple):
    """A box that has something to say when it is pointed at."""

    left: float
    top: float
    right: float
    bottom: float
    text: str
    place: Place  # the run that it stands for: among several, the one nearest their mean
    is_one_run: bool = False


@dataclass
class Drawing:
    """Lines are painted in order, and words over them. Later spots lie over earlier ones."""

    width: float
    height: float
    font_size: float = 12
    palette: Palette = field(default_factory=Palette)
    lines: list[Line] = field(default_factory=list)
    words: list[Words] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)

    def line(
        self, points: Sequence[Point], colour: str, width: float = 1, dashed: bool = False
    ) -> None:
        self.lines.append(Line(points, colour, width, dashed))

    def dot(self, x: float, y: float, radius: float, colour: str) -> None:
        self.line([(x, y), (x + 0.1, y)], colour, 2 * radius)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self.line([(left, top), (right, top), (right, bottom), (left, bottom)], colour, 0)

    def write(
        self, x: float, y: float, text: str, anchor: Anchor = "start", colour: str = ""
    ) -> None:
        self.words.append(Words((x, y), text, colour or self.palette.ink, anchor))

    def spot_at(self, x: float, y: float) -> Spot | None:
        inside = (
            s for s in reversed(self.spots) if s.left <= x <= s.right and s.top <= y <= s.bottom
        )
        return next(inside, None)

    def text_width(self, text: str) -> float:
        """A generous guess, since the font is not known here."""
        return self.font_size * sum(map(_width_in_ems, text))

    def fitted(self, text: str, width: float) -> str:
        needed = self.text_width(text)
        return (
            text
            if needed <= width + 1
            else shortened(text, max(2, int(len(text) * width / needed)))
        )


def _width_in_ems(char: str) -> float:
    if char in " .,:;'|-()ijlftr":
        return 0.38
    return 1.0 if char in "%mwMW@" or char > "\u2e7f" else 0.72 if char.isupper() else 0.63
