import pytest

from core.evolution.learner import fit
from core.evolution.settings import EvolutionSettings
from core.sources import open_source


def test_the_default_on_mushroom(ml_lab):
    facts = ml_lab.json("evolve", "sample:mushroom")
    model = facts["model"]
    assert facts["test"]["accuracy"] > 0.995
    assert model["leaves"] == model["splits"] + 1 < 10
    assert model["best_generation"] <= model["generations"] < model["trees_scored"]


@pytest.mark.parametrize("preset", ["best", "textbook"])
def test_flags_give_what_core_gives(ml_lab, preset):
    flags = ("--preset", preset, "--population", 20, "--generations", 15, "--seed", 4)
    settings = EvolutionSettings.from_preset(preset, population=20, generations=15, seed=4)
    model = fit(open_source("sample:iris").split.train, settings)
    assert ml_lab.json("evolve", "sample:iris", *flags)["model"] == model.summary()
    assert model.text() in ml_lab("evolve", "sample:iris", *flags).stdout


def test_a_population_out_of_range_is_refused(ml_lab):
    assert "from 10 to 10,000" in ml_lab.refusal("evolve", "sample:golf", "--population", 3)
