"""A study is several experiments under one title. Three come ready-made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.dataset import Schema
from core.errors import require
from core.evaluation.splits import Holdout
from core.experiments.axes import Axis
from core.experiments.outcome import Finished, Outcome, with_runs
from core.experiments.plan import Experiment
from core.experiments.protocols import Protocol, Splits, folds_that_fit, has_test_rows
from core.samples import SAMPLE_PREFIX
from core.sources import Source, open_source
from core.words import listed

GAIN_CRITERIA = ("gain", "gain-ratio", "gain-per-value")
PRUNINGS = ("tree", "tree --prune chi2", "tree --prune reduced-error")
TEXTBOOK_GA = "evolve --preset textbook --generations 50"


@dataclass(frozen=True, eq=False)
class Study:
    title: str
    outcomes: tuple[Outcome, ...]

    @classmethod
    def of(cls, *experiments: Experiment, title: str = "") -> "Study":
        """A study that has not run yet."""
        return cls(title or experiments[0].heading, tuple(map(Outcome, experiments)))

    def with_runs(self, batches: Iterable[Finished]) -> "Study":
        return replace(self, outcomes=with_runs(self.outcomes, batches))

    def check(self) -> None:
        require(self.outcomes, "a study has no experiments")


def _basics(sources: Sequence[Source], seed: int) -> Iterator[Experiment]:
    """Tables of numbers go to k-NN and k-means, other tables to trees, images to the perceptron.

    If the tables are all of one kind, they go to both.
    """
    tables = [source for source in sources if not _schema(source).image_shape]
    numeric = [source for source in tables if _schema(source).is_numeric.all()]
    for source in numeric or tables:
        yield from _neighbours_and_clusters(source, seed)
    for source in [source for source in tables if source not in numeric] or tables:
        yield from _one_tree(source, seed)
    for source in sources:
        if source not in tables:
            yield from _perceptron(source, seed)


def _neighbours_and_clusters(source: Source, seed: int) -> Iterator[Experiment]:
    def part(title: str, learners: tuple[str, ...], protocol: Protocol) -> Experiment:
        return Experiment((source,), learners, protocol, title=f"{title}: {source.name}")

    both, folds = ("knn --k 1", "knn --k 3"), _folds([source], 5, seed)
    if _schema(source).classes:
        once = part("Nearest neighbours, k=1 against k=3", both, _one_split(source, seed))
        yield replace(once, shows_models=True)
        yield part(f"Nearest neighbours in {folds.folds}-fold cross-validation", both, folds)
    if _schema(source).is_numeric.any():
        yield replace(part("k-means with k=3", ("kmeans --k 3",), folds), shows_models=True)


def _one_tree(source: Source, seed: int) -> Iterator[Experiment]:
    if not _schema(source).classes:
        return
    # Hepatitis has 137 rows, and is divided 100 to 37. Other data keeps that proportion.
    splits = Protocol(kind="splits", repeats=10, train_size=100 / 137, seed=seed)
    rows = Splits.of(source, splits).fewest_training_rows
    splits = splits.but(train_size=rows)
    tree = Experiment((source,), ("tree",), _one_split(source, seed), shows_models=True)
    yield replace(tree, title=f"A decision tree against the baseline: {source.name}")
    yield Experiment((source,), ("tree",), splits, title=f"The tree over ten splits: {source.name}")
    yield Experiment(
        (source,), PRUNINGS, splits, title=f"Pruning: {source.name}", also_charted=("size",)
    )


def _perceptron(source: Source, seed: int) -> Iterator[Experiment]:
    once = _one_split(source, seed)
    title = f"The perceptron on unseen images: {source.name}"
    yield Experiment((source,), ("perceptron",), once, title=title, shows_models=True)
    within_training = _folds([source], 5, seed).but(rows="training", seeds=2)
    for subject, axis, charted in (
        ("convergence", "epochs=1,2,5,10,20,50,100", ()),
        ("number of features", "features=50,100,200,400", ("work",)),
    ):
        title = f"The perceptron's {subject}: {source.name}"
        axes = (Axis.parse(axis),)
        yield Experiment(
            (source,), ("perceptron",), within_training, axes, title, also_charted=charted
        )


def _trees(sources: Sequence[Source], seed: int) -> Iterator[Experiment]:
    learners = {
        name + criterion: f"tree --criterion {criterion}{flags}"
        for criterion in GAIN_CRITERIA
        for name, flags in (("", ""), ("pruned ", " --prune chi2"))
    } | {"GA": "evolve"}
    if any(map(has_test_rows, sources)):  # no test file is passed over because others lack one
        holdout = Holdout(0.7, seed=seed)
        sources = [of if has_test_rows(of) else replace(of, holdout=holdout) for of in sources]
    on_test_rows = Protocol(kind="test", seeds=5, seed=seed)
    yield Experiment(
        tuple(sources),
        tuple(learners.values()),
        on_test_rows if all(map(has_test_rows, sources)) else _folds(sources, 10, seed),
        title="Three gain criteria, pruned or not, against evolution",
        nicknames=tuple(learners),
        also_charted=("size",),
    )


def _ga(sources: Sequence[Source], seed: int) -> Iterator[Experiment]:
    """One choice at a time is changed in the textbook algorithm, where each can be seen to act."""
    protocol = _folds(sources, 5, seed).but(rows="training", seeds=2)
    textbook = Experiment(tuple(sources), (TEXTBOOK_GA,), protocol, nicknames=("textbook GA",))
    for title, charted, *axes in (
        ("Population size", "seconds", "population=10,100,1000"),
        ("Selection", "", "selection=proportionate,rank,tournament"),
        ("Replacement, with and without elitism", "", "replacement=complete,elitist,own-parent"),
        ("Fitness measure", "", "fitness=accuracy,balanced-accuracy,precision,recall,f1"),
        ("Fitness on a sample of the rows", "", "fitness-sample=0.1,0.25,0.5,1"),
        ("Crossover and mutation rates", "", "crossover=0,0.3,0.6,0.9", "mutation=0,0.05,0.3,0.9"),
        ("Run length", "size", "generations=5,20,50,200,500"),
    ):
        varied, also = tuple(map(Axis.parse, axes)), (charted,) if charted else ()
        yield replace(textbook, axes=varied, title=title, also_charted=also)


def _schema(source: Source) -> Schema:
    return source.train.dataset.schema


def _folds(sources: Sequence[Source], folds: int, seed: int) -> Protocol:
    return Protocol(folds=folds_that_fit(sources, folds), seed=seed)


def _one_split(source: Source, seed: int) -> Protocol:
    return Protocol(kind="test" if has_test_rows(source) else "splits", seed=seed)


class Recipe(NamedTuple):
    title: str
    about: str
    samples: tuple[str, ...]
    experiments: Callable[[Sequence[Source], int], Iterator[Experiment]]


RECIPES = {
    "basics": Recipe(
        "Neighbours, clusters, trees and the perceptron",
        "k-NN with k=1 and 3, k-means, a decision tree with pruning, and the perceptron.",
        ("iris", "hepatitis", "xo"),
        _basics,
    ),
    "trees": Recipe(
        "Top-down trees against evolved trees",
        "The three gain criteria, with and without pruning, against the genetic algorithm.",
        ("votes", "monks-1", "monks-2", "monks-3", "mushroom", "splice"),
        _trees,
    ),
    "ga": Recipe(
        "The settings of a genetic algorithm",
        "Population, selection, replacement, fitness, crossover, mutation and run length.",
        ("monks-1", "splice"),
        _ga,
    ),
}


def ready_made(name: str, sources: Sequence[Source] = (), seed: int = 0) -> Study:
    """A study that has not run yet, on the given data sets or else on its own samples."""
    require(name in RECIPES, f"There is no study called {name!r}: try {listed([*RECIPES])}.")
    recipe = RECIPES[name]
    sources = sources or [open_source(SAMPLE_PREFIX + sample) for sample in recipe.samples]
    experiments = list(recipe.experiments(sources, seed))
    require(experiments, "This data has neither classes nor numbers, so no part of the study fits.")
    return Study.of(*experiments, title=recipe.title)
