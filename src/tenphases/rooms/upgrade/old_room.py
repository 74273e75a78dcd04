"""Reading a room that release 1.0 or 1.1 stored: its tokens, and its pending changes of phone.

A *key* is a token's hash. A *holder* is the id of whoever had a token in the room: a seat's id, a
member's id, or the fixed id of a pad's scorekeeper or of a table's organiser.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from tenphases.engine.json_bytes import read_json
from tenphases.rooms.base.entries import Row
from tenphases.rooms.limits import TICKET_SECONDS

Json = dict[str, Any]

KEEPER = 0
"""The id under which an old score pad records the token of its keeper, who writes the scores."""
ORGANISER = -1
"""The id under which an old-format table records the token of whoever made it for others.

That person has no seat, so there is no seat id to record it under.
"""


def is_old(first: Row) -> bool:
    """Return whether the room whose first row this is has the format of release 1.0 or 1.1."""
    entry = read_json(first.body.encode())
    return "secret" in entry if entry["kind"] == "circle" else "circle" not in entry


def is_token(key: str | None) -> bool:
    """Return whether `key`, as release 1.0 or 1.1 stored it, is the hash of a person's own token.

    A key that contains `~` instead marks someone who played on another's phone, and one that starts
    with `-` marks someone who had no phone.
    """
    return bool(key) and "~" not in str(key) and not str(key).startswith("-")


class OldRoom:
    """The people, tokens and pending changes of phone in a room that release 1.0 or 1.1 stored."""

    def __init__(self, code: str, rows: Sequence[Row]) -> None:
        """Read the room from its stored rows. Damaged rows may raise any exception."""
        self.code, self.made_at = code, rows[0].at
        self.entries: list[tuple[Row, Json]] = []
        """Each row with its parsed JSON, except for moves, which need no rewriting."""
        self.keys: dict[int, str] = {}
        """The hash of the latest token of each seat, member or pad's scorekeeper, by their id."""
        self.all_keys: dict[int, list[str]] = defaultdict(list)
        self.names: dict[int, str] = {}
        self.claims: dict[int, Json] = {}
        self.handovers: list[Json] = []
        self.tickets: dict[int, Json] = {}
        self.circle: str | None = None
        self.circle_version = 0
        self.members: dict[int, Json] = {}
        """The `member` id and `look` (colour and emblem) of each member's seat, by seat id."""
        self.devices: dict[int, Json] = {}
        """The member whose phone was used for each seat, with the hash of that phone's token.

        It is keyed by seat id, or by the fixed id of a scorekeeper or a table's organiser.
        """
        self.first_devices: dict[int, Json] = {}
        self.seat_ids: list[int] = []
        self.active: set[int] = set()
        """The ids of the seats that started the game or made a move in it.

        For a score pad, it holds the scorekeeper's id once a round has been entered.
        """
        self.programs: set[int] = set()
        for version, row in enumerate(rows, 1):
            entry = read_json(row.body.encode())
            if row.version != version:
                raise ValueError(f"entry {version} is missing")
            if entry["kind"] == "move":
                self.active |= set() if entry.get("bot") else {self.seat_ids[entry["seat"]]}
            else:
                self.entries.append((row, entry))
                self._read(row, entry)
        self.kind: str = self.entries[0][1]["kind"]

    def _read(self, row: Row, entry: Json) -> None:
        holder: Any = entry.get("id", entry.get("holder", entry.get("seat")))
        match entry["kind"]:
            case "sit" | "member":
                self.names[holder] = entry["name"]
                self.seat_ids.append(holder)
                self._give(holder, entry["key"])
            case "pad":
                self.names = dict(enumerate(entry["players"]))
                self._give(KEEPER, entry["key"])
            case "player":
                self.names[len(self.names)] = entry["name"]
            case "name" | "member_changed" if holder is not None:
                self.names[holder] = entry["name"]
            case "leave" | "given_up" | "member_removed":
                self._vacate(holder)
                self.seat_ids = [n for n in self.seat_ids if n != holder or "bot" in entry]
            case "order" if "ids" in entry:
                self.seat_ids = entry["ids"]
            case "start" | "round":
                self.active.add(min(self.keys))
            case "program":
                self.programs ^= (
                    {holder} if entry["playing"] != (holder in self.programs) else set()
                )
            case "in_circle":
                self._follow(entry)
            case _:
                self._read_move_of_phone(row, entry, holder)

    def _read_move_of_phone(self, row: Row, entry: Json, holder: int) -> None:
        match entry["kind"]:
            case "ticket":
                self.tickets[holder] = entry
            case "key":
                if self.entries[0][1]["kind"] == "pad" and self.devices.pop(KEEPER, None):
                    self.all_keys.clear()  # the pad passed from a member to someone else
                self._give(holder, entry["key"])
            case "claim":
                self.claims[row.version] = entry
                self.tickets.pop(holder if entry.get("by_ticket") else ORGANISER, None)
            case "claim_answered":
                del self.claims[entry["claim"]]
            case "claim_approved":
                approval = {"by": entry["by"], "expires": row.at + TICKET_SECONDS}
                self.claims[entry["claim"]] = self.claims[entry["claim"]] | approval
            case "link":
                self.claims = {}
                self.tickets = {id_: each for id_, each in self.tickets.items() if "by" not in each}
            case "handover":
                self.handovers.append(entry)
                self.all_keys[holder].append(entry["former"])
                self._take(holder, entry["key"])
            case "reclaim":
                since = [each["former"] for each in self.handovers].index(entry["key"])
                self.handovers[since:] = [h for h in self.handovers[since:] if h["id"] != holder]
                self.claims = {id_: each | {"by": None} for id_, each in self.claims.items()}
                self._take(holder, entry["key"])

    def _follow(self, entry: Json) -> None:
        if entry["circle"] != self.circle:
            self.members, self.first_devices = {}, {}
        self.circle, self.circle_version = entry["circle"], entry["version"]
        self.members |= {seat["id"]: seat for seat in entry["seats"]}
        for device in entry["devices"]:
            holder = device["holder"]
            if self.devices.get(holder, device)["key"] != device["key"] and holder != ORGANISER:
                self.handovers = [each for each in self.handovers if each["id"] != holder]
                self._take(holder, device["key"])
        self.devices = {device["holder"]: device for device in entry["devices"]}
        self.first_devices = self.devices | self.first_devices

    def _give(self, holder: int, key: str | None) -> None:
        if key:
            self.keys[holder] = key
            self.all_keys[holder].append(key)
            self.tickets.pop(holder, None)
            self.programs.discard(holder)

    def _take(self, holder: int, key: str) -> None:
        self._give(holder, key)
        self.claims = {id_: each for id_, each in self.claims.items() if each["id"] != holder}

    def _vacate(self, holder: int) -> None:
        for by_holder in (self.keys, self.devices, self.tickets):
            by_holder.pop(holder, None)
        self.handovers = [each for each in self.handovers if each["id"] != holder]
        self.claims = {id_: each for id_, each in self.claims.items() if each["id"] != holder}
