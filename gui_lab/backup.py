"""The copy of unsaved work that the next start offers back after a crash."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QStandardPaths

from core.saving.kinds import WORKSPACE_SUFFIX


class Backup:
    """Its lock lasts as long as its window, so a free one means a crash."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)  # stale only when its process has gone, however old

    @classmethod
    def new(cls) -> "Backup":
        backup = cls(_backup_folder() / f"{os.urandom(8).hex()}{WORKSPACE_SUFFIX}")
        backup._lock.tryLock(0)
        return backup

    @classmethod
    def left_by_a_crash(cls) -> "Backup | None":
        copies = (cls(path) for path in _backup_folder().glob(f"*{WORKSPACE_SUFFIX}"))
        return next((copy for copy in copies if copy._lock.tryLock(0)), None)

    def discard(self) -> None:
        for path in self.path.parent.glob(f"*{self.path.name}*"):  # also half-written drafts
            if path.suffix != ".lock":
                with suppress(OSError):
                    path.unlink()
        self._lock.unlock()


def _backup_folder() -> Path:
    place = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    folder = Path(place) / "unsaved"
    with suppress(OSError):  # the first backup then says why it cannot be written
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
