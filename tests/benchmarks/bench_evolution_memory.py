"""Evolved trees: large data and long runs."""

import pickle
from time import process_time

import psutil

from core.evaluation.splits import Split
from core.evolution.history import Archivist
from core.evolution.learner import fit
from core.evolution.settings import EvolutionSettings
from core.evolution.watching import watch
from core.progress import listening
from core.sources import open_source
from tests.benchmarks.evolving import noisy_table
from tests.benchmarks.harness import Row, seconds_text

MIB = 2**20


def resident():
    return psutil.Process().memory_info().rss


def long_run():
    """As the window keeps it. Each moment is copied, as it would be by the pipe."""
    split = Split(open_source("sample:monks-2").split.train)
    moments, archivist, sizes = [], Archivist(), {}
    for moment in watch(split, EvolutionSettings(population=10).lasting(100_000)):
        moments.append(pickle.loads(pickle.dumps(moment)))
        archivist.tidy(moments, range(len(moments) - 1, len(moments)), 0)
        sizes[-(-moment.generation // 25_000)] = resident() / MIB
    quarters = ", ".join(f"{sizes[quarter]:.0f}" for quarter in (1, 2, 3, 4))
    return Row(
        "100,000 generations of 10 on MONK-2: memory after each quarter",
        f"{quarters} MiB; {len(moments):,} moments kept",
        target="under 10% more in the second half",
        met=sizes[4] < 1.1 * sizes[2],
    )


def large_run(rows, population, generations, limit=None):
    data, peak, start = noisy_table(rows), 0, process_time()

    def look(*_):
        nonlocal peak
        peak = max(peak, resident())

    with listening(look):
        model = fit(data, EvolutionSettings(population=population, generations=generations))
    seconds = process_time() - start
    pace = f"{model.trees_scored / seconds:,.0f} trees a second"
    return Row(
        f"{rows:,} rows × 20, population {population:,}, {generations} generations",
        f"{seconds_text(seconds)}, {pace}, {model.size} leaves, peak {peak / MIB:.0f} MiB",
        target=f"≤ {limit:,} MiB" if limit else "",
        met=peak <= limit * MIB if limit else None,
    )


def rows():
    yield long_run()
    yield large_run(1_000, 50, 250)
    yield large_run(10_000, 50, 250)
    yield large_run(100_000, 1_000, 10, limit=1024)
