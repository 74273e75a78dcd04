"""Commands for joining a game in play, being dropped from it, and returning to it."""

from dataclasses import dataclass, replace

from tenphases.engine.entrants import MOST_STARTING_POINTS
from tenphases.engine.refusals import Refusal
from tenphases.engine.roster import MOST_SEATS
from tenphases.engine.rules import MOST_PLAYERS
from tenphases.rooms import limits
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.base.refusals import Conflict, Forbidden, NotFound
from tenphases.rooms.base.request import Made
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.entries import PersonAdded, PersonChanged
from tenphases.rooms.circles.looks import free_look, own_or_free_look
from tenphases.rooms.circles.seating import Seat, companion_of
from tenphases.rooms.games.status import Status
from tenphases.rooms.tables.entries import JoinAsked, JoinClosed, PlayingChanged, SeatTaken
from tenphases.rooms.tables.table import Table


@dataclass(kw_only=True)
class Start:
    """How a latecomer enters a game in play. A field left as None takes the table's default."""

    head_start: int | None = None
    points: int | None = None
    replaces: int | None = None
    """The id of a bot's seat to take over, with its phase and points. None for a new seat."""

    @property
    def start(self) -> "Start":
        """A copy of `head_start`, `points` and `replaces`, without any fields of a subclass."""
        return Start(head_start=self.head_start, points=self.points, replaces=self.replaces)


@dataclass
class Offer:
    """The ways in which a latecomer can join a game in play: a new seat, or a bot's seat."""

    has_room: bool
    """Whether a new seat can be added for someone who joins the game in play."""
    head_start: int
    points: int
    bots: list[int]
    """The ids of the seats that can be taken from a bot."""


def offer(table: Table) -> Offer | None:
    """Return the ways in which a latecomer can join, or None if the game admits nobody now."""
    return None if _why_closed(table) else _checked_offer(table)


def waiting_to_join(table: Table) -> list[JoinAsked]:
    """Return the requests to join the game that the host can still answer."""
    asked = () if _why_closed(table) else table.join_requests.values()
    present = (each for each in asked if not table.circle.people[each.person].departure)
    return [each for each in present if not table.seat_named(each.person)]


def ask(table: Table, caller: Caller, name: str, replaces: int | None, hash_: str) -> Made[int]:
    """Ask the host for a seat in the game in play. Return the asker's id and the changes to store.

    A caller who is new to the table's group of players is added to it with `name` and the token
    hash `hash_`. A caller who had a seat in this game gets it back without asking.
    """
    person, offered = table.circle.holder(caller.token_hash), _checked_offer(table)
    if person and (seat := table.seat_named(person.id)):
        return Made(person.id, come_back(table, caller, seat.id))
    earlier = table.join_requests.get(person.id) if person else None
    if earlier and earlier.replaces == replaces:
        return Made(earlier.person, [])
    if replaces is not None or not offered.bots:
        _check_place(table, offered, replaces)
    if not earlier and len(waiting_to_join(table)) >= limits.JOIN_REQUESTS:
        raise Conflict("too_many_asking", most=limits.JOIN_REQUESTS)
    if person:
        return Made(person.id, [JoinAsked(person.id, replaces)])
    look = free_look([seat.look for seat in table.seats])
    added = PersonAdded(table.circle.next_id, distinct_name(name, []), look, hash_)
    return Made(added.id, [added, JoinAsked(added.id, replaces)])


def answer(table: Table, caller: Caller, person_id: int, start: Start | None) -> Change:
    """As the host, seat a person who asked to join, or refuse them if `start` is None."""
    host, asked = table.check_host(caller), table.join_requests.get(person_id)
    if start is None:
        return [JoinClosed(person_id, host)] if asked else []
    if table.seat_named(person_id):
        return []
    if asked is None:
        raise NotFound("no_such_request")
    person, offered = table.circle.person(person_id), _checked_offer(table)
    start = _wished_or_offered(offered, asked.replaces) if start == Start() else start
    seat = SeatTaken(table.next_id, person.name, person.look, person.id)
    seat = admitted(table, caller, seat, start)
    if seat.name == person.name or table.circle.is_member(person.id):
        return [seat]
    return [PersonChanged(person.id, seat.name, person.look), seat]  # a guest takes the seat's name


def withdraw(table: Table, caller: Caller, person_id: int) -> Change:
    if table.circle.asker(caller).id != person_id:
        raise Forbidden("not_your_seat")
    return [JoinClosed(person_id)] if person_id in table.join_requests else []


def admitted(table: Table, caller: Caller, seat: SeatTaken, start: Start) -> SeatTaken:
    """Return the event to store that adds `seat` to the game in play.

    `start` has its head start and points, or the bot's seat that it takes over. Raise `Conflict` if
    the caller is not the host, or if the game has no room or that bot's seat is not free.
    """
    try:
        host = table.check_host(caller)
    except Refusal:
        raise Conflict("already_started") from None
    if table.status.is_over:
        raise Conflict("already_started")
    offered, others = _checked_offer(table), [s for s in table.seats if s.id != start.replaces]
    _check_place(table, offered, start.replaces)
    name = distinct_name(seat.name, [each.name for each in others])
    look = None if seat.look is None else own_or_free_look(seat.look, [s.look for s in others])
    seat = replace(seat, name=name, look=look, by=host)
    if start.replaces is not None:
        return replace(seat, head_start=None, replaces=start.replaces)
    head_start = offered.head_start if start.head_start is None else start.head_start
    points = offered.points if start.points is None else start.points
    trial = table.started().game.copy()
    trial.add_player(name, head_start, points)
    return replace(seat, head_start=head_start, points=points)


