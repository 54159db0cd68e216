import pytest

from tests.core.reading_support import Files


@pytest.fixture
def files(tmp_path):
    """Writes a file and reads it: `files.read("a,class\\n1,x\\n")`."""
    return Files(tmp_path)
