"""A table as the sum of its entries. Its commands are in `lobby`, `play` and `seats`."""

from dataclasses import replace

from tenphases.engine.game import Game
from tenphases.engine.moves import Discard, Skip
from tenphases.engine.rules import Rules
from tenphases.rooms import limits
from tenphases.rooms.entries import SHARED_ENTRIES, Entry
from tenphases.rooms.refusals import Conflict, Forbidden, NotFound
from tenphases.rooms.room import Caller, Room, by_kind
from tenphases.rooms.tables.entries import (
    TABLE_ENTRIES,
    ClaimAnswered,
    ClaimApproved,
    ClaimMade,
    GameEnded,
    GameStarted,
    MoveMade,
    RulesChanged,
    SeatHandedOver,
    SeatLeft,
    SeatReclaimed,
    SeatRenamed,
    SeatsOrdered,
    SeatTaken,
    SettingsChanged,
    StandInChanged,
    TableMade,
)
from tenphases.rooms.tables.match import Match, first_deal
from tenphases.rooms.tables.seating import Seat, Settings, Status
from tenphases.rooms.tables.transcript import Transcript

BOT_TO_MOVE = "bot_to_move"


class Table(Room):
    kind = TableMade.kind
    entry_types = by_kind(*SHARED_ENTRIES, *TABLE_ENTRIES)
    rules: Rules
    settings: Settings

    def __init__(self) -> None:
        super().__init__()
        self.status = Status.LOBBY
        self.seats: list[Seat] = []
        self.next_id = 0
        self.game: Game | None = None
        self.stand_ins: set[int] = set()
        self.claims: dict[int, ClaimMade] = {}
        self.approvals: dict[int, str] = {}
        """The name of whoever approved each claim that now waits for the owner's absence."""
        self.handovers: list[SeatHandedOver] = []
        """Those that have not been undone, the oldest first."""
        self.turn_started = self.round_ended = self.moved_at = 0.0
        self.rounds_over = 0
        self.transcript = Transcript()
        self._match: Match | None = None

    @property
    def index_status(self) -> str:
        return BOT_TO_MOVE if self.on_turn and self.on_turn.bot else self.status.value

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABANDONED)

    @property
    def on_turn(self) -> Seat | None:
        return self.seats[self.game.turn] if self.game and self.status is Status.PLAYING else None

    @property
    def host(self) -> int:
        """The id of the earliest person to have joined."""
        return min(self.token_hashes)

    @property
    def hints_allowed(self) -> bool:
        return self.settings.hints or len(self.token_hashes) == 1

    def number_of(self, seat_id: int) -> int:
        for number, seat in enumerate(self.seats):
            if seat.id == seat_id:
                return number
        raise NotFound("no_such_seat")

    def started(self) -> Match:
        if self._match is None:
            raise Conflict("not_started")
        return self._match

    def open_claims(self, now: float) -> dict[int, ClaimMade]:
        return {id_: claim for id_, claim in self.claims.items() if claim.expires > now}

    def open_handovers(self, now: float) -> list[SeatHandedOver]:
        """Those that can still be undone."""
        return [each for each in self.handovers if each.until > now]

    def check_host(self, caller: Caller) -> None:
        if self.holder_of(caller) != self.host:
            raise Forbidden("host_only")

    def check_may_delete(self, caller: Caller) -> None:
        self.check_host(caller)
        if any(handover.id == self.host for handover in self.handovers):
            raise Forbidden("claimed_seat")

    def rematch_entries(self, caller: Caller) -> list[Entry]:
        self.holder_of(caller)
        if not self.is_over:
            raise Conflict("not_over")
        seats = [SeatTaken(s.id, s.name, s.bot, self.token_hashes.get(s.id)) for s in self.seats]
        start = [first_deal(caller.random)] if len(self.token_hashes) == 1 else []
        handovers = [
            replace(each, token_hash=self.token_hashes[each.id])
            for each in self.open_handovers(caller.now)
        ]
        return [TableMade(self.rules, self.settings), *seats, *handovers, *start]

    def _apply(self, entry: Entry) -> None:
        match entry:
            case MoveMade():
                self._apply_move(entry)
            case TableMade(rules, settings):
                self.rules, self.settings = rules, settings
            case RulesChanged(rules):
                self.rules = rules
            case SettingsChanged(settings):
                if settings.timer != self.settings.timer:
                    self.turn_started = self.changed_at
                self.settings = settings
            case SeatTaken(seat_id, name, bot, token_hash):
                self.seats.append(Seat(seat_id, name, bot))
                self.next_id = max(self.next_id, seat_id + 1)
                if token_hash:
                    self.token_hashes[seat_id] = token_hash
            case SeatRenamed(seat_id, name):
                number = self.number_of(seat_id)
                self.seats[number] = replace(self.seats[number], name=name)
            case SeatLeft(seat_id):
                del self.seats[self.number_of(seat_id)]
                self.token_hashes.pop(seat_id, None)
                self.handovers = [each for each in self.handovers if each.id != seat_id]
                self._drop_claims(seat_id)
            case SeatsOrdered(ids):
                self.seats = [self.seats[self.number_of(seat_id)] for seat_id in ids]
            case GameStarted(deck):
                self._match, self.status = Match(self.seats, self.rules, deck), Status.PLAYING
                self.game = self._match.game
                self.turn_started = self.moved_at = self.changed_at
            case GameEnded():
                self.status = Status.ABANDONED
            case StandInChanged(seat_id, playing=True):
                self.stand_ins.add(seat_id)
            case StandInChanged(seat_id):
                self.stand_ins.discard(seat_id)
                if self.on_turn and self.on_turn.id == seat_id:
                    self.turn_started = self.changed_at
            case ClaimMade():
                self.claims[self.version] = entry
            case ClaimAnswered(claim_id):
                del self.claims[claim_id]
            case ClaimApproved(claim_id, by):
                self.approvals[claim_id] = by
                expires = self.changed_at + limits.TICKET_SECONDS
                self.claims[claim_id] = replace(self.claims[claim_id], expires=expires)
            case SeatHandedOver(seat_id, token_hash):
                self.handovers.append(entry)
                self._give_seat(seat_id, token_hash)
            case SeatReclaimed(seat_id, token_hash):
                self.approvals.clear()  # some may have come from the seat's last holder
                # Whoever has held the seat since then loses the right to take it back.
                since = [each.former for each in self.handovers].index(token_hash)
                self.handovers[since:] = [h for h in self.handovers[since:] if h.id != seat_id]
                self._give_seat(seat_id, token_hash)
            case _:
                super()._apply(entry)

    def _give_seat(self, seat_id: int, token_hash: str) -> None:
        """Nothing that the last holder began may outlast them, or pass to the next."""
        self.token_hashes[seat_id] = token_hash
        self.tickets.pop(seat_id, None)
        self.replaced = {old: id_ for old, id_ in self.replaced.items() if id_ != seat_id}
        self._drop_claims(seat_id)

    def _drop_claims(self, seat_id: int) -> None:
        self.claims = {n: each for n, each in self.claims.items() if each.id != seat_id}

    def _apply_move(self, entry: MoveMade) -> None:
        match = self.started()
        match.apply(entry)
        game = match.game
        self.moved_at = self.changed_at
        if entry.bot is None:
            self.stand_ins.discard(self.seats[entry.seat].id)
        if len(game.results) != self.rounds_over:
            self.rounds_over = len(game.results)
            self.round_ended = self.turn_started = self.changed_at
        if isinstance(game.last_move, Discard | Skip):
            self.turn_started = self.changed_at
        if game.winner is not None:
            self.status = Status.FINISHED
