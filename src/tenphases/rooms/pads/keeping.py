"""Commands that change a pad's keeper, who enters the scores, and that name the pad's circle."""

from tenphases.rooms import limits
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.base.refusals import Conflict, Forbidden, NotFound
from tenphases.rooms.base.request import Made
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles import game_steps, moving
from tenphases.rooms.circles.entries import (
    PersonAdded,
    PersonChanged,
    PersonRemoved,
    TicketIssued,
    TicketSpent,
)
from tenphases.rooms.circles.looks import free_look
from tenphases.rooms.pads.entries import KeeperChanged
from tenphases.rooms.pads.pad import Pad

NO_NEW_KEEPER = -1


def issue_ticket(pad: Pad, caller: Caller, ticket_hash: str) -> Change:
    keeper, expires = pad.check_keeper(caller), caller.now + limits.TICKET_SECONDS
    return [TicketIssued(keeper, keeper, ticket_hash, expires, pad.code)]


def redeem_ticket(
    pad: Pad, caller: Caller, ticket_hash: str, token_hash: str, name: str
) -> Made[int]:
    """Make the caller the pad's scorekeeper, using a ticket: the secret of a single-use link.

    Return the new scorekeeper's id with the entries. A caller who is not in the circle, or is the
    old scorekeeper, is added as a new person with `name` and `token_hash`. If the ticket is instead
    one that moves a person to a new phone, do that, and return `NO_NEW_KEEPER` as the id.
    """
    circle, keeper = pad.circle, pad.seating.keeper
    if (known := circle.tickets.get(ticket_hash)) is None or known.pad is None:
        return Made(NO_NEW_KEEPER, moving.redeem_ticket(circle, caller, ticket_hash, token_hash))
    ticket = moving.good_ticket(circle, ticket_hash, caller.now, pad.code)
    if keeper is None or ticket.id != keeper.id:
        raise Forbidden("bad_ticket")
    entries: list[Entry] = [TicketSpent(ticket_hash)]
    if (asker := circle.holder(caller.token_hash)) and asker.id != keeper.id:
        person = asker.id
    else:
        person, look = circle.next_id, free_look([seat.look for seat in pad.seats])
        entries.append(PersonAdded(person, distinct_name(name, []), look, token_hash, keeper.id))
    return Made(person, [*entries, KeeperChanged(person, keeper.id, pad.passed_on_by(keeper.id))])


def take_over(pad: Pad, caller: Caller) -> Change:
    """Make the circle's founder the pad's scorekeeper.

    This lets a game be finished when its scorekeeper is gone.
    """
    pad.circle.check_founder(caller)
    founder, keeping = pad.circle.founder, pad.seating.keeping
    is_done = keeping and keeping.person == founder
    return [] if is_done else [KeeperChanged(founder, founder, pad.passed_on_by(founder))]


def name_circle(pad: Pad, caller: Caller, name: str, own_seat: int | None) -> Change:
    """Give the pad's circle a name, which makes the pad's players its members.

    `own_seat` is the scorekeeper's own seat, if they play. That player and the scorekeeper are then
    merged into one person.
    """
    circle, keeper = pad.circle, pad.check_keeper(caller)
    if own_seat is not None and own_seat not in pad.order:
        raise NotFound("no_such_seat")
    if circle.naming:
        return []
    players = [person for seat in pad.order if (person := pad.seats[seat].person) is not None]
    own = None if own_seat is None else circle.current(pad.seats[own_seat].person)
    merge: list[Entry] = []
    if own and keeper not in players:
        if own.token_hash:
            raise Conflict("has_own_phone", name=own.name)
        by = keeper if circle.was_named else None  # until then the player was only a name
        merge = [PersonRemoved(own.id, by, keeper), PersonChanged(keeper, own.name, own.look)]
        players.remove(own.id)
    return [*merge, *game_steps.name_circle(pad, caller, name, players)]
