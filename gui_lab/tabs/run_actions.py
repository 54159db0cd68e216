"""What can be done with a learner's run: copy it as a command, save it, cross-validate it."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication, QMenu

from core.errors import LabError
from core.evaluation.result import Result
from core.export.commands import run_command
from core.learners import Learner
from core.saving.kinds import MODEL_SUFFIX
from gui_lab.jobs.tasks import Folds, cross_validation, write_model
from gui_lab.tabs.source import SourceTab
from gui_lab.views.controls import add_action
from gui_lab.views.dialogs import ask_file_to_save
from gui_lab.views.settings_form import SettingsForm
from gui_lab.workspace import RunRecipe

MOST_FOLDS = 10


class RunActions:
    def __init__(self, tab: SourceTab, learner: Learner, form: SettingsForm[Any]) -> None:
        self._tab, self._learner, self._form = tab, learner, form

    def fill_export_menu(self, menu: QMenu, result: Result[Any, Any] | None) -> None:
        recipe = RunRecipe(self._learner, (result or self._form).settings, self._tab.source)
        add_to_experiments = partial(self._tab.workspace.experiment_wanted.emit, recipe)
        repeats = not (result and result.model.is_edited)
        menu.addSeparator()
        add_action(menu, "Copy as a command", partial(self._copy_command, recipe), repeats)
        add_action(
            menu, "Save the model…", lambda: self._save_model(result) if result else None, result
        )
        if self._learner.uses_classes:
            add_action(menu, "Add this run to Experiments", add_to_experiments, repeats)

    def fill_test_menu(self, menu: QMenu) -> None:
        folds = min(MOST_FOLDS, int(self._tab.source.split.train.class_counts.sum()))
        menu.addSeparator()
        add_action(
            menu,
            f"Cross-validate in {folds} folds",
            partial(self._cross_validate, folds),
            folds > 1,
        )

    def forget(self) -> None:
        """The data or the settings have changed, so what was said of them no longer holds."""
        self._tab.cancel_job("folds")
        self._tab.messages.clear("folds", "done")

    def _copy_command(self, recipe: RunRecipe) -> None:
        try:
            command = run_command(recipe.learner, recipe.source, recipe.settings)
        except LabError as error:
            self._tab.complain(str(error))
        else:
            QApplication.clipboard().setText(command)
            self._tab.messages.say("done", f"Copied: {command}")

    def _save_model(self, result: Result[Any, Any]) -> None:
        tab = self._tab

        def say_saved(path: Path) -> None:
            tab.messages.say(
                "done", f"Saved {path.name}. File › Apply a saved model puts it to use."
            )

        name = f"{Path(tab.source.name).stem}-{self._learner.name}"
        if path := ask_file_to_save(tab, name, {MODEL_SUFFIX: "ML Lab model"}):
            work = partial(write_model, self._learner, result, tab.source.train.layout, path)
            tab.start_job("model", work, say_saved, doing="Saving the model")

    def _cross_validate(self, folds: int) -> None:
        def say(outcome: Folds) -> None:
            self._tab.messages.say("folds", " ".join([outcome.sentence, *outcome.notices]))

        work = partial(
            cross_validation, self._learner, self._form.settings, self._tab.source, folds
        )
        self._tab.start_job("folds", work, say, doing="Cross-validating")
