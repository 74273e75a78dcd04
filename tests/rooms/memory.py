"""A host in memory, asked through the public routes, on a clock that the test turns.

Nothing happens between requests until `wait` is called: there is no event loop, thread or sleep.
"""

import json
import math
import re
from collections import deque
from contextlib import contextmanager
from functools import partial
from random import Random
from urllib.parse import parse_qsl

import httpx

from tenphases import Refusal
from tenphases.pocket.encoding import encode
from tenphases.pocket.host import PocketHost
from tenphases.pocket.open_room import OpenRoom, Watcher
from tenphases.rooms import limits
from tenphases.rooms.entries import Row
from tenphases.rooms.host import Visit
from tenphases.rooms.json_types import Encoded
from tenphases.rooms.kinds import KINDS
from tenphases.rooms.operations import OPERATIONS
from tenphases.rooms.operations.declaration import Download
from tenphases.rooms.operations.in_circle import follow_circle
from tenphases.rooms.refusals import Error, NotFound
from tenphases.rooms.room import Caller
from tenphases.rooms.tables.reminders import reminders
from tenphases.rooms.tables.table import BOT_TO_MOVE
from tenphases.rooms.tokens import hash_token
from tenphases.server.errors import status_of
from tests.engine.positions import deck_of
from tests.server.people import Person

START = 1_000_000.0
TICK = 2**-20
"""What a request takes, so that no two things happen at the same instant."""
GONE = 160
"""After so many seconds with no call or socket, a person has been away for two minutes."""
DAY = 86_400


class Process:
    """One life of the host, and the only code here that knows the package's internal names.

    It keeps what outlasts it in `memory.rows` and `memory.index`, and takes the time, the
    randomness and the running of a bot's job from `memory` too. It raises refusals.
    """

    limits = limits
    routes = tuple((each.method, each.path, each) for each in OPERATIONS.values())

    def __init__(self, memory):
        self._memory, self._rooms, self._sockets, self._beat_at = memory, {}, {}, 0

    async def call(self, operation, given, token, language, is_present):
        """Return the operation's status, content and headers."""
        first = self._host(language)
        if operation.room_type:
            room = await self._admit(operation.room_type.kind, given["code"], token, is_present)
            first = Visit(first, room, token and hash_token(token))
            if is_present and operation.is_visit:
                room.note_call(first.token_hash)
        answer = await operation.run(first, **operation.read(given))
        if answer is None:
            return 204, b"", {}
        if isinstance(answer, Download):
            named = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
            return 200, answer.content, named
        content = answer.json if isinstance(answer, Encoded) else encode(answer)
        return 201 if operation.creates else 200, content, {}

    def refused(self, refusal, language):
        """Return the refusal's status, content and headers."""
        return status_of(refusal), encode(Error.of(refusal, language)), {}

    async def watch(self, socket, kind, code, token, seen):
        """Give `socket.receive` each message from now on, as text."""
        room = await self._admit(kind, code, token)
        self._sockets[socket] = room
        room.watchers[socket] = Watcher(token and hash_token(token), seen)
        await room.catch_up()

    async def dismiss_summary(self, socket, number):
        self._sockets[socket].watchers[socket].seen = number
        await self._sockets[socket].catch_up()

    async def unwatch(self, socket):
        if (room := self._sockets.pop(socket, None)) and socket in room.watchers:
            room.live.note_leaving(room.watchers.pop(socket), self._memory.now)
            await room.catch_up()

    async def poll(self, kind, code, token, seen):
        """Return the room as JSON, to a page that has no socket."""
        room, watcher = (
            await self._admit(kind, code, token),
            Watcher(token and hash_token(token), seen),
        )
        room.live.note_poll(watcher, self._memory.now)
        await room.catch_up()
        return room.live.seen_by(watcher.token_hash, self._memory.now)

    async def reminders(self, code):
        room = self._open("table", code)
        return reminders(await room.catch_up(), room.live.away)

    def wake_at(self):
        """Return when `wake` next has something to do, or infinity."""
        times = [room.live.wake_at for room in self._rooms.values() if room._room]
        times += [self._beat_at for room in self._sockets.values() if room.live.circle]
        return min([*times, *self._stored_wakes().values()], default=math.inf)

    async def wake(self):
        """Do one thing that is due in each room."""
        now, random = self._memory.now, self._memory.random
        for code, at in self._stored_wakes().items():
            if at <= now:
                await self._open("table", code).catch_up()
        if now >= self._beat_at:  # whoever watches a circle's game is present in the circle
            self._beat_at = now + limits.CALL_GRACE_SECONDS / 2
            for room in [*self._sockets.values()]:
                for watcher in [*room.watchers.values()]:
                    await follow_circle(self._host(), room, watcher.token_hash)
        for room in [r for r in self._rooms.values() if r._room and r.live.wake_at <= now]:
            if due := room.live.due(await room.catch_up(), now, random):
                result = due.job and self._memory.run_job(due.job)
                await room.change(lambda r: due.command(r, Caller(None, now, random), result))  # noqa: B023

    def _stored_wakes(self):
        index = self._memory.index.items()
        return {code: at for code, (_, at) in index if at and ("table", code) not in self._rooms}

    def _host(self, language="en"):
        return PocketHost(self, lambda: self._memory.now, self._memory.random, language, self._open)

    def _open(self, kind, typed_code):
        code = KINDS[kind].room_type.stored_code(typed_code) or ""
        if (kind, code) not in self._rooms:
            room = OpenRoom(code, kind, self, Socket.receive, lambda: self._memory.now)
            room.note_call = partial(self._note_call, room)
            self._rooms[kind, code] = room
        return self._rooms[kind, code]

    def _note_call(self, room, token_hash):
        if room.live.note_call(token_hash, self._memory.now):
            room._show(room._room)

    async def _admit(self, kind, code, token, is_present=True):
        room, token_hash = self._open(kind, code), token and hash_token(token)
        await room.catch_up()
        if not room.live.admits(code, token_hash, self._memory.now):
            raise NotFound("no_such_room")
        await follow_circle(self._host(), room, token_hash if is_present else None)
        return room

    # The store.

    def keep_token(self, token):
        pass

    async def read(self, code, since=0):
        return [Row(*row) for row in self._memory.rows.get(code, [])[max(since - 1, 0) :]]

    async def append(self, code, room, rows):
        if len(self._memory.rows.get(code, [])) + 1 != rows[0].version:
            return False
        self._memory.rows.setdefault(code, []).extend(map(tuple, rows))
        wake_at = room.changed_at if room.index_status == BOT_TO_MOVE else room.wake_at
        self._memory.index[code] = room.listing(), wake_at
        return True

    async def delete(self, code, version):
        del self._memory.rows[code]
        self._memory.index.pop(code, None)
        return True

    async def listings(self, circle):
        index = self._memory.index.items()
        return [(code, each) for code, (each, _) in index if each and each.circle == circle]


