"""The host for rooms in a browser. `web/pocket/worker.js` gives it one message at a time."""

import json
import math
import time
import traceback
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random, SystemRandom
from typing import Any, TypeVar, TypeVarTuple

from tenphases.engine.refusals import Refusal
from tenphases.pocket import backup
from tenphases.pocket.encoding import encode
from tenphases.pocket.listings import Listings
from tenphases.pocket.open_room import OpenRoom, Post, Watcher
from tenphases.pocket.store import Database, Store
from tenphases.rooms.codes import new_code
from tenphases.rooms.entries import Entry
from tenphases.rooms.host import Cells, Queue, Visit
from tenphases.rooms.json_types import Encoded
from tenphases.rooms.kinds import KINDS
from tenphases.rooms.operations import OPERATIONS
from tenphases.rooms.operations.declaration import Download
from tenphases.rooms.operations.in_circle import follow_circle
from tenphases.rooms.refusals import Error, NotFound
from tenphases.rooms.room import Caller, Room
from tenphases.rooms.tokens import hash_token, new_token

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

RETRY_SECONDS = 3.0


@dataclass
class PocketHost:
    """The browser as it serves one request."""

    store: Store
    clock: Callable[[], float]
    random: Random
    language: str
    room_at: Callable[[str, str], OpenRoom[Any]]
    sharing: None = None

    @cached_property
    def index(self) -> Listings:
        return Listings(self.store)

    def now(self) -> float:
        return self.clock()

    def new_token(self) -> str:
        self.store.keep_token(token := new_token(self.random))
        return token

    async def guest_addresses(self) -> list[str]:
        return []

    async def create(self, kind: type[Room], entries: Sequence[Entry]) -> str:
        room = kind()
        rows = room.add(entries, self.now())
        while True:
            code = new_code(self.random, kind.code_length)
            if await self.store.append(code, room, rows):  # or else the code is taken
                return code

    async def exists(self, code: str) -> bool:
        return bool(await self.store.read(code))

    async def open(self, kind: type[Room], code: str) -> OpenRoom[Any]:
        room = self.room_at(kind.kind, code)
        await room.catch_up()
        return room

    async def discard(self, code: str, version: int) -> None:
        await self.store.delete(code, version)

    async def workbook(self, title: str, rows: Cells) -> bytes:
        from tenphases.workbook import workbook  # not before it is needed: a phone starts sooner

        return workbook(title, rows)

    async def compute(
        self, queue: Queue, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> Encoded[T]:
        return Encoded(encode(job(*arguments)))


class Pocket:
    """Only a room that the page watches stays open, so bots and the timer wait while it is away."""

    def __init__(
        self, database: Database, post: Post, clock: Callable[[], float] = time.time
    ) -> None:
        self._store, self._post, self._clock = Store(database), post, clock
        self._random = SystemRandom()
        self._rooms: dict[tuple[str, str], OpenRoom[Any]] = {}
        self._retry_at: float | None = None

    async def receive(self, written: str, file: Any = None) -> str:
        """Do what a message of the page says, with its `file` if it has one: an ArrayBuffer.

        Answers with an `answer` or an `error`, as JSON.
        """
        language = "en"
        try:
            message = json.loads(written)
            language = message.pop("language")
            host = PocketHost(self._store, self._clock, self._random, language, self._open)
            answer = await self._obey(host, message, file.to_bytes() if file else b"")
            return f'{{"answer":{_written(answer).decode()}}}'
        except Exception as error:
            if not isinstance(error, Refusal):
                traceback.print_exc()
            refusal = error if isinstance(error, Refusal) else Refusal("pocket_fault")
            return encode({"error": Error.of(refusal, language)}).decode()
        finally:
            self._rooms = {key: room for key, room in self._rooms.items() if room.watchers}

    def seconds_to_wake(self) -> float:
        """When to send `wake`: infinity for never."""
        if self._retry_at is not None:
            return min(max(self._retry_at - self._clock(), 0), RETRY_SECONDS)
        due = min((room.live.wake_at for room in self._rooms.values()), default=math.inf)
        return max(due - self._clock(), 0)

    async def _obey(self, host: PocketHost, message: Any, file: bytes) -> object:
        match message:
            case {"type": "call", "name": name, "request": request, "token": token}:
                given = {**request, "body": request, "file": file}
                return await self._call(host, name, given, token)
            case {"type": "watch", "link": link, "kind": kind, "code": code, "token": token}:
                watcher = Watcher(token and hash_token(token), message.get("seen"))
                (room := self._open(kind, code)).watchers[link] = watcher
                await self._wake()
                await follow_circle(host, room)
            case {"type": "seen", "link": link, "round": number}:
                for room in self._rooms.values():
                    if link in room.watchers:
                        room.watchers[link].seen = number
                await self._wake()
            case {"type": "unwatch", "link": link}:
                for room in self._rooms.values():
                    room.watchers.pop(link, None)
            case {"type": "restore"}:
                return await backup.restore(
                    file, message.get("circles", {}), self._store, self._clock()
                )
            case {"type": "wake"}:
                await self._wake()
        return None

    async def _call(
        self, host: PocketHost, name: str, given: dict[str, Any], token: str | None
    ) -> object:
        operation = OPERATIONS[name]
        if operation.room_type is None:
            return await operation.run(host, **operation.read(given))
        room = await host.open(operation.room_type, given["code"])
        visit = Visit(host, room, token and hash_token(token))
        if not room.live.admits(given["code"], visit.token_hash, host.now()):
            raise NotFound("no_such_room")
        await follow_circle(host, room)
        return await operation.run(visit, **operation.read(given))

    def _open(self, kind: str, typed_code: str) -> OpenRoom[Any]:
        code = KINDS[kind].room_type.stored_code(typed_code) or ""
        if (kind, code) not in self._rooms:
            self._rooms[kind, code] = OpenRoom(code, kind, self._store, self._post, self._clock)
        return self._rooms[kind, code]

    async def _wake(self) -> None:
        """Show what time or another tab has changed, and let a bot move if it is due.

        If that fails, it is soon tried again.
        """
        self._retry_at = self._clock() + RETRY_SECONDS
        for room in self._rooms.values():
            await self._do_what_is_due(room)
        self._retry_at = None

    async def _do_what_is_due(self, room: OpenRoom[Any]) -> None:
        if due := room.live.due(await room.catch_up(), self._clock(), self._random):
            result = due.job and due.job()
            await room.change(
                lambda r: due.command(r, Caller(None, self._clock(), self._random), result)
            )


def _written(answer: object) -> bytes:
    if isinstance(answer, Download):
        content = b64encode(answer.content).decode()
        return encode({"name": answer.name, "type": answer.media_type, "base64": content})
    return answer.json if isinstance(answer, Encoded) else encode(answer)
