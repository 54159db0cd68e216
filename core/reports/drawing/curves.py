"""A measure against a setting."""

from collections.abc import Sequence
from itertools import pairwise
from math import log10

from core.experiments.plan import BASELINE
from core.reports.charts import Curves
from core.reports.drawing.parts import (
    GAP,
    GRID,
    RUNS,
    SOFT,
    Scale,
    add_spot,
    extent,
    is_far_below,
    label_bottom,
    label_side,
    round_ticks,
    scatter,
    typical,
    widest,
)
from core.reports.drawing.shapes import Drawing

# Beside colour, the corners of a marker tell curves apart. The first curve has a round one.
_MARKERS = (
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.3), (1.2, 0.9), (-1.2, 0.9)),
    ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    ((0, 1.3), (1.2, -0.9), (-1.2, -0.9)),
)


def draw_curves(chart: Curves, drawing: Drawing) -> None:
    palette = drawing.palette
    values = [at for of in chart.curves for mark in of.marks for at in extent(mark, of.shows_runs)]
    near = [at for at in [chart.baseline] if at is not None and not is_far_below(at, values)]
    ticks = round_ticks(values + near, chart.measure)
    left = widest(drawing, ticks.values()) + 1.6 * drawing.font_size + 2 * GAP
    top = _draw_legend(chart, drawing, left, bool(near))
    right, bottom = drawing.width - GAP, drawing.height - 3.5 * drawing.font_size
    y = Scale(min(ticks), max(ticks), bottom, top)
    for tick, text in ticks.items():
        drawing.line([(left, y(tick)), (right, y(tick))], palette.faded(palette.ink, GRID))
        drawing.write(left - GAP, y(tick), text, "end")
    label_side(drawing, chart.measure_title, (top + bottom) / 2)
    places, note = _along(chart)
    margin = max(3 * GAP, widest(drawing, chart.x_labels) / 2)
    xs = list(map(Scale(min(places), max(places), left + margin, right - margin), places))
    labels = zip(xs, chart.x_labels, strict=True)
    label_bottom(drawing, labels, bottom, chart.x_title + note, (left + right) / 2)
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


def _draw_curve(chart: Curves, number: int, drawing: Drawing, xs: list[float], y: Scale) -> None:
    curve, colour = chart.curves[number], drawing.palette.colour(number)
    nudge = (number - (len(chart.curves) - 1) / 2) * 5  # so that bars stand side by side
    found = zip(xs, chart.x_labels, curve.marks, strict=True)
    points = [(x + nudge, label, mark) for x, label, mark in found if mark]
    for x, _, mark in points if curve.shows_runs else ():
        for count, (value, place) in enumerate(mark.dots):
            at = x + scatter(count) * 10, y(value)
            drawing.dot(*at, 2, drawing.palette.faded(colour, RUNS))
            add_spot(drawing, *at, chart.measure.text(value), place)
    if len(points) > 1:
        drawing.line(sorted((x, y(mark.mean)) for x, _, mark in points), colour, 2, curve.is_dashed)
    for x, label, mark in points:
        drawing.line([(x, y(mark.low)), (x, y(mark.high))], colour, 1.2)
        _draw_marker(drawing, x, y(mark.mean), number)
        text = f"{curve.name}, {chart.x_title} {label}: {mark.text}"
        add_spot(drawing, x, y(mark.mean), text, typical(mark), len(mark.dots))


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
        name = f"{BASELINE} {chart.measure.text(chart.baseline)}" + " (off the scale)" * (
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
