"""The base class of the code that builds what viewers of a table or a score pad are sent.

It works out who has access, what each token may do, and which notices about people to show.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from tenphases.rooms.base.display import Display
from tenphases.rooms.base.refusals import NotFound
from tenphases.rooms.circles.circle_display import people_by_token
from tenphases.rooms.circles.game import GameRoom
from tenphases.rooms.circles.seating import Power, Seating
from tenphases.rooms.circles.views import NoticeView, notice_views

G = TypeVar("G", bound=GameRoom)


@dataclass
class CirclePart:
    circle: str | None
    """The id of the game's circle, or None while the circle has no name."""
    circle_id: str
    founder: int
    notices: list[NoticeView]


class GameDisplay(Display[G]):
    _seating: Seating | None = None
    _powers: Mapping[str, list[Power]] = {}
    """What each token may do to the game, by token hash. A missing token has no powers."""
    _people_until = math.inf
    """The time at which the cached tokens, permissions and notices go stale.

    That is the next expiry of a new phone's request to sign in, or of an old phone's right to undo
    a move to a new one.
    """

    def check_admits(
        self, typed_code: str, token_hash: str | None, now: float, reaches_hidden: bool
    ) -> None:
        if not reaches_hidden:
            self._check_not_hidden(token_hash)

    def _check_not_hidden(self, token_hash: str | None) -> None:
        if self._is_hidden:
            may_restore = Power.RESTORE in self._powers.get(token_hash or "", ())
            raise NotFound("no_such_room", **({"restorable": True} if may_restore else {}))

    def _note_people(self, game: G, now: float) -> bool:
        """Update the cached tokens, permissions and notices. Return True if they were stale."""
        if (seating := game.seating) is self._seating and now < self._people_until:
            return False
        circle, people = game.circle, people_by_token(game.circle)
        for seat in seating.by_token.values():  # whoever lends the phone is present too
            people[seat.token_hash or ""] = (*{seat.person or 0, seat.phone or 0},)
        self._seating, self.people, self._is_hidden = seating, people, seating.is_hidden
        leaders = {
            seating.owner,
            seating.maker,
            circle.founder,
            seating.keeper and seating.keeper.id,
        }
        leaders |= {each.by for each in (game.lineup.ending, game.lineup.deletion) if each}
        actors = {token_hash: seating.actor(token_hash) for token_hash in people}
        self._powers = {h: seating.powers(who, now) for h, who in actors.items() if who in leaders}
        concerned = {*[each.person for each in game.lineup.seats], *seating.people, *leaders}
        notices = [each for each in circle.notices.values() if each.person in concerned]
        views = notice_views(circle, [*notices, *game.notices.values()], now)
        self._circle = CirclePart(circle.shown_id, circle.code, circle.founder, views)
        ends = [each.expires for each in circle.open_claims(now)]
        ends += [each.until for each in circle.formers(now).values()]
        self._people_until = min(ends, default=math.inf)
        return True
