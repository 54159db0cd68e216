"""Runs for someone who is watching: they can be stopped, continued and replayed."""

from collections import deque
from collections.abc import Generator
from dataclasses import replace
from time import perf_counter

from core.dataset import Dataset
from core.evaluation.result import Result, Stopwatch, assess, training_rows
from core.evaluation.splits import Split
from core.evolution.fitness import Fitness
from core.evolution.history import is_due
from core.evolution.learner import EvolvedTree, best_model, model_of
from core.evolution.loop import Evolution, ending
from core.evolution.settings import EvolutionSettings
from core.evolution.snapshots import Generation, Moment
from core.evolution.space import Space

Outcome = Result[EvolutionSettings, EvolvedTree]
WORK_PER_COPY = 2  # evolving gets this many times as long as copying populations out


def watch(
    split: Split, settings: EvolutionSettings, start: Moment | None = None, shown: int = -1
) -> Generator[Moment, None, Outcome]:
    """The moments after generation `shown`, and then the result.

    Every improvement is a moment. Other generations, and populations, come as they can be afforded.
    """
    began, clock = perf_counter(), Stopwatch()
    evolution = Evolution(training_rows(split.train), settings)
    clock.seconds = perf_counter() - began + (start.seconds if start else 0)
    waiting, next_copy = None, 0.0  # a moment waits to see if it is the last, which must be whole
    for now in clock.timing(evolution.run(start)):
        if waiting:
            yield waiting
        number, waiting = now.census.generation, None
        if number <= shown or not (is_due(number) or now.champion.generation == number):
            continue
        if clock.seconds < next_copy:
            waiting = Moment(now.census, now.champion, None, clock.seconds)
        else:
            began, shown = perf_counter(), number
            moment = now.moment(clock.seconds)
            next_copy = clock.seconds + WORK_PER_COPY * (perf_counter() - began)
            yield moment
    if now.census.generation > shown:
        yield now.moment(clock.seconds)
    return _outcome(evolution.fitness, split, now, clock.seconds)


def replayed(data: Dataset, settings: EvolutionSettings, start: Moment, generation: int) -> Moment:
    """A later generation of the same run, whole."""
    (wanted,) = deque(Evolution(data, settings.lasting(generation)).run(start), maxlen=1)
    return wanted.moment(start.seconds)


def stopped(split: Split, settings: EvolutionSettings, moment: Moment) -> Outcome:
    """The result of a run that ends at this moment."""
    result = _outcome(_fitness_at(moment, split, settings), split, moment, moment.seconds)
    return result if ending(settings, moment, moment.seconds) else _steered(result)


def taken(split: Split, settings: EvolutionSettings, moment: Moment, place: int) -> Outcome:
    """The result if one tree of the moment's population is taken, just as it is."""
    assert moment.population
    fitness = _fitness_at(moment, split, settings)
    (tree,) = moment.population.forest.trees(fitness.space, [place])
    notice = f"This tree was picked from generation {moment.generation:,}, in place of the fittest."
    model = model_of(tree, fitness, moment.census, moment.generation, (notice,))
    return _steered(assess(model, split, settings, moment.seconds))


def _fitness_at(moment: Moment, split: Split, settings: EvolutionSettings) -> Fitness:
    return Fitness(Space(training_rows(split.train), settings), settings, moment.champion.penalties)


def _steered(result: Outcome) -> Outcome:
    return replace(result, model=replace(result.model, was_steered=True))


def _outcome(fitness: Fitness, split: Split, last: Generation | Moment, seconds: float) -> Outcome:
    began = perf_counter()
    model = best_model(fitness, last.census, last.champion)
    return assess(model, split, fitness.settings, seconds + perf_counter() - began)
