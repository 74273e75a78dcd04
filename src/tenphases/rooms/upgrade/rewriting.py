"""Rewriting old-format rooms in the current format. Each row keeps its version and its time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from tenphases.rooms.base.entries import Entry, Row
from tenphases.rooms.base.json_types import write_json
from tenphases.rooms.circles import entries as new
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.looks import free_look
from tenphases.rooms.upgrade.families import Family, OldPerson, families
from tenphases.rooms.upgrade.old_room import KEEPER, ORGANISER, Json, OldRoom, is_old, is_token

_DROPPED = {
    *("ticket", "key", "claim", "claim_answered", "claim_approved"),
    *("handover", "reclaim", "in_circle"),
}


def upgraded(rooms: Iterable[tuple[str, Sequence[Row]]], now: float) -> dict[str, list[Row]]:
    """Convert old-format rooms, and return the rows to store by room code.

    These are the rows that replace old ones, and the rows of new circles. A room that is damaged,
    or is already in the current format, is left out.
    """
    old, others = [], set()
    for code, rows in rooms:
        others.add(code)
        with suppress(Exception):
            if is_old(rows[0]):
                old.append(OldRoom(code, rows))
                others.remove(code)
    rewritten: dict[str, list[Row]] = {}
    for family in families(old, others):
        with suppress(LookupError, TypeError, ValueError):
            family.identify(now)
            rewritten |= _rewritten(family, now)
    return rewritten


def _rewritten(family: Family, now: float) -> dict[str, list[Row]]:
    rows, circle = _circle_rows(family, now), Circle(family.id)
    circle.replay(rows, now)
    return {family.id: rows} | {
        game.code: _game_rows(family, game, circle) for game in family.games
    }


def _circle_rows(family: Family, now: float) -> list[Row]:
    if old := family.circle:
        rows = [(row.at, [*_circle_entries(family, old, entry)]) for row, entry in old.entries]
        rows[1][1].insert(0, rows[0][1].pop())  # the first row is always one entry
    else:
        first = family.games[0]
        rows = [(first.made_at, [new.CircleMade(_first_owner(family), first.code)])]
        rows.append((first.made_at, []))
    last, members = rows[-1][1], old.names if old else ()
    guests = [each for each in family.people.values() if each.id not in members]
    last += [_added(each, each.name, each.look) for each in guests]
    for person in family.people.values():
        last += _history(family, person)
    last += _waiting(family, now)
    return [
        Row(n, at, _body([e.body() for e in entries])) for n, (at, entries) in enumerate(rows, 1)
    ]


def _circle_entries(family: Family, circle: OldRoom, entry: Json) -> Iterator[Entry]:
    match entry["kind"]:
        case "circle":
            # Games older than the one that the circle was made from were never in its list.
            listed = [game.made_at for game in family.games if game.circle]
            since = min(listed, default=circle.made_at)
            has_earlier = any(game.made_at < since for game in family.games)
            yield new.CircleMade(entry["founder"])
            yield new.CircleNamed(entry["name"], entry["secret"], since if has_earlier else 0)
        case "member":
            yield _added(family.people[entry["id"]], entry["name"], entry["look"])
            yield new.MemberAdmitted(entry["id"])
        case "member_changed":
            yield new.PersonChanged(entry["id"], entry["name"], entry["look"])
        case "member_removed":
            yield new.PersonRemoved(entry["id"], None, entry.get("into"))
        case "name":
            yield new.CircleRenamed(entry["name"])
        case "link":
            yield new.LinkReplaced(entry["secret"])
        case "founder":
            yield new.FounderChanged(entry["id"])


def _first_owner(family: Family) -> int:
    holders = ((game.code, holder) for game in family.games for holder in sorted(game.keys))
    people = [*map(family.holders.__getitem__, holders), *family.people.values()]
    return next((each for each in people if each.key), people[0]).id


def _open_handovers(person: OldPerson) -> list[Json]:
    return [h for h in person.handovers if is_token(h["former"]) and h["former"] != person.key]


def _added(person: OldPerson, name: str, look: int) -> Entry:
    """Return the entry that adds a person from old-format rooms to their new circle.

    If their changes of phone might still be undone, it gives them the token that they had before
    those changes. Later entries then repeat the changes.
    """
    key = next((each["former"] for each in _open_handovers(person)), person.key)
    return new.PersonAdded(person.id, name, look, key, person.companion)


def _history(family: Family, person: OldPerson) -> Iterator[Entry]:
    if person.played_with:
        yield new.PlayedWith(person.id, (*sorted(person.played_with),))
    handovers = _open_handovers(person)
    keys = [*[each["former"] for each in handovers[1:]], person.key]
    for handover, key in zip(handovers, keys, strict=False):
        by = family.named(handover["by"])
        yield new.HandedOver(person.id, key, person.id if by is None else by, handover["until"])


def _waiting(family: Family, now: float) -> Iterator[Entry]:
    """Yield a current-format entry for each unexpired single-use link or sign-in request.

    These are the ones that were still pending in the family's old-format rooms.
    """
    claim_ids: set[int] = set()
    for room in filter(None, [family.circle, *family.games]):
        for holder, ticket in room.tickets.items():
            person = family.holders[room.code, holder]
            is_own = person.key == room.keys.get(holder)
            if ticket["expires"] > now and (is_own or not person.key):
                by = person.id if is_own else person.companion
                by = family.named(ticket["by"]) if "by" in ticket else by
                pad = room.code if room.kind == "pad" else None
                yield new.TicketIssued(person.id, by, ticket["key"], ticket["expires"], pad)
        for claim_id, claim in room.claims.items():
            if claim["expires"] > now:
                number = max(claim_ids) + 1 if claim_id in claim_ids else claim_id
                claim_ids.add(number)
                person, by = family.holders[room.code, claim["id"]], family.named(claim.get("by"))
                yield new.ClaimMade(number, person.id, claim["key"], claim["expires"], by)


def _game_rows(family: Family, game: OldRoom, circle: Circle) -> list[Row]:
    rewrite = _pad_entry if game.kind == "pad" else _table_entry
    rows: list[tuple[Row, list[Json]]] = [
        (row, [] if entry["kind"] in _DROPPED else [rewrite(family, game, circle, row, entry)])
        for row, entry in game.entries
    ]
    if (
        game.kind == "pad"
        and (keeper := family.holders[game.code, KEEPER].id) != rows[0][1][0]["owner"]
    ):
        rows[-1][1].append({"kind": "keeper", "person": keeper})
    return [row._replace(body=_body([*map(write_json, entries)])) for row, entries in rows]


def _table_entry(family: Family, table: OldRoom, circle: Circle, _: Row, entry: Json) -> Json:
    seat_id = entry.get("id", ORGANISER)
    person = family.holders.get((table.code, seat_id))
    match entry["kind"]:
        case "table":
            return entry | {"circle": circle.code} | ({"maker": person.id} if person else {})
        case "sit":
            entry = {name: value for name, value in entry.items() if name != "key"}
            device = table.devices.get(seat_id, {})
            entry |= {"companion": device["member"]} if device.get("suffix") else {}
            entry |= {"look": table.members[seat_id]["look"]} if seat_id in table.members else {}
            return entry | ({"person": person.id} if person else {})
        case "start":
            return entry | {"step": circle.step}
        case "given_up":
            return {"kind": "leave", "id": seat_id}
        case "program":
            is_playing = person and entry["playing"] and seat_id in table.programs
            holding = circle.people[person.id].holding if person and is_playing else None
            return {"kind": "program", "id": seat_id, "holding": holding}
    return entry


def _pad_entry(family: Family, pad: OldRoom, circle: Circle, row: Row, entry: Json) -> Json:
    names = pad.entries[0][1]["players"]
    if entry["kind"] == "player":
        earlier = sum(each["kind"] == "player" for _, each in pad.entries[: row.version - 1])
        return entry | {"person": family.players[pad.code, len(names) + earlier].id}
    if entry["kind"] != "pad":
        return entry
    looks = entry.get("looks") or []
    while len(looks) < len(names):
        looks.append(free_look(looks))
    first = pad.first_devices.get(KEEPER, {}).get("member", circle.founder)
    return {
        "kind": "pad",
        "circle": circle.code,
        "rules": entry["rules"],
        "players": names,
        "people": [family.players[pad.code, seat].id for seat in range(len(names))],
        "owner": first if pad.circle else family.holders[pad.code, KEEPER].id,
        "looks": [pad.members.get(seat, {}).get("look", look) for seat, look in enumerate(looks)],
    }


def _body(bodies: Sequence[str]) -> str:
    return bodies[0] if len(bodies) == 1 else f"[{','.join(bodies)}]"
