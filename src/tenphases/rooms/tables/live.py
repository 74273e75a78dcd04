"""A table while a host has it open."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from tenphases.bots import make_bot
from tenphases.engine.moves import Move
from tenphases.engine.rules import Rules
from tenphases.engine.view import OwnCards, View
from tenphases.rooms import limits
from tenphases.rooms.attended import AttendedRoom
from tenphases.rooms.game_views import RoundResultView, RulesView
from tenphases.rooms.json_types import Encode
from tenphases.rooms.live import DueChange, Watcher
from tenphases.rooms.presence import SPECTATOR
from tenphases.rooms.room import Caller, Change
from tenphases.rooms.tables.seat import STAND_IN_LEVEL
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.timing import Timing
from tenphases.rooms.tables.views import (
    LastRoundPart,
    RulesPart,
    private_part,
    public_part,
)

_NO_CARDS = OwnCards((), (), None)


class _Private(NamedTuple):
    seat: int | None
    own: OwnCards
    can_undo: bool
    hints_allowed: bool
    fields: bytes


class LiveTable(AttendedRoom[Table]):
    """Each part of a `TableView` is encoded when it changes, and the parts are joined for each."""

    room_type = Table

    def __init__(self, code: str, encode: Encode, now: float) -> None:
        super().__init__(code, encode, now)
        self.timing = Timing(self.presence)
        self._lasting_for: tuple[Rules, int] | None = None
        self._lasting = self._public = b""
        self._private: dict[str | None, _Private] = {}

    def refresh(self, table: Table, watchers: Iterable[Watcher], now: float) -> bool:
        timing = self.timing
        shown = self.version, timing.attendance
        if table.version != self.version:
            self._encode_entries(table)
        timing.update(table, [(self._holder_of(w.token_hash), w.seen) for w in watchers], now)
        self.away, self.wake_at = timing.attendance.away, timing.next_change(table, now)
        self.acting_host, self.absent = timing.attendance.host, timing.absent
        if is_changed := shown != (self.version, timing.attendance):
            self._public = self._fields(public_part(self.code, table, timing.attendance))
        return is_changed

    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        if token_hash not in self._private:
            raise self._refusal_of(token_hash, now)
        deadline = self.timing.attendance.deadline
        left = b"null" if deadline is None else b"%.1f" % max(deadline - now, 0)
        parts = self._public, self._lasting, self._private[token_hash].fields, left
        return b'{%b,%b,%b,"time_left":%b}' % parts

    def due(self, table: Table, now: float, random: Random) -> DueChange[Table] | None:
        if claim := super().due(table, now, random):
            return claim
        if not table.on_turn or now < self.timing.bot_moves_at(table):
            return None
        game, ply = table.started().game, table.started().ply
        level, view = table.on_turn.bot or STAND_IN_LEVEL, game.view(game.turn)

        def play(table: Table, caller: Caller, move: Move | str) -> Change:
            """Unless the person has moved, or has come back, while the bot was choosing."""
            match, seat = table.started(), table.on_turn
            if not seat or match.ply != ply or caller.now < self.timing.bot_moves_at(table):
                return []
            entry = match.entry_for(move, caller.random, level)
            return [entry if seat.bot or seat.id in table.stand_ins else replace(entry, timer=True)]

        return DueChange(partial(_bot_move, level, table.started().bot_seed(random), view), play)

    def note_poll(self, watcher: Watcher, now: float) -> bool:
        seat, until = self._holder_of(watcher.token_hash), now + limits.POLL_GRACE_SECONDS
        return self.presence.poll(seat, None if seat == SPECTATOR else watcher.seen, until)

    def note_leaving(self, watcher: Watcher, now: float) -> None:
        until = now + limits.SOCKET_GRACE_SECONDS
        self.presence.linger(self._holder_of(watcher.token_hash), until)

    def _encode_entries(self, table: Table) -> None:
        """The parts that the entries alone decide."""
        self.version, self.circle = table.version, table.circle
        self._note_tokens(table)
        private = dict.fromkeys([None, table.organiser], self._private_part(table, None, None))
        for number, seat in enumerate(table.seats):
            if token_hash := table.token_hashes.get(seat.id):
                private[token_hash] = self._private_part(table, token_hash, number)
        self._private = private
        if self._lasting_for != (table.rules, table.rounds_over):
            self._lasting_for = table.rules, table.rounds_over
            result = table.game.view().last_round if table.game else None
            rules = RulesPart(RulesView.of(table.rules), table.rules.scored)
            last_round = LastRoundPart(RoundResultView.of(result) if result else None)
            self._lasting = self._fields(rules) + b"," + self._fields(last_round)

    def _private_part(self, table: Table, token_hash: str | None, seat: int | None) -> _Private:
        own = table.game.own_cards(seat) if table.game else _NO_CARDS
        can_undo = seat is not None and bool(table.undoable(seat))
        facts, known = (seat, own, can_undo, table.has_hints(seat)), self._private.get(token_hash)
        if known and not own.legal and known[:-1] == facts:
            return known
        return _Private(*facts, self._fields(private_part(table, *facts)))

    def _fields(self, part: object) -> bytes:
        """Without its braces, ready to be joined."""
        return self._encode(part)[1:-1]


def _bot_move(level: str, seed: int, view: View) -> Move | str:
    """A bot keeps nothing between moves, so any process can make the next one."""
    return make_bot(level, seed).choose(view)
