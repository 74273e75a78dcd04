"""Encoding what a player can see as a vector of small numbers, for reinforcement learning.

The vector's length depends only on the rules, not on the number of players.
"""

from functools import cache
from itertools import accumulate
from math import ceil

import numpy as np
from numpy.typing import NDArray

from tenphases.engine.card_points import USUAL_POINTS
from tenphases.engine.cards import COPIES, DECK, FACES, HAND_SIZE, NUMBERS, Card, Color, Parity
from tenphases.engine.kinds import Kind
from tenphases.engine.rules import MOST_PHASES, MOST_PLAYERS
from tenphases.engine.view import Player, Stage, View
from tenphases.lab.scope import Scope

_BYTE = 255
_COPIES = list(COPIES)
_ONE_CARD = [1] * len(FACES)
_PLAYER = [1, 1, MOST_PHASES, _BYTE, HAND_SIZE + 1, 1, _BYTE]
_POINTS = 3
"""The index of the points within a player's row of the observation."""
_POINTS_UNIT = 5


def _most_points(scope: Scope) -> int:
    """Return the largest value that a player's points can have in the observation vector.

    Points are stored divided by `_POINTS_UNIT`. The limit is 255, and higher in proportion under
    rules that make the deck's cards worth more points than usual.
    """
    usual = USUAL_POINTS.of_the_deck
    return ceil(_BYTE * max(scope.card_points.of_the_deck, usual) / usual)


@cache
def _parts(scope: Scope) -> dict[str, list[int]]:
    """Return the parts of an observation in order, each with the upper bounds of its numbers.

    docs/programming/lab.md says what the numbers mean.
    """
    meld = [len(scope.kinds), len(DECK), NUMBERS[-1], NUMBERS[-1], len(Color), MOST_PLAYERS - 1]
    parts = {
        "hand": _COPIES,
        "top": _ONE_CARD,
        "discards": _COPIES,
        "laid": _COPIES,
        "placing": _ONE_CARD,
        "turn": [1, len(DECK), 1],
        "players": [*_PLAYER[:_POINTS], _most_points(scope), *_PLAYER[_POINTS + 1 :]]
        * MOST_PLAYERS,
        "goals": [HAND_SIZE] * (len(scope.kinds) * scope.groups * MOST_PLAYERS),
        "known": _COPIES * MOST_PLAYERS,
        "melds": (meld + [len(Parity)] * scope.has_more_kinds) * scope.melds,
        "phases": [_CHOSEN] * (scope.choices * MOST_PLAYERS),
    }
    return {name: part for name, part in parts.items() if part}


def layout_for(scope: Scope) -> dict[str, slice]:
    """Return the slice of each named part of an observation: `observation[layout["hand"]]`."""
    starts = list(accumulate(map(len, _parts(scope).values()), initial=0))
    return {name: slice(*starts[n : n + 2]) for n, name in enumerate(_parts(scope))}


def highest_for(scope: Scope) -> NDArray[np.float32]:
    """Return the upper bound of each number in an observation."""
    return np.array([most for part in _parts(scope).values() for most in part], np.float32)


_COMPLETED, _CHOSEN = 1, 2
LAYOUT = layout_for(Scope())

_PLAYING = Stage.PLAY
_ONE_HOT = {card: bytes(face is card for face in FACES) for card in (*FACES, None)}
_KINDS = {kind: number for number, kind in enumerate(Kind, 1)}
_COLORS = {color: number for number, color in enumerate([None, *Color])}
_PARITIES = {parity: number for number, parity in enumerate([None, *Parity])}


