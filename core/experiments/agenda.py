"""The runs that are still to do, and how long they are likely to take."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from math import cbrt
from typing import NamedTuple

from core.experiments.outcome import Finished, Outcome
from core.experiments.plan import Place
from core.experiments.protocols import Splits
from core.experiments.runs import Run, Task
from core.words import counted

BATCH_SECONDS = 0.1  # long enough to pay for sending the rows, short enough to fill in live
OVERHEAD = 0.0005  # seconds that a run takes beside its training

Kind = tuple[int, int, int]  # experiment, data set and variant: such runs take about equally long


class Batch(NamedTuple):
    """Runs of one experiment on one data set."""

    experiment: int
    splits: Splits
    tasks: list[Task]


class Agenda:
    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        self._experiments = [outcome.experiment for outcome in outcomes]
        self._waiting = deque(
            (number, place)
            for number, outcome in enumerate(outcomes)
            for place in outcome.missing()
        )
        self._left = Counter(_kind(*entry) for entry in self._waiting)
        self._finished: Counter[Kind] = Counter()
        self._spent: defaultdict[Kind, float] = defaultdict(float)
        self.total, self.done = len(self._waiting), 0

    def __len__(self) -> int:
        return len(self._waiting)

    def take(self, seconds: float = BATCH_SECONDS) -> Batch:
        """The next runs, for about this long. A run of unknown length ends the batch."""
        number, first = self._waiting[0]
        experiment = self._experiments[number]
        tasks: list[Task] = []
        while self._waiting and (seconds > 0 or not tasks):
            owner, place = self._waiting[0]
            if (owner, place.source) != (number, first.source):
                break
            tasks.append(Task(place, experiment.variants[place.variant], experiment.shows_models))
            seconds -= self._cost(_kind(*self._waiting.popleft()), unknown=seconds)
        return Batch(number, experiment.splits[first.source], tasks)

    def put_back(self, batch: Batch) -> None:
        self._waiting.extendleft((batch.experiment, task.place) for task in reversed(batch.tasks))

    def record(self, batch: Batch, runs: list[Run]) -> Finished:
        self.done += len(runs)
        for run in runs:
            kind = _kind(batch.experiment, run.place)
            self._left[kind] -= 1
            self._finished[kind] += 1
            self._spent[kind] += (run.seconds or 0) + OVERHEAD
        return batch.experiment, runs

    def progress(self) -> tuple[float, str]:
        """The share of the whole time that has likely passed, and the count of runs."""
        spent = sum(self._spent.values())
        return spent / (spent + self.seconds_left), f"{self.done:,} of {counted(self.total, 'run')}"

    @property
    def seconds_left(self) -> float:
        """How long one core would likely need for the runs that have not finished."""
        bulk_done = sum(count * self._bulk(kind) for kind, count in self._finished.items())
        rate = sum(self._spent.values()) / bulk_done if bulk_done else 1e-9
        return sum(
            left * self._cost(kind, rate * self._bulk(kind)) for kind, left in self._left.items()
        )

    def _bulk(self, kind: Kind) -> float:
        """A rough guide to the time of runs that have not been tried yet."""
        experiment, source, _ = kind
        return cbrt(1 + self._experiments[experiment].splits[source].rows.cells.size)

    def _cost(self, kind: Kind, unknown: float) -> float:
        return self._spent[kind] / self._finished[kind] if self._finished[kind] else unknown


def _kind(experiment: int, place: Place) -> Kind:
    return experiment, place.source, place.variant