_ROUTES = [
    (method, re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path)), operation)
    for method, path, operation in Process.routes
]


class Memory:
    """What a test has in place of a `Server`."""

    def __init__(self, seed=1):
        self.now, self.random = START, _Chance(seed)
        self.rows = {}
        """By code: each entry's version, time and JSON."""
        self.index = {}
        """By code: whatever the host stores beside the entries."""
        self._meanwhile = None
        self.restart()

    def restart(self):
        """Forget everything that is not stored, sockets included."""
        self.process = Process(self)

    def person(self, code, token=None, kind="tables"):
        return PersonInMemory(self, code, token, kind)

    def call(self, method, path, body=None, *, content=None, is_present=True, **headers):
        """Return the answer to a request, as `httpx` would."""
        self.now += TICK if is_present else 0
        operation, given = _route(method, path)
        written = json.dumps(body).encode()
        given |= {
            "body": json.loads(written),
            "file": written if content is None else content,
        }
        token = headers.get("Authorization", "").removeprefix("Bearer ") or None
        language = headers.get("Accept-Language", "en")[:2]
        try:
            answer = _finish(self.process.call(operation, given, token, language, is_present))
        except Refusal as refusal:
            answer = self.process.refused(refusal, language)
        status, content, headers = answer
        return httpx.Response(status, content=content, headers=headers)

    @property
    def wake_at(self):
        """When the host next does something by itself, or infinity."""
        return self.process.wake_at()

    def wait(self, seconds=0):
        """Turn the clock, and let bots and timers act when they are due."""
        end = self.now + seconds
        while self.wake_at <= end:
            self.step()
        self.now = max(self.now, end)

    def step(self):
        """Turn the clock to the next thing that is due, and let it happen."""
        due = self.wake_at
        assert due < math.inf, "nothing more will happen"
        self.now = max(self.now, due)
        _finish(self.process.wake())

    def until(self, look, wanted=bool):
        """Turn the clock until `look` returns what is `wanted`, and return that."""
        for _ in range(10_000):
            if wanted(seen := look()):
                return seen
            self.step()
        raise AssertionError(seen)

    def while_a_bot_chooses(self, action):
        """Do this once: after the next bot has chosen its move, and before the move is stored."""
        self._meanwhile = action

    def run_job(self, job):
        result, action, self._meanwhile = job(), self._meanwhile, None
        if action:
            action()
        return result

    def stack(self, deck):
        """Make this the next shuffle of a whole deck."""
        self.random.stacked.append(list(deck))

    def deal(self, *hands, up="", draws=""):
        """Stack a first deal. `hands` is by seat. Seat 0 deals, so seat 1 starts."""
        self.stack(deck_of([*hands[1:], hands[0]], up, draws))

    def stored(self, code):
        """Return a room's entries."""
        return [json.loads(body) for _, _, body in self.rows.get(code, [])]

    def store(self, code, entries):
        """Write a room's entries without the host's knowing."""
        self.rows[code] = [(n, self.now, json.dumps(each)) for n, each in enumerate(entries, 1)]

    def reminders(self, code):
        """Return what those who are away should be told. Each has a kind, name and number."""
        return _finish(self.process.reminders(code))


