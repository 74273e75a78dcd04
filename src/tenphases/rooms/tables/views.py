"""The data that each viewer of a table is sent, and the functions that build it.

Everything about cards comes from the engine's view for a seat, never from the game's whole state.
"""

from dataclasses import dataclass
from typing import Any

from tenphases.engine.best_opening import best_opening_in
from tenphases.engine.melds import fits_any
from tenphases.engine.moves import Hit, Open
from tenphases.engine.roster import EVERYONE
from tenphases.engine.view import OwnCards, Player, Stage, View
from tenphases.rooms import limits
from tenphases.rooms.circles.game_display import CirclePart
from tenphases.rooms.circles.seating import Power, Seat
from tenphases.rooms.circles.views import ClaimView, HandoverView, claim_views, handover_views
from tenphases.rooms.games.solo import SoloView
from tenphases.rooms.games.status import Status
from tenphases.rooms.games.views import (
    MeldView,
    RoundResultView,
    RulesView,
    TableEventView,
    card_texts,
    top_card,
)
from tenphases.rooms.tables.latecomers import Offer, offer, waiting_to_join
from tenphases.rooms.tables.reactions import Reaction
from tenphases.rooms.tables.settings import Settings
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.timing import Attendance

UNDEALT = Player(1, 0, (), (), "", goal=None, cards=0, opened=False, skips=0, playing=True)


@dataclass
class SeatView:
    id: int
    name: str
    bot: str | None
    stand_in: bool
    away: bool
    awaited: bool
    """Whether the seat's person was seated by someone else, and has not opened the table yet."""
    phase: int
    points: int
    completed: list[int]
    left: list[int]
    goal: int | None
    cards: int
    opened: bool
    skips: int
    playing: bool
    look: int
    member: int | None
    has_left: bool
    timeouts: int
    hints: bool
    """Whether the host has allowed hints for this seat, whatever the table's settings say."""
    person: int | None
    companion: int | None
    """The id of the person whose phone plays this seat, if the seat's own person has no phone."""
    phone: bool
    """Whether the seat's person plays it from their own phone, with their own token."""
    head_start: int
    late: bool
    former: int | None
    """The id of the person who left this seat and can return to it, if there is one."""


@dataclass
class RosterView:
    absent: list[int]
    joining: list[int]
    leaving: list[int]


@dataclass
class JoinRequestView:
    person: int
    name: str
    replaces: int | None


@dataclass
class ShownReaction:
    seat: int
    reaction: Reaction
    at: float


@dataclass
class SeatClaimView(ClaimView):
    seat: int
    seat_id: int


@dataclass
class SeatHandoverView(HandoverView):
    seat: int
    seat_id: int


@dataclass
class PeoplePart(CirclePart):
    """The fields of a `TableView` that change only with the seats or the group of players."""

    claims: list[SeatClaimView]
    handovers: list[SeatHandoverView]
    vouchers: list[list[int]]
    """For each seat, the ids of the people who may approve moving its person to a new phone."""
    join_requests: list[JoinRequestView]


@dataclass
class LastingPart:
    """The fields of a `TableView` that rarely change.

    They change in the lobby, and after that only once a round or when someone joins or leaves.
    """

    rules: RulesView
    scored: bool
    last_round: RoundResultView | None
    roster: RosterView
    leaders: list[int]
    won_by_bot: bool
    offer: Offer | None


@dataclass
class MovePart:
    """The fields of a `TableView` that change with every move."""

    version: int
    turn: int | None
    ply: int
    stage: Stage | None
    draw_pile: int
    discard: str | None
    event_count: int


@dataclass
class PublicPart:
    """The fields of a `TableView` that change between rounds, or with who is connected."""

    code: str
    status: Status
    host: int | None
    owner: int | None
    settings: Settings
    winner: int | None
    ranking: list[int]
    round: int
    dealer: int | None
    tie_break: bool
    waiting_for: list[int]
    rematch: str | None
    assisted: bool
    solo: SoloView | None
    paused: bool
    reactions: list[ShownReaction]


@dataclass
class PrivatePart:
    """The fields of a `TableView` that differ for each viewer, such as the hand."""

    seat: int | None
    hand: list[str]
    legal: list[str]
    drawn: str | None
    can_undo: bool
    hints_allowed: bool
    next_turn_hits: list[str]
    """The cards in hand that fit a meld, but cannot be hit until the player's next turn.

    Some rules make the round's first player to open wait a turn before hitting.
    """
    hand_hidden: bool
    """Whether the hand is hidden from this viewer, so that a bot plays it until the next deal.

    That happens, for example, when someone else approved the seat's move to this phone mid-round.
    """
    powers: list[Power]


@dataclass
class TableView(LastingPart, PeoplePart, PublicPart, MovePart, PrivatePart):
    """The table as one seat, or a spectator, sees it."""

    seats: list[SeatView]
    melds: list[MeldView]
    events: list[TableEventView]
    time_left: float | None


