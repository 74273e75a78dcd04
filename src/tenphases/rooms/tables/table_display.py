"""An open table: what each seat and a spectator are shown, and when a bot moves."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from tenphases.bots import make_bot
from tenphases.engine.moves import Move
from tenphases.engine.view import OwnCards, View
from tenphases.rooms.base.display import DueChange
from tenphases.rooms.base.json_types import Encode
from tenphases.rooms.base.presence import Sighting
from tenphases.rooms.base.refusals import UnknownToken
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.game_display import GameDisplay
from tenphases.rooms.circles.seating import STAND_IN_LEVEL
from tenphases.rooms.games.views import MeldView
from tenphases.rooms.tables.latecomers import undone_leavings
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.timing import Attendance, Timing
from tenphases.rooms.tables.views import (
    UNDEALT,
    lasting_part,
    people_part,
    private_part,
    public_part,
    seat_view,
)

_NO_CARDS = OwnCards((), (), None)


class TableDisplay(GameDisplay[Table]):
    """Each part of a `TableView` is encoded when it changes, and the parts are joined for each."""

    room_type = Table
    attendance: Attendance

    def __init__(self, code: str, encode: Encode, unsure_until: float) -> None:
        super().__init__(code, encode, unsure_until)
        self.timing, self.attendance = Timing(self.presence), Attendance()
        self._version, self._has_undone_leaving = 0, False
        self._shared = b""
        self._private: dict[str | None, bytes] = {}
        self._parts: dict[object, tuple[object, bytes]] = {}
        """Each encoded part by its name, with what it was made from."""

    def refresh(self, table: Table, watching: Iterable[Sighting], now: float) -> bool:
        if has_new_people := self._note_people(table, now):
            self._note_viewers(table, now)
            self._has_undone_leaving = bool(undone_leavings(table))
        self.wake_at = min(self.timing.update(table, watching, now), self._people_until)
        self.wake_at = now if self._has_undone_leaving else self.wake_at
        shown = self._version, self.attendance
        self._version, self.attendance = table.version, self.timing.attendance
        if is_new := has_new_people or shown != (self._version, self.attendance):
            self._encode_shared(table, now)
            for token_hash, seat in self._viewers.items():
                self._private[token_hash] = self._encode_private(table, token_hash, seat)
        return is_new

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
            """Make the move, unless the person has moved or come back while the bot chose."""
            match, seat = table.started(), table.on_turn
            if not seat or match.ply != ply or caller.now < self.timing.bot_moves_at(table):
                return []
            entry = match.entry_for(move, caller.random, table.circle.step, level)
            return [entry if seat.bot or seat.id in table.stand_ins else replace(entry, timer=True)]

        return DueChange(partial(_bot_move, level, table.started().bot_seed(random), view), play)

    def _note_viewers(self, table: Table, now: float) -> None:
        """Work out who is shown the table: its seats, spectators, and anyone with powers here."""
        overseers = [hash_ for hash_, powers in self._powers.items() if powers]
        self._viewers: dict[str | None, int | None] = dict.fromkeys([None, *overseers])
        self._viewers |= {s.token_hash: n for n, s in enumerate(table.seats) if s.token_hash}
        self._private, self._parts = {}, {}
        seat_ids = {seat.taken.person: seat.id for seat in table.seats}
        self._refusal_details = {
            token_hash: {"reclaimable": seat_ids[former.person.id]}
            for token_hash, former in table.circle.formers(now).items()
            if former.person.id in seat_ids
        }

    def _encode_shared(self, table: Table, now: float) -> None:
        view = table.game.view() if table.game else None
        players, melds = (view.players, view.melds) if view else ([UNDEALT] * len(table.seats), ())
        seats, stand_ins, timeouts = [], table.asked_stand_ins, table.turns.timeouts
        for seat, player in zip(table.seats, players, strict=True):
            given = player, seat.id in self.attendance.away, seat.id in self.attendance.awaited
            facts = given, seat.id in stand_ins, timeouts.get(seat.id)
            seats.append(self._part(seat.id, facts, seat_view, table, seat, *given))
        self._shared = b'%b,%b,%b,"seats":[%b],"melds":[%b]' % (
            self._encode(public_part(table, view, self.attendance))[1:-1],
            self._part("lasting", None, lasting_part, table, view),
            self._part("people", None, people_part, table, self._circle, now),
            b",".join([b"{%b}" % each for each in seats]),
            self._part("melds", melds, MeldView.each, melds),
        )

    def _encode_private(self, table: Table, token_hash: str | None, seat: int | None) -> bytes:
        is_hidden = seat is not None and table.seats[seat].id in table.seating.hidden_hands
        own, can_undo = _NO_CARDS, False
        if seat is not None and table.match and not is_hidden:
            own, can_undo = table.match.game.own_cards(seat), bool(table.undoable(seat))
        facts = own, can_undo, own.legal and table.version
        arguments = table, seat, own, can_undo, is_hidden, self._powers.get(token_hash or "", [])
        return self._part(token_hash, facts, private_part, *arguments)

    def _part(
        self, name: object, facts: object, build: Callable[..., object], *given: Any
    ) -> bytes:
        """Return a part as JSON with no brackets, built anew if its facts or the lineup changed."""
        known = self._parts.get(name)
        if known is None or known[0] != facts:
            known = self._parts[name] = facts, self._encode(build(*given))[1:-1]
        return known[1]


def _bot_move(level: str, seed: int, view: View) -> Move | str:
    """Choose a move. A bot keeps nothing between moves, so any process can make the next one."""
    return make_bot(level, seed).choose(view)
