"""Set ML Lab up in a local environment, if need be, and run it.

python run.py [ARGUMENTS]     the window, or any ml-lab command
python run.py test [...]      the tests
python run.py bench [NAME]    the benchmarks
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# word: (the optional dependencies that it needs, the module that it runs)
TASKS = {"test": ("test", ["pytest", "-n", "auto"]), "bench": ("bench", ["tests.benchmarks"])}


def install(extra: str) -> None:
    """Again only if the project's description, its place or the Python has changed."""
    facts = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {sys.version_info[:2]}".encode()
    fingerprint, stamp = hashlib.sha256(facts).hexdigest(), ENVIRONMENT / f"installed-{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Setting ML Lab up in .venv; the first time takes a minute or two.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", str(ENVIRONMENT)], stdout=sys.stderr):
        sys.exit(
            "Python could not make an environment. On Debian or Ubuntu: apt install python3-venv"
        )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-e", f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            "The installation failed; pip's message is above. The first run needs the network."
        )
    for installed in {"", extra}:
        (ENVIRONMENT / f"installed-{installed}").write_text(fingerprint)


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file also meets older Pythons)
        sys.exit("ML Lab needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    if words and words[0] in TASKS:
        extra, module = TASKS[words[0]]
        install(extra)
        return subprocess.call([str(PYTHON), "-m", *module, *words[1:]], cwd=ROOT)
    install("")
    return subprocess.call([str(PYTHON), "-P", "-m", "gui_lab", *words])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
