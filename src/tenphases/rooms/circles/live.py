"""A circle while a host has it open. Its pages ask again and again, so it has no watchers."""

import hmac
import math
from collections.abc import Iterable
from dataclasses import replace

from tenphases.rooms.attended import AttendedRoom
from tenphases.rooms.circles.circle import ID_LENGTH, SECRET_LENGTH, Circle, Roster
from tenphases.rooms.circles.views import (
    MemberClaimView,
    MemberHandoverView,
    MemberView,
    PeoplePart,
)
from tenphases.rooms.codes import read_code
from tenphases.rooms.live import Watcher
from tenphases.rooms.tokens import is_held


class LiveCircle(AttendedRoom[Circle]):
    room_type = Circle
    roster: Roster
    _people: PeoplePart

    @property
    def public_code(self) -> str:
        return self._people.code

    def admits(self, typed_code: str, token_hash: str | None, now: float) -> bool:
        """A member needs only the id, so a new link never locks one out."""
        typed = read_code(typed_code, ID_LENGTH + SECRET_LENGTH) or ""
        is_known = token_hash in self.holders or bool(self._refusal_of(token_hash, now).details)
        return is_known or hmac.compare_digest(typed, self.public_code)

    def refresh(self, circle: Circle, watchers: Iterable[Watcher], now: float) -> bool:
        if is_changed := circle.version != self.version:
            self.version, self.roster = circle.version, circle.roster(self.code)
            self._note_tokens(circle)
        self.presence.update((), circle.token_hashes, now)
        self.wake_at = min(self.presence.changes(circle, now), default=math.inf)
        self._people = PeoplePart(
            code=self.code + circle.secret,
            id=self.code,
            version=circle.version,
            name=circle.name,
            member=None,
            founder=circle.founder,
            members=[
                MemberView(each.id, each.name, each.look, is_held(each.token_hash), 0, 0)
                for each in self.roster.members.values()
            ],
            claims=[
                MemberClaimView(id_, each.id, circle.approvals.get(id_))
                for id_, each in circle.open_claims(now).items()
            ],
            handovers=[MemberHandoverView(h.id, h.by, h.until) for h in circle.latest_handovers()],
        )
        return is_changed

    def people(self, token_hash: str | None, now: float) -> PeoplePart:
        if token_hash is not None and token_hash not in self.holders:
            refusal = self._refusal_of(token_hash, now)
            if refusal.details:  # its owner may have only the id, or an older link
                refusal.details["link"] = self.public_code
            raise refusal
        handovers = [each for each in self._people.handovers if each.until > now]
        return replace(self._people, member=self.holders.get(token_hash or ""), handovers=handovers)

    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        return self._encode(self.people(token_hash, now))
