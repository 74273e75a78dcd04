"""A table or a circle while a host has it open: who is there, and the claims that wait on that."""

from collections.abc import Collection
from random import Random
from typing import TypeVar

from tenphases.rooms import claims, limits
from tenphases.rooms.claimable import Claimable, HandedOver
from tenphases.rooms.json_types import Encode
from tenphases.rooms.live import DueChange, LiveRoom
from tenphases.rooms.presence import SPECTATOR, Presence
from tenphases.rooms.refusals import UnknownToken
from tenphases.rooms.room import Caller, Change

C = TypeVar("C", bound=Claimable)


class AttendedRoom(LiveRoom[C]):
    def __init__(self, code: str, encode: Encode, now: float) -> None:
        super().__init__(code, encode, now)
        self.presence = Presence(now)
        self._handovers: dict[str, HandedOver] = {}
        """By the former token hash."""

    def due(self, room: C, now: float, random: Random) -> DueChange[C] | None:
        is_due = now >= self.presence.claim_due_at(room, now)
        return DueChange(None, self._grant_claim) if is_due else None

    def note_call(self, token_hash: str | None, now: float) -> bool:
        return self.presence.linger(self._holder_of(token_hash), now + limits.CALL_GRACE_SECONDS)

    def long_away(self, now: float) -> Collection[int]:
        return self.presence.long_away(now)

    def _note_tokens(self, room: C) -> None:
        self.holders = {token_hash: id_ for id_, token_hash in room.token_hashes.items()}
        self._handovers = {each.former: each for each in room.handovers}

    def _holder_of(self, token_hash: str | None) -> int:
        return self.holders.get(token_hash or "", SPECTATOR)

    def _refusal_of(self, token_hash: str | None, now: float) -> UnknownToken:
        if (lost := self._handovers.get(token_hash or "")) and lost.until > now:
            return UnknownToken("bad_token", reclaimable=lost.id)
        return UnknownToken("bad_token")

    def _grant_claim(self, room: C, caller: Caller, _: None) -> Change:
        return claims.grant_approved(room, caller, self.long_away(caller.now))
