"""A table: its lobby, its seats and its game. It knows no socket, database or timer."""

import time
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from typing import Any

from tenphases.engine.game import Game
from tenphases.engine.moves import Discard, Move, Skip
from tenphases.engine.refusals import IllegalMove, Refusal
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tenphases.engine.view import View
from tenphases.server import limits
from tenphases.server.errors import Declined
from tenphases.server.rooms.journal import Journal, Pass
from tenphases.server.rooms.names import distinct_name
from tenphases.server.tables.match import Match, first_deck
from tenphases.server.tables.seating import Pace, Seat, Settings, Status

BOT_TO_MOVE = "bot_to_move"


class Table(Journal):
    kind = "table"
    rules: Rules
    rules_json: dict[str, Any]
    settings: Settings

    def __init__(self) -> None:
        super().__init__()
        self.status = Status.LOBBY
        self.seats: list[Seat] = []
        self.game: Game | None = None
        self.stand_ins: set[int] = set()
        self.claims: dict[int, Pass] = {}
        self.turn_started = self.round_ended = self.moved_at = 0.0
        self.rounds_over = 0
        self._next_id = 0
        self._match: Match | None = None

    @classmethod
    def set_up(cls, rules: Rules, settings: Settings) -> "Table":
        table = cls()
        table.write("table", rules=rules.to_json(), settings=asdict(settings))
        return table

    @property
    def on_turn(self) -> Seat | None:
        return self.seats[self.game.turn] if self.game and self.status is Status.PLAYING else None

    @property
    def filed_as(self) -> str:
        return BOT_TO_MOVE if self.on_turn and self.on_turn.bot else self.status.value

    @property
    def host(self) -> int:
        """The id of the earliest person to have joined."""
        return min(self.keys)

    @property
    def hints_allowed(self) -> bool:
        return self.settings.hints or len(self.keys) == 1

    def number_of(self, seat_id: int) -> int:
        for number, seat in enumerate(self.seats):
            if seat.id == seat_id:
                return number
        raise Declined(404, "no_such_seat")

    def started_game(self) -> Game:
        return self._started().game

    def view_for(self, key: str | None) -> View:
        seat = self.number_of(self.holder_of(key))
        return self.started_game().view(seat)

    def check_host(self, key: str | None) -> None:
        if self.holder_of(key) != self.host:
            raise Declined(403, "host_only")

    def check_turn(self, key: str | None) -> None:
        seat_id = self.holder_of(key)
        self.started_game()
        if self.on_turn is None:
            raise IllegalMove("game_over")
        if self.on_turn.id != seat_id:
            raise IllegalMove("not_your_turn")

    def move(self, key: str | None, text: str, ply: int) -> None:
        seat = self.number_of(self.holder_of(key))
        match, move = self._started(), Move.parse(text)
        if match.has(ply, seat, move):
            return
        if ply != match.game.ply:
            raise Declined(409, "stale_ply", ply=match.game.ply)
        self.check_turn(key)
        self.play(move)

    def play(self, move: Move | str, bot: str | None = None) -> None:
        """The engine judges a move by making it, so this one entry is written after the fact."""
        self.check_room_left()
        made = self._started().play(move)
        self.write("move", **made, **({"bot": bot} if bot else {}))

    def sit(self, name: str, *, key: str | None = None, bot: str | None = None) -> Seat:
        self._check_lobby()
        name = distinct_name(name, [seat.name for seat in self.seats])
        if len(self.seats) >= MOST_PLAYERS:
            raise Declined(409, "table_full", most=MOST_PLAYERS)
        self.write("sit", id=self._next_id, name=name, bot=bot, key=key)
        return self.seats[-1]

    def rename(self, key: str | None, seat_id: int, name: str) -> None:
        if self.holder_of(key) != seat_id:
            self.check_host(key)
        self._check_lobby()
        self.number_of(seat_id)
        others = [seat.name for seat in self.seats if seat.id != seat_id]
        self.write("name", id=seat_id, name=distinct_name(name, others))

    def unseat(self, key: str | None, seat_id: int) -> None:
        if self.holder_of(key) != seat_id:
            self.check_host(key)
        self._check_lobby()
        self.number_of(seat_id)
        if self.keys.keys() == {seat_id}:
            self.delete(key)
        else:
            self.write("leave", id=seat_id)

    def delete(self, key: str | None) -> None:
        self.check_host(key)
        super().delete(key)

    def arrange(
        self, key: str | None, rules: Rules | None, order: Sequence[int] | None, **settings: Any
    ) -> None:
        self.check_host(key)
        if rules is not None or order is not None:
            self._check_lobby()
        if order is not None and sorted(order) != sorted(seat.id for seat in self.seats):
            raise Refusal("bad_order")
        if rules is not None and rules != self.rules:
            self.write("rules", rules=rules.to_json())
        if order is not None and list(order) != [seat.id for seat in self.seats]:
            self.write("order", ids=list(order))
        if (changed := replace(self.settings, **settings)) != self.settings:
            self.write("settings", settings=asdict(changed))

    def start(self, key: str | None) -> None:
        self.check_host(key)
        self._check_lobby()
        if len(self.seats) < FEWEST_PLAYERS:
            raise Declined(409, "player_count", least=FEWEST_PLAYERS, most=MOST_PLAYERS)
        self.write("start", deck=first_deck())

    def end(self, key: str | None) -> None:
        self.check_host(key)
        self.started_game()
        if self.status is Status.PLAYING:
            self.write("end")

    def hand_to_bot(self, key: str | None, seat_id: int, away: Collection[int]) -> None:
        asker = self.holder_of(key)
        self.number_of(seat_id)
        self.started_game()
        if seat_id not in self.stand_ins:
            if seat_id != asker and seat_id not in away:
                raise Declined(409, "not_away")
            self.write("stand_in", id=seat_id, playing=True)

    def take_back(self, key: str | None, seat_id: int) -> None:
        if self.holder_of(key) != seat_id:
            raise Declined(403, "not_your_seat")
        if seat_id in self.stand_ins:
            self.write("stand_in", id=seat_id, playing=False)

    def open_claims(self) -> dict[int, Pass]:
        return {id_: claim for id_, claim in self.claims.items() if claim.expires > time.time()}

    def claim(self, seat_id: int, new_key: str) -> int:
        if seat_id not in self.keys:
            raise Declined(404, "no_such_seat")
        if len(self.open_claims()) >= limits.CLAIMS_PER_TABLE:
            raise Declined(409, "too_many_claims")
        self.write("claim", id=seat_id, key=new_key, expires=time.time() + limits.TICKET_SECONDS)
        return self.version

    def answer_claim(self, key: str | None, claim_id: int, approve: bool) -> None:
        self.holder_of(key)
        claim = self.open_claims().get(claim_id)
        if claim is None:
            raise Declined(404, "no_such_claim")
        self.write("claim_answered", claim=claim_id)
        if approve:
            self.write("key", holder=claim.holder, key=claim.key)

    def sequel(self, key: str | None) -> "Table":
        self.holder_of(key)
        if self.status in (Status.LOBBY, Status.PLAYING):
            raise Declined(409, "not_over")
        table = Table.set_up(self.rules, self.settings)
        for seat in self.seats:
            table.write("sit", **asdict(seat), key=self.keys.get(seat.id))
        if len(self.keys) == 1:
            table.start(key)
        return table

    def _started(self) -> Match:
        if self._match is None:
            raise Declined(409, "not_started")
        return self._match

    def _check_lobby(self) -> None:
        if self.status is not Status.LOBBY:
            raise Declined(409, "already_started")

    def _apply(self, body: dict[str, Any]) -> None:
        match body:
            case {"kind": "move"}:
                self._apply_move(body)
            case {"kind": "table", "rules": rules, "settings": settings}:
                self.rules, self.rules_json = Rules.from_json(rules), rules
                self.settings = _settings(**settings)
            case {"kind": "rules", "rules": rules}:
                self.rules, self.rules_json = Rules.from_json(rules), rules
            case {"kind": "settings", "settings": settings}:
                if settings["timer"] != self.settings.timer:
                    self.turn_started = self.changed_at
                self.settings = _settings(**settings)
            case {"kind": "sit", "id": seat_id, "name": name, "bot": bot, "key": key}:
                self.seats.append(Seat(seat_id, name, bot))
                self._next_id = max(self._next_id, seat_id + 1)
                if key:
                    self.keys[seat_id] = key
            case {"kind": "name", "id": seat_id, "name": name}:
                number = self.number_of(seat_id)
                self.seats[number] = replace(self.seats[number], name=name)
            case {"kind": "leave", "id": seat_id}:
                del self.seats[self.number_of(seat_id)]
                self.keys.pop(seat_id, None)
                self.claims = {n: each for n, each in self.claims.items() if each.holder != seat_id}
            case {"kind": "order", "ids": ids}:
                self.seats = [self.seats[self.number_of(seat_id)] for seat_id in ids]
            case {"kind": "start", "deck": deck}:
                self._match, self.status = Match(self.seats, self.rules, deck), Status.PLAYING
                self.game = self._match.game
                self.turn_started = self.moved_at = self.changed_at
            case {"kind": "end"}:
                self.status = Status.ABANDONED
            case {"kind": "stand_in", "id": seat_id, "playing": True}:
                self.stand_ins.add(seat_id)
            case {"kind": "stand_in", "id": seat_id, "playing": False}:
                self.stand_ins.discard(seat_id)
                if self.on_turn and self.on_turn.id == seat_id:
                    self.turn_started = self.changed_at
            case {"kind": "claim", "id": seat_id, "key": key, "expires": expires}:
                self.claims[self.version] = Pass(seat_id, key, expires)
            case {"kind": "claim_answered", "claim": claim_id}:
                del self.claims[claim_id]
            case _:
                super()._apply(body)

    def _apply_move(self, body: dict[str, Any]) -> None:
        match = self._started()
        if not self.unsaved:  # it comes from the store; a new one has been made by `play`
            match.replay(body)
        game = match.game
        self.moved_at = self.changed_at
        if "bot" not in body:
            self.stand_ins.discard(self.seats[body["seat"]].id)
        if len(game.results) != self.rounds_over:
            self.rounds_over = len(game.results)
            self.round_ended = self.turn_started = self.changed_at
        if isinstance(game.last_move, Discard | Skip):
            self.turn_started = self.changed_at
        if game.winner is not None:
            self.status = Status.FINISHED


def _settings(pace: str, timer: int, hints: bool) -> Settings:
    return Settings(Pace(pace), int(timer), bool(hints))
