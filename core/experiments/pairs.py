"""Choose the test of significance that fits the protocol, and say what it found."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.evaluation import significance
from core.evaluation.significance import DECIMALS, FEWEST_DIFFERENCES, LEVEL
from core.experiments.outcome import Group, Outcome, joined
from core.experiments.protocols import Splits
from core.words import counted

MCNEMAR = "exact McNemar test"
MCNEMAR_APPROXIMATE = "McNemar test (approximate for leave-one-out)"
CORRECTED_T = "Nadeau–Bengio corrected t-test"
WILCOXON = "Wilcoxon signed-rank test"
NO_VARIANCE = ", with a binomial variance where the differences do not vary"
PER_SEED = ", per seed"


@dataclass(frozen=True)
class Pair:
    """Two learners compared. `difference` is the accuracy of a less that of b.

    With a test for each seed, `p` and `p_adjusted` are those of the median seed.
    """

    a: str
    b: str
    test: str
    difference: float
    p: float
    p_adjusted: float = 1.0
    undecidable: str = ""  # the verdict, where the test could not have found a difference
    only_right: tuple[int, int] | None = None  # the rows that only a, and only b, gets right
    per_seed: tuple["Pair", ...] = ()

    @property
    def is_adjusted(self) -> bool:
        return self.test != WILCOXON

    @property
    def is_significant(self) -> bool:
        if self.per_seed:
            leads = [pair.difference * self.difference > 0 for pair in self._significant_seeds]
            return 2 * sum(leads) > len(self.per_seed)
        return self.p_adjusted < LEVEL

    @property
    def verdict(self) -> str:
        if self.per_seed:
            return self._verdict_over_seeds()
        if self.undecidable:
            return self.undecidable
        ahead, behind = (self.a, self.b) if self.difference > 0 else (self.b, self.a)
        lead = f"by {abs(self.difference) * 100:.{1 if abs(self.difference) > 5e-4 else 3}f} points"
        if self.is_significant:
            return f"{ahead} is significantly better than {behind}, {lead}."
        if not self.difference:
            return f"No significant difference: {self.a} and {self.b} are level."
        cause = "chance, among this many pairs" if self.p < LEVEL else "chance"
        return f"No significant difference: {ahead} leads {behind} {lead}, which could be {cause}."

    @property
    def _significant_seeds(self) -> list["Pair"]:
        return [pair for pair in self.per_seed if pair.is_significant]

    def _verdict_over_seeds(self) -> str:
        seeds = len(self.per_seed)
        if all(pair.undecidable for pair in self.per_seed):
            if len({pair.undecidable for pair in self.per_seed}) == 1:
                return self.per_seed[0].undecidable
            return f"For every seed, {self.a} and {self.b} differ on too few rows to reach {LEVEL}."
        wins = sum(pair.difference > 0 for pair in self._significant_seeds)
        losses = len(self._significant_seeds) - wins
        claims = [
            f"{ahead} is significantly better than {behind} for {count} of {seeds} seeds"
            for ahead, behind, count in ((self.a, self.b, wins), (self.b, self.a, losses))
            if count
        ]
        nothing = (
            f"No significant difference between {self.a} and {self.b} for any of {seeds} seeds"
        )
        return ("; ".join(claims) or nothing) + "."


class Family(NamedTuple):
    """Pairs that were tested together: on the data set of this name, or else across them all."""

    data: str | None
    pairs: list[Pair]


def families(outcome: Outcome) -> list[Family]:
    names = outcome.experiment.source_names
    within = [Family(name, pairs_within(outcome, source)) for source, name in enumerate(names)]
    return [*within, Family(None, pairs_across(outcome))]


def pairs_within(outcome: Outcome, source: int) -> list[Pair]:
    """Every pair on one data set, with Holm's correction. A sweep is not tested."""
    experiment = outcome.experiment
    if experiment.axes or experiment.clusters:
        return []
    splits, groups = experiment.splits[source], outcome.groups[source]
    couples = list(combinations([group for group in groups if group.runs], 2))
    if len(splits) > 1 and splits.protocol.kind != "leave-one-out":
        return _adjusted([pair for a, b in couples for pair in _over_splits(a, b, splits)])
    by_couple = defaultdict(list)
    for trial in range(experiment.protocol.seeds):
        family = [pair for a, b in couples for pair in _mcnemar(a, b, trial)]
        for pair in _adjusted(family):
            by_couple[pair.a, pair.b].append(pair)
    return [
        _over_seeds(pairs, max(a.variant.seeds, b.variant.seeds) > 1)
        for a, b in couples
        if (pairs := by_couple[a.label, b.label])
    ]


