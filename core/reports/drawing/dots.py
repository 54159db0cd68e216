"""A row for each learner: its runs, their mean and an interval."""

from core.experiments.plan import BASELINE
from core.reports.charts import DotPlot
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
    round_ticks,
    scatter,
    typical,
    widest,
)
from core.reports.drawing.shapes import Drawing, Spot


def draw_dots(chart: DotPlot, drawing: Drawing) -> None:
    palette, marks = drawing.palette, [mark for _, mark in chart.rows]
    values = [at for name, mark in chart.rows if name != BASELINE for at in extent(mark)]
    baseline = extent(dict(chart.rows).get(BASELINE))
    is_far = chart.measure.is_share and is_far_below(max(baseline, default=1), values)
    ticks = round_ticks(values if is_far else values + baseline, chart.measure)
    room = min(widest(drawing, (name for name, _ in chart.rows)), drawing.width * 0.45)
    right = drawing.width - widest(drawing, (mark.text for mark in marks if mark)) - 3 * GAP
    step = min((drawing.height - 3.5 * drawing.font_size) / len(marks), 9 * drawing.font_size)
    top = (drawing.height - 3.5 * drawing.font_size - step * len(marks)) / 2
    bottom, x = top + step * len(marks), Scale(min(ticks), max(ticks), room + 3 * GAP, right)
    for tick in ticks:
        drawing.line([(x(tick), top), (x(tick), bottom)], palette.faded(palette.ink, GRID))
    labels = [(x(tick), text) for tick, text in ticks.items()]
    label_bottom(drawing, labels, bottom, chart.measure_title, (x.start + x.end) / 2)
    for row, (name, mark) in enumerate(chart.rows):
        y = top + (row + 0.5) * step
        drawing.write(room + GAP, y, drawing.fitted(name, room), "end")
        if not mark:
            continue
        colour = palette.faded(palette.ink, SOFT) if name == BASELINE else palette.colour(0)
        box = (0, y - step / 2, drawing.width, y + step / 2)
        drawing.spots.append(Spot(*box, f"{name}: {mark.text}", typical(mark)))
        drawing.write(right + 2 * GAP, y, mark.text)
        if name == BASELINE and is_far:
            drawing.line([(x.start - GAP, y), (x.start, y - 5), (x.start, y + 5)], colour, 0)
            drawing.write(x.start + GAP, y, "off the scale", colour=colour)
            continue
        for number, (value, place) in enumerate(mark.dots):
            at = x(value), y + scatter(number) * min(step * 0.7, 50)
            drawing.dot(*at, 3, palette.faded(colour, RUNS))
            add_spot(drawing, *at, chart.measure.text(value), place)
        drawing.line([(x(mark.low), y), (x(mark.high), y)], colour, 2)
        drawing.dot(x(mark.mean), y, 5.5, colour)
