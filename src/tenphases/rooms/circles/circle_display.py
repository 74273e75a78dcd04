"""The read side of a circle in memory: it decides who has access, and tracks who is online.

A circle's web pages poll for changes, so no views are pushed to them.
"""

import hmac
from collections.abc import Iterable
from random import Random

from tenphases.rooms.base.codes import CIRCLE_ID_LENGTH, SECRET_LENGTH, read_code
from tenphases.rooms.base.display import Display, DueChange
from tenphases.rooms.base.presence import Sighting
from tenphases.rooms.base.refusals import NotFound
from tenphases.rooms.circles import moving
from tenphases.rooms.circles.circle import Circle


def people_by_token(circle: Circle) -> dict[str, tuple[int, ...]]:
    return {hash_: (id_,) for hash_, id_ in circle.by_token.items() if circle.holder(hash_)}


class CircleDisplay(Display[Circle]):
    room_type = Circle

    _version = 0
    _link: str | None = None

    @property
    def public_code(self) -> str:
        return self._link or self.code

    def check_admits(
        self, typed_code: str, token_hash: str | None, now: float, reaches_hidden: bool
    ) -> None:
        """Raise `NotFound` unless the caller has the circle's full link or a member's token.

        A member needs only the circle's id, so that replacing the link never locks one out. With
        `reaches_hidden`, any token that the circle knows will do.
        """
        is_member, until = self._known.get(token_hash or "", (False, 0.0))
        is_known = now < until
        if is_known and (reaches_hidden or (is_member and self._link)):
            return
        typed = read_code(typed_code, CIRCLE_ID_LENGTH + SECRET_LENGTH) or ""
        if not (self._link and hmac.compare_digest(typed, self._link)):
            raise NotFound("no_such_room")

    def refresh(self, circle: Circle, watching: Iterable[Sighting], now: float) -> bool:
        if is_new := circle.version != self._version:
            self._version, self._link = circle.version, circle.link
            self.people = people_by_token(circle)
            self._known = _known_tokens(circle, now)
        self.wake_at = self.presence.update(watching, now)
        approved = (c.id for c in circle.open_claims(now) if circle.approver(c) is not None)
        if any(self.presence.is_away(person, now) for person in approved):
            self.wake_at = now
        return is_new

    def due(self, circle: Circle, now: float, random: Random) -> DueChange[Circle]:
        return DueChange(None, moving.grant_approved)


def _known_tokens(circle: Circle, now: float) -> dict[str, tuple[bool, float]]:
    """Map the hash of each token that the circle knows to (whether it is a member's, its expiry).

    This covers current tokens, those of new phones that are waiting for approval to sign in, and
    old ones that can still undo a move to a new phone.
    """
    known = {each.token_hash: (False, each.expires) for each in circle.open_claims(now)}
    for hash_, former in circle.formers(now).items():
        known[hash_] = circle.is_member(former.person.id), former.until
    for hash_, (person,) in people_by_token(circle).items():
        known[hash_] = circle.is_member(person), float("inf")
    return known
