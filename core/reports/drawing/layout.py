"""Turn a chart into a drawing of a given size."""

from core.reports.charts import Chart, Curves, DotPlot, HeatMap
from core.reports.drawing.curves import draw_curves
from core.reports.drawing.dots import draw_dots
from core.reports.drawing.heat import draw_heat
from core.reports.drawing.shapes import Drawing

PAGE_WIDTH = 680


def on_page(chart: Chart) -> Drawing:
    """The chart at the size that a report gives it."""
    rows = len(chart.rows) if isinstance(chart, DotPlot | HeatMap) else 0
    return draw(chart, Drawing(PAGE_WIDTH, min(28 * rows + 64, 800) if rows else 250))


def draw(chart: Chart, blank: Drawing) -> Drawing:
    if isinstance(chart, DotPlot):
        draw_dots(chart, blank)
    elif isinstance(chart, Curves):
        draw_curves(chart, blank)
    elif isinstance(chart, HeatMap):
        draw_heat(chart, blank)
    return blank