class PersonInMemory(Person):
    """As on a server, each call counts as being there for 30 seconds."""

    def send(self, method, path, body, headers):
        return self.site.call(method, path, body, **headers)

    def until(self, wanted):
        return self.site.until(self.sees, wanted)

    def peek(self):
        """Return what `sees` would, without counting as being there."""
        answer = self.call("GET", is_present=False)
        assert answer.is_success, answer.text
        return answer.json()

    def watch(self, seen=None):
        """Open a socket, which stays open until its `leave`."""
        socket = Socket(self.site.process)
        _finish(self.site.process.watch(socket, self.kind[:-1], self.code, self.token, seen))
        return socket

    @contextmanager
    def socket(self, seen=None):
        socket = self.watch(seen)
        yield socket
        socket.leave()

    def poll(self, seen=None):
        """Return the room, as a page with no socket asks for it."""
        polling = self.site.process.poll(self.kind[:-1], self.code, self.token, seen)
        return json.loads(_finish(polling))


class Socket:
    def __init__(self, process):
        self._process, self._unread = process, deque()
        self.refusal = None
        """The code of the refusal that ended it."""

    def receive(self, text):
        if text.startswith('{"type":"refused"'):
            self.refusal = json.loads(text)["code"]
        else:
            self._unread.append(text)

    def text(self):
        """Return the oldest unread message as it was sent."""
        assert self._unread, "nothing more has been sent"
        return self._unread.popleft()

    def next(self):
        message = json.loads(self.text())
        return message[message["type"]]

    def until(self, wanted):
        """Return the first room that is `wanted`, among those sent so far."""
        while not wanted(room := self.next()):
            pass
        return room

    def dismiss_summary(self, number):
        _finish(self._process.dismiss_summary(self, number))

    def leave(self):
        _finish(self._process.unwatch(self))


class _Chance(Random):
    """Seeded randomness in which deals and bots do not depend on how many secrets were drawn."""

    def __init__(self, seed):
        super().__init__(seed)
        secrets, self._deals = Random(f"secrets {seed}"), Random(f"deals {seed}")
        self.choice, self.randbytes = secrets.choice, secrets.randbytes
        self.stacked = deque()

    def shuffle(self, pile):
        if self.stacked and len(self.stacked[0]) == len(pile):
            pile[:] = self.stacked.popleft()
        else:
            self._deals.shuffle(pile)


def _route(method, target):
    """Return the operation, and the arguments in the path and the query."""
    path, _, query = target.partition("?")
    for its_method, pattern, operation in _ROUTES:
        if its_method == method and (found := pattern.fullmatch(path)):
            return operation, dict(parse_qsl(query)) | found.groupdict()
    raise LookupError(f"no operation has the route {method} {path}")


def _finish(coroutine):
    """Return the result of a coroutine that never has to wait."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value
    raise AssertionError("the host waited for an event loop")
