"""A grid of means, shaded by their size."""

from math import ceil

from core.reports.charts import HeatMap
from core.reports.drawing.parts import GAP, Scale, label_bottom, label_side, typical, widest
from core.reports.drawing.shapes import Drawing, Spot, channels


def draw_heat(chart: HeatMap, drawing: Drawing) -> None:
    palette, font = drawing.palette, drawing.font_size
    means = [mark.mean for _, marks in chart.rows for mark in marks if mark]
    strength = Scale(min(means, default=0), max(means, default=0), 0.08, 1)
    room = min(widest(drawing, (name for name, _ in chart.rows)), drawing.width * 0.42)
    left, top, bottom = room + 1.6 * font + 2 * GAP, 1.8 * font, drawing.height - 3.5 * font
    wide = (drawing.width - GAP - left) / len(chart.columns)
    high = (bottom - top) / len(chart.rows)
    for row, (name, marks) in enumerate(chart.rows):
        y = top + row * high
        if row % ceil(font / max(high, 1)) == 0:
            drawing.write(left - GAP, y + high / 2, drawing.fitted(name, room), "end")
        for column, mark in enumerate(marks):
            box = (left + column * wide, y, left + (column + 1) * wide - 1, y + high - 1)
            if not mark:
                drawing.box(*box, palette.faded(palette.ink, 0.04))
            else:
                tip = f"{name}; {chart.columns[column]}: {mark.text}"
                fill = palette.faded(palette.colour(0), strength(mark.mean))
                _draw_cell(
                    drawing, Spot(*box, tip, typical(mark)), chart.measure.text(mark.mean), fill
                )
    names = [drawing.fitted(name, max(wide - GAP, 4 * font)) for name in chart.columns]
    labels = [(left + (column + 0.5) * wide, name) for column, name in enumerate(names)]
    label_bottom(drawing, labels, bottom, chart.x_title, (left + drawing.width) / 2)
    label_side(drawing, chart.y_title, (top + bottom) / 2)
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
