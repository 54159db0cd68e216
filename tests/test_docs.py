"""The examples in the docs run, and their links lead somewhere."""

import re
import shlex

import pytest
from click.testing import CliRunner

from gui_lab.cli.main import main
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def commands(page):
    text = "\n".join(blocks(page, "console")).replace("\\\n", " ")
    return re.findall(r"^\$ ml-lab (.+)", text, re.M)


def named(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


@named([page for page in PAGES if blocks(page, "python")])
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(blocks(page, "python")), page.name, "exec"), {"__name__": "builtins"})


@named([page for page in PAGES if commands(page)])
def test_commands_run(page, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    for command in commands(page):
        words = shlex.split(command.partition(" > ")[0], comments=True)
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == 0, f"ml-lab {command}: {result.stderr}"


@named(PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
