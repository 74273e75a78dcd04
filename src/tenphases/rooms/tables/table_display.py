"""The JSON views of a loaded table for its seats and spectators, and its bots' moves."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from random import Random

from tenphases.bots import make_bot
from tenphases.engine.moves import Move
from tenphases.engine.view import OwnCards, Player, View
from tenphases.rooms.base.display import DueChange
from tenphases.rooms.base.json_types import Encode
from tenphases.rooms.base.presence import Sighting
from tenphases.rooms.base.refusals import UnknownToken
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.game_display import GameDisplay
from tenphases.rooms.circles.seating import STAND_IN_LEVEL
from tenphases.rooms.games.views import MeldView, TableEventView
from tenphases.rooms.tables.latecomers import undone_leavings
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.timing import Attendance, Timing
from tenphases.rooms.tables.views import (
    UNDEALT,
    lasting_part,
    latest_events,
    move_part,
    people_part,
    private_part,
    public_part,
    seat_view,
)

_NO_CARDS = OwnCards((), (), None)


class TableDisplay(GameDisplay[Table]):
    """Builds each viewer's `TableView` as JSON, and makes the bots' moves when they are due.

    The view is cached in parts. A part is encoded again only when it changes, and the parts are
    joined for each viewer. Any entry other than a move within a round renews all of the parts.
    """

    room_type = Table
    attendance: Attendance

    def __init__(self, code: str, encode: Encode, unsure_until: float) -> None:
        super().__init__(code, encode, unsure_until)
        self.timing, self.attendance = Timing(self.presence), Attendance()
        self._version, self._has_undone_leaving = 0, False
        self._shared = self._lasting = self._public = b""
        self._private: dict[str | None, bytes] = {}
        self._active: set[str | None] = set()
        """The token hashes of the viewers who may move or undo.

        A move changes the private data (such as the hand) of only these viewers and of the player
        whose turn is next.
        """

    def refresh(self, table: Table, watching: Iterable[Sighting], now: float) -> bool:
        if has_new_people := self._note_people(table, now):
            self._note_viewers(table, now)
            self._has_undone_leaving = bool(undone_leavings(table))
        self.wake_at = min(self.timing.update(table, watching, now), self._people_until)
        self.wake_at = now if self._has_undone_leaving else self.wake_at
        entries, shown = table.version - self._version, self.attendance
        self._version, self.attendance = table.version, self.timing.attendance
        if not (has_new_people or entries or shown != self.attendance):
            return False
        view = table.game.view() if table.game else None
        if has_new_people:
            self._encode_lasting(table, view, now)
        self._encode_shared(table, view)
        is_whole, on_turn = has_new_people or entries not in (0, 1), table.on_turn
        movers = {*self._active, on_turn.token_hash} if on_turn and entries else ()
        changed = self._viewers if is_whole or not on_turn else movers
        for token_hash in changed:
            self._encode_private(table, token_hash, self._viewers[token_hash])
        return True

    def is_shown_to(self, token_hash: str | None) -> bool:
        return token_hash in self._private

    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        self._check_not_hidden(token_hash)
        if token_hash not in self._private:
            raise UnknownToken("bad_token", **self._refusal_details.get(token_hash or "", {}))
        deadline = self.attendance.deadline
        left = b"null" if deadline is None else b"%.1f" % max(deadline - now, 0)
        return b'{%b,%b,"time_left":%b}' % (self._shared, self._private[token_hash], left)

    def due(self, table: Table, now: float, random: Random) -> DueChange[Table] | None:
        if self._has_undone_leaving:
            return DueChange(None, lambda table, *_: undone_leavings(table))
        if self.timing.unstored(table, now):
            return DueChange(None, lambda table, caller, _: self.timing.unstored(table, caller.now))
        if not table.on_turn or now < self.timing.bot_moves_at(table):
            return None
        game, ply = table.started().game, table.started().ply
        level, view = table.on_turn.bot or STAND_IN_LEVEL, game.view(game.turn)

        def play(table: Table, caller: Caller, move: Move | str) -> Change:
            """Return the bot's move as a change to store, or none if it is no longer due.

            The seat's person may have moved or come back while the bot was choosing.
            """
            match, seat = table.started(), table.on_turn
            if not seat or match.ply != ply or caller.now < self.timing.bot_moves_at(table):
                return []
            entry = match.entry_for(move, caller.random, table.circle.step, level)
            return [entry if seat.bot or seat.id in table.stand_ins else replace(entry, timer=True)]

        return DueChange(partial(_bot_move, level, table.started().bot_seed(random), view), play)

    def _note_viewers(self, table: Table, now: float) -> None:
        """Work out who may view the table: its seats, spectators, and anyone who may manage it."""
        overseers = [hash_ for hash_, powers in self._powers.items() if powers]
        self._viewers: dict[str | None, int | None] = dict.fromkeys([None, *overseers])
        self._viewers |= {s.token_hash: n for n, s in enumerate(table.seats) if s.token_hash}
        self._private, self._active = {}, set()
        seat_ids = {seat.taken.person: seat.id for seat in table.seats}
        self._refusal_details = {
            token_hash: {"reclaimable": seat_ids[former.person.id]}
            for token_hash, former in table.circle.formers(now).items()
            if former.person.id in seat_ids
        }

    def _encode_lasting(self, table: Table, view: View | None, now: float) -> None:
        parts = lasting_part(table, view), people_part(table, self._circle, now)
        self._lasting = b",".join([self._encode(part)[1:-1] for part in parts])
        # What each of the other parts was last made from, with its JSON.
        self._presence_shown: object = None
        self._melds: tuple[object, bytes] = None, b""
        self._events: dict[int, bytes] = {}

    def _encode_shared(self, table: Table, view: View | None) -> None:
        encode, here = self._encode, self.attendance
        seen = here.away, here.awaited, here.host, here.waiting_for, here.reactions
        presence = seen, {*table.asked_stand_ins}, {**table.turns.timeouts}
        if presence != self._presence_shown:
            self._presence_shown = presence
            self._public = encode(public_part(table, view, here))[1:-1]
            self._players: list[Player | None] = [None] * len(table.seats)
            self._seats = [b""] * len(table.seats)
        for number, player in enumerate(view.players if view else [UNDEALT] * len(table.seats)):
            if player is not self._players[number]:
                seat, self._players[number] = table.seats[number], player
                self._seats[number] = encode(seat_view(table, seat, player, here))
        if (melds := view.melds if view else ()) != self._melds[0]:
            self._melds = melds, encode(MeldView.each(melds))
        if view:
            known, events = self._events, view.events
            self._events = {
                n: known.get(n) or encode(TableEventView.of(events[n])) for n in latest_events(view)
            }
        self._shared = b'%b,%b,%b,"seats":[%b],"melds":%b,"events":[%b]' % (
            encode(move_part(table, view))[1:-1],
            self._public,
            self._lasting,
            b",".join(self._seats),
            self._melds[1],
            b",".join(self._events.values()),
        )

    def _encode_private(self, table: Table, token_hash: str | None, seat: int | None) -> None:
        is_hidden = seat is not None and table.seats[seat].id in table.seating.hidden_hands
        own, can_undo = _NO_CARDS, False
        if seat is not None and table.match and not is_hidden:
            own, can_undo = table.match.game.own_cards(seat), bool(table.undoable(seat))
        (self._active.add if own.legal or can_undo else self._active.discard)(token_hash)
        powers = self._powers.get(token_hash or "", [])
        part = private_part(table, seat, own, can_undo, is_hidden, powers)
        self._private[token_hash] = self._encode(part)[1:-1]


def _bot_move(level: str, seed: int, view: View) -> Move | str:
    """Choose a move. A bot keeps nothing between moves, so any process can make the next one."""
    return make_bot(level, seed).choose(view)
