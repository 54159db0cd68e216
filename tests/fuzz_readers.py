"""Damage small files of every format, and see that reading gives data or our own error.

Run it for as long as you like: python -m tests.fuzz_readers [SECONDS] [SEED]
"""

import io
import random
import sys
import zipfile
from functools import cache

from core.errors import LabError
from core.readers.files import read, read_like
from core.readers.reading import ReadOptions
from core.samples import SAMPLES
from tests.core.reading_support import ods_bytes, xls_bytes, xlsx_bytes
from tests.fuzzing import fuzz
from tests.support import INPUTS

TOKENS = [
    *(bytes([byte]) for byte in b"\"',;\t \n\r#%?{}@\\\0\xff\xe9-.0_"),
    *(
        b"P1\n",
        b"P4\n",
        b"NA",
        b"inf",
        b"1e308",
        b"-1e308",
        b"1e-320",
        b"9" * 12,
        b"9" * 5000,
        b"class",
    ),
    *(
        b"@data\n",
        b"\xef\xbb\xbf",
        b"\xff\xfe",
        b"Total",
        b"\n\n",
        b"1,234",
        "²٣−".encode(),
        b"XFD",
    ),
]
OPTIONS = [
    *[{}] * 12,
    *(
        {"header": True},
        {"header": False},
        {"skip": 1},
        {"skip": 2, "header": True},
        {"target": "1"},
    ),
    *({"separator": name} for name in ("comma", "spaces", "gaps", "tab")),
    *({"categorical": ("all",)}, {"numeric": ("1",)}, {"keep": ("1",)}, {"decimal": "comma"}),
    *({"encoding": "utf-16"}, {"missing": ("1", "a")}, {"plain": True}, {"target": "none"}),
]


@cache
def whole_files():
    sheet = [["size", "town", "class"], *([n / 4, f"t{n % 3}", n % 2] for n in range(12))]
    samples = [b"".join(each.train.read_bytes().splitlines(True)[:39]) for each in SAMPLES.values()]
    return [
        *(path.read_bytes() for path in sorted(INPUTS.glob("*.*"))),
        *samples,
        *(book(Data=sheet, Notes=[["about"]]) for book in (xlsx_bytes, xls_bytes, ods_bytes)),
        b"play\tstay\nHOT\tWINDY\nstay\ttrue\tfalse\nplay\tfalse\tfalse\n",
        b"name\tlegs\tkind\nstring\td\td\nmeta\t\tclass\nant\t6\tsmall\ncow\t4\tbig\n",
        b"@relation r\n@attribute a real\n@attribute 'b c' {x,'y z'}\n@data\n{0 1,1 'y z'}\n2,x\n",
        b"EI, a-1, " + b"ACGT" * 15 + b"\nN, a-2, " + b"TTGA" * 15 + b"\n",
        b"P4\n#X\n9 2\n\x12\x80\x34\x00" * 2,
        "".join(f"{n / 8};{n * 37};k{n % 2}\n" for n in range(60)).replace(".", ",").encode(),
        "".join(f"{n / 8} {n * 37} k{n % 2}\n" for n in range(60)).encode(),
    ]


def damaged(data, rng):
    if data.startswith(b"PK") and rng.random() < 0.8:
        return _damaged_inside(data, rng)
    for _ in range(rng.choice([1, 1, 2, 4, 10])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 3, 20, len(data)])
        new = rng.choice([b"", rng.choice(TOKENS), rng.choice(TOKENS), data[start:end] * 2])
        if data.startswith(b"\xd0\xcf"):  # anything but overwriting would only cut the container
            new = rng.randbytes(rng.choice([1, 2, 4]))
            end = start + len(new)
        data = data[:start] + new + data[end:]
    return data


def _damaged_inside(archive, rng):
    source, output = zipfile.ZipFile(io.BytesIO(archive)), io.BytesIO()
    victim = rng.choice(
        [n for n in source.namelist() if "sheet" in n or "content" in n or "book" in n]
    )
    with zipfile.ZipFile(output, "w") as target:
        for name in source.namelist():
            target.writestr(
                name, damaged(source.read(name), rng) if name == victim else source.read(name)
            )
    return output.getvalue()


def try_one(seed, folder):
    """Whether the damaged file was read. Any exception but LabError is a fault."""
    rng = random.Random(seed)
    whole = rng.choice(whole_files())
    paths = [folder / "whole", folder / "damaged"]
    for path, content in zip(paths, (whole, damaged(whole, rng)), strict=True):
        path.write_bytes(content)
    try:
        reading = read([str(rng.choice(paths))], ReadOptions(**rng.choice(OPTIONS)))
        test = read_like([str(paths[1])], reading)
    except LabError:
        return False
    for data in (reading.dataset, test.dataset, reading.dataset.followed_by(test.dataset)):
        data.check()
    return True


if __name__ == "__main__":
    sys.exit(fuzz(try_one, *map(int, sys.argv[1:])))
