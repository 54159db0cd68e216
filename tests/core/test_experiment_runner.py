import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, replace

import psutil
import pytest

from core.errors import LabError
from core.experiments import runner
from core.experiments.agenda import Agenda
from core.experiments.outcome import Outcome, with_runs
from core.experiments.plan import Experiment
from core.experiments.pool import process_pool
from core.experiments.protocols import Protocol
from core.experiments.runner import completed, run, running
from core.progress import listening
from core.sources import open_source
from tests.support import ROOT
from tests.unruly import parse_unruly

SMALL_GA = "evolve --population 10 --generations 5"


def experiment(*learners, **protocol):
    return Experiment((open_source("sample:iris"),), learners, Protocol(**protocol))


def measured(outcome):
    return [
        (astuple(of.place), of.error, of.size, of.work, of.scores.predicted.tolist())
        for of in outcome.runs
    ]


def workers_of(process):
    return [child for child in process.children() if "spawn_main" in " ".join(child.cmdline())]


@pytest.fixture
def always_a_pool(monkeypatch):
    monkeypatch.setattr(runner, "_here", lambda *_, **__: ())


@pytest.fixture
def unruly(monkeypatch):
    monkeypatch.setattr("core.experiments.plan.parse_learner", parse_unruly)


def test_results_do_not_depend_on_where_they_are_made(monkeypatch):
    plan = experiment(
        SMALL_GA, "tree --prune reduced-error", "perceptron --epochs 5", folds=3, seeds=2
    )
    alone = measured(run(plan, workers=1))
    assert len(alone) == 3 * 7
    with ThreadPoolExecutor(3) as threads:
        assert measured(run(plan, threads)) == alone
    monkeypatch.setattr(runner, "POOL_START", 0.005)  # some runs here, and the rest on the pool
    monkeypatch.setattr(runner, "HEARTBEAT", 0.002)
    assert measured(run(plan, workers=2)) == alone
    assert not workers_of(psutil.Process())


def test_a_small_job_starts_no_pool(monkeypatch):
    monkeypatch.setattr(runner, "process_pool", None)
    monkeypatch.setattr(runner, "POOL_START", 60)
    assert len(run(experiment("knn", folds=3), workers=2).runs) == 6


def test_a_long_job_goes_to_the_pool_as_soon_as_its_length_can_be_guessed(monkeypatch):
    monkeypatch.setattr(runner, "POOL_START", 10)  # which no one run reaches
    monkeypatch.setattr(runner, "HEARTBEAT", 0)
    agenda = Agenda([Outcome(experiment("knn", repeats=10_000))])
    assert len(list(runner._here(agenda, may_give_up=True))) == 1


def test_a_failed_run_spares_the_others(unruly):
    outcome = run(experiment("knn --k 2", "knn --k 3", folds=3), workers=1)
    assert [len(group.runs) for group in outcome.groups[0]] == [0, 3, 3]
    assert outcome.shortfall == [
        "3 runs failed, such as knn --k 2 on iris, fold 1: ZeroDivisionError('on purpose')"
    ]


def test_a_dying_worker_loses_only_its_own_run(unruly, always_a_pool):
    outcome = run(experiment("knn --k 1", "knn --k 4", "knn --k 3", kind="test"), workers=2)
    assert [len(group.runs) for group in outcome.groups[0]] == [1, 0, 1, 1]
    assert "worker process died" in outcome.shortfall[0]


def test_stopping_keeps_what_is_finished_and_the_rest_can_follow():
    outcomes = [Outcome(experiment("knn", "tree", folds=5))]
    batches = running(outcomes, workers=1)
    (partial,) = with_runs(outcomes, [next(batches), next(batches)])
    batches.close()
    assert partial.shortfall == ["Only 2 of 15 runs finished."]
    (whole,) = completed([partial], workers=1)
    assert whole.runs[0] is partial.runs[0]
    assert measured(whole) == measured(run(partial.experiment, workers=1))


def test_a_listener_can_cancel_in_mid_run():
    def cancel(share_done, doing):
        raise LabError(doing)

    endless = experiment("evolve --generations 1000000 --patience off", kind="test")
    with listening(cancel), pytest.raises(LabError, match="0 of 2 runs"):
        run(endless, workers=1)


def test_cancelling_ends_workers_in_mid_run(unruly, always_a_pool):
    batches = running([Outcome(experiment("knn --k 6", "knn --k 1", kind="test"))], workers=2)
    next(batches)
    assert workers_of(psutil.Process())
    batches.close()
    assert not workers_of(psutil.Process())


def test_workers_have_one_blas_thread_and_end_when_their_owner_is_killed():
    script = (
        "import os, time\n"
        "from core.experiments.pool import process_pool\n"
        "with process_pool(1) as pool:\n"
        "    print(pool.submit(os.getenv, 'OPENBLAS_NUM_THREADS').result(), flush=True)\n"
        "    pool.submit(time.sleep, 600).result()\n"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as owner:
        assert owner.stdout.readline().strip() == b"1"
        assert workers_of(psutil.Process(owner.pid))
        owner.kill()
        # The pipes close only when every heir to them has ended.
        assert owner.communicate(timeout=30) == (b"", b"")


def test_an_executor_that_breaks_gives_a_message(unruly):
    with process_pool(1) as pool, pytest.raises(LabError, match="executor stopped working"):
        run(replace(experiment("knn --k 4"), protocol=Protocol(kind="test")), pool)
