"""Every learner on every file, and on degenerate ones: a sound result or a clear message."""

import json

import pytest

from core.learners import MODULES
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


def lines(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


DEGENERATE = {
    "one row": lines("x,y,class", [(1, 2, "a")]),
    "only a class": lines("class", "aabb"),
    "constant columns": lines("x,colour,class", [(1, "red", c) for c in "aabab"]),
    "all missing": lines("x,y,class", [("?", "", c) for c in "aabab"]),
    "one column missing": lines("x,y,class", [("?", n, c) for n, c in enumerate("aaabb")]),
    "no class in any row": lines("x,y,class", [(n, n * n, "?") for n in range(5)]),
    "huge": lines(
        "x,y,class",
        [(x, y, c) for x, c in (("-1e308", "a"), ("1e308", "b"), ("1.7e308", "b")) for y in (1, 2)],
    ),
    "tiny": lines("x,class", [("0", "a"), ("0", "a"), ("5e-324", "b"), ("1e-323", "b")]),
    "infinite": lines("x,y,class", [("inf", 1, "a"), ("-inf", 2, "b"), (3, 3, "a"), (4, 4, "b")]),
    "500 classes": lines("x,class", [(n // 2 + n % 2 / 9, f"c{n // 2}") for n in range(1000)]),
    "all distinct": lines("word,x,class", [(f"w{n}", n % 7, "ab"[n % 7 > 3]) for n in range(60)]),
}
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
