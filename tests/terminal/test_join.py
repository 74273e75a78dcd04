"""`Client` and `join` where people come and go. A game in memory answers as the table would."""

from dataclasses import asdict, replace

import pytest

from tenphases import Game, Rules, make_bot
from tenphases.client import Client
from tenphases.rooms.games.views import MeldView, RoundResultView, RulesView, TableEventView
from tests.terminal.prompt import before_a_tie, tenphases

LINK = "http://127.0.0.1/t/ABCDEF"
RULES = Rules.preset("classic", phases=["set2", "run3", "set3", "set2"], card_points={"wild": 1})


class TableInMemory:
    """Bots play the other seats. Each of a round's `changes` is pushed before its first move."""

    def __init__(self, monkeypatch, game, seat, changes=None):
        self.game, self.seat, self.changes = game, seat, changes or {}
        self.version, self.is_ended, self.seat_fields = 0, False, {}
        monkeypatch.setattr(Client, "_send", lambda _, *request: self.answer(*request))
        monkeypatch.setattr(Client, "_pushed", lambda _: self.pushed())

    def answer(self, method, route, body):
        match route:
            case "/log":
                return {"events": [*map(asdict, TableEventView.each(self.game.view().events))]}
            case "/record":
                return self.game.to_record(finished_only=True)
            case "/summary":
                return {"places": []}
            case "/seats":
                return {"token": "token"}
            case "/moves":
                self.game.play(body["move"])
                self.version += 1
        return self.json()

    def pushed(self):
        yield self.json()
        while True:
            if self.game.winner is None:
                if waiting := self.changes.get(self.game.round):
                    waiting.pop(0)(self)
                elif self.game.turn != self.seat or self.seat in self.game.race.roster.leaving:
                    self.game.play(make_bot("normal", 1).choose(self.game.view(self.game.turn)))
            self.version += 1
            yield self.json()

    def json(self):
        view = self.game.view(self.seat)
        status = "finished" if view.winner is not None else "abandoned" * self.is_ended or "playing"
        may_move = status == "playing" and view.roster.stays(self.seat)
        plain = ("seat", "round", "ply", "dealer", "stage", "draw_pile", "tie_break", "winner")
        return {key: getattr(view, key) for key in plain} | {
            "code": "ABCDEF",
            "status": status,
            "version": self.version,
            "settings": {"pace": "instant"},
            "waiting_for": [],
            "hand_hidden": False,
            "turn": view.turn if status == "playing" else None,
            "hand": [*map(str, view.hand)],
            "legal": [*map(str, view.legal)] * may_move,
            "drawn": view.drawn and str(view.drawn),
            "rules": asdict(RulesView.of(view.rules)),
            "melds": [*map(asdict, MeldView.each(view.melds))],
            "last_round": view.last_round and asdict(RoundResultView.of(view.last_round)),
            "roster": {key: [*seats] for key, seats in view.roster._asdict().items()},
            "seats": [self.seat_json(view, seat) for seat in range(len(view.players))],
        }

    def seat_json(self, view, seat):
        has_left = not view.roster.stays(seat)
        return asdict(view.players[seat]) | {
            "id": seat,
            "bot": self.game.bots[seat] or ("normal" if has_left else None),
            "has_left": has_left,
            "head_start": len(self.game.starts[seat].completed),
            "late": seat >= len(view.players) - self.game.latecomers,
            **self.seat_fields.get(seat, {}),
        }


def arrival(name, *start):
    return lambda table: table.game.add_player(name, *start)


def playing(seat, is_playing):
    return lambda table: table.game.set_playing(seat, is_playing)


def seat_becomes(seat, **fields):
    return lambda table: table.seat_fields.update({seat: fields})


def test_a_client_has_the_engines_view_while_seats_are_added_and_it_sits_out(monkeypatch):
    game = Game(["Ann", "Ben", "Cy"], RULES, 1, head_start=[0, 1, 0])
    swaps = [each for n in range(3, 12) for each in (arrival(f"P{n}"), playing(n, n > 9))]
    TableInMemory(monkeypatch, game, 0, {1: [playing(0, False)], 2: [*swaps, playing(0, True)]})
    with Client(LINK, "token") as client:
        for _ in client.updates():
            assert replace(client.view(), legal=()) == replace(game.view(0), legal=())
            if game.round == 3:
                break
        for view in client.turns():
            assert view == game.view(0)
            client.play(make_bot("normal", 1).choose(view))
        assert client.view() == game.view(0)
    assert len(game.players) == 12
    assert [each.was_played_by(0) for each in game.results[:3]] == [True, False, True]


@pytest.mark.parametrize("player", [["--bot", "normal"], []])
def test_join_tells_of_each_coming_and_going_once(monkeypatch, player):
    game = Game(["Ann", "Ben", "Cy", "Chip"], RULES, 1, bots=[None, None, None, "easy"])
    changes = {
        1: [arrival("Di", 1, 30), playing(1, False)],
        2: [seat_becomes(2, has_left=True, bot="normal"), playing(1, True)],
        3: [seat_becomes(3, id=9, name="Eve", bot=None), seat_becomes(2)],
    }
    TableInMemory(monkeypatch, game, 0, changes)
    joined = tenphases("join", LINK, *player, typed=["leave", *["1"] * 999])
    story = [
        "Di joins from the next round: phase 2, 30 points.",
        "Ben leaves. A bot finishes this round",
        "End of round 1",
        "Di is dealt in.",
        "Cy leaves, and a bot takes over the seat.",
        "Ben joins from the next round",
        "End of round 2",
        "Ben is dealt in.",
        "Eve takes the seat of Chip",
        "Cy is back in the game.",
        " wins!",
    ]
    told = joined.stdout
    assert [told.count(each) for each in story] == [1] * len(story)
    assert sorted(story, key=told.index) == story
    assert "  Ben’s bot: " in told and "  Cy’s bot: " in told
    assert "came in on phase 2" in told.partition(" wins!")[2]
    assert player or "through its page" in told


def test_join_waits_to_be_dealt_in_and_names_the_leaders_of_a_game_ended_early(monkeypatch):
    game = Game(["Ann", "Ben"], RULES, 1)
    seat = game.add_player("Di", 3)
    TableInMemory(monkeypatch, game, seat, {3: [lambda table: setattr(table, "is_ended", True)]})
    game.set_playing(seat, False)
    told = tenphases("join", LINK).stdout
    leaders = " and ".join(game.players[seat] for seat in game.race.leaders)
    assert "Di>" not in told and f"ended early, with {leaders} " in told


def test_join_sits_out_a_tie_break(monkeypatch):
    TableInMemory(monkeypatch, before_a_tie(), 2)
    told = tenphases("join", LINK, typed=["history", *["1"] * 99]).stdout
    assert "Cy sits it out." in told and "went out first in the tie-break" in told
