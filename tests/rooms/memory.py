"""A backend in memory, asked through the public routes, on a clock that the test turns.

Nothing happens between requests until `wait` is called: there is no event loop, thread or sleep.
"""

import json
import math
import re
from collections import deque
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from urllib.parse import parse_qsl

import httpx

from tenphases import Refusal
from tenphases.rooms.base.declaration import Download
from tenphases.rooms.base.entries import Row
from tenphases.rooms.base.json_types import Encoded, encode
from tenphases.rooms.base.listed_store import Indexed, ListedStore
from tenphases.rooms.base.refusals import Error, Unavailable
from tenphases.rooms.base.request import Request
from tenphases.rooms.base.sequential import SequentialBackend
from tenphases.rooms.base.store import VersionConflict
from tenphases.rooms.base.tokens import hash_token, new_token
from tenphases.rooms.circles.entries import TicketIssued
from tenphases.rooms.operations import KINDS, OPERATIONS
from tenphases.rooms.tables.reminders import reminders
from tenphases.rooms.tables.table import BOT_TO_MOVE
from tenphases.server.errors import status_of
from tenphases.workbook import workbook
from tests.engine.positions import deck_of
from tests.server.people import Person

START = 1_000_000.0
TICK = 2**-20
"""What a request takes, so that no two things happen at the same instant."""
GONE = 160
"""After so many seconds with no call or socket, a person has been away for two minutes."""
DAY = 86_400
MONTH = 30 * DAY


class Crash(BaseException):
    """The process dies."""


class Store(ListedStore):
    """The rooms' rows and index. It outlasts a restart, and a test can make a commit fail."""

    is_shared = False

    def __init__(self):
        self.rows, self.indexed = {}, {}
        self.fault = None
        """What the next commit does: "full" stores nothing, and "crash" dies once it is stored."""

    async def read(self, code, since):
        return self.rows.get(code, [])[max(since - 1, 0) :]

    async def versions(self, codes):
        return {code: len(self.rows[code]) for code in codes if code in self.rows}

    async def commit(self, additions):
        fault, self.fault = self.fault, None
        if fault == "full":
            raise Unavailable("store_unavailable")
        if any(len(self.rows.get(each.code, [])) + 1 != each.rows[0].version for each in additions):
            raise VersionConflict
        for addition in additions:
            self.put(addition)
        if fault == "crash":
            raise Crash

    def put(self, addition):
        code, rows, index_row, listing = addition
        self.rows[code] = [*self.rows.get(code, []), *rows]
        listing = listing or (self.indexed[code].listing if code in self.indexed else None)
        self.indexed[code] = Indexed(code, rows[-1].at, index_row, listing)

    async def index(self):
        return [*self.indexed.values()]

    async def erase(self, code):
        del self.rows[code], self.indexed[code]


class Process(SequentialBackend):
    """One life of the backend. Like a server, it opens the tables whose bots or timers are due."""

    def __init__(self, memory):
        self._memory, self._opened_at = memory, {}
        super().__init__(memory.disk, memory.random, KINDS)

    def now(self):
        return self._memory.now

    async def run_job(self, job):
        return self._memory.run_job(job)

    @property
    def wake_at(self):
        return min([super().wake_at, *self._stored_wakes().values()])

    async def wake(self):
        for code, at in self._stored_wakes().items():
            if at <= self.now():
                self._opened_at[code] = at
                await self.open(code)
        await super().wake()

    def _stored_wakes(self):
        times = {
            code: each.changed_at
            if each.index_row.status == BOT_TO_MOVE
            else each.index_row.wake_at
            for code, each in self.store.indexed.items()
            if code not in self.open_rooms
        }
        return {code: at for code, at in times.items() if at and at > self._opened_at.get(code, 0)}


class _Request(Request):
    async def workbook(self, title, rows):
        return workbook(title, rows)


_ROUTES = [
    (each.method, re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", each.path)), each)
    for each in OPERATIONS.values()
]
_ROOM_TYPES = {f"{each.room_type.kind}s": each.room_type for each in KINDS}


class Memory:
    """What a test has in place of a `Server`."""

    def __init__(self, seed=1):
        self.now, self.random = START, _Chance(seed)
        self.disk = Store()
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
        operation = replace(operation, makes_present=is_present and operation.makes_present)
        try:
            answer = _finish(_Request(self.process, token, language).run(operation, given))
        except Refusal as refusal:
            return httpx.Response(status_of(refusal), content=encode(Error.of(refusal, language)))
        if answer is None:
            return httpx.Response(204)
        if isinstance(answer, Download):
            named = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
            return httpx.Response(200, content=answer.content, headers=named)
        content = answer.json if isinstance(answer, Encoded) else encode(answer)
        return httpx.Response(201 if operation.creates else 200, content=content)

    def find(self, person):
        """Return that person's room, as the backend has it open."""
        request = Request(self.process, person.token)
        return _finish(request.find(person.code, _ROOM_TYPES[person.kind]))

    def operators_ticket(self, circle_id, person_id):
        """Return the ticket of the link that `rooms recover` prints."""
        ticket = new_token(self.random)
        issued = TicketIssued(person_id, None, hash_token(ticket), self.now + DAY)
        _finish(_finish(self.process.open(circle_id)).change(lambda _: [issued]))
        return ticket

    def erase_expired(self):
        _finish(self.process.erase_expired())

    @property
    def wake_at(self):
        """When the backend next does something by itself, or infinity."""
        return self.process.wake_at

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

    def until(self, read, wanted=bool):
        """Turn the clock until `read` returns what is `wanted`, and return that."""
        for _ in range(10_000):
            if wanted(seen := read()):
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
        return [json.loads(body) for _, _, body in self.disk.rows.get(code, [])]

    def store(self, code, entries):
        """Write a room's entries without the backend's knowing."""
        self.disk.rows[code] = [Row(n, self.now, json.dumps(e)) for n, e in enumerate(entries, 1)]

    def reminders(self, code):
        """Return what those who are away should be told. Each has a kind, name and number."""
        opened = _finish(self.process.open(code))
        return _finish(opened.read(lambda table: reminders(table, opened.display.attendance.away)))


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
        return Socket(self.site.find(self), self.token, seen)

    @contextmanager
    def socket(self, seen=None):
        socket = self.watch(seen)
        yield socket
        socket.leave()

    def poll(self, seen=None):
        """Return the room, as a page with no socket asks for it."""
        return json.loads(self.site.find(self).poll(self.token and hash_token(self.token), seen))


class Socket:
    def __init__(self, opened, token, seen):
        self.token_hash, self.seen = token and hash_token(token), seen
        self._opened, self._unread = opened, deque()
        self.refusal = None
        """The code of the refusal that ended it."""
        opened.watch(self)

    def show(self, view):
        self._last = view
        self._unread.append(view.decode())

    def end(self, why):
        self.refusal = why.code

    def text(self):
        """Return the oldest unread message as it was sent."""
        assert self._unread, "nothing more has been sent"
        return self._unread.popleft()

    def next(self):
        return json.loads(self.text())

    def until(self, wanted):
        """Return the first room that is `wanted`, among those sent so far."""
        while not wanted(room := self.next()):
            pass
        return room

    def latest(self):
        """Return the last room that was sent, read or not."""
        return json.loads(self._last)

    def dismiss_result(self, number):
        self.seen = number
        self._opened.show_soon()

    def leave(self):
        self._opened.unwatch(self)
        self._opened.show_soon()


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
    raise AssertionError("the backend waited for an event loop")