def people_part(table: Table, circle_part: CirclePart, now: float) -> PeoplePart:
    circle, people = table.circle, table.seating.people
    seats: dict[int | None, dict[str, Any]] = {
        s.person: {"seat": number, "seat_id": s.id} for number, s in enumerate(table.seats)
    }
    return PeoplePart(
        **vars(circle_part),
        claims=[
            SeatClaimView(**vars(each), **seats[each.person])
            for each in claim_views(circle, people, now)
        ],
        handovers=[
            SeatHandoverView(**vars(each), **seats[each.person])
            for each in handover_views(circle, people, now)
        ],
        vouchers=[
            [each.id for each in circle.vouchers(person)] if person else []
            for person in (circle.current(seat.person) for seat in table.seats)
        ],
        join_requests=[
            JoinRequestView(each.person, circle.people[each.person].name, each.replaces)
            for each in waiting_to_join(table)
        ],
    )


def lasting_part(table: Table, view: View | None) -> LastingPart:
    result = RoundResultView.of(view.last_round) if view and view.last_round else None
    roster = RosterView(*map(list, view.roster if view else EVERYONE))
    leaders = table.game.race.leaders if table.game else []
    is_won_by_bot = table.status is Status.FINISHED and table.outline().is_won_by_bot
    rules = RulesView.of(table.rules), table.rules.scored
    return LastingPart(*rules, result, roster, leaders, is_won_by_bot, offer(table))


def seat_view(table: Table, seat: Seat, player: Player, attendance: Attendance) -> SeatView:
    return SeatView(
        id=seat.id,
        name=seat.name,
        bot=seat.shown_bot,
        stand_in=seat.id in table.stand_ins,
        away=seat.id in attendance.away,
        awaited=seat.id in attendance.awaited,
        phase=player.phase,
        points=player.points,
        completed=list(player.completed),
        left=list(player.left),
        goal=player.goal,
        cards=player.cards,
        opened=player.opened,
        skips=player.skips,
        playing=player.playing,
        look=seat.look,
        member=seat.member,
        has_left=seat.has_left,
        timeouts=table.turns.timeouts.get(seat.id, 0),
        hints=seat.id in table.hinted,
        person=seat.person,
        companion=None if seat.phone == seat.person else seat.phone,
        phone=seat.person is not None and seat.phone == seat.person,
        head_start=table.head_start_of(seat.taken),
        late=seat.taken.is_late,
        former=table.former(seat),
    )


def move_part(table: Table, view: View | None) -> MovePart:
    if view is None:
        return MovePart(table.version, None, 0, None, 0, None, 0)
    turn, ply = view.turn if table.status is Status.PLAYING else None, table.started().ply
    piles = view.draw_pile, top_card(view.discards)
    return MovePart(table.version, turn, ply, view.stage, *piles, len(view.events))


def public_part(table: Table, view: View | None, attendance: Attendance) -> PublicPart:
    seating = table.seating
    status, owner = seating.status, seating.owner_seat
    return PublicPart(
        code=table.code,
        status=status,
        host=None if attendance.host is None else table.number_of(attendance.host),
        owner=table.number_of(owner.id) if owner else None,
        settings=table.settings,
        winner=view.winner if view else None,
        ranking=table.game.race.ranking if table.game and status.is_over else [],
        round=view.round if view else 0,
        dealer=view.dealer if view else None,
        tie_break=view.tie_break if view else False,
        waiting_for=sorted(map(table.number_of, attendance.waiting_for)),
        rematch=table.rematch,
        assisted=table.is_assisted,
        solo=table.solo_view(),
        paused=status is Status.PLAYING and table.is_paused,
        reactions=[
            ShownReaction(table.number_of(each.seat_id), each.reaction, each.at)
            for each in attendance.reactions
            if any(seat.id == each.seat_id for seat in seating.held)
        ],
    )


def private_part(
    table: Table,
    seat: int | None,
    own: OwnCards,
    can_undo: bool,
    is_hidden: bool,
    powers: list[Power],
) -> PrivatePart:
    legal = list(own.legal) if table.status is Status.PLAYING else []
    # The engine lists any one opening, and lists it first.
    if legal and type(legal[0]) is Open:
        view = table.started().game.view(seat)
        legal[0] = best_opening_in(view, limits.WEIGHED_OPENINGS) or legal[0]
    drawn = own.drawn.text if own.drawn else None
    waiting = _next_turn_hits(table, seat) if legal and drawn else []
    hand, moves, has_hints = card_texts(own.hand), list(map(str, legal)), table.has_hints(seat)
    return PrivatePart(seat, hand, moves, drawn, can_undo, has_hints, waiting, is_hidden, powers)


def _next_turn_hits(table: Table, seat: int | None) -> list[str]:
    game = table.started().game
    if table.rules.first_opener_hits or type(game.last_move) is not Open:
        return []
    view = game.view(seat)
    if any(type(move) is Hit for move in view.legal):
        return []
    return card_texts(card for card in view.hand if fits_any(card, view.melds))


def latest_events(view: View) -> range:
    """Return the indexes of the round's last events, enough to cover every seat's latest turn."""
    unseen = {seat for seat, player in enumerate(view.players) if player.playing}
    start = len(view.events)
    while unseen and start:
        start -= 1
        if view.events[start].kind in ("draw", "take"):
            unseen.discard(view.events[start].seat)
    return range(start - (start > 0 and view.events[start - 1].kind == "choose"), len(view.events))
