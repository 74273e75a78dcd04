"""A score pad for a game with real cards: its players and the rounds that its keeper enters."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tenphases.engine.standings import Race, Standing
from tenphases.server import limits
from tenphases.server.errors import Declined
from tenphases.server.pads.scoring import PadRound, Result, Tally, check_total, tally
from tenphases.server.rooms.journal import Journal
from tenphases.server.rooms.names import distinct_name

KEEPER = 0


class Pad(Journal):
    kind = "pad"
    filed_as = "pad"
    rules: Rules

    def __init__(self) -> None:
        super().__init__()
        self.players: list[str] = []
        self.left: set[int] = set()
        self.rounds: list[PadRound] = []
        self._founders = 0
        self._starts: list[Standing] = []

    @classmethod
    def set_up(cls, players: Sequence[str], rules: Rules, key: str) -> "Pad":
        if not FEWEST_PLAYERS <= len(players) <= MOST_PLAYERS:
            raise Refusal("player_count", least=FEWEST_PLAYERS, most=MOST_PLAYERS)
        names: list[str] = []
        for typed in players:
            names.append(distinct_name(typed, names))
        return cls._begun(names, rules, key)

    @classmethod
    def _begun(cls, names: list[str], rules: Rules, key: str) -> "Pad":
        pad = cls()
        pad.write("pad", rules=rules.to_json(), players=list(names), key=key)
        return pad

    def tally(self, rounds: Sequence[PadRound] | None = None) -> Tally:
        start = Race(self.rules, tuple(self._starts))
        return tally(start, self.rounds if rounds is None else rounds)

    def enter(self, key: str | None, number: int, played: PadRound) -> None:
        """Add the next round, or correct an earlier one."""
        self.holder_of(key)
        if not 1 <= number <= len(self.rounds) + 1:
            raise Refusal("no_such_round", next=len(self.rounds) + 1)
        if number > limits.PAD_ROUNDS:
            raise Refusal("too_many_rounds", most=limits.PAD_ROUNDS)
        self._check_round(played)
        if self.rounds[number - 1 : number] == [played]:
            return
        if number > len(self.rounds) and self.tally().races[-1].winner is not None:
            raise Declined(409, "game_over")
        question = self.tally([*self.rounds[: number - 1], played]).question
        if question and question.round == number:
            raise Refusal(question.code, seats=question.seats)
        self.write("round", number=number, **asdict(played))

    def remove_round(self, key: str | None, number: int) -> None:
        self.holder_of(key)
        if number < max(len(self.rounds), 1):
            raise Declined(409, "not_last_round")
        if number == len(self.rounds):
            self.write("round_removed", number=number)

    def add_player(self, key: str | None, name: str, start: Standing) -> None:
        self.holder_of(key)
        if len(self.players) >= MOST_PLAYERS:
            raise Declined(409, "table_full", most=MOST_PLAYERS)
        # Under `always_advance` the rounds missed carry a latecomer to everyone's phase.
        last = 1 if self.rules.always_advance else len(self.rules.phases)
        if not 1 <= start.phase <= last:
            raise Refusal("field_wrong", field="phase")
        check_total(start.points)
        self.write("player", name=distinct_name(name, self.players), **asdict(start))

    def change_player(
        self, key: str | None, seat: int, playing: bool | None, name: str | None
    ) -> None:
        self.holder_of(key)
        if seat not in range(len(self.players)):
            raise Declined(404, "no_such_seat")
        is_coming_or_going = playing == (seat in self.left)
        present = len(self.players) - len(self.left)
        if is_coming_or_going and not playing and present <= FEWEST_PLAYERS:
            raise Declined(409, "player_count", least=FEWEST_PLAYERS, most=MOST_PLAYERS)
        if name is not None:
            others = self.players[:seat] + self.players[seat + 1 :]
            self.write("name", seat=seat, name=distinct_name(name, others))
        if is_coming_or_going:
            self.write("playing", seat=seat, playing=playing)

    def sequel(self, key: str | None) -> "Pad":
        return self._begun(self.players, self.rules, self.keys[self.holder_of(key)])

    def _check_round(self, played: PadRound) -> None:
        results = played.results
        if not self._founders <= len(results) <= len(self.players) or not any(results):
            raise Refusal("results_count", players=len(self.players))
        openers = {seat: each for seat, each in enumerate(results) if each and each.opened}
        if played.first is not None and played.first not in openers:
            raise Refusal("first_did_not_open")
        if played.out is not None and (played.out not in openers or openers[played.out].points):
            raise Refusal("could_not_go_out")

    def _apply(self, body: dict[str, Any]) -> None:
        match body:
            case {"kind": "pad", "rules": rules, "players": players, "key": key}:
                self.rules, self.players = Rules.from_json(rules), list(players)
                self.keys[KEEPER], self._founders = key, len(players)
                self._starts = [Standing()] * len(players)
            case {"kind": "round", "number": n, "results": results, "first": first, "out": out}:
                read = tuple(each and Result(each["opened"], each["points"]) for each in results)
                self.rounds[n - 1 : n] = [PadRound(read, first, out)]
            case {"kind": "round_removed", "number": number}:
                del self.rounds[number - 1]
            case {"kind": "player", "name": name}:
                self.players.append(name)
                self._starts.append(Standing(body.get("phase", 1), body.get("points", 0)))
            case {"kind": "name", "seat": seat, "name": name}:
                self.players[seat] = name
            case {"kind": "playing", "seat": seat, "playing": playing}:
                self.left = self.left - {seat} if playing else self.left | {seat}
            case _:
                super()._apply(body)
