"""Open an old Excel file in a process of its own, to see whether that is safe.

One damaged number can make calamine ask for gigabytes, and if that fails it ends the whole process
instead of raising. Run as a script, this reads the workbook from its standard input.
"""

import io
import subprocess
import sys

MEMORY_CAP = 2**30


def require_sound(data: bytes) -> None:
    """Raises CalledProcessError for a workbook that calamine cannot open."""
    subprocess.run([sys.executable, "-P", __file__], input=data, capture_output=True, check=True)


if __name__ == "__main__":
    from python_calamine import CalamineWorkbook

    if sys.platform == "linux":  # the other systems have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
