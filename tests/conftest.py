import os

import pytest
from hypothesis import HealthCheck, settings

from core.errors import LabError
from gui_lab.cli.display import prepare_for_window
from tests.command import Command

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
try:
    prepare_for_window()
except LabError as error:
    pytest.exit(str(error), returncode=2)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--actions", type=int, default=400, help="length of the random-action test")
    parser.addoption("--action-seed", type=int, default=0, help="its seed")


@pytest.fixture
def ml_lab():
    return Command()
