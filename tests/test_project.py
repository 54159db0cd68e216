"""Rules about the project's own shape."""

import ast
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter

from tests.support import ROOT

SOURCES = [path for package in ("core", "gui_lab") for path in (ROOT / package).rglob("*.py")]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in SOURCES}


def imports_of(path):
    """Also those inside functions."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                yield whole if whole in MODULES else node.module


def test_core_never_imports_qt_or_the_window():
    roots = {
        name.split(".")[0] for path in (ROOT / "core").rglob("*.py") for name in imports_of(path)
    }
    assert "numpy" in roots and not roots & {"PySide6", "pyqtgraph", "shiboken6", "gui_lab"}


def test_nothing_imports_a_network_library_and_only_the_workers_pipes_use_pickle():
    for module, path in MODULES.items():
        roots = {name.split(".")[0] for name in imports_of(path)}
        assert not roots & {"socket", "urllib", "http", "requests"}, module
        assert "pickle" not in roots or module.startswith("gui_lab.jobs."), module


def test_there_are_no_import_cycles():
    graph = {module: set(imports_of(path)) & MODULES.keys() for module, path in MODULES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_every_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {module_name(path.with_name("__init__.py")) for path in SOURCES}
    assert set(listed) == folders | {"gui_lab_data", "gui_lab_resources"}


def test_a_learners_command_loads_no_heavy_library():
    script = (
        "import sys; from gui_lab.cli.main import main\n"
        "for name in ('knn', 'kmeans', 'tree', 'evolve', 'perceptron'):\n"
        "    main([name, 'sample:iris'], standalone_mode=False)\n"
        "print(sorted({'PySide6', 'scipy', 'jinja2', 'chardet'} & sys.modules.keys()))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT, check=True)
    assert run.stdout.splitlines()[-1] == b"[]"
