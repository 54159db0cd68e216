"""Every learner on every file, and on degenerate ones: a sound result or a clear message."""

import json

import pytest

from core.learners import MODULES
from tests.degenerate import DEGENERATE
from tests.support import INPUTS, REAL_FILES

SHORT_RUNS = {
    "evolve": ["--generations", 3, "--population", 10],
    "perceptron": ["--epochs", 3],
    "kmeans": ["--restarts", 1],
}
FILES = [
    path
    for folder in (INPUTS, REAL_FILES)
    for path in sorted(folder.rglob("*"))
    if path.is_file() and path.name != "README.md"
]
SEPARABLE = ("one column missing", "huge", "tiny", "500 classes", "all distinct")


def outcome(ml_lab, name, *words):
    """The checked JSON, or None after a refusal."""
    run = ml_lab(name, *words, *SHORT_RUNS.get(name, []), "--json")
    if run.exit_code:
        message = run.stderr.splitlines()[-1]
        assert run.exit_code == 2 and run.stderr.count("Error: ") == 1 and len(message) > 25
        return None
    facts = json.loads(run.stdout)
    if scores := facts.get("train"):
        matrix = scores["confusion"]
        assert sum(map(sum, matrix)) == scores["total"] == len(scores["predictions"]) > 0
        assert sum(row[at] for at, row in enumerate(matrix)) == scores["correct"]
        assert name != "tree" or scores["correct"] >= scores["baseline_correct"]
    else:
        assert facts["model"]["sse"] >= 0 and min(facts["model"]["sizes"]) > 0
    return facts


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_learner_on_a_file(ml_lab, path):
    results = {name: outcome(ml_lab, name, path) for name in MODULES}
    inspected = ml_lab("inspect", path, "--json")
    is_labelled = inspected.exit_code == 0 and json.loads(inspected.stdout)["classes"]
    assert bool(results["tree"]) == bool(results["evolve"]) == bool(is_labelled)


@pytest.mark.parametrize("case", DEGENERATE)
@pytest.mark.parametrize("name", MODULES)
def test_a_learner_on_a_degenerate_file(ml_lab, tmp_path, name, case):
    (path := tmp_path / "data.csv").write_text(DEGENERATE[case])
    facts = outcome(ml_lab, name, path, path)
    overflows = name == "knn" and case == "huge"  # no distance can hold it, and the message says so
    if name in ("tree", "knn") and case in SEPARABLE and not overflows:
        assert facts["test"]["accuracy"] == 1
