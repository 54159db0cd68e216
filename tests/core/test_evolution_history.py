from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.evaluation.result import train
from core.evaluation.splits import Split
from core.evolution import history, watching
from core.evolution.forest import Forest
from core.evolution.history import Archivist, PastRun, last_populated, place_at
from core.evolution.learner import LEARNER
from core.evolution.lineage import Lineage
from core.evolution.loop import Evolution
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Population
from core.evolution.tradeoffs import Cloud
from core.evolution.watching import replayed, stopped, taken, watch
from core.sources import open_source

SETTINGS = EvolutionSettings(population=12, generations=40, crossover=0.5)


@pytest.fixture(scope="module")
def split():
    return Split(open_source("sample:monks-2").split.train)


def watched(*arguments):
    moments, run = [], watch(*arguments)
    try:
        while True:
            moments.append(next(run))
    except StopIteration as end:
        return moments, end.value


@pytest.mark.parametrize("work_per_copy", [0, 10**9])
def test_watching_stopping_and_continuing_change_nothing(split, monkeypatch, work_per_copy):
    monkeypatch.setattr(watching, "WORK_PER_COPY", work_per_copy)
    moments, result = watched(split, SETTINGS)
    assert [moment.generation for moment in moments] == [*range(41)]
    assert moments[0].population and moments[-1].population
    assert result.model.summary() == train(LEARNER, split, SETTINGS).model.summary()

    early = train(LEARNER, split, SETTINGS.but(generations=15)).model
    assert stopped(split, SETTINGS, moments[15]).model.summary() == early.summary()
    assert [stopped(split, SETTINGS, moments[at]).model.is_edited for at in (15, 40)] == [
        True,
        False,
    ]
    start = last_populated(moments, 15)
    rest, continued = watched(split, SETTINGS, start, 15)
    assert [each.census for each in rest] == [each.census for each in moments[16:]]
    assert continued.model.text() == result.model.text()
    assert replayed(split.train, SETTINGS, start, 22).census == moments[22].census


def test_a_tree_of_the_population_can_be_taken(split):
    last = watched(split, SETTINGS)[0][-1]
    place = int(last.population.leaves.argmin())
    result = taken(split, SETTINGS, last, place)
    assert result.model.is_edited and result.model.size == last.population.leaves[place]
    assert result.train.accuracy.part == len(split.train) - last.population.errors[place]


def test_a_long_history_stays_within_its_budgets_and_keeps_every_improvement(split, monkeypatch):
    monkeypatch.setattr(history, "MOST_MOMENTS", 30)
    monkeypatch.setattr(history, "POPULATION_BYTES", 20_000)
    kept, archivist, improved = [], Archivist(), set()
    for generation in Evolution(split.train, SETTINGS.lasting(400)).run():
        kept.append(generation.moment())
        improved.add(generation.champion.generation)
        archivist.tidy(kept, range(len(kept) - 1, len(kept)), place_at(kept, 77))
    assert {each.generation for each in kept if each.is_improvement} == improved
    assert len(improved) + 15 < len(kept) <= len(improved) + 36
    sizes = sorted(map(history._population_bytes, kept))
    assert 0 < sum(sizes[:-3]) <= 22_000  # the first, the last and the spared one come on top
    assert all(kept[place_at(kept, at)].generation == at for at in (0, 77, 400))
    assert last_populated(kept, 77).generation == 77
    assert np.diff([each.generation for each in kept]).max() <= 32

    monkeypatch.setattr(history, "IMPROVEMENT_BYTES", 5_000)
    fewer = history.thinned(kept)
    assert 2 < len({each.champion.generation for each in fewer}) < len(improved)
    assert fewer[-1] is kept[-1]


def test_ever_fewer_generations_are_sent():
    assert all(map(history.is_due, range(1200)))
    assert sum(map(history.is_due, range(100_000))) < 5_500


def test_copies_of_a_champion_are_kept_once(split):
    first = watched(split, SETTINGS.but(generations=1))[0][0]
    moments = [first, replace(first, champion=replace(first.champion))]
    Archivist().tidy(moments, range(1, 2), 0)
    assert moments[1].champion is first.champion


def test_a_child_differs_from_its_parent_only_in_the_marked_subtree(split):
    evolution = Evolution(split.train, SETTINGS.but(greedy=False))
    champions = {each.champion.generation: each.champion for each in evolution.run()}
    lineages = [Lineage(champion, evolution.fitness) for champion in champions.values()]
    assert not lineages[0].parent and not lineages[0].story()
    assert any(each.mate for each in lineages)

    def unmarked(relative):
        tree = relative.tree
        return [tree.test(node) for node in range(len(tree)) if node not in relative.marked]

    single = [each for each in lineages if len(each.improvement.steps) == 1]
    assert single and all(unmarked(each.child) == unmarked(each.parent) for each in single)
    for each in lineages[1:]:
        assert f"{169 - each.improvement.errors}/169 right" in each.child.facts
        assert all(" became " in change for _, change in each.story())


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 5), st.integers(0, 9)), min_size=1))
def test_the_best_trade_offs_are_those_that_nothing_dominates(trees):
    leaves, errors, fitness = np.array(trees).T
    cloud = Cloud.of(Population(Forest.of([]), leaves, errors, fitness))
    points = list(zip(cloud.leaves, cloud.errors, strict=True))
    assert fitness[cloud.fittest[cloud.leader]] == fitness.max()
    assert points == sorted({tree[:2] for tree in trees})
    for at, (size, wrong) in enumerate(points):
        here = (leaves == size) & (errors == wrong)
        assert cloud.is_trade_off[at] != ((leaves <= size) & (errors <= wrong) & ~here).any()
        assert cloud.trees[at] == here.sum() and here[cloud.fittest[at]]
        assert fitness[cloud.fittest[at]] == fitness[here].max()


def test_an_earlier_run_is_named_by_how_it_differs():
    best = EvolutionSettings()
    assert PastRun.of(1, best.but(selection="rank"), []).name(best) == "Run 1: selection rank"
    assert PastRun.of(2, best.from_preset("textbook"), []).name(best) == "Run 2: textbook preset"
