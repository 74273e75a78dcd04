"""Moving all of a browser's tokens and settings to a new device, with a single-use link.

The link has a secret ticket. Until it is used, the data waits in a database row that is encrypted
under that ticket.
"""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum

from pydantic import BaseModel

from tenphases.rooms import limits as room_limits
from tenphases.rooms.base.open_room import OpenRoom
from tenphases.rooms.base.refusals import Conflict, Damaged, Forbidden, NotFound
from tenphases.rooms.base.request import Request, Visit
from tenphases.rooms.base.tokens import derived_token, hash_token
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.own_games import KeptToken, by_circle
from tenphases.rooms.circles.phone_move import Fate, fate_of, replace_tokens
from tenphases.server.phones import copies
from tenphases.server.phones.snapshot import Snapshot
from tenphases.server.phones.vault import Vault

_CIRCLES_AT_ONCE = 50
"""How many groups of players get new tokens at once when a browser moves to a new device.

Groups that are changed at once share a database commit.
"""
_START_LENGTH = 8


class Move(BaseModel):
    """A transfer of a browser's tokens and settings to a new device: the data, and its progress."""

    snapshot: Snapshot
    made_at: float
    cookie: str
    """The secret that unlocks the server's copy of the old device's tokens and settings, or ""."""
    attempt_hash: str | None = None
    moved: list[str] | None = None
    """The first characters of each of the old device's tokens that was replaced by a new one.

    None until the transfer to the new device is done.
    """


class MovedPhone(BaseModel):
    snapshot: Snapshot
    left_behind: int


class PhoneMoveState(StrEnum):
    WAITING = "waiting"
    MOVED = "moved"
    EXPIRED = "expired"


class PhoneMoveNews(BaseModel):
    state: PhoneMoveState
    moved: list[str]


async def issue(moves: Vault[Move], snapshot: Snapshot, cookie: str) -> str:
    """Store a browser's tokens and settings for ten minutes, for a new device to collect.

    Return the secret of the single-use link that collects them. `cookie` is the secret of the old
    device's own backup on the server, or "".
    """
    move = Move(snapshot=snapshot, made_at=time.time(), cookie=cookie)
    return await moves.add(move, room_limits.TICKET_SECONDS)


async def news_of(moves: Vault[Move], ticket: str) -> PhoneMoveNews:
    """Return whether a transfer to a new device is waiting, done or expired, and what it moved.

    `ticket` is the secret of the transfer's single-use link.
    """
    if (move := await moves.read(ticket)) is None:
        return PhoneMoveNews(state=PhoneMoveState.EXPIRED, moved=[])
    state = PhoneMoveState.WAITING if move.moved is None else PhoneMoveState.MOVED
    return PhoneMoveNews(state=state, moved=move.moved or [])


async def redeem(
    request: Request, moves: Vault[Move], old_copies: Vault[Snapshot], ticket: str, attempt: str
) -> MovedPhone:
    """Finish a transfer to a new device: return the old one's data, with new tokens in it.

    `ticket` is the secret of the transfer's single-use link. The old tokens stop working. `attempt`
    is the new device's random id for this request, and a repeat with the same one is safe. Raise
    `Forbidden` if the ticket is unknown, has expired, or was used by another attempt.
    """
    attempt_hash = hash_token(derived_token(attempt))

    def spend(move: Move) -> Move:
        if move.attempt_hash not in (None, attempt_hash):
            raise Forbidden("bad_ticket")
        return move.model_copy(update={"attempt_hash": attempt_hash})

    if (move := await moves.change(ticket, spend, room_limits.UNDO_SECONDS)) is None:
        raise Forbidden("bad_ticket")
    old = move.snapshot.tokens
    new = {each.token: derived_token(ticket, attempt, each.token) for each in old}
    fates = await _move_people(request, move, new)
    given = {token: new[token] for token, fate in fates.items() if fate is Fate.REPLACED}

    await copies.forget(old_copies, move.cookie, given)
    done = {"moved": [token[:_START_LENGTH] for token in given]}
    await moves.change(ticket, lambda m: m.model_copy(update=done), room_limits.UNDO_SECONDS)
    tokens = [t.model_copy(update={"token": given[t.token]}) for t in old if t.token in given]
    left_behind = [*fates.values()].count(Fate.LEFT_BEHIND)
    return MovedPhone(
        snapshot=Snapshot(tokens=tokens, own=move.snapshot.own), left_behind=left_behind
    )


async def _move_people(request: Request, move: Move, new: dict[str, str]) -> dict[str, Fate]:
    """Replace each of a device's old tokens by `new[token]`, and return what became of each.

    Tokens that no longer work at all are left out of the result.
    """

    async def move_in(circle_id: str, tokens: Collection[str]) -> dict[str, Fate]:
        try:
            opened: OpenRoom[Circle] = await request.backend.open(circle_id)
            hashes = {hash_token(each): hash_token(new[each]) for each in tokens}
            with suppress(Conflict):  # one circle's daily limit must not hold up the others
                await Visit(request, opened, True).change(replace_tokens, hashes, move.made_at)
            return await opened.read(lambda circle: {t: fate(circle, t) for t in tokens})
        except NotFound:
            return {}
        except Damaged:
            return dict.fromkeys(tokens, Fate.LEFT_BEHIND)

    def fate(circle: Circle, old: str) -> Fate:
        return fate_of(circle, hash_token(old), hash_token(new[old]), request.backend.now())

    kept = await by_circle(request, [KeptToken(t.room, t.token) for t in move.snapshot.tokens])
    circles = [*await request.backend.store.versions(kept)] if kept else []
    fates = dict[str, Fate]()
    for start in range(0, len(circles), _CIRCLES_AT_ONCE):
        some = circles[start : start + _CIRCLES_AT_ONCE]
        for found in await asyncio.gather(*(move_in(c, {t.token for t in kept[c]}) for c in some)):
            fates |= {token: each for token, each in found.items() if each is not Fate.DEAD}
    return fates
