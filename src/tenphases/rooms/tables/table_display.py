"""An open table: what each seat and a spectator are shown, and when a bot moves."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from tenphases.bots import make_bot
from tenphases.engine.moves import Move
from tenphases.engine.rules import Rules
from tenphases.engine.view import OwnCards, View
from tenphases.rooms.base.display import DueChange
from tenphases.rooms.base.json_types import Encode
from tenphases.rooms.base.presence import Sighting
from tenphases.rooms.base.refusals import UnknownToken
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.game_display import GameDisplay
from tenphases.rooms.circles.seating import STAND_IN_LEVEL, Power
from tenphases.rooms.games.views import RoundResultView, RulesView
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.timing import Attendance, Timing
from tenphases.rooms.tables.views import (
    LastRoundPart,
    RulesPart,
    people_part,
    private_part,
    public_part,
)

_NO_CARDS = OwnCards((), (), None)


class _Private(NamedTuple):
    own: OwnCards
    can_undo: bool
    fields: bytes


class TableDisplay(GameDisplay[Table]):
    """Each part of a `TableView` is encoded when it changes, and the parts are joined for each."""

    room_type = Table
    attendance: Attendance

    def __init__(self, code: str, encode: Encode, unsure_until: float) -> None:
        super().__init__(code, encode, unsure_until)
        self.timing, self.attendance = Timing(self.presence), Attendance()
        self._version = 0
        self._lasting_for: tuple[Rules, int] | None = None
        self._lasting = self._public = self._of_people = b""
        self._private: dict[str | None, _Private] = {}

    def refresh(self, table: Table, watching: Iterable[Sighting], now: float) -> bool:
        if has_new_people := self._note_people(table, now):
            self._encode_people(table, now)
        if is_new := has_new_people or table.version != self._version:
            self._encode_entries(table)
        self.wake_at = min(self.timing.update(table, watching, now), self._people_until)
        if is_new := is_new or self.attendance != self.timing.attendance:
            self.attendance = self.timing.attendance
            self._public = self._fields(public_part(table, self.attendance))
        return is_new

    def is_shown_to(self, token_hash: str | None) -> bool:
        return token_hash in self._private

    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        self._check_not_hidden(token_hash)
        if token_hash not in self._private:
            raise UnknownToken("bad_token", **self._refusal_details.get(token_hash or "", {}))
        deadline = self.attendance.deadline
        left = b"null" if deadline is None else b"%.1f" % max(deadline - now, 0)
        parts = self._public, self._lasting, self._of_people, self._private[token_hash].fields, left
        return b'{%b,%b,%b,%b,"time_left":%b}' % parts

    def due(self, table: Table, now: float, random: Random) -> DueChange[Table] | None:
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

    def _encode_people(self, table: Table, now: float) -> None:
        self._private = {}
        overseers = [hash_ for hash_, powers in self._powers.items() if powers]
        for token_hash in {None, *overseers} - table.seating.by_token.keys():
            self._private[token_hash] = self._private_part(table, token_hash, None)
        self._of_people = self._fields(people_part(table, self._circle, now))
        seat_ids = {seat.taken.person: seat.id for seat in table.seats}
        self._refusal_details = {
            token_hash: {"reclaimable": seat_ids[former.person.id]}
            for token_hash, former in table.circle.formers(now).items()
            if former.person.id in seat_ids
        }

    def _encode_entries(self, table: Table) -> None:
        """Encode the parts that the entries alone decide."""
        self._version = table.version
        for number, seat in enumerate(table.seats):
            if token_hash := seat.token_hash:
                self._private[token_hash] = self._private_part(table, token_hash, number)
        if self._lasting_for != (table.rules, table.rounds_over):
            self._lasting_for = table.rules, table.rounds_over
            result = table.game.view().last_round if table.game else None
            rules = RulesPart(RulesView.of(table.rules), table.rules.scored)
            last_round = LastRoundPart(RoundResultView.of(result) if result else None)
            self._lasting = self._fields(rules) + b"," + self._fields(last_round)

    def _private_part(self, table: Table, token_hash: str | None, seat: int | None) -> _Private:
        is_hidden = seat is not None and table.seats[seat].id in table.seating.hidden
        own = table.game.own_cards(seat) if table.game and not is_hidden else _NO_CARDS
        can_undo = seat is not None and not is_hidden and bool(table.undoable(seat))
        known = self._private.get(token_hash)
        if known and not own.legal and known[:-1] == (own, can_undo):
            return known
        powers: list[Power] = self._powers.get(token_hash or "", [])
        part = private_part(table, seat, own, can_undo, is_hidden, powers)
        return _Private(own, can_undo, self._fields(part))

    def _fields(self, part: object) -> bytes:
        """Return the part as JSON without its braces, ready to be joined."""
        return self._encode(part)[1:-1]


def _bot_move(level: str, seed: int, view: View) -> Move | str:
    """Choose a move. A bot keeps nothing between moves, so any process can make the next one."""
    return make_bot(level, seed).choose(view)
