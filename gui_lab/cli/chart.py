"""--figure for compare and sweep: the chart that the Experiments tab would show first."""

from pathlib import Path

from core.experiments.outcome import Outcome
from core.reports.charts import charts, overview_chart
from gui_lab.cli.display import prepare_for_figures


def draw_chart(outcome: Outcome, path: Path) -> None:
    prepare_for_figures()
    from gui_lab.app import application
    from gui_lab.views.experiments.chart import ChartView
    from gui_lab.views.pictures import save_picture

    application()
    view, measure = ChartView(), outcome.measures[0]
    several = len(outcome.experiment.sources) > 1
    view.resize(760, 420)
    view.show_chart(overview_chart(outcome, measure) if several else charts(outcome, 0, measure)[0])
    save_picture(view, path)
