"""The data files that were opened last, with how they were read."""

import json
from dataclasses import asdict, replace
from pathlib import Path

from PySide6.QtCore import QSettings

from core.readers.preview import Request
from core.sources import Source

MOST = 10
_KEY = "recent"


def requests() -> list[Request]:
    import msgspec  # on use, to keep it out of the launch

    try:
        return msgspec.json.decode(str(QSettings().value(_KEY, "[]")), type=list[Request])
    except msgspec.MsgspecError:
        return []  # written by another version


def remember(source: Source) -> None:
    if source.sample or not source.train.paths:
        return
    given = Request.behind(source)
    train, test = (
        [str(Path(path).absolute()) for path in paths] for paths in (given.train, given.test)
    )
    others = [each for each in requests() if list(each.train) != train]
    latest = replace(given, train=train, test=test, holdout=None)
    QSettings().setValue(_KEY, json.dumps([asdict(each) for each in [latest, *others][:MOST]]))


def forget() -> None:
    QSettings().remove(_KEY)