def pairs_across(outcome: Outcome) -> list[Pair]:
    """Every pair over all the data sets, each of which gives one mean accuracy. Not adjusted."""
    experiment = outcome.experiment
    if experiment.axes or experiment.clusters or len(experiment.sources) < 2:
        return []
    means = {
        groups[0].label: {
            source: spread.mean
            for source, group in enumerate(groups)
            if (spread := group.spread("accuracy"))
        }
        for groups in zip(*outcome.groups, strict=True)
    }
    pairs = []
    for a, b in combinations(means, 2):
        if len(differences := _differences(means[a], means[b])):
            p, few = significance.wilcoxon(differences), _too_few(a, b, differences, "data set")
            pairs.append(Pair(a, b, WILCOXON, float(differences.mean()), p, p, few))
    return pairs


def _mcnemar(a: Group, b: Group, trial: int) -> Iterator[Pair]:
    runs_a, runs_b = (
        {run.place.split: run for run in group.by_trial.get(trial % group.variant.seeds, [])}
        for group in (a, b)
    )
    if shared := sorted(runs_a.keys() & runs_b.keys()):
        first, second = (joined([runs[split] for split in shared]) for runs in (runs_a, runs_b))
        differences = second.is_wrong.astype(np.float64) - first.is_wrong
        wins, losses = int((differences > 0).sum()), int((differences < 0).sum())
        yield Pair(
            a.label,
            b.label,
            MCNEMAR_APPROXIMATE if a.leaves_one_out else MCNEMAR,
            (wins - losses) / first.total,
            significance.mcnemar(wins, losses),
            undecidable=_too_few(a.label, b.label, differences, "test row"),
            only_right=(wins, losses),
        )


def _over_seeds(pairs: list[Pair], is_random: bool) -> Pair:
    if not is_random:  # the same test stood in each seed's family: keep its strictest adjustment
        return max(pairs, key=lambda pair: pair.p_adjusted)
    if len(pairs) == 1:
        return pairs[0]
    median = sorted(pairs, key=lambda pair: (pair.p, pair.p_adjusted))[len(pairs) // 2]
    difference = fmean(pair.difference for pair in pairs)
    test = median.test + PER_SEED
    return replace(median, test=test, difference=difference, only_right=None, per_seed=tuple(pairs))


def _over_splits(a: Group, b: Group, splits: Splits) -> Iterator[Pair]:
    differences = _differences(a.accuracy_by_split, b.accuracy_by_split)
    if not len(differences):
        return
    noun = "fold" if splits.protocol.kind == "folds" else "split"
    pair = Pair(a.label, b.label, CORRECTED_T, round(float(differences.mean()), DECIMALS), 1.0)
    if len(differences) == 1:
        few = f"{a.label} and {b.label} have finished only one {noun}: too few to test."
        yield replace(pair, undecidable=few)
    elif not differences.any():
        yield replace(pair, undecidable=_too_few(a.label, b.label, differences, noun))
    else:
        p = significance.corrected_t_test(differences, splits.test_to_train, splits.test_rows(0))
        yield replace(pair, p=p, test=CORRECTED_T + ("" if np.ptp(differences) else NO_VARIANCE))


def _differences(a: dict[int, float], b: dict[int, float]) -> Floats:
    return np.round([a[key] - b[key] for key in a if key in b], DECIMALS)


def _too_few(a: str, b: str, differences: Floats, noun: str) -> str:
    count = int(np.count_nonzero(differences))
    if not count:
        return f"{a} and {b} have identical results on every {noun}."
    if count < FEWEST_DIFFERENCES:
        where = counted(count, noun)
        return f"{a} and {b} differ on only {where}: too few for the test to reach {LEVEL}."
    return ""


def _adjusted(family: Sequence[Pair]) -> list[Pair]:
    adjusted = significance.holm([pair.p for pair in family])
    return [replace(pair, p_adjusted=p) for pair, p in zip(family, adjusted, strict=True)]
