"""The backend that runs rooms inside the browser, with no server.

The web worker `web/pocket/worker.js` passes it the page's messages, one at a time.
"""

import json
import time
import traceback
from base64 import b64encode
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from random import SystemRandom
from typing import Any, TypeVar, TypeVarTuple

from tenphases.coach.steps import Steps
from tenphases.engine.refusals import Refusal
from tenphases.pocket import backup
from tenphases.pocket.store import Database, Store
from tenphases.rooms.base.declaration import Download
from tenphases.rooms.base.json_types import Encoded, encode
from tenphases.rooms.base.open_room import OpenRoom
from tenphases.rooms.base.refusals import Damaged, Error, NotFound, Unavailable, UnknownToken
from tenphases.rooms.base.request import Cells, Request
from tenphases.rooms.base.sequential import RETRY_SECONDS, SequentialBackend
from tenphases.rooms.base.tokens import hash_token
from tenphases.rooms.operations import KINDS, OPERATIONS

Post = Callable[[int, str], None]
"""A callback that sends a JSON message to the page, for the subscription with that number."""
Pause = Callable[[float], Awaitable[None]]
"""A callback that reports a slow call's progress (0 to 1) and lets other messages run first."""

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_SECONDS_BETWEEN_PAUSES = 0.03
_ROOM_TYPES = {each.room_type.kind: each.room_type for each in KINDS}


@dataclass(eq=False)
class _Link:
    """The page's subscription to a room's updates, which lasts until it is cancelled or refused."""

    post: Callable[[str], None]
    kind: str
    code: str
    token: str | None
    seen: int | None
    room: OpenRoom[Any] | None = None

    def __post_init__(self) -> None:
        self.token_hash = hash_token(self.token) if self.token else None

    def show(self, view: bytes) -> None:
        self.post(f'{{"type":"{self.kind}","{self.kind}":{view.decode()}}}')

    def end(self, why: Refusal) -> None:
        self.post(f'{{"type":"refused","code":"{why.code}"}}')


class _PocketRequest(Request):
    backend: "Pocket"
    pause: Pause | None = None

    async def compute_in_steps(
        self, job: Callable[[*Arguments], Steps[T]], *arguments: *Arguments
    ) -> Encoded[T]:
        steps, pause_at = job(*arguments), 0.0
        while True:
            try:
                share = next(steps)
            except StopIteration as end:
                return Encoded(encode(end.value))
            if self.pause and time.monotonic() >= pause_at:
                await self.pause(share)
                pause_at = time.monotonic() + _SECONDS_BETWEEN_PAUSES

    def issued(self, token: str) -> str:
        self.backend.store.keep_token(token)
        return token

    async def workbook(self, title: str, rows: Cells) -> bytes:
        from tenphases.workbook import workbook  # not before it is needed: a phone starts sooner

        return workbook(title, rows)


class Pocket(SequentialBackend):
    """The backend that runs rooms in the browser, on the device's own storage.

    A room stays loaded only while the page watches it, so bots and the turn timer wait otherwise.
    """

    store: Store

    def __init__(
        self, database: Database, post: Post, clock: Callable[[], float] = time.time
    ) -> None:
        self._post, self._clock = post, clock
        super().__init__(Store(database, clock), SystemRandom(), KINDS)
        self._links: dict[int, _Link] = {}
        self._is_upgraded = False

    def now(self) -> float:
        return self._clock()

    async def receive(self, written: str, file: Any = None, pause: Pause | None = None) -> str:
        """Handle one JSON message from the page, and return JSON with an `answer` or an `error`.

        `file` is the JavaScript `ArrayBuffer` that came with the message, if any.
        """
        language = "en"
        try:
            message = json.loads(written)
            language = message.pop("language")
            answer = await self._obey(message, language, file.to_bytes() if file else b"", pause)
            return f'{{"answer":{_written(answer).decode()}}}'
        except Exception as error:
            if not isinstance(error, Refusal):
                traceback.print_exc()
            refusal = error if isinstance(error, Refusal) else Refusal("pocket_fault")
            return encode({"error": Error.of(refusal, language)}).decode()
        finally:
            for opened in sorted(self.open_rooms.values(), key=lambda each: not each.circle):
                if not opened.is_needed:
                    opened.close(Unavailable("busy"))

    def seconds_to_wake(self) -> float:
        """Return the seconds until bots, timers or a retry next need running, or infinity.

        The web worker that hosts this backend sends it a `wake` message after that time.
        """
        seconds = max(self.wake_at - self.now(), 0)
        is_waiting = any(link.room is None for link in self._links.values())
        return min(seconds, RETRY_SECONDS) if is_waiting else seconds

    async def _obey(self, message: Any, language: str, file: bytes, pause: Pause | None) -> object:
        match message:  # noted first, since all that follows needs the storage, which may fail
            case {"type": "watch" | "unwatch", "link": number}:
                self._replace_link(number, message)
            case {"type": "seen", "link": number, "round": seen} if number in self._links:
                self._links[number].seen = seen
        await self._prepare()
        match message:
            case {"type": "call", "name": name, "request": request, "token": token}:
                asking = _PocketRequest(self, token, language)
                asking.pause = pause
                return await asking.run(
                    OPERATIONS[name], {**request, "body": request, "file": file}
                )
            case {"type": "restore"}:
                self.note_changes()
                return await backup.restore(file, self.store, self.now())
            case {"type": "changed" | "seen"}:  # by another tab, or by the page
                self.note_changes()
        await self._join_links()
        await self.wake()
        return None

    async def _prepare(self) -> None:
        if not self._is_upgraded:
            await self.store.upgrade()
            self._is_upgraded = True
            with suppress(Refusal):  # a full disk must not stop games from being read
                await self.erase_expired()

    def _replace_link(self, number: int, message: Any) -> None:
        if (old := self._links.pop(number, None)) and old.room:
            old.room.unwatch(old)
        if message["type"] == "watch":
            wish = message["kind"], message["code"], message["token"], message.get("seen")
            self._links[number] = _Link(lambda text: self._post(number, text), *wish)

    async def _join_links(self) -> None:
        for number, link in [*self._links.items()]:
            if link.room is None:
                try:
                    opened = await Request(self, link.token).find(link.code, _ROOM_TYPES[link.kind])
                    opened.watch(link)
                    link.room = opened
                except (NotFound, UnknownToken, Damaged) as refusal:
                    self._links.pop(number).end(refusal)


def _written(answer: object) -> bytes:
    if isinstance(answer, Download):
        content = b64encode(answer.content).decode()
        return encode({"name": answer.name, "type": answer.media_type, "base64": content})
    return answer.json if isinstance(answer, Encoded) else encode(answer)
