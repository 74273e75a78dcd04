"""Looks after the disk that holds a SQLite file: its free space, and a few daily backups."""

import asyncio
import logging
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path

from tenphases.engine.refusals import Refusal
from tenphases.server import limits, metrics
from tenphases.server.errors import HttpRefusal
from tenphases.server.store.database import back_up
from tenphases.server.store.store import Store

_BACKUP_NAME = "tenphases-{}.db"
_ANY_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"

log = logging.getLogger(__name__)


def backup_name(day: date) -> str:
    return _BACKUP_NAME.format(day.isoformat())


class Disk:
    def __init__(self, database: Path, backups_kept: int) -> None:
        self.database, self._backups_kept = database, backups_kept
        self.backup_folder = Path(f"{database}-backups")
        self.backup_failure: Refusal | None = None
        """Why the last daily backup was not made, if it was not."""
        self._free = limits.DISK_RESERVE_BYTES

    def free_bytes(self) -> int:
        """Return the disk's free space. Log when it has become nearly full, or has room again."""
        was_low = self._free < limits.DISK_RESERVE_BYTES
        with suppress(OSError):  # the store reports a folder that has gone
            self._free = shutil.disk_usage(self.database.parent).free
        metrics.DISK_FREE.set(self._free)
        if (self._free < limits.DISK_RESERVE_BYTES) != was_low:
            news = "has room again" if was_low else "is nearly full, so new games are refused"
            log.warning("The disk of %s %s: %d MB free", self.database, news, self._free // 10**6)
        return self._free

    def is_nearly_full(self) -> bool:
        return self.free_bytes() < limits.DISK_RESERVE_BYTES

    def check_room_for_game(self) -> None:
        """Refuse a new game if the disk is nearly full, so that those in play can finish."""
        if self.is_nearly_full():
            raise HttpRefusal(503, "disk_nearly_full", retry_after=int(limits.DISK_CHECK_SECONDS))

    def backups(self) -> list[Path]:
        """Return the daily backups, the oldest first."""
        return sorted(self.backup_folder.glob(_BACKUP_NAME.format(_ANY_DAY)))

    def back_up_to(self, copy: Path) -> None:
        """Copy the database to a new file. Refuse if that would leave the disk nearly full."""
        try:
            copy.parent.mkdir(mode=0o700, exist_ok=True)
            left = shutil.disk_usage(copy.parent).free - self.database.stat().st_size
        except OSError as error:
            raise Refusal("backup_failed", place=str(copy), reason=error.strerror) from None
        if left < limits.DISK_RESERVE_BYTES:
            raise Refusal("no_room_for_backup")
        back_up(self.database, copy)

    def back_up_daily(self, today: date) -> None:
        """Make the day's backup, unless it exists, and delete all but the newest few backups."""
        copy = self.backup_folder / backup_name(today)
        if not self._backups_kept or copy in self.backups():
            return
        _delete([*self.backup_folder.glob(".*.partial*")])  # left by a server that was killed
        self.back_up_to(copy)
        # Today's counts as the newest, even if the clock was once ahead.
        backups = sorted(self.backups(), key=lambda each: each == copy)
        _delete(backups[: -self._backups_kept])

    async def keep_checking(self, store: Store) -> None:
        """Check the free space and make each day's backup, until cancelled."""
        await asyncio.sleep(limits.FIRST_BACKUP_SECONDS)
        while True:
            self.free_bytes()
            try:
                await store.check_file()  # a file that was swapped must not push out good backups
                await asyncio.to_thread(self.back_up_daily, date.today())
                self.backup_failure = None
            except Refusal as refusal:
                if not self.backup_failure:
                    log.error("The daily backup was not made. %s", refusal)
                self.backup_failure = refusal
            await asyncio.sleep(limits.DISK_CHECK_SECONDS)


def _delete(files: list[Path]) -> None:
    for file in files:
        with suppress(OSError):  # on Windows, another program may have it open
            file.unlink()
