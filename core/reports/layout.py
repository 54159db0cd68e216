"""Turn a chart into a drawing of a given size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, inf, log10

from core.experiments.measures import Measure
from core.experiments.plan import BASELINE, Place
from core.reports.charts import Chart, Curves, DotPlot, HeatMap, Mark
from core.reports.shapes import Drawing, Spot, Words, channels

GAP = 8
GRID, SOFT, RUNS = 0.12, 0.6, 0.45  # strengths of colour
PAGE_WIDTH = 680
# Beside colour, the corners of a marker tell curves apart. The first curve has a round one.
_MARKERS = (
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.3), (1.2, 0.9), (-1.2, 0.9)),
    ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    ((0, 1.3), (1.2, -0.9), (-1.2, -0.9)),
)


def on_page(chart: Chart) -> Drawing:
    """The chart at the size that a report gives it."""
    rows = len(chart.rows) if isinstance(chart, DotPlot | HeatMap) else 0
    return draw(chart, Drawing(PAGE_WIDTH, min(28 * rows + 64, 800) if rows else 250))


def draw(chart: Chart, blank: Drawing) -> Drawing:
    if isinstance(chart, DotPlot):
        _draw_dots(chart, blank)
    elif isinstance(chart, Curves):
        _draw_curves(chart, blank)
    elif isinstance(chart, HeatMap):
        _draw_heat(chart, blank)
    return blank


@dataclass(frozen=True)
class _Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return self.start + share * (self.end - self.start)


def _ticks(values: Sequence[float], measure: Measure) -> dict[float, str]:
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


def _extent(marks: Iterable[Mark | None]) -> list[float]:
    return [
        value
        for mark in filter(None, marks)
        for value in (mark.low, mark.high, *(value for value, _ in mark.dots))
    ]


def _widest(drawing: Drawing, texts: Iterable[str]) -> float:
    return max(map(drawing.text_width, texts), default=0)


def _label_bottom(
    drawing: Drawing, labels: Iterable[tuple[float, str]], y: float, title: str, middle: float
) -> None:
    """Labels along the bottom, leaving out those that would collide, and a title below."""
    taken = -inf
    for x, text in sorted(labels):
        if x - (half := drawing.text_width(text) / 2) >= taken:
            drawing.write(x, y + drawing.font_size, text, "middle")
            taken = x + half + GAP / 2
    drawing.write(middle, y + 2.5 * drawing.font_size, title, "middle")


def _label_side(drawing: Drawing, title: str, middle: float) -> None:
    at = (drawing.font_size * 0.8, middle)
    drawing.words.append(Words(at, title, drawing.palette.ink, "middle", is_upright=True))


def _spot(drawing: Drawing, x: float, y: float, text: str, place: Place, runs: int = 1) -> None:
    drawing.spots.append(Spot(x - 5, y - 5, x + 5, y + 5, text, place, runs == 1))


def _typical(mark: Mark) -> Place:
    """The run that a click on a mean stands for: the one nearest to it."""
    return min(mark.dots, key=lambda dot: abs(dot[0] - mark.mean))[1]


def _scatter(number: int) -> float:
    """An even spread over -0.5 to 0.5, so that equal runs do not hide each other."""
    return (0.5 + number * 0.618034) % 1 - 0.5


def _draw_dots(chart: DotPlot, drawing: Drawing) -> None:
    palette, marks = drawing.palette, [mark for _, mark in chart.rows]
    room = min(_widest(drawing, (name for name, _ in chart.rows)), drawing.width * 0.45)
    right = drawing.width - _widest(drawing, (mark.text for mark in marks if mark)) - 3 * GAP
    step = min((drawing.height - 3.5 * drawing.font_size) / len(marks), 7 * drawing.font_size)
    top = (drawing.height - 3.5 * drawing.font_size - step * len(marks)) / 2
    bottom, ticks = top + step * len(marks), _ticks(_extent(marks), chart.measure)
    x = _Scale(min(ticks), max(ticks), room + 3 * GAP, right)
    for tick in ticks:
        drawing.line([(x(tick), top), (x(tick), bottom)], palette.faded(palette.ink, GRID))
    labels = [(x(tick), text) for tick, text in ticks.items()]
    _label_bottom(drawing, labels, bottom, chart.measure_title, (x.start + x.end) / 2)
    for row, (name, mark) in enumerate(chart.rows):
        y = top + (row + 0.5) * step
        drawing.write(room + GAP, y, drawing.fitted(name, room), "end")
        if not mark:
            continue
        colour = palette.faded(palette.ink, SOFT) if name == BASELINE else palette.colour(0)
        box = (0, y - step / 2, drawing.width, y + step / 2)
        drawing.spots.append(Spot(*box, f"{name}: {mark.text}", _typical(mark)))
        for number, (value, place) in enumerate(mark.dots):
            at = x(value), y + _scatter(number) * min(step * 0.7, 44)
            drawing.dot(*at, 2.6, palette.faded(colour, RUNS))
            _spot(drawing, *at, chart.measure.text(value), place)
        drawing.line([(x(mark.low), y), (x(mark.high), y)], colour, 2)
        drawing.dot(x(mark.mean), y, 5, colour)
        drawing.write(right + 2 * GAP, y, mark.text)


def _draw_curves(chart: Curves, drawing: Drawing) -> None:
    palette = drawing.palette
    values = _extent(mark for curve in chart.curves for mark in curve.marks)
    # A baseline far below the curves would flatten them, so then only the legend gives it.
    low, high = min(values, default=0), max(values, default=1)
    near = [at for at in [chart.baseline] if at is not None and at >= low - (high - low) / 2]
    ticks = _ticks(values + near, chart.measure)
    left = _widest(drawing, ticks.values()) + 1.6 * drawing.font_size + 2 * GAP
    top = _draw_legend(chart, drawing, left, bool(near))
    right, bottom = drawing.width - GAP, drawing.height - 3.5 * drawing.font_size
    y = _Scale(min(ticks), max(ticks), bottom, top)
    for tick, text in ticks.items():
        drawing.line([(left, y(tick)), (right, y(tick))], palette.faded(palette.ink, GRID))
        drawing.write(left - GAP, y(tick), text, "end")
    _label_side(drawing, chart.measure_title, (top + bottom) / 2)
    places, note = _along(chart)
    margin = max(3 * GAP, _widest(drawing, chart.x_labels) / 2)
    xs = list(map(_Scale(min(places), max(places), left + margin, right - margin), places))
    labels = zip(xs, chart.x_labels, strict=True)
    _label_bottom(drawing, labels, bottom, chart.x_title + note, (left + right) / 2)
    for at in near:
        drawing.line([(left, y(at)), (right, y(at))], palette.faded(palette.ink, SOFT), 1, True)
    for number in reversed(range(len(chart.curves))):
        _draw_curve(chart, number, drawing, xs, y)


def _along(chart: Curves) -> tuple[Sequence[float], str]:
    """Where the values stand along the bottom, and what the axis title must add."""
    values, evenly = chart.x_values, range(len(chart.x_labels))
    if values is None:
        return evenly, ""
    gaps = [b - a for a, b in pairwise(sorted(set(values)))]
    if not gaps or max(gaps) < 4 * min(gaps):
        return values, ""
    return (
        (list(map(log10, values)), " (log scale)")
        if min(values) > 0
        else (evenly, " (not to scale)")
    )


def _draw_curve(chart: Curves, number: int, drawing: Drawing, xs: list[float], y: _Scale) -> None:
    curve, colour = chart.curves[number], drawing.palette.colour(number)
    nudge = (number - (len(chart.curves) - 1) / 2) * 5  # so that bars stand side by side
    found = zip(xs, chart.x_labels, curve.marks, strict=True)
    points = [(x + nudge, label, mark) for x, label, mark in found if mark]
    shows_runs = not curve.is_dashed and len(chart.curves) <= 3
    for x, _, mark in points if shows_runs else ():
        for count, (value, place) in enumerate(mark.dots):
            at = x + _scatter(count) * 10, y(value)
            drawing.dot(*at, 2, drawing.palette.faded(colour, RUNS))
            _spot(drawing, *at, chart.measure.text(value), place)
    if len(points) > 1:
        drawing.line(sorted((x, y(mark.mean)) for x, _, mark in points), colour, 2, curve.is_dashed)
    for x, label, mark in points:
        drawing.line([(x, y(mark.low)), (x, y(mark.high))], colour, 1.2)
        _draw_marker(drawing, x, y(mark.mean), number)
        text = f"{curve.name}, {chart.x_title} {label}: {mark.text}"
        _spot(drawing, x, y(mark.mean), text, _typical(mark), len(mark.dots))


def _draw_marker(drawing: Drawing, x: float, y: float, number: int) -> None:
    colour, shape = drawing.palette.colour(number), number % (len(_MARKERS) + 1)
    if shape:
        drawing.line([(x + 4 * dx, y + 4 * dy) for dx, dy in _MARKERS[shape - 1]], colour, 0)
    else:
        drawing.dot(x, y, 4.2, colour)


def _draw_legend(chart: Curves, drawing: Drawing, left: float, has_baseline: bool) -> float:
    """Entries in rows above the plot. Returns where the plot may start."""
    palette, line = drawing.palette, 1.5 * drawing.font_size
    entries = [
        (curve.name, palette.colour(n), curve.is_dashed) for n, curve in enumerate(chart.curves)
    ]
    if chart.baseline is not None:
        name = f"{BASELINE} {chart.measure.text(chart.baseline)}" + " (below the chart)" * (
            not has_baseline
        )
        entries.append((name, palette.faded(palette.ink, SOFT), True))
    x, y = left, line / 2
    for number, (name, colour, is_dashed) in enumerate(entries):
        text = drawing.fitted(name, drawing.width - left - 4 * GAP)
        width = drawing.text_width(text) + 4 * GAP
        if x > left and x + width > drawing.width:
            x, y = left, y + line
        drawing.line([(x, y), (x + 3 * GAP, y)], colour, 1.5, is_dashed)
        if number < len(chart.curves):
            _draw_marker(drawing, x + 1.5 * GAP, y, number)
        drawing.write(x + 4 * GAP, y, text)
        x += width + 2 * GAP
    return y + line + GAP / 2


def _draw_heat(chart: HeatMap, drawing: Drawing) -> None:
    palette, font = drawing.palette, drawing.font_size
    means = [mark.mean for _, marks in chart.rows for mark in marks if mark]
    strength = _Scale(min(means, default=0), max(means, default=0), 0.08, 1)
    room = min(_widest(drawing, (name for name, _ in chart.rows)), drawing.width * 0.42)
    left, top, bottom = room + 1.6 * font + 2 * GAP, 1.8 * font, drawing.height - 3.5 * font
    wide = (drawing.width - GAP - left) / len(chart.columns)
    high = (bottom - top) / len(chart.rows)
    for row, (name, marks) in enumerate(chart.rows):
        y = top + row * high
        if row % ceil(font / max(high, 1)) == 0:
            drawing.write(left - GAP, y + high / 2, drawing.fitted(name, room), "end")
        for column, mark in enumerate(marks):
            box = (left + column * wide, y, left + (column + 1) * wide - 1, y + high - 1)
            if mark:
                tip = f"{name}; {chart.columns[column]}: {mark.text}"
                fill = palette.faded(palette.colour(0), strength(mark.mean))
                _draw_cell(
                    drawing, Spot(*box, tip, _typical(mark)), chart.measure.text(mark.mean), fill
                )
    names = [drawing.fitted(name, max(wide - GAP, 4 * font)) for name in chart.columns]
    labels = [(left + (column + 0.5) * wide, name) for column, name in enumerate(names)]
    _label_bottom(drawing, labels, bottom, chart.x_title, (left + drawing.width) / 2)
    _label_side(drawing, chart.y_title, (top + bottom) / 2)
    if means:
        _draw_colour_key(drawing, chart.measure.text(min(means)), chart.measure.text(max(means)))


def _draw_cell(drawing: Drawing, cell: Spot, text: str, fill: str) -> None:
    drawing.box(cell.left, cell.top, cell.right, cell.bottom, fill)
    drawing.spots.append(cell)
    if (
        drawing.text_width(text) < cell.right - cell.left
        and drawing.font_size < cell.bottom - cell.top
    ):
        red, green, blue = channels(fill)
        ink = "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 0.5 else "#ffffff"
        drawing.write(
            (cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2, text, "middle", ink
        )


def _draw_colour_key(drawing: Drawing, lowest: str, highest: str) -> None:
    palette, y = drawing.palette, 0.7 * drawing.font_size
    right = drawing.width - drawing.text_width(highest) - 2 * GAP
    for step in range(8):
        colour = palette.faded(palette.colour(0), 1 - step * 0.92 / 7)
        drawing.box(right - 12 * (step + 1), y - 4, right - 12 * step, y + 4, colour)
    drawing.write(right - 96 - GAP, y, lowest, "end")
    drawing.write(right + GAP, y, highest)
