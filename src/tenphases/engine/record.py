"""A game's record, and its JSON form (see docs/programming/formats.md).

This module checks a record's structure. `Game.from_record` checks that its moves are legal.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tenphases.engine.cards import DECK, format_cards, parse_cards
from tenphases.engine.moves import Move
from tenphases.engine.refusals import BadRecord, Refusal, excerpt
from tenphases.engine.rules import Rules
from tenphases.engine.shuffler import Shuffle

VERSION = 2
"""The newest version of the record format that this release reads and writes.

A record that needs no newer feature is written as version 1, so that earlier releases read it.
"""

_EVERY_CARD = Counter(DECK)


@dataclass(frozen=True, slots=True)
class RoundRecord:
    dealer: int
    deck: Shuffle
    reshuffles: Sequence[Shuffle]
    moves: Sequence[Move]
    joining: tuple[int, ...] = ()
    """The seats that asked during this round to be dealt in from the next."""
    leaving: tuple[int, ...] = ()
    """The seats that asked during this round to leave after it, in the order of asking."""

    @classmethod
    def from_json(cls, written: object, number: int) -> "RoundRecord":
        try:
            keys = _keys(written, "rounds")
            dealer = _field(keys, "dealer", int)
            deck = _deck(_field(keys, "deck", str))
            reshuffles = [parse_cards(pile) for pile in _texts(keys, "reshuffles")]
            texts = _field(keys, "moves", list, [])
            changes = [tuple(_numbers(keys, field) or ()) for field in ("joining", "leaving")]
        except Refusal as refusal:
            raise BadRecord.of(refusal, number) from None
        moves: list[Move] = []
        try:
            for text in texts:
                moves.append(Move.parse(text))  # noqa: PERF401 (the count so far names the move)
        except Refusal as refusal:
            raise BadRecord.of(refusal, number, len(moves) + 1) from None
        return cls(dealer, deck, reshuffles, moves, *changes)

    def to_json(self) -> dict[str, Any]:
        return {
            "dealer": self.dealer,
            "deck": format_cards(self.deck),
            "reshuffles": [format_cards(pile) for pile in self.reshuffles],
            "moves": [str(move) for move in self.moves],
            **_given(joining=self.joining, leaving=self.leaving),
        }


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    players: Sequence[str]
    bots: Sequence[str | None] | None
    rounds: Sequence[RoundRecord]
    head_start: Sequence[int] | None = None
    points: Sequence[int] | None = None
    latecomers: int = 0
    """How many players, at the end of `players`, joined after the first round."""

    @classmethod
    def from_json(cls, written: object) -> "Record":
        try:
            if not isinstance(written, Mapping):
                raise Refusal("not_a_record")
            keys = _keys(written, "record")
            if not keys.keys() & {"players", "rounds"} and keys.keys() != {"version"}:
                raise Refusal("not_a_record")
            version = _field(keys, "version", int)
            if version > VERSION:
                raise Refusal("newer_record", version=excerpt(version), known=VERSION)
            if version < 1:
                raise Refusal("bad_field", field="version")
            rules = Rules.from_json(keys.get("rules", {}))
            players = _field(keys, "players", list)
            bots = _field(keys, "bots", list, []) or None
            rounds = _field(keys, "rounds", list)
            starts = _numbers(keys, "head_start"), _numbers(keys, "points")
            if (latecomers := _field(keys, "latecomers", int, 0)) < 0:
                raise Refusal("bad_field", field="latecomers")
        except Refusal as refusal:
            raise BadRecord.of(refusal) from None
        played = [RoundRecord.from_json(each, number) for number, each in enumerate(rounds, 1)]
        return cls(rules, players, bots, played, *starts, latecomers)

    def heading(self) -> dict[str, Any]:
        """Return the record as JSON data, without its rounds."""
        starts = {"head_start": self.head_start, "points": self.points}
        later: dict[str, Any] = {key: [*each] for key, each in starts.items() if each and any(each)}
        later |= {"latecomers": self.latecomers} if self.latecomers else {}
        has_changes = any(each.joining or each.leaving for each in self.rounds)
        is_later = later or has_changes or "card_points" in self.rules.changes
        return {
            "version": VERSION if is_later else 1,
            "rules": self.rules.to_json(),
            "players": list(self.players),
            **({"bots": list(self.bots)} if self.bots and any(self.bots) else {}),
            **later,
        }

    def to_json(self) -> dict[str, Any]:
        return self.heading() | {"rounds": [played.to_json() for played in self.rounds]}


def _given(**seats: Sequence[int]) -> dict[str, list[int]]:
    return {field: list(each) for field, each in seats.items() if each}


def _keys(written: object, field: str) -> dict[str, Any]:
    if not isinstance(written, Mapping):
        raise Refusal("bad_field", field=field)
    # An exact key outranks an extra one that differs from it only in case.
    return {str(key).strip().lower(): value for key, value in written.items()} | dict(written)


def _field(keys: dict[str, Any], field: str, kind: type, default: object = None) -> Any:
    value = default if keys.get(field) is None else keys[field]
    if value is None:
        raise Refusal("missing_field", field=field)
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)  # some tools write every number as 1.0
    if not isinstance(value, kind) or isinstance(value, bool):
        raise Refusal("bad_field", field=field)
    return value


def _numbers(keys: dict[str, Any], field: str) -> list[int] | None:
    return [_field({field: each}, field, int) for each in _field(keys, field, list, [])] or None


def _texts(keys: dict[str, Any], field: str) -> list[str]:
    texts: list[str] = _field(keys, field, list, [])
    if not all(isinstance(text, str) for text in texts):
        raise Refusal("bad_field", field=field)
    return texts


def _deck(text: str) -> Shuffle:
    deck = parse_cards(text)
    if len(deck) != len(DECK):
        raise Refusal("deck_size", found=len(deck), needed=len(DECK))
    if missing := _EVERY_CARD - Counter(deck):
        raise Refusal("deck_lacks", card=next(iter(missing)).text)
    return deck
