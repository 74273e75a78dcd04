"""A score pad as the sum of its entries: its players, and the rounds entered so far."""

from collections.abc import Container, Sequence
from dataclasses import replace

from tenphases.engine.rules import FEWEST_PLAYERS, Rules
from tenphases.engine.standings import Race, Standing
from tenphases.rooms.entries import SHARED_ENTRIES, Entry, TokenReplaced
from tenphases.rooms.game_room import GameRoom, InCircle
from tenphases.rooms.pads.entries import (
    PAD_ENTRIES,
    DealerChosen,
    EndedChanged,
    OrderChanged,
    PadMade,
    PlayerAdded,
    PlayerRemoved,
    PlayerRenamed,
    PlayingChanged,
    RoundEntered,
    RoundRemoved,
    StartChanged,
)
from tenphases.rooms.pads.scoring import PadRound, Progress, count_rounds, without_leavers
from tenphases.rooms.refusals import Conflict
from tenphases.rooms.room import Caller, by_kind
from tenphases.rooms.status import Status
from tenphases.rooms.summaries import GameSummary, PlayerSummary, Result, margins

KEEPER = 0


class Pad(GameRoom):
    kind = PadMade.kind
    entry_types = by_kind(*SHARED_ENTRIES, InCircle, *PAD_ENTRIES)
    rules: Rules
    former_seats: Sequence[int]
    """In a rematch, where its first players sat on the pad before."""

    def __init__(self) -> None:
        super().__init__()
        self.players: list[str] = []
        self.founders = 0
        """How many played from the first round."""
        self.order: list[int] = []
        """The seats in the order of play. One that was removed is not among them."""
        self.left: list[int] = []
        """In the order in which they went."""
        self.starts: list[Standing] = []
        self.joined: list[int] = []
        """By seat, how many rounds had been played by then."""
        self.rounds: list[PadRound] = []
        self.dealers: list[int] = []
        """Of each round, as the pad said at the time, whatever was corrected later."""
        self.chosen_dealer: int | None = None
        self._chosen_for: dict[int, int | None] = {}
        self.is_stopped = False
        """The keeper has ended it. A correction may still give it a winner."""
        self._entered_at: list[float] = []
        """When each round was first entered, so that a correction does not reorder a tally."""

    @property
    def index_status(self) -> str:
        return self.kind

    @property
    def names(self) -> list[str]:
        return [self.players[seat] for seat in self.order]

    @property
    def is_over(self) -> bool:
        """A pad that has a winner may still be corrected."""
        return self.rematch is not None

    @property
    def staying(self) -> list[int]:
        """The seats of those who have not left, in the order of play."""
        return [seat for seat in self.order if seat not in self.left]

    def progress(self) -> Progress:
        progress = self.count(self.rounds)
        if progress.question is None:
            progress.races[-1] = without_leavers(progress.races[-1], self.left)
        return progress

    def count(self, rounds: Sequence[PadRound]) -> Progress:
        return count_rounds(Race(self.rules, tuple(self.starts)), rounds)

    def playing(self, race: Race) -> Sequence[int]:
        """Who plays the next round."""
        return race.tied or self.staying

    def next_dealer(self, playing: Container[int]) -> int:
        """The one chosen, or else the next after the last dealer."""
        first = 0
        if self.chosen_dealer in self.order:
            first = self.order.index(self.chosen_dealer)
        elif self.dealers:
            first = self.order.index(self.dealers[-1]) + 1
        in_turn = self.order[first:] + self.order
        return next((seat for seat in in_turn if seat in playing), in_turn[0])

    def rematch_entries(self, caller: Caller) -> list[Entry]:
        token_hash = self.token_hashes[self.holder_of(caller)]
        staying = self.staying
        if len(staying) < FEWEST_PLAYERS:
            raise Conflict("nobody_to_play")
        former = None if staying == [*range(len(staying))] else tuple(staying)
        looks = tuple(self.looks[seat] for seat in staying)
        made = PadMade(
            self.rules, tuple(self.players[n] for n in staying), token_hash, former, looks
        )
        if self.in_circle is None:
            return [made]
        members = [each for each in self.in_circle.seats if each.id in staying]
        seats = tuple(replace(each, id=staying.index(each.id)) for each in members)
        return [made, replace(self.in_circle, seats=seats)]

    def summary(self, code: str) -> GameSummary:
        races, members, seats = self.progress().races, self.members, sorted(self.order)
        winner, done = races[-1].winner, [len(each.completed) for each in races[-1].standings]
        unwon = Status.ABANDONED if self.rematch or self.is_stopped else Status.PLAYING
        return GameSummary(
            code=code,
            kind=self.kind,
            status=unwon if winner is None else Status.FINISHED,
            players=[
                PlayerSummary(self.players[n], self.looks[n], False, members.get(n), done[n])
                for n in seats
            ],
            round=len(races) - (winner is not None),
            phases=len(self.rules.phases),
            turn=None,
            winning_seat=None if winner is None else seats.index(winner),
            winner=None if winner is None else members.get(winner),
            assisted=False,
            dealt_at=None,
            moved_at=self._entered_at[-1] if self.rounds else self.made_at,
            rematch=self.rematch,
            circle=self.circle,
            devices=[each.member for each in self.devices.values()],
        )

    def result(self) -> Result | None:
        _, *races = self.progress().races
        if not races or (winner := races[-1].winner) is None:
            return None
        members = self.members
        played = {seat for each in self.rounds[: len(races)] for seat in each.seats}
        people = [members[seat] for seat in sorted(played & members.keys())], members.get(winner)
        standings = [[race.standings[seat] for seat in self.order] for race in races]
        lead, comeback = margins(self.order.index(winner), standings)
        at, phases = self._entered_at[len(races) - 1], len(self.rules.phases)
        return Result(at, *people, phases, len(races), lead, comeback)

    def _apply(self, entry: Entry) -> None:
        match entry:
            case PadMade(rules, players, token_hash, former, looks):
                self.rules, self.founders = rules, len(players)
                self.token_hashes[KEEPER] = token_hash
                self.former_seats = former or range(len(players))
                for name in players:
                    self._add_player(name, Standing.start(rules))
                self.looks |= dict(enumerate(looks or ()))
            case RoundEntered(number, results, first, out):
                self._enter(number, PadRound(results, first, out))
            case RoundRemoved(number):
                del self.rounds[number - 1], self._entered_at[number - 1]
                del self.dealers[number - 1]
                self.chosen_dealer = self._chosen_for.pop(number, None)
                self.joined = [min(each, len(self.rounds)) for each in self.joined]
            case OrderChanged(seats):
                self.order = list(seats)
            case DealerChosen(seat):
                self.chosen_dealer = seat
            case EndedChanged(ended):
                self.is_stopped = ended
            case PlayerAdded(name, phase, points):
                self._add_player(name, Standing.start(self.rules, phase, points))
            case StartChanged(seat, phase, points):
                self.starts[seat] = Standing.start(self.rules, phase, points)
            case PlayerRemoved(seat):
                self._remove_player(seat)
            case PlayerRenamed(seat, name):
                self.players[seat] = name
            case PlayingChanged(seat, playing):
                self.left = [each for each in self.left if each != seat] + [seat] * (not playing)
            case TokenReplaced():  # handed to someone else, so it no longer follows a member
                self._drop_device(KEEPER)
                super()._apply(entry)
            case _:
                super()._apply(entry)

    def _add_player(self, name: str, start: Standing) -> None:
        seat = len(self.players)
        self._add_look(seat)
        self.players.append(name)
        self.order.append(seat)
        self.starts.append(start)
        self.joined.append(len(self.rounds))

    def _enter(self, number: int, played: PadRound) -> None:
        if number > len(self.rounds):
            self._entered_at.append(self.changed_at)
            self.dealers.append(self.next_dealer(played.seats))
            self._chosen_for[number], self.chosen_dealer = self.chosen_dealer, None
        self.rounds[number - 1 : number] = [played]
        for seat in played.seats:
            self.joined[seat] = min(self.joined[seat], number - 1)

    def _remove_player(self, seat: int) -> None:
        place = self.order.index(seat)
        before, after = self.order[place - 1], self.order[(place + 1) % len(self.order)]
        # The deal goes on to whom it would have.
        self.dealers = [before if each == seat else each for each in self.dealers]
        if self.chosen_dealer == seat:
            self.chosen_dealer = after
        self.order.remove(seat)
        self.left += [seat] * (seat not in self.left)
        self.rounds = [played.without(seat) for played in self.rounds]
