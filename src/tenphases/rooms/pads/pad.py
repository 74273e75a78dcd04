"""The state of a score pad, its players and rounds, rebuilt by applying its stored entries."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple

from tenphases.engine.roster import Roster
from tenphases.engine.rules import FEWEST_PLAYERS, Rules
from tenphases.engine.standings import Race, Standing
from tenphases.rooms import limits
from tenphases.rooms.base.entries import Entry, by_kind
from tenphases.rooms.base.refusals import Conflict, UnknownToken
from tenphases.rooms.base.room import Caller
from tenphases.rooms.base.store import DELETED, IndexRow
from tenphases.rooms.circles.game import GAME_ENTRIES, GameRoom
from tenphases.rooms.circles.lineup import Ending, Holding, Keeping, TakenSeat
from tenphases.rooms.circles.looks import free_look
from tenphases.rooms.circles.person import NoticeKind
from tenphases.rooms.circles.results import PlayedRound, WonGame
from tenphases.rooms.circles.seating import Power
from tenphases.rooms.circles.summaries import Outline
from tenphases.rooms.games.status import Status
from tenphases.rooms.pads.entries import (
    PAD_ENTRIES,
    DealerChosen,
    EndedChanged,
    KeeperChanged,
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
from tenphases.rooms.pads.scoring import PadRound, Progress, RoundCounter


class RemovedRound(NamedTuple):
    number: int
    played: PadRound
    at: float


class Pad(GameRoom):
    kind = PadMade.kind
    entry_types = by_kind(*GAME_ENTRIES, *PAD_ENTRIES)

    rules: Rules

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.lineup.status = Status.PLAYING
        self.first_players = 0
        """How many players the pad was created with. Seats from this number on are latecomers."""
        self.order: list[int] = []
        """The seat numbers in the order of play, without those of removed players."""
        self.left: list[int] = []
        """The seats of the players who left or were removed, in the order in which they went."""
        self.starts: list[Standing] = []
        self.joined: list[int] = []
        """For each seat, how many rounds had been played when its player joined."""
        self.rounds: list[PadRound] = []
        self.dealers: list[int] = []
        """The seat that dealt each round, fixed when the round was first entered."""
        self.chosen_dealer: int | None = None
        self._counter = RoundCounter()
        self._chosen_for: dict[int, int | None] = {}
        self._removed: dict[int, RemovedRound] = {}
        self._entered_at: list[float] = []
        """When each round was first entered.

        A later correction keeps that time, so the game keeps its place in the circle's history.
        """

    @property
    def players(self) -> list[str]:
        """The name of every player, including removed ones, indexed by seat."""
        return [each.name for each in self.lineup.seats]

    @property
    def names(self) -> list[str]:
        return [self.lineup.seats[seat].name for seat in self.order]

    @property
    def is_stopped(self) -> bool:
        """Whether the game was ended early. Correcting a round may still give it a winner."""
        return self.lineup.ending is not None

    @property
    def staying(self) -> list[int]:
        """The seats of the players who have not left, in the order of play."""
        return [seat for seat in self.order if seat not in self.left]

    def progress(self) -> Progress:
        """Score the pad's rounds, and return the standings at the start and after each round.

        Only the last standings take account of the players who have left.
        """
        progress = self.count(self.rounds)
        race = replace(progress.races[-1], roster=Roster(leaving=tuple(self.left)))
        # A round with an open question was dealt before those players left, so they stay in it.
        progress.races[-1] = race if progress.question else race.at_deal()
        return progress

    def count(self, rounds: Sequence[PadRound]) -> Progress:
        return self._counter.count(Race(self.rules, tuple(self.starts)), rounds)

    def playing(self, race: Race) -> Sequence[int]:
        """Return the seats that play the next round.

        In a tie-break these are the seats tied for the win in `race`, the current standings.
        Otherwise they are all the players who have not left.
        """
        return race.tied or self.staying

    def was_there_for_round_one(self, seat: int) -> bool:
        """Return whether the seat's player joined before any round was played.

        Only for such a player does a head start (phases skipped) carry over to later games.
        """
        return self.joined[seat] == 0

    def next_dealer(self, playing: Container[int]) -> int:
        """Return the seat that deals next: the chosen one, or else the one after the last dealer.

        A seat that is not in `playing` is passed over for the next in order.
        """
        first = 0
        if self.chosen_dealer in self.order:
            first = self.order.index(self.chosen_dealer)
        elif self.dealers:
            first = self.order.index(self.dealers[-1]) + 1
        in_turn = self.order[first:] + self.order
        return next((seat for seat in in_turn if seat in playing), in_turn[0])

    def removed_rounds(self, now: float) -> dict[int, RemovedRound]:
        """Return the removed rounds that can still be restored.

        Each is keyed by the version of the pad that removed it.
        """
        return {id_: e for id_, e in self._removed.items() if limits.is_undoable(e.at, now)}

    def check_keeper(self, caller: Caller) -> int:
        """Return the caller's person id if they are the scorekeeper, or raise `UnknownToken`."""
        return self.check_power(caller, Power.HOST)

    def refusal_of(self, caller: Caller, person: int) -> Exception:
        return UnknownToken("bad_token")

    def passed_on_by(self, person_id: int) -> tuple[Holding, ...]:
        """Return the (person, token) pairs that a change of scorekeeper by this person depends on.

        They cover this person and those who handed the pad to them, but only anyone whose move to a
        new phone might still be undone. Undoing one of those moves also undoes the change of
        scorekeeper.
        """
        keeping, holding = self.seating.keeping, self.circle.people[person_id].undoable_holding
        earlier = keeping.passed_by if keeping and keeping.person == person_id else ()
        own = () if holding is None else (Holding(person_id, holding),)
        return (*dict.fromkeys([*earlier, *own]),)

    def index_row(self) -> IndexRow:
        moved_at = self._entered_at[-1] if self.rounds else self.made_at
        return IndexRow(DELETED if self.lineup.deletion else self.kind, moved_at=moved_at)

    def rematch_entries(self, caller: Caller) -> list[Entry]:
        self.check_keeper(caller)
        # Skip people removed from the circle, and list two players merged into one person once.
        staying = {self.seats[seat].person: self.seats[seat] for seat in self.staying}
        people = tuple(each for each in staying if each is not None)
        if len(people) < FEWEST_PLAYERS:
            raise Conflict("nobody_to_play")
        seats, owner = [staying[each] for each in people], self.lineup.maker or 0
        names, looks = tuple(each.name for each in seats), tuple(each.look for each in seats)
        head_starts = tuple(self._next_head_start(staying[each].id, each) for each in people)
        ahead = head_starts if any(head_starts) else None
        made = PadMade(self.circle.code, self.rules, names, people, owner, looks, ahead)
        # Copy the earlier keepers too, so that undoing a handover also undoes it on the new pad.
        keepers = [] if self.lineup.keepers == [Keeping(owner)] else self.lineup.keepers
        return [made, *[KeeperChanged(k.person, None, k.passed_by) for k in keepers]]

    def undo_ending(self) -> list[Entry]:
        return [EndedChanged(False)] if self.is_stopped else []

    def outline(self) -> Outline:
        races, seats = self.progress().races, [self.lineup.seats[n] for n in sorted(self.order)]
        winner, standings = races[-1].winner, races[-1].standings
        unwon = Status.ABANDONED if self.rematch or self.is_stopped else Status.PLAYING
        status = unwon if winner is None else Status.FINISHED
        return Outline(
            kind=self.kind,
            lineup=replace(self.lineup, seats=seats, status=status),
            done=[len(standings[each.id].completed) for each in seats],
            round=len(races) - (winner is not None),
            phases=len(self.rules.phases),
            winning_seat=None if winner is None else sorted(self.order).index(winner),
            winner=None if winner is None else self.lineup.seats[winner].person,
            assisted=False,
            dealt_at=None,
            rematch=self.rematch,
        )

    def won_game(self) -> WonGame | None:
        races = self.progress().races
        if races[-1].winner is None:
            return None
        rounds = [
            PlayedRound(
                {seat: each.phase for seat, each in enumerate(played.results) if each},
                after.standings,
                bool(before.tied),
            )
            for played, before, after in zip(self.rounds, races, races[1:], strict=False)
        ]
        seats = sorted({seat for each in rounds for seat in each.goals})
        people = {self.lineup.seats[seat].person or 0: seat for seat in seats}
        left = {*self.left} - {races[-1].winner}
        quitters = frozenset(who for who, seat in people.items() if seat in left)
        at = self._entered_at[len(rounds) - 1]
        return WonGame(at, self.starts, rounds, races[-1], people, quitters)

    def _next_head_start(self, seat: int, person: int) -> int:
        if self.was_there_for_round_one(seat):
            return self.lineup.seats[seat].head_start
        return min(self.circle.people[person].head_start, self.rules.most_head_start)

    def _apply(self, entry: Entry) -> None:
        self._note_new_outline()
        lineup = self.lineup
        match entry:
            case PadMade(circle_id, rules, players, people, owner, looks, head_starts):
                self.circle_id, self.rules, self.first_players = circle_id, rules, len(players)
                lineup.maker, lineup.keepers = owner, [Keeping(owner)]
                for seat, (name, person) in enumerate(zip(players, people, strict=True)):
                    look = looks[seat] if looks else None
                    start = Standing.start(rules, 1 + (head_starts[seat] if head_starts else 0))
                    self._add_player(name, person, start, look)
            case KeeperChanged(person, by, passed_by):
                # Earlier keepers matter only while this change can be undone.
                lineup.keepers = [
                    *(lineup.keepers if passed_by else ()),
                    Keeping(person, passed_by),
                ]
                if by is not None:
                    self._tell(NoticeKind.KEEPS_PAD, person, by)
            case RoundEntered(number, results, first, out, is_put_back):
                if is_put_back and number <= len(self.rounds):
                    self._note_removed(number)
                self._enter(number, PadRound(results, first, out))
            case RoundRemoved(number):
                self._note_removed(number)
                del self.rounds[number - 1], self._entered_at[number - 1]
                del self.dealers[number - 1]
                self.chosen_dealer = self._chosen_for.pop(number, None)
                self.joined = [min(each, len(self.rounds)) for each in self.joined]
            case OrderChanged(seats):
                self.order = list(seats)
            case DealerChosen(seat):
                self.chosen_dealer = seat
            case EndedChanged(ended, by):
                lineup.ending = Ending(self.changed_at, by) if ended else None
                lineup.status = Status.ABANDONED if ended else Status.PLAYING
            case PlayerAdded(name, person, phase, points):
                self._add_player(name, person, Standing.start(self.rules, phase, points))
            case StartChanged(seat, phase, points):
                self.starts[seat] = Standing.start(self.rules, phase, points)
                self._change_seat(seat, head_start=phase - 1)
            case PlayerRemoved(seat):
                self._remove_player(seat)
            case PlayerRenamed(seat, name):
                self._change_seat(seat, name=name)
            case PlayingChanged(seat, playing):
                self.left = [each for each in self.left if each != seat] + [seat] * (not playing)
            case _:
                super()._apply(entry)

    def _add_player(self, name: str, person: int, start: Standing, look: int | None = None) -> None:
        seats, seat = self.lineup.seats, len(self.lineup.seats)
        look = free_look([each.look for each in seats]) if look is None else look
        seats.append(TakenSeat(seat, name, look, person, head_start=len(start.completed)))
        self.order.append(seat)
        self.starts.append(start)
        self.joined.append(len(self.rounds))

    def _enter(self, number: int, played: PadRound) -> None:
        if number > len(self.rounds):
            self._entered_at.append(self.changed_at)
            self.dealers.append(self.next_dealer(played.seats))
            self._chosen_for[number], self.chosen_dealer = self.chosen_dealer, None
        self.rounds[number - 1 : number] = [played]
        self._removed = {id_: e for id_, e in self._removed.items() if e[:2] != (number, played)}
        for seat in played.seats:
            self.joined[seat] = min(self.joined[seat], number - 1)

    def _note_removed(self, number: int) -> None:
        self._removed[self.version] = RemovedRound(number, self.rounds[number - 1], self.changed_at)

    def _remove_player(self, seat: int) -> None:
        index = self.order.index(seat)
        before, after = self.order[index - 1], self.order[(index + 1) % len(self.order)]
        # Keep the next dealer the same as if the player had not been removed.
        self.dealers = [before if each == seat else each for each in self.dealers]
        if self.chosen_dealer == seat:
            self.chosen_dealer = after
        self.order.remove(seat)
        self.left += [seat] * (seat not in self.left)
        self.rounds = [played.without(seat) for played in self.rounds]
