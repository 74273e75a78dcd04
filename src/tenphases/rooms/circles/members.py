"""The commands that change a named circle's members, name, link and founder."""

from collections.abc import Collection, Iterable, Sequence
from random import Random

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.base.codes import SECRET_LENGTH, new_code
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.base.refusals import Conflict, NotFound
from tenphases.rooms.base.request import Made
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.entries import (
    CircleDeleted,
    CircleNamed,
    CircleRenamed,
    CircleRestored,
    FounderChanged,
    LinkReplaced,
    MemberAdmitted,
    PersonAdded,
    PersonChanged,
    PersonRemoved,
    PersonRestored,
)
from tenphases.rooms.circles.looks import free_look
from tenphases.rooms.circles.person import Person


def naming(name: str, members: Iterable[int], random: Random, since: float = 0) -> list[Entry]:
    """Return the entries that give a circle that name, a secret for its link, and those members."""
    named = CircleNamed(_circle_name(name), new_code(random, SECRET_LENGTH), since)
    return [named, *map(MemberAdmitted, dict.fromkeys(members))]


def chosen(circle: Circle, ids: Sequence[int]) -> list[Person]:
    """Return the members with those ids. Raise a refusal if an id is repeated or is no member's."""
    if len({*ids}) != len(ids):
        raise Refusal("member_twice")
    return [circle.member(id_) for id_ in ids]


def join(circle: Circle, caller: Caller, name: str, token_hash: str) -> Made[int]:
    """Return the change that adds a new member with that name and token, and the member's id.

    If the caller is already a guest in the circle, they become the member and keep their own token.
    """
    guest = circle.holder(caller.token_hash)
    if guest is None or circle.is_member(guest.id):
        return _add(circle, name, token_hash, by=None)
    renamed = PersonChanged(guest.id, _free_name(circle, name), guest.look)
    return Made(guest.id, [renamed, MemberAdmitted(guest.id)])


def add_without_phone(circle: Circle, caller: Caller, name: str) -> Made[int]:
    return _add(circle, name, None, by=circle.asking_member(caller).id)


def change_member(
    circle: Circle, caller: Caller, member: int, name: str | None, look: int | None
) -> Change:
    """Return the entry that changes a member's name or look (colour and emblem).

    The member or the founder may do this, and so may any member for someone who has no token.
    """
    asker, old = circle.asking_member(caller), circle.member(member)
    if asker.id != member and old.token_hash:
        circle.check_founder(caller)
    others = [each for each in circle.members if each.id != member]
    name = old.name if name is None else distinct_name(name, [each.name for each in others])
    if look in circle.looks_beside(member):
        raise Conflict("look_taken")
    look = old.look if look is None else look
    return [] if (name, look) == (old.name, old.look) else [PersonChanged(member, name, look)]


def remove(circle: Circle, caller: Caller, person_id: int) -> Change:
    """Return the entry that removes a person. The founder removes others; anyone else may leave."""
    if (asker := circle.asker(caller).id) != person_id:
        circle.check_founder(caller)
    if circle.person(person_id).id == circle.founder:
        raise Conflict("founder_stays")
    return [PersonRemoved(person_id, asker)]


def merge(circle: Circle, caller: Caller, member: int, into: int, busy: Collection[int]) -> Change:
    """Return the entries that merge two members who are the same person.

    `member` goes, while `into` stays and keeps its token. Raise `Conflict` if either is in `busy`,
    the people who are in an unfinished game.
    """
    circle.check_founder(caller)
    for each in map(circle.member, (member, into)):
        if each.id in busy:
            raise Conflict("member_in_game", name=each.name)
    if member == into:
        raise Refusal("field_wrong", field="into")
    entries = _new_founder(circle, into) if member == circle.founder else []
    return [*entries, PersonRemoved(member, circle.founder, into)]


def restore_person(circle: Circle, caller: Caller, person_id: int) -> Change:
    """Return the entry by which the founder undoes a person's recent leaving, removal or merge."""
    circle.check_founder(caller)
    if (person := circle.people.get(person_id)) is None:
        raise NotFound("no_such_member")
    if person.departure is None:
        return []
    if not limits.is_undoable(person.departure.at, caller.now):
        raise Conflict("too_late_to_undo")
    if circle.is_member(person_id):
        _check_not_full(circle)
    return [PersonRestored(person_id, circle.founder)]


def arrange(circle: Circle, caller: Caller, name: str | None, founder: int | None) -> Change:
    """Return the entries by which the founder renames the circle or appoints another founder."""
    circle.check_founder(caller)
    entries = [] if founder in (None, circle.founder) else _new_founder(circle, founder or 0)
    if name is not None and circle.naming and (name := _circle_name(name)) != circle.naming.name:
        entries.append(CircleRenamed(name))
    return entries


def replace_link(circle: Circle, caller: Caller) -> Change:
    circle.check_founder(caller)
    return [LinkReplaced(new_code(caller.random, SECRET_LENGTH))]


def delete(circle: Circle, caller: Caller) -> Change:
    circle.check_founder(caller)
    return [CircleDeleted(circle.founder)]


def restore(circle: Circle, caller: Caller) -> Change:
    circle.check_founder(caller)
    if circle.can_be_restored(caller.now):
        return [CircleRestored()]
    if circle.naming is None:
        raise NotFound("no_such_room")
    return []


def _add(circle: Circle, name: str, token_hash: str | None, by: int | None) -> Made[int]:
    id_, look = circle.next_id, free_look(circle.looks_beside(None))
    added = PersonAdded(id_, _free_name(circle, name), look, token_hash, by)
    return Made(id_, [added, MemberAdmitted(id_)])


def _free_name(circle: Circle, typed: str) -> str:
    """Return the typed name, made unique among members. Raise `Conflict` if the circle is full."""
    name = distinct_name(typed, [each.name for each in circle.members])
    _check_not_full(circle)
    return name


def _check_not_full(circle: Circle) -> None:
    if len(circle.members) >= limits.CIRCLE_MEMBERS:
        raise Conflict("circle_full", most=limits.CIRCLE_MEMBERS)


def _new_founder(circle: Circle, member: int) -> list[Entry]:
    if (person := circle.member(member)).token_hash is None:
        raise Conflict("member_has_no_phone", name=person.name)
    return [FounderChanged(member)]


def _circle_name(typed: str) -> str:
    try:
        return distinct_name(typed, [])
    except Refusal as refusal:
        raise Refusal("bad_circle_name", **refusal.details) from None
