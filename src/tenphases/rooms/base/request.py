"""One request to a backend: finding its room, admitting its caller, and running its operation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, TypeVarTuple

from tenphases.coach.steps import Steps, finished
from tenphases.rooms.base.backend import Backend
from tenphases.rooms.base.declaration import Cost, Operation, Repeatable
from tenphases.rooms.base.entries import Attempted
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.open_room import OpenRoom
from tenphases.rooms.base.refusals import NotFound
from tenphases.rooms.base.room import Caller, Change, Room
from tenphases.rooms.base.tokens import derived_token, hash_token, new_token

R = TypeVar("R", bound=Room)
T = TypeVar("T")
Name = TypeVar("Name", int, str)
Arguments = TypeVarTuple("Arguments")

Cells = list[list[str | int]]


class Queue(StrEnum):
    """The queues for slow jobs, split by duration so that quicker jobs need not wait for slower."""

    TURNS = "turns"
    RECORDS = "records"
    REVIEWS = "reviews"


class Sharing(StrEnum):
    """The state of the tunnel that makes a local server reachable from the internet."""

    STARTING = "starting"
    ON = "on"
    FAILED = "failed"


class Made(NamedTuple, Generic[Name]):
    """The result of a command that creates something: its id or code, and the change to store."""

    name: Name
    change: Change


class Request:
    """One API call to a backend, with its caller's token and language.

    The server's subclass adds rate limits, the password check and worker processes.
    """

    is_watching = False
    """Whether the request came over an open socket, which already counts its caller as present."""

    def __init__(self, backend: Backend, token: str | None, language: str = "en") -> None:
        self.backend, self.token, self._language = backend, token, language
        self.token_hash = hash_token(token) if token else None
        self._attempt: tuple[str, ...] = ()

    async def run(self, operation: Operation, given: Mapping[str, Any]) -> Any:
        """Run the operation and return its answer.

        `given` holds the request's path and query parameters, and its `body` or `file`, by name.
        """
        if operation.needs_password:
            await self.check_password()
        first: Request | Visit[Any] = self
        if kind := operation.room_type:
            opened = await self.find(given["code"], kind, reaches_hidden=operation.reaches_hidden)
            if operation.makes_present and not self.is_watching:
                opened.note_call(self.token_hash)
            first = Visit(self, opened, operation.reaches_hidden)
        arguments, self._attempt = operation.read(given), ()
        if isinstance(body := arguments.get("body"), Repeatable) and body.attempt:
            self._attempt = operation.name, opened.code if kind else "", body.attempt
        if operation.cost:
            self.spend(operation.cost)
        return await operation.run(first, **arguments)

    async def find(
        self, typed_code: str, *kinds: type[Room], reaches_hidden: bool = False
    ) -> OpenRoom[Any]:
        """Return the room that `typed_code` names, which must be of one of those `kinds`.

        Raise `NotFound` if there is no such room, or it is hidden from this caller. A caller who
        has tried too many wrong codes is refused even a right one, unless their token belongs to
        the room.
        """
        if self.token_hash is None:
            self.check_may_guess()
        missing, now = NotFound("no_such_room"), self.backend.now()
        for code in {kind.stored_code(typed_code) or "" for kind in kinds} - {""}:
            try:
                opened = await self.backend.open(code)
                if opened.display.room_type in kinds:
                    opened.display.check_admits(typed_code, self.token_hash, now, reaches_hidden)
                    if self.token_hash not in opened.display.people:
                        self.check_may_guess()
                    return opened
            except NotFound as refusal:
                missing = refusal
        self.note_wrong_guess()
        raise missing

    @property
    def attempt_hash(self) -> str | None:
        """A hash that is the same for every retry of this request.

        None if the request's body has no `attempt`, the idempotency key that marks a retry.
        """
        return hash_token(derived_token("attempt", *self._attempt))[:24] if self._attempt else None

    def new_token(self) -> str:
        """Return a new token for a person. A retry of the same request gets the same token."""
        attempt, random = self._attempt, self.backend.random
        return self.issued(derived_token(*attempt) if attempt else new_token(random))

    def issued(self, token: str) -> str:
        """Return `token` unchanged. A subclass overrides this to record each token given out."""
        return token

    async def compute(
        self, queue: Queue, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> Encoded[T]:
        """Run a slow job, and return its result as JSON."""
        return Encoded(self.backend.encode(job(*arguments)))

    async def compute_in_steps(
        self, job: Callable[[*Arguments], Steps[T]], *arguments: *Arguments
    ) -> Encoded[T]:
        """Run a very slow job that is written as a generator, and return its result as JSON.

        A backend with no worker processes serves other requests between the job's steps.
        """
        return await self.compute(Queue.REVIEWS, _in_one_go, partial(job, *arguments))

    async def workbook(self, title: str, rows: Cells) -> bytes:
        """Return the rows as an Excel file.

        A subclass must implement this, since it needs more than the standard library.
        """
        raise NotImplementedError

    async def guest_addresses(self) -> list[str]:
        """Return the addresses at which other devices may reach this backend, likeliest first."""
        return []

    @property
    def language(self) -> str:
        return self._language

    @property
    def sharing(self) -> Sharing | None:
        return None

    async def check_password(self) -> None:
        """Raise a refusal if the server has a password and the caller has not given it."""

    def spend(self, cost: Cost) -> None:
        """Count this request against the rate limit `cost`. Raise a refusal if it is used up."""

    def check_may_guess(self) -> None:
        """Raise a refusal if the caller has tried too many wrong room codes."""

    def note_wrong_guess(self) -> None:
        """Count a wrong room code against the caller's limit on guesses."""


