"""Compile LaTeX, for the tests that need to."""

import shutil
import subprocess

import pytest


def compiled_log(source):
    """Run pdflatex on a file, which must succeed with no character lost."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", source.name]
    run = subprocess.run(command, cwd=source.parent, capture_output=True)
    log = source.with_suffix(".log").read_text(encoding="latin-1")
    assert run.returncode == 0, log[-2000:]
    assert "Missing character" not in log
    return log
