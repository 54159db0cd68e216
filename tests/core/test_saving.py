import errno
import json
import os
import random
import subprocess
import sys
from zipfile import ZipFile

import numpy as np
import pytest

from core.errors import LabError
from core.evaluation.result import Result, train
from core.files import write_file
from core.learners import MODULES, learner_named
from core.samples import SAMPLES
from core.saving.kinds import is_model, is_workspace
from core.saving.models import SavedModel, load_model, save_model
from core.saving.workspaces import SavedTab, SavedWorkspace, load_workspace, pack, write_workspace
from core.sources import open_source
from tests.support import ROOT, SAVED, input_file

TREE = learner_named("tree")
STATE_TYPES = {"tree": Result[TREE.settings, TREE.model]}


def saved_model(name, source, path):
    learner = learner_named(name)
    result = train(learner, source.split, learner.settings())
    save_model(SavedModel.of(learner, result, source.train.layout), path)
    return result


@pytest.fixture
def workspace_file(tmp_path):
    source = open_source(input_file("region-na.csv"))
    tabs = {"tree": SavedTab(source.name, train(TREE, source.split, TREE.settings()))}
    write_workspace(pack(SavedWorkspace((source,), tabs, "tree")), tmp_path / "work.mllab")
    return tmp_path / "work.mllab"


@pytest.mark.parametrize("name", MODULES)
def test_a_saved_model_predicts_as_the_trained_one_did(name, tmp_path):
    source = open_source("sample:xo" if name == "perceptron" else "sample:iris")
    result = saved_model(name, source, tmp_path / "model.json")
    loaded = load_model(tmp_path / "model.json")
    found = loaded.apply_to(source.test.paths)
    assert (found.scores.predicted == result.model.predict(source.split.test)).all()
    assert (loaded.settings, loaded.model.text()) == (result.settings, result.model.text())
    assert is_model(tmp_path / "model.json")


@pytest.mark.parametrize(
    ("name", "sample", "correct"),
    [
        ("knn", "iris", 72),
        ("tree", "hepatitis", 22),
        ("evolve", "monks-1", 432),
        ("perceptron", "xo", 93),
    ],
)
def test_a_model_of_version_1_predicts_as_it_did(name, sample, correct):
    found = load_model(SAVED / f"version-1-{name}.json").apply_to([str(SAMPLES[sample].test)])
    assert found.scores.accuracy.part == correct


def test_clusters_of_version_1_take_the_rows_that_they_did():
    saved = load_model(SAVED / "version-1-kmeans.json")
    parts = [saved.apply_to([str(path)]) for path in (SAMPLES["iris"].train, SAMPLES["iris"].test)]
    sizes = sum(np.bincount(part.scores.predicted) for part in parts)
    assert sorted(sizes) == [39, 50, 61] and not parts[0].scores.total


def test_a_workspace_holds_the_data_itself(workspace_file):
    saved = load_workspace(workspace_file, STATE_TYPES)
    original = open_source(input_file("region-na.csv"))
    assert saved.sources[0].split.equals(original.split)
    assert np.isnan(saved.sources[0].split.train.cells).sum() == 1
    assert saved.sources[0].train.layout == original.train.layout
    assert saved.tabs["tree"].state.train.accuracy == (5, 5)
    assert is_workspace(workspace_file.rename(workspace_file.with_suffix(".zip")))


def test_a_newer_file_says_to_update(workspace_file, tmp_path):
    with ZipFile(workspace_file, "w") as archive:
        archive.writestr("ml-lab.json", '{"format": "ML Lab workspace", "version": 2}')
    with pytest.raises(LabError, match="newer ML Lab"):
        load_workspace(workspace_file, {})
    (tmp_path / "model.json").write_text('{"format": "ML Lab model", "version": 2}')
    with pytest.raises(LabError, match="newer ML Lab"):
        load_model(tmp_path / "model.json")


def test_damaged_bytes_give_our_message_or_the_same_data(workspace_file):
    whole, chance = workspace_file.read_bytes(), random.Random(0)
    original, refused = load_workspace(workspace_file, STATE_TYPES).sources[0].split, 0
    for trial in range(150):
        damaged = bytearray(whole[: chance.randrange(len(whole))] if trial % 3 == 0 else whole)
        if damaged:
            damaged[chance.randrange(len(damaged))] ^= chance.randrange(1, 256)
        workspace_file.write_bytes(damaged)
        try:
            assert load_workspace(workspace_file, STATE_TYPES).sources[0].split.equals(original)
        except LabError as error:
            refused += workspace_file.name in str(error)
    assert refused > 100


def numbers_in(value):
    """Each number in some JSON, as its container and its key."""
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in items:
        if isinstance(item, dict | list):
            yield from numbers_in(item)
        elif isinstance(item, int | float):
            yield value, key


@pytest.mark.parametrize("name", MODULES)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_an_edited_model_is_refused_or_safe_to_use(name, tmp_path):
    source, path = open_source(input_file("swap-train.csv")), tmp_path / "model.json"
    saved_model(name, source, path)
    document, refused = json.loads(path.read_text()), 0
    for container, key in list(numbers_in(document)):
        original = container[key]
        for container[key] in (-2, 0, 10**6, None):
            path.write_text(json.dumps(document))
            try:
                load_model(path).apply_to([input_file("swap-test.csv")]).scores.summary()
            except LabError:
                refused += 1
        container[key] = original
    assert refused


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_file(tmp_path / "notes", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LabError, match="No space left"):
        write_file(tmp_path / "notes", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes", "old")]


def test_a_place_that_cannot_be_written_gives_a_message(tmp_path):
    for path in (tmp_path / "no-such-folder" / "file", tmp_path):
        with pytest.raises(LabError, match="Cannot write"):
            write_file(path, "text")


KILLED_IN_MID_WRITE = """
import sys, time, zipfile
from pathlib import Path
from core.saving.workspaces import read_workspace, write_workspace

def stall(archive):
    archive.fp.flush()
    print("half written", flush=True)
    time.sleep(60)

packed = read_workspace(Path(sys.argv[1]))
zipfile.ZipFile._write_end_record = stall
write_workspace(packed, Path(sys.argv[1]))
"""


def test_being_killed_in_mid_write_loses_nothing(workspace_file):
    before, command = workspace_file.read_bytes(), [sys.executable, "-c", KILLED_IN_MID_WRITE]
    with subprocess.Popen([*command, workspace_file], stdout=subprocess.PIPE, cwd=ROOT) as writer:
        assert writer.stdout.readline().strip() == b"half written"
        writer.kill()
    assert workspace_file.read_bytes() == before
    assert load_workspace(workspace_file, STATE_TYPES).tabs["tree"].state.model.size > 1