def _in_one_go(job: Callable[[], Steps[T]]) -> T:
    return finished(job())


@dataclass(slots=True)
class Visit(Generic[R]):
    """A request together with the open room that it names, for reading and changing that room."""

    request: Request
    room: OpenRoom[R]
    reaches_hidden: bool = False

    async def read(self, question: Callable[[R, Caller], T]) -> T:
        return await self.room.read(lambda room: question(room, self._caller(room)))

    async def change(
        self, command: Callable[[R, Caller, *Arguments], Change], *arguments: *Arguments
    ) -> R:
        return await self.room.change(lambda room: command(room, self._caller(room), *arguments))

    async def make(
        self, command: Callable[[R, Caller, *Arguments], Made[Name]], *arguments: *Arguments
    ) -> Name:
        """Run a command that creates something, and return the new thing's id or code.

        A retry of the same request skips the command, and returns the earlier id or code.
        """
        attempt_hash, names = self.request.attempt_hash, list[Any]()

        def once(room: R, caller: Caller) -> Change:
            if attempt_hash in room.attempts:
                names.append(room.attempts[attempt_hash])
                return []
            made: Made[Name] = command(room, caller, *arguments)
            names.append(made.name)
            if attempt_hash and made.change:
                return [*made.change, Attempted(attempt_hash, made.name)]
            return made.change

        await self.change(once)
        latest: Name = names[-1]
        return latest

    def at_circle(self) -> "Visit[Any]":
        """Return a `Visit` by the same request to this game's circle, which stores its people."""
        return Visit(self.request, self.room.circle or self.room, reaches_hidden=True)

    def own_view(self) -> Encoded[T]:
        """Return the caller's view of the room. Raise a refusal if their token has no access."""
        return Encoded(
            self.room.current_display().seen_by(self.request.token_hash, self.request.backend.now())
        )

    def view(self) -> Encoded[T]:
        """Return the caller's view of the room, or a spectator's view if they now have no seat."""
        display, token_hash = self.room.current_display(), self.request.token_hash
        token_hash = token_hash if display.is_shown_to(token_hash) else None
        return Encoded(display.seen_by(token_hash, self.request.backend.now()))

    def _caller(self, room: R) -> Caller:
        if room.is_hidden and not self.reaches_hidden:  # deleted while this waited for the lock
            raise NotFound("no_such_room")
        return self.room.caller(self.request.token_hash)
