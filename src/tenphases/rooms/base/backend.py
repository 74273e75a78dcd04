"""The base class of a program that hosts rooms: the server, a browser worker, a command, a test."""

from collections.abc import Iterable
from random import Random
from typing import Any

from tenphases.engine.json_bytes import read_json
from tenphases.rooms import limits
from tenphases.rooms.base.display import Display
from tenphases.rooms.base.facilities import Facilities, Lock
from tenphases.rooms.base.open_room import OpenRoom
from tenphases.rooms.base.refusals import NotFound
from tenphases.rooms.base.store import DELETED, UNNAMED, Store


class Backend(Facilities):
    """A host for rooms, which loads each room from the store once and then caches it in memory."""

    def __init__(self, store: Store, random: Random, kinds: Iterable[type[Display[Any]]]) -> None:
        super().__init__(store, random)
        self.open_rooms: dict[str, OpenRoom[Any]] = {}
        self._kinds = {each.room_type.kind: each for each in kinds}
        self._opening: dict[str, Lock] = {}
        self._started_at = self.now()

    async def open(self, code: str) -> OpenRoom[Any]:
        """Return the room that is stored under `code`, up to date with the store.

        Raise `NotFound` if there is no such room, or `Damaged` if its entries cannot be replayed.
        """
        if code not in self.open_rooms:
            try:
                async with self._opening.setdefault(code, self.new_lock()):
                    if code not in self.open_rooms:
                        return await self._load(code)
            finally:
                self._opening.pop(code, None)
        opened = self.open_rooms[code]
        await opened.catch_up()
        return opened

    def note_changes(self) -> None:
        """Make every open room read the store again, since another writer may have changed it."""
        for opened in self.open_rooms.values():
            opened.note_version()
            opened.alarm.set(0)

    async def erase_expired(self) -> None:
        """Erase the rooms that were deleted too long ago to restore, and empty unnamed circles."""
        count = await self.store.erase_old(DELETED, self.now() - limits.UNDO_SECONDS)
        if count + await self.store.erase_old(UNNAMED, float("inf")):
            self.note_changes()

    def note_closed(self, opened: OpenRoom[Any]) -> None:
        del self.open_rooms[opened.code]

    async def _load(self, code: str) -> OpenRoom[Any]:
        if not (rows := await self.store.read(code, since=0)):
            raise NotFound("no_such_room")
        try:
            kind = self._kinds[read_json(rows[0].body.encode())["kind"]]
        except (ValueError, LookupError, TypeError) as error:
            raise self.damage(code, 1, error) from error
        room = kind.room_type(code)
        await self.replay(room, rows)
        circle = await self.open(room.circle_id) if room.circle_id else None
        # Another caller, who came after an earlier load had failed, may have opened it meanwhile.
        if code in self.open_rooms:
            return self.open_rooms[code]
        # In a lone process, a circle that had a recent visitor would still be in memory. So only
        # just after startup is there doubt about who is present in a newly loaded circle.
        unsure_from = self.now() if circle or self.has_peers else self._started_at
        display = kind(code, self.encode, unsure_from + limits.SOCKET_GRACE_SECONDS)
        display.presence.backend_started = self._started_at
        opened = self.open_rooms[code] = OpenRoom(self, room, display, circle)
        # In a shared store, a change may have been announced and missed since the rows were read.
        opened.note_version(None if self.store.is_shared else room.version)
        await opened.show()
        return opened
