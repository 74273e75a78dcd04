"""Grouping old-format rooms into circles, and working out which of their seats are one person."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from tenphases.rooms import limits
from tenphases.rooms.base.codes import CIRCLE_ID_LENGTH, new_code
from tenphases.rooms.base.tokens import without_suffix
from tenphases.rooms.upgrade.old_room import KEEPER, ORGANISER, Json, OldRoom, is_token
from tenphases.text import say


@dataclass
class OldPerson:
    """A person as reconstructed from old-format rooms. `key` is the hash of their current token."""

    id: int
    name: str
    look: int = 0
    key: str | None = None
    handovers: list[Json] = field(default_factory=list)
    """The person's changes of token that someone else approved, the earliest first.

    Each has the `former` token's hash, the approver's name in `by`, and the undo deadline `until`.
    """
    companion: int | None = None
    played_with: set[int] = field(default_factory=set)


class Family:
    """The old rooms that become one circle: a circle and its games, or a chain of rematches."""

    def __init__(self, circle_id: str | None, circle: OldRoom | None) -> None:
        self.circle, self._old_id = circle, circle_id
        self.games: list[OldRoom] = []
        self.people: dict[int, OldPerson] = {}
        self.holders: dict[tuple[str, int], OldPerson] = {}
        """The person who owned each token in the old rooms, by (room code, id in that room).

        The id is a seat's, a member's, or the fixed id of a scorekeeper or a table's organiser.
        """
        self.players: dict[tuple[str, int], OldPerson] = {}
        """The person behind each player on a score pad, by (pad code, seat number)."""
        self._by_key: dict[str, OldPerson] = {}
        self._by_seat: dict[tuple[int, str], OldPerson] = {}
        self._by_name: dict[str, OldPerson] = {}

    @property
    def id(self) -> str:
        """The id of the circle that these rooms become: the old circle's id, or a derived one.

        It is the same on every run, so that restoring a backup twice adds no second circle.
        """
        seed = "".join(f"{first.code} {first.made_at}" for first in self.games[:1])
        return self._old_id or new_code(Random(seed), CIRCLE_ID_LENGTH)

    def identify(self, now: float) -> None:
        """Work out which person each seat and token in these rooms belongs to, filling `people`.

        If a person has several working tokens, they keep the one from their latest game.
        """
        self.games.sort(key=lambda game: game.made_at)
        latest_first = self.games[::-1]
        if circle := self.circle:
            for member, name in circle.names.items():
                self.people[member] = OldPerson(member, name)
                self._hold(circle, member, self.people[member])
        for game in sorted(latest_first, key=lambda game: -game.circle_version):
            self._identify_members(game)
        settled = set(self.circle.names if self.circle else self.people)
        for game in latest_first:
            self._identify_guests(game, settled)
        self._keep_lent_seats(latest_first, now)
        for game in self.games:
            self._note_company(game)

    def named(self, name: str | None) -> int | None:
        """Return the id of the person with that name, or None.

        Old entries record who approved a move to a new phone only by name.
        """
        return next((each.id for each in self.people.values() if each.name == name), None)

    def _hold(self, room: OldRoom, holder: int, person: OldPerson, gives_key: bool = True) -> None:
        self.holders[room.code, holder] = person
        self._by_key |= dict.fromkeys(filter(is_token, room.all_keys[holder]), person)
        if gives_key and person.key is None and is_token(key := room.keys.get(holder)):
            person.key = key
            person.handovers = [each for each in room.handovers if each["id"] == holder]

    def _member(self, member: int, name: str) -> OldPerson:
        return self.people.setdefault(member, OldPerson(member, name))

    def _identify_members(self, game: OldRoom) -> None:
        for seat, known in game.members.items():
            person = self._member(known["member"], game.names[seat])
            person.look = known["look"]
            if game.kind == "pad":
                self.players[game.code, seat] = person
            else:
                self._hold(game, seat, person, gives_key=False)
                self._by_seat[seat, game.names[seat]] = person
        for holder, device in game.devices.items():
            owner = self._member(device["member"], _keeper_name(game))
            if not self.circle and not owner.key and is_token(key := without_suffix(device["key"])):
                owner.key, self._by_key[key] = key, owner  # their circle was deleted
            if device.get("suffix"):
                child = self.holders[game.code, holder]
                child.companion = owner.id if child.companion is None else child.companion
            elif game.kind == "pad" or holder == ORGANISER:
                self.holders[game.code, holder] = owner

    def _identify_guests(self, game: OldRoom, settled: set[int]) -> None:
        for holder, keys in [*game.all_keys.items()]:
            if keys and (game.code, holder) not in self.holders:
                name = _keeper_name(game) if game.kind == "pad" else game.names[holder]
                known = next(filter(None, map(self._by_key.get, reversed(keys))), None)
                # A rematch keeps a seat's id and name, so those identify the person even if the
                # game in which their token changed is gone.
                known = known or (None if game.circle else self._by_seat.get((holder, name)))
                person = self._by_seat[holder, name] = known or self._new_person(name)
                self._hold(game, holder, person, gives_key=person.id not in settled)
        if game.kind == "pad":
            self._identify_players(game)

    def _identify_players(self, pad: OldRoom) -> None:
        """Assign a person to each of the pad's players, matching names across its rematches."""
        first_names, here = pad.entries[0][1]["players"], set[int]()
        for seat, name in pad.names.items():
            if (pad.code, seat) not in self.players:
                person = self._by_name.get(name)
                person = person if person and person.id not in here else self._new_person(name)
                self.players[pad.code, seat] = person
                self._by_name |= dict.fromkeys([name, *first_names[seat : seat + 1]], person)
                here.add(person.id)

    def _new_person(self, name: str) -> OldPerson:
        return self._member(max(self.people, default=-1) + 1, name)

    def _keep_lent_seats(self, latest_first: Sequence[OldRoom], now: float) -> None:
        """Keep a member signed in on any phone that had borrowed their seat in their latest game.

        The borrowing phone's token becomes the member's current one. For 30 days, the member's own
        token can undo that and become current again.
        """
        seen = set[int]()
        for game in latest_first:
            for holder, key in game.keys.items() if game.kind == "table" else ():
                person, device = self.holders[game.code, holder], game.devices.get(holder)
                is_latest, is_gone = person.id not in seen, self._is_removed(person)
                seen.add(person.id)
                if not (device and is_latest and is_token(key) and key != device["key"]) or is_gone:
                    continue
                # The loan stands only if the member's token is unchanged: a newer one ended it.
                if without_suffix(device["key"]) == self.people[device["member"]].key:
                    by = [each["by"] for each in game.handovers if each["id"] == holder]
                    lent = {"former": person.key, "by": by[-1] if by else person.name}
                    person.handovers.append(lent | {"until": now + limits.UNDO_SECONDS})
                    person.key = key
            seen |= {device["member"] for device in game.devices.values()}

    def _is_removed(self, person: OldPerson) -> bool:
        circle = self.circle
        return bool(circle and person.id in circle.names and person.id not in circle.keys)

    def _note_company(self, game: OldRoom) -> None:
        seats = self.players if game.kind == "pad" else self.holders
        ids = game.names if game.kind == "pad" else game.seat_ids
        company = {seats[game.code, n].id for n in ids if (game.code, n) in seats}
        for holder in [KEEPER] if game.kind == "pad" and game.active else game.active:
            if (person := self.holders.get((game.code, holder))) and person.key:
                person.played_with |= company - {person.id}


