"""A room that this tab has open. Other tabs may change it, so the store has the last word."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tenphases.engine.refusals import Refusal
from tenphases.pocket.encoding import encode
from tenphases.pocket.store import Store
from tenphases.rooms.kinds import KINDS, is_other_kind
from tenphases.rooms.live import LiveRoom
from tenphases.rooms.refusals import Damaged, NotFound
from tenphases.rooms.room import Change, Deletion, Room
from tenphases.rooms.tables.live import LiveTable
from tenphases.rooms.tables.reactions import Reacted

R = TypeVar("R", bound=Room)
T = TypeVar("T")

Post = Callable[[int, str], None]
"""Sends a link of the page a message, as JSON."""


@dataclass
class Watcher:
    token_hash: str | None
    seen: int | None
    is_told: bool = False


class OpenRoom(Generic[R]):
    def __init__(
        self, code: str, kind: str, store: Store, post: Post, clock: Callable[[], float]
    ) -> None:
        self.live: LiveRoom[R] = KINDS[kind](code, encode, clock())
        self.watchers: dict[int, Watcher] = {}
        """By the number of the page's link."""
        self._store, self._post, self._clock = store, post, clock
        self._room: R | None = None

    async def read(self, look: Callable[[R], T]) -> T:
        return look(await self.catch_up())

    async def change(self, command: Callable[[R], Change]) -> R:
        while True:
            room = await self.catch_up()
            change = command(room)
            if not change:
                return room
            self._room = None  # until the store has agreed
            if isinstance(change, Deletion):
                if await self._store.delete(self.live.code, room.version):
                    self._dismiss(NotFound("no_such_room"))
                    return room
            elif await self._store.append(self.live.code, room, room.add(change, self._clock())):
                self._room = room
                self._show(room)
                return room

    def note_call(self, token_hash: str | None) -> None:
        """Nothing runs here unless it is watched, so a call keeps nobody present."""

    async def react(self, reacted: Reacted) -> None:
        assert isinstance(self.live, LiveTable)
        self.live.timing.reactions.add(reacted)
        await self.catch_up()

    async def catch_up(self) -> R:
        """Read what other tabs have stored, and show whatever is new."""
        room, now = self._room, self._clock()
        if room is None or room.changed_at > now:  # the clock may have been set back
            room = self.live.room_type()
        # The last known entry is read again, to learn if the store still has it.
        known = room.version
        rows = await self._store.read(self.live.code, since=known)
        self._room = None
        if known and not rows:
            return await self.catch_up()
        if not rows or (not known and is_other_kind(rows[0], room.kind)):
            raise self._dismiss(NotFound("no_such_room"))
        try:
            room.replay(rows[1:] if known else rows, now)
            self._show(room)
        except Exception as error:
            raise self._dismiss(Damaged("damaged")) from error
        self._room = room
        return room

    def _show(self, room: R) -> None:
        now = self._clock()
        is_new = self.live.refresh(room, self.watchers.values(), now)
        for link, watcher in list(self.watchers.items()):
            if is_new or not watcher.is_told:
                watcher.is_told = True
                try:
                    seen = self.live.seen_by(watcher.token_hash, now).decode()
                    self._post(link, f'{{"type":"{room.kind}","{room.kind}":{seen}}}')
                except Refusal as refusal:
                    self._end(link, refusal)

    def _dismiss(self, why: Refusal) -> Refusal:
        for link in list(self.watchers):
            self._end(link, why)
        return why

    def _end(self, link: int, why: Refusal) -> None:
        del self.watchers[link]
        self._post(link, f'{{"type":"refused","code":"{why.code}"}}')
