import io
import os
import pickle
from functools import partial

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dataset import Dataset
from core.errors import require
from gui_lab.jobs.protocol import STOP, Inbox, packed, unpacked
from gui_lab.jobs.runner import WORKER_DIED, Job, Runner
from tests.gui import jobs


class Heard:
    def __init__(self, runner, qtbot, work, key="job"):
        self.items, self.progress, self.ends = [], [], []
        self.until = lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)
        end = self.ends.append
        runner.start(
            Job(key, work, end, end, self.items.extend, lambda *at: self.progress.append(at))
        )

    def end(self):
        self.until(lambda: self.ends)
        return self.ends[0]


@pytest.fixture
def runner(qtbot):
    runner = Runner()
    yield runner
    runner.shut_down()


@pytest.fixture
def start(runner, qtbot):
    return partial(Heard, runner, qtbot)


def test_a_generators_items_all_arrive_in_order_before_its_value(start):
    heard = start(partial(jobs.count_to, 50_000))
    assert heard.end() == "counted" and heard.items == list(range(50_000))


def test_one_worker_is_kept_and_carries_large_arrays_and_stray_prints(start):
    worker = start(os.getpid).end()
    assert (start(partial(np.negative, np.arange(2_000_000))).end() == -np.arange(2_000_000)).all()
    assert start(jobs.chatter).end() == "heard"
    assert start(os.getpid).end() == worker != os.getpid()


@given(st.lists(st.integers(0, 300_000), max_size=3), st.integers(1000, 500_000))
def test_messages_survive_arriving_in_pieces_of_any_size(sizes, most):
    arrays = [np.arange(2 * size).reshape(size, 2).T for size in sizes]
    pipe, inbox, heard = io.BytesIO(b"".join([*packed(arrays), STOP, *packed("end")])), Inbox(), []
    while piece := pipe.read(min(most, inbox.wanted)):
        if (message := inbox.feed(piece)) is not None:
            heard.append(message)
    assert all(np.array_equal(*pair) for pair in zip(unpacked(heard[0]), arrays, strict=True))
    assert heard[1] == [] and unpacked(heard[2]) == "end"


def test_images_cross_the_pipe_as_bits():
    images = Dataset.of_images(np.random.default_rng(0).random((500, 9, 7)) < 0.5)
    assert len(sent := pickle.dumps(images)) < images.cells.nbytes / 10
    assert pickle.loads(sent).equals(images)


def test_a_superseded_job_never_delivers_again(start):
    old = start(jobs.count_for_ever)
    old.until(lambda: old.items)
    new = start(partial(jobs.count_to, 3))
    before = len(old.items)
    assert new.end() == "counted" and new.items == [0, 1, 2]
    assert len(old.items) == before and not old.ends


def test_a_job_that_finds_the_worker_busy_gets_another(start, runner):
    busy = start(jobs.report_for_ever, "busy")
    assert start(partial(jobs.count_to, 1), "quick").end() == "counted"
    busy.until(lambda: busy.progress)
    assert busy.progress[0] == (0.5, "Waiting") and runner.keys == ["busy"]


def test_a_worker_that_ignores_stop_is_replaced(start, runner):
    deaf = start(jobs.ignore_stop)
    deaf.until(lambda: deaf.items)
    runner.cancel("job")
    assert start(os.getpid).end() != deaf.items[0]
    assert not psutil.pid_exists(deaf.items[0]) and not deaf.ends


def test_a_worker_that_dies_is_reported_and_replaced(start):
    assert start(partial(os._exit, 3)).end() == WORKER_DIED
    assert start(partial(jobs.count_to, 1)).end() == "counted"


def test_bad_input_is_a_message_and_a_fault_has_details(start):
    refusal, fault = (
        start(partial(require, False, "No rows.")).end(),
        start(partial(int, "x")).end(),
    )
    assert (refusal.message, refusal.details) == ("No rows.", "")
    assert "ValueError" in fault.message and "invalid literal" in fault.details


def test_python_files_in_the_users_folder_are_not_run(start, tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert start(partial(np.add, 1, 2)).end() == 3
