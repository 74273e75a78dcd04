"""A table with no host around it: the test is its clock and its store."""

import json
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from tenphases import Refusal, Rules
from tenphases.engine.cards import format_cards
from tenphases.pocket.encoding import encode
from tenphases.rooms.base.room import Caller
from tenphases.rooms.tables import lobby, play
from tenphases.rooms.tables.entries import GameStarted
from tenphases.rooms.tables.live import LiveTable
from tenphases.rooms.tables.settings import DEFAULT_SETTINGS
from tenphases.rooms.tables.table import Table
from tests.engine.positions import deck_of

START = 1_000_000.0


class ClockedTable:
    """People sit first, and each one's token hash is their name."""

    def __init__(self, people="ab", bots=0, rules=None, started=True, **settings):
        self.now, self.random, self.watchers = START, Random(2), {}
        self.table, self.live = Table(), LiveTable("CODE", encode, START)
        rules = Rules.from_json(rules or "classic")
        first = lobby.first_entries(
            rules, replace(DEFAULT_SETTINGS, **settings), people[0], people[0]
        )
        self.rows = self.table.add(first, self.now)
        for name in people[1:]:
            self.do(None, lobby.seat_person, name, name)
        for _ in range(bots):
            self.do(people[0], lobby.seat_bot, "Bot", "easy")
        if started:
            self.do(people[0], lobby.start)

    def caller(self, name):
        return Caller(name, self.now, self.random, self.live.acting_host, self.live.absent)

    def do(self, name, command, *arguments):
        self.rows += self.table.add(command(self.table, self.caller(name), *arguments), self.now)
        self.refresh()

    def refresh(self):
        self.live.refresh(self.table, self.watchers.values(), self.now)

    def sees(self, name=None):
        return json.loads(self.live.seen_by(name, self.now))

    def watch(self, name, seen=None):
        self.watchers[name] = SimpleNamespace(token_hash=name, seen=seen)
        self.refresh()

    def leave(self, name):
        self.live.note_leaving(self.watchers.pop(name), self.now)
        self.refresh()

    def wait(self, seconds):
        """As a host does: look at the room only when it asks to be woken."""
        end = self.now + seconds
        while self.live.wake_at <= end:
            self.now = max(self.now, self.live.wake_at)
            self.refresh()
            if due := self.live.due(self.table, self.now, self.random):
                self.do(None, due.command, due.job and due.job())
        self.now = end

    def move(self):
        """The person on turn opens and hits if they can, and otherwise plays restlessly."""
        game = self.table.game
        legal = game.legal_moves()
        is_eager = str(legal[0]).startswith(("open", "hit", "draw"))
        move = legal[0] if is_eager else self.random.choice(legal)
        self.do(self.table.on_turn.name, play.move, str(move), self.table.match.ply)

    def deal(self, *hands, up="", draws=""):
        """`hands` is by seat. Seat 0 deals, so seat 1 starts."""
        deck = format_cards(deck_of([*hands[1:], hands[0]], up, draws))
        self.do(None, lambda *_: [GameStarted(deck)])
        return self

    def play(self, moves):
        for move in moves.split(","):
            self.do(self.table.on_turn.name, play.move, move.strip(), self.table.match.ply)
        return self

    def restart(self):
        """As a new process finds it: from its stored rows alone."""
        self.table, self.live, self.watchers = Table(), LiveTable("CODE", encode, self.now), {}
        self.table.replay(self.rows, self.now)
        self.refresh()

    def play_until(self, is_so):
        while not is_so(self.table):
            self.wait(self.live.wake_at - self.now) if self.table.on_turn.bot else self.move()

    def bot_moves(self):
        """The seat and the time of each."""
        entries = [(json.loads(row.body), row.at) for row in self.rows]
        return [(e["seat"], at) for e, at in entries if e["kind"] == "move" and e.get("bot")]


def refusal(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.code