class Observer:
    """An encoder of what players see in one game, as vectors for reinforcement learning.

    It keeps the parts that all players can see between calls, and updates them from new events.
    """

    def __init__(self, first: View, scope: Scope) -> None:
        self._scope, self._seats = scope, len(first.players)
        self._players = list(first.players)
        self._rows = [_row(player) for player in first.players]
        self._has_usual_points = scope.card_points == USUAL_POINTS
        self._first_points = layout_for(scope)["players"].start + _POINTS
        self._most_points = _most_points(scope)
        self._start_round(first)

    def encode(self, view: View, seat: int, placing: Card | None) -> NDArray[np.float32]:
        """Return the vector of numbers that encodes what `seat` can see.

        `placing` is the card that the agent has chosen to hit, if it has still to choose where.
        """
        if view.round != self._round:
            self._start_round(view)
        self._read_events(view)
        hand = bytearray(len(FACES))
        for card in view.hand:
            hand[card.index] += 1
        for other, player in enumerate(view.players):
            if player is not self._players[other]:  # a move changes only one or two players
                self._players[other], self._rows[other] = player, _row(player)
        players = bytearray().join(self._rows)
        players[view.turn * len(_PLAYER)] = True
        if seat not in self._melds:
            self._melds[seat] = _melds(view, seat, self._scope)
        parts = (
            hand,
            _ONE_HOT[view.discards[-1] if view.discards else None],
            self._discards,
            self._laid,
            _ONE_HOT[placing],
            bytes((view.stage is _PLAYING, view.draw_pile, view.tie_break)),
            self._starting_with(seat, players),
            self._starting_with(seat, self._goals),
            self._starting_with(seat, self._known),
            self._melds[seat],
            self._starting_with(seat, _phases(view)) if self._scope.choices else b"",
        )
        encoded = np.frombuffer(b"".join(parts), np.uint8).astype(np.float32)
        if not self._has_usual_points:  # a byte holds neither a fraction nor a larger total
            for row, player in enumerate(view.players[seat:] + view.players[:seat]):
                points = min(player.points / _POINTS_UNIT, self._most_points)
                encoded[self._first_points + row * len(_PLAYER)] = points
        return encoded

    def _starting_with(self, seat: int, rows: bytearray) -> bytearray:
        width = len(rows) // self._seats
        return (rows[seat * width :] + rows[: seat * width]).ljust(MOST_PLAYERS * width, b"\0")

    def _start_round(self, view: View) -> None:
        self._round, self._read = view.round, 0
        self._goals = _goals(view, self._scope)
        self._discards, self._laid = bytearray(len(FACES)), bytearray(len(FACES))
        self._known = bytearray(len(FACES) * self._seats)
        self._melds: dict[int, bytes] = {}
        self._top = 0

    def _read_events(self, view: View) -> None:
        for event in view.events[self._read :]:
            if event.kind == "reshuffle":
                self._discards = bytearray(len(FACES))
                self._discards[self._top] = 1
            elif event.kind == "choose":
                self._goals = _goals(view, self._scope)
            for card in event.cards:
                face = card.index
                known = event.seat * len(FACES) + face
                if event.kind == "take":
                    self._known[known] += 1
                    self._discards[face] -= 1
                    continue
                self._known[known] -= self._known[known] > 0
                if event.kind in ("open", "hit"):
                    self._laid[face] += 1
                    self._melds.clear()
                else:
                    self._discards[face] += 1
                    self._top = face
        self._read = len(view.events)


def _row(player: Player) -> bytes:
    """Return one player's part of the observation vector: their phase, points, cards and so on.

    The first byte, which says whether it is their turn, is left at 0 for the caller to set.
    """
    points, skips = min(player.points // _POINTS_UNIT, _BYTE), min(player.skips, _BYTE)
    return bytes((0, player.playing, player.phase, points, player.cards, player.opened, skips))


def _melds(view: View, seat: int, scope: Scope) -> bytes:
    rows = bytearray()
    for meld in view.melds:
        kind, color = _KINDS[meld.kind], _COLORS[meld.color]
        owner = (meld.owner - seat) % len(view.players)
        rows.extend((kind, len(meld.cards), meld.low, meld.high, color, owner))
        rows.extend([_PARITIES[meld.parity]] * scope.has_more_kinds)
    return bytes(rows).ljust(len(_parts(scope)["melds"]), b"\0")


def _goals(view: View, scope: Scope) -> bytearray:
    rows = bytearray()
    for seat, player in enumerate(view.players):
        sizes = {} if scope.choices and player.goal is None else view.phase_of(seat).sizes
        for kind in scope.kinds:
            rows += bytes(sorted(sizes.get(kind, ()), reverse=True)).ljust(scope.groups, b"\0")
    return rows


def _phases(view: View) -> bytearray:
    return bytearray(
        _CHOSEN if place == player.goal else _COMPLETED * (place in player.completed)
        for player in view.players
        for place in range(1, len(view.rules.phases) + 1)
    )