def leave_out(table: Table, caller: Caller, seat_id: int) -> Change:
    """As the host, stop dealing in a bot or a person who is away. The person can return later."""
    host, seat = table.check_host(caller), table.seat_with(seat_id)
    table.started()
    if not table.stays(seat):
        return []
    if seat.person is not None and seat_id not in caller.attendance.away:
        raise Conflict("not_away")
    check_may_go(table, [seat])
    if seat.person is None:
        return [PlayingChanged(seat_id, False)]
    # First clear the `has_left` mark of an earlier leaving that was undone. Otherwise
    # `undone_leavings` would deal the seat straight back in.
    closed = [PlayingChanged(seat_id, True)] if seat.taken.has_left else []
    return [*closed, PlayingChanged(seat_id, False, host)]


def come_back(table: Table, caller: Caller, seat_id: int) -> Change:
    """Return the entry that puts a seat back in the game, after it left or was dropped.

    The caller must be the seat's person, the person whose phone plays for them, or the host.
    """
    seat, circle = table.seat_with(seat_id), table.circle
    asker, race = circle.asker(caller).id, table.started().game.race
    person = circle.current(seat.taken.person)
    companion = companion_of(seat.taken, person) if person and not person.token_hash else None
    if circle.people[asker] not in (person, circle.current(companion)):
        asker = table.check_host(caller)
    if table.stays(seat) and not seat.has_left:
        return []
    if seat.has_left and table.former(seat) is None:
        raise Conflict("seat_not_free") if person else NotFound("no_such_member")
    # A tie-break that has been dealt to the seat can still be played out by its person.
    if not (table.on_turn and table.number_of(seat_id) in race.seats):
        _check_open(table)
    if not (table.stays(seat) or table.has_room):
        raise Conflict("table_full", most=MOST_PLAYERS)
    return [PlayingChanged(seat_id, True, asker)]


def undone_leavings(table: Table) -> list[Entry]:
    """Return the event to store that deals a player in again if their leaving was undone, or [].

    That happens when a person was moved to a new phone and left the game from there, and their old
    phone then undid the move.
    """
    for seat in table.seating.held:
        if seat.taken.has_left and table.on_turn and not table.stays(seat) and table.has_room:
            return [PlayingChanged(seat.id, True)]
    return []


def check_may_go(table: Table, seats: list[Seat]) -> None:
    """Raise `Conflict` if the game cannot go on without those seats."""
    if table.status is not Status.PLAYING:
        raise Conflict("game_over")
    if table.solo:
        raise Conflict("game_for_one")
    if not any(table.stays(seat) for seat in table.seating.held if seat not in seats):
        raise Conflict("only_bots_left")
    trial = table.started().game.copy()
    try:
        for seat in seats:
            trial.set_playing(table.number_of(seat.id), False)
    except Refusal:
        raise Conflict("one_player_left") from None


def _is_free(table: Table, seat: Seat) -> bool:
    """Return whether someone who joins mid-game may take over the seat.

    The seat must still be dealt in. It must be a bot's, or its person must have left for good.
    """
    is_given_up = seat.taken.has_left and seat.taken.left_in is None
    return bool(seat.taken.bot or is_given_up) and table.stays(seat)


def _wished_or_offered(offered: Offer, replaces: int | None) -> Start:
    """Choose where someone joins a game in play: in the bot's seat `replaces`, if it is free.

    Otherwise choose a new seat, or the first free bot's seat if the table is full.
    """
    if replaces in offered.bots:
        return Start(replaces=replaces)
    return Start(replaces=None if offered.has_room else next(iter(offered.bots), None))


def _why_closed(table: Table) -> str | None:
    if table.status is not Status.PLAYING:
        return "not_started" if table.status is Status.LOBBY else "game_over"
    if table.solo:
        return "game_for_one"
    return "tie_break_is_closed" if table.started().game.race.tied else None


def _check_open(table: Table) -> None:
    if reason := _why_closed(table):
        raise Conflict(reason)


def _checked_offer(table: Table) -> Offer:
    _check_open(table)
    last = table.started().game.race.last_placed
    has_room = table.has_room and len(table.seats) < MOST_SEATS
    head_start = min(len(last.completed), table.rules.most_head_start)
    bots = [seat.id for seat in table.seats if _is_free(table, seat)]
    return Offer(has_room, head_start, min(last.points, MOST_STARTING_POINTS), bots)


def _check_place(table: Table, offered: Offer, replaces: int | None) -> None:
    if replaces is not None:
        if replaces not in offered.bots:
            raise Conflict("seat_not_free")
    elif len(table.seats) >= MOST_SEATS:
        raise Conflict("seat_count", most=MOST_SEATS)
    elif not offered.has_room:
        raise Conflict("table_full", most=MOST_PLAYERS)
