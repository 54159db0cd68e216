"""--figure draws what the learner's tab would show, with no window on the screen."""

from pathlib import Path
from typing import Any

from core.evaluation.result import Result
from core.learners import Learner
from core.sources import Source
from gui_lab.cli.display import prepare_for_figures


def draw_figure(learner: Learner, source: Source, result: Result[Any, Any], path: Path) -> None:
    prepare_for_figures()
    from PySide6.QtCore import QLoggingCategory, Qt

    from gui_lab.app import application
    from gui_lab.tabs.catalogue import tab_class
    from gui_lab.tabs.learner import LearnerTab
    from gui_lab.views.pictures import save_picture
    from gui_lab.workspace import Workspace

    app, workspace = application(), Workspace()
    workspace.add(source)
    tab = tab_class(learner.name)(workspace)
    assert isinstance(tab, LearnerTab)
    # The offscreen platform remarks on every window that it lacks a window manager.
    QLoggingCategory.setFilterRules("default.warning=false")
    tab.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    tab.resize(1500, 800)
    tab.show()
    tab.show_finished(source, result)
    app.processEvents()
    while workspace.jobs.keys:  # such as the decision regions behind a scatter plot
        app.processEvents()
        app.thread().msleep(5)
    try:
        save_picture(tab.picture(), path)
    finally:
        workspace.jobs.shut_down()