def families(rooms: Iterable[OldRoom], taken: set[str]) -> list[Family]:
    """Group old-format rooms into families, each of which will become one circle.

    A game that was in no circle joins the rooms that it shares a token with. `taken` holds the
    codes of other stored rooms, such as a damaged circle, which a new circle must not reuse.
    """
    rooms = sorted(rooms, key=lambda room: (room.kind != "circle", not room.circle, -room.made_at))
    by_id: dict[str, Family] = {}
    by_key: dict[str, Family] = {}
    for room in rooms:
        keys = [key for keys in room.all_keys.values() for key in keys if is_token(key)]
        if room.kind == "circle":
            family = by_id[room.code] = Family(room.code, room)
        elif room.circle:
            old_id = None if room.circle in taken else room.circle
            family = by_id.setdefault(room.circle, Family(old_id, None))
        else:
            known = next(filter(None, map(by_key.get, keys)), None)
            family = known or by_id.setdefault(room.code, Family(None, None))
        family.games += [] if room.kind == "circle" else [room]
        by_key |= {key: family for key in keys if key not in by_key}
    return [*by_id.values()]


def _keeper_name(game: OldRoom) -> str:
    """Return a default name for a pad's scorekeeper, in the language of the players' names."""
    is_russian = re.search("[а-яё]", " ".join(game.names.values()).casefold())
    return say("ru" if is_russian else "en", "serve.keeper_name")
