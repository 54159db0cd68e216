"""Scales, labels and spots, which every kind of chart needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, inf, log10

from core.experiments.measures import Measure
from core.experiments.plan import Place
from core.reports.charts import Mark
from core.reports.drawing.shapes import Drawing, Spot, Words

GAP = 8
GRID, SOFT, RUNS = 0.12, 0.6, 0.55  # strengths of colour


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return self.start + share * (self.end - self.start)


def round_ticks(values: Sequence[float], measure: Measure) -> dict[float, str]:
    """A few round numbers that span the values."""
    low, high = min(values, default=0), max(values, default=1)
    if high - low <= 1e-9 * abs(high):
        margin = abs(high) * 0.05 or 1
        low, high = max(low - margin, measure.least), min(high + margin, measure.most)
    power = 10.0 ** floor(log10((high - low) / 6))
    step = next(power * times for times in (1, 2, 5, 10, 20) if power * times >= (high - low) / 6)
    ticks = [n * step for n in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]
    if measure.is_share:
        return {tick: f"{tick * 100:.6g}%" for tick in ticks}
    unit = " s" if measure.key == "seconds" else ""
    return {tick: f"{tick:,.9g}{unit}" for tick in ticks}


def extent(mark: Mark | None, with_runs: bool = True) -> list[float]:
    if not mark:
        return []
    return [mark.low, mark.high, *(value for value, _ in mark.dots if with_runs)]


def widest(drawing: Drawing, texts: Iterable[str]) -> float:
    return max(map(drawing.text_width, texts), default=0)


def label_bottom(
    drawing: Drawing, labels: Iterable[tuple[float, str]], y: float, title: str, middle: float
) -> None:
    """Labels along the bottom, leaving out those that would collide, and a title below."""
    taken = -inf
    for x, text in sorted(labels):
        if x - (half := drawing.text_width(text) / 2) >= taken:
            drawing.write(x, y + drawing.font_size, text, "middle")
            taken = x + half + GAP / 2
    drawing.write(middle, y + 2.5 * drawing.font_size, title, "middle")


def label_side(drawing: Drawing, title: str, middle: float) -> None:
    at = (drawing.font_size * 0.8, middle)
    drawing.words.append(Words(at, title, drawing.palette.ink, "middle", is_upright=True))


def add_spot(drawing: Drawing, x: float, y: float, text: str, place: Place, runs: int = 1) -> None:
    drawing.spots.append(Spot(x - 5, y - 5, x + 5, y + 5, text, place, runs == 1))


def typical(mark: Mark) -> Place:
    """The run that a click on a mean stands for: the one nearest to it."""
    return min(mark.dots, key=lambda dot: abs(dot[0] - mark.mean))[1]


def scatter(number: int) -> float:
    """An even spread over -0.5 to 0.5, so that equal runs do not hide each other."""
    return (0.5 + number * 0.618034) % 1 - 0.5


def is_far_below(baseline: float, values: Sequence[float]) -> bool:
    """Such a baseline is left off the scale, where it would squeeze the learners together."""
    return bool(values) and baseline < min(values) - max((max(values) - min(values)) / 2, 0.1)
