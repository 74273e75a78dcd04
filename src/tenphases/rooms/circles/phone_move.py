"""Replacing all of one phone's tokens in a circle, when a link moves everything to a new phone."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto

from tenphases.rooms import limits
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.room import Caller
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.entries import FormerMoved, TokenMoved
from tenphases.rooms.circles.person import NoticeKind, Person

_RETURNS = (NoticeKind.TAKEN_BACK, NoticeKind.RETURNED)


class Fate(Enum):
    """What became of one of a phone's tokens when a link moved them all to a new phone.

    It was `REPLACED` by a new token, was `LEFT_BEHIND` on the old phone, or is `DEAD`: its circle
    no longer knows it.
    """

    REPLACED = auto()
    LEFT_BEHIND = auto()
    DEAD = auto()


def replace_tokens(
    circle: Circle, caller: Caller, new_hashes: Mapping[str, str], made_at: float
) -> list[Entry]:
    """Return the entries that replace a phone's tokens with new ones, for a move to a new phone.

    `new_hashes` maps old token hashes to new ones. Each new token does what the old one did: it
    identifies a person, waits for approval to sign in, or can undo an earlier move. A token that
    stopped identifying its person after `made_at`, when the link for this move was made, is left
    alone. Running this again changes nothing.
    """
    claims = [
        replace(each, token_hash=new_hashes[each.token_hash])
        for each in circle.open_claims(caller.now)
        if each.token_hash in new_hashes
    ]
    people = [
        TokenMoved(circle.by_token[old], new)
        for old, new in new_hashes.items()
        if old in circle.by_token
        if not _was_lost_since(circle, circle.people[circle.by_token[old]], made_at)
    ]
    formers = [
        FormerMoved(former.person.id, old, new_hashes[old])
        for old, former in circle.formers(caller.now).items()
        if old in new_hashes and former.until - limits.UNDO_SECONDS < made_at
    ]
    # Claims first, since moving a person ends the claims on them and withdraws their approvals.
    return [*claims, *formers, *people]


def fate_of(circle: Circle, old_hash: str, new_hash: str, now: float) -> Fate:
    """Return what became of a token after an attempt to replace it with one for a new phone.

    It is `REPLACED` if the circle knows the new token, `LEFT_BEHIND` if it knows only the old one,
    and `DEAD` if it knows neither.
    """
    claims = [each.token_hash for each in circle.open_claims(now)]
    known = {*circle.by_token, *circle.formers(now), *claims}
    if new_hash in known:
        return Fate.REPLACED
    return Fate.LEFT_BEHIND if old_hash in known else Fate.DEAD


def _was_lost_since(circle: Circle, person: Person, since: float) -> bool:
    """Return whether the person's token may have stopped working at some point after `since`.

    That is so if they have since left the circle, been removed, merged or restored, or had a move
    to a new phone undone.
    """
    returns = [n for n in circle.notices.values() if n.person == person.id and n.kind in _RETURNS]
    return any(each.at >= since for each in [person.departure, *returns] if each)
