"""Noticing that the SQLite file is no longer the one that was opened.

SQLite would go on committing to a deleted file, and would lay its log over a replaced one.
"""

import os
from collections.abc import Callable
from pathlib import Path


class FileChanged(OSError):
    pass


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._path, self._log = path, Path(f"{path.resolve()}-wal")
        self._opened = path.stat()
        self._opened_log: os.stat_result | None = None
        self._written: int | None = self._opened.st_mtime_ns
        self.is_overwritten = self._is_log_gone = False

    def check_in_place(self) -> os.stat_result:
        if self.is_overwritten:
            raise FileChanged(
                f"{self._path} was touched or written over by another program. If you restored "
                "nothing, just restart the server. If you did, the old -wal file would spoil the "
                "copy: stop the server, move the file away with its -wal and -shm files, and copy "
                "the backup again"
            )
        found = _same_file(self._path, self._opened)
        if self._is_log_gone:
            self.check_log()
        return found

    def check_before_writing(self, has_other_writers: Callable[[], bool]) -> None:
        # Windows may update a file's time late, and refuses to copy over one that is open.
        if self._written not in (self.check_in_place().st_mtime_ns, None) and os.name != "nt":
            self.is_overwritten = not has_other_writers()
            self.check_in_place()

    def check_after_writing(self) -> None:
        self._written = self.check_in_place().st_mtime_ns

    def check_log(self) -> None:
        """Not at every commit: what goes to a deleted log can still be moved into the file."""
        self._is_log_gone = True
        self._opened_log = _same_file(self._log, self._opened_log)
        self._is_log_gone = False

    def note_own_write(self) -> None:
        """To a file that may be elsewhere now, so that its time cannot be read."""
        self._written = None


def _same_file(path: Path, known: os.stat_result | None) -> os.stat_result:
    advice = "under the running server. Put it back, or restart the server"
    try:
        found = path.stat()
    except OSError:
        raise FileChanged(f"{path} was deleted or moved {advice}") from None
    if known and not os.path.samestat(found, known):
        raise FileChanged(f"{path} was replaced {advice}")
    return found
