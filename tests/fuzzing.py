"""Runs a fuzzer's trials for a while, under a memory cap, and lists each distinct fault."""

import faulthandler
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

MEMORY_CAP = 2 * 2**30
PATIENCE_SECONDS = 20


def fuzz(try_one, seconds=120, seed=0):
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    warnings.simplefilter("error")
    first, faults, end = seed, set(), time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as folder:
        while time.monotonic() < end:
            print(f"\rseed {seed}", end="", file=sys.stderr)  # stays in sight after a crash
            faulthandler.dump_traceback_later(PATIENCE_SECONDS, exit=True)
            try:
                try_one(seed, Path(folder))
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                if (place.filename, place.lineno) not in faults:
                    faults.add((place.filename, place.lineno))
                    print(f"\nSeed {seed}:\n{traceback.format_exc(-3)}")
            seed += 1
    print(f"\n{seed - first:,} files, {len(faults)} faults")
    return len(faults)
