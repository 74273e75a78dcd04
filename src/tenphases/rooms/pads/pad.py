"""A score pad as the sum of its entries: its players, and the rounds entered so far."""

from collections.abc import Sequence

from tenphases.engine.rules import Rules
from tenphases.engine.standings import Race, Standing
from tenphases.rooms.entries import SHARED_ENTRIES, Entry, TokenReplaced
from tenphases.rooms.game_room import GameRoom, InCircle
from tenphases.rooms.pads.entries import (
    PAD_ENTRIES,
    PadMade,
    PlayerAdded,
    PlayerRenamed,
    PlayingChanged,
    RoundEntered,
    RoundRemoved,
)
from tenphases.rooms.pads.scoring import PadRound, Progress, count_rounds
from tenphases.rooms.room import Caller, by_kind
from tenphases.rooms.status import Status
from tenphases.rooms.summaries import GameSummary, PlayerSummary, Result, margins

KEEPER = 0


class Pad(GameRoom):
    kind = PadMade.kind
    entry_types = by_kind(*SHARED_ENTRIES, InCircle, *PAD_ENTRIES)
    rules: Rules

    def __init__(self) -> None:
        super().__init__()
        self.players: list[str] = []
        self.founders = 0
        """How many played from the first round."""
        self.left: set[int] = set()
        self.rounds: list[PadRound] = []
        self._entered_at: list[float] = []
        """When each round was first entered, so that a correction does not reorder a tally."""
        self._starts: list[Standing] = []

    @property
    def index_status(self) -> str:
        return self.kind

    @property
    def names(self) -> list[str]:
        return self.players

    @property
    def is_over(self) -> bool:
        """A pad that has a winner may still be corrected."""
        return self.rematch is not None

    def progress(self, rounds: Sequence[PadRound] | None = None) -> Progress:
        start = Race(self.rules, tuple(self._starts))
        return count_rounds(start, self.rounds if rounds is None else rounds)

    def rematch_entries(self, caller: Caller) -> list[Entry]:
        made = PadMade(self.rules, tuple(self.players), self.token_hashes[self.holder_of(caller)])
        return [made, self.in_circle] if self.in_circle else [made]

    def summary(self, code: str) -> GameSummary:
        races, members = self.progress().races, self.members
        winner, done = races[-1].winner, [len(each.completed) for each in races[-1].standings]
        unwon = Status.ABANDONED if self.rematch else Status.PLAYING
        return GameSummary(
            code=code,
            kind=self.kind,
            status=unwon if winner is None else Status.FINISHED,
            players=[
                PlayerSummary(name, self.looks[seat], False, members.get(seat), done[seat])
                for seat, name in enumerate(self.players)
            ],
            round=len(races) - (winner is not None),
            phases=len(self.rules.phases),
            turn=None,
            winning_seat=winner,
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
        counted, members = self.rounds[: len(races)], self.members
        played = {seat for each in counted for seat, result in enumerate(each.results) if result}
        people = [members[seat] for seat in sorted(played & members.keys())], members.get(winner)
        lead, comeback = margins(winner, [race.standings for race in races])
        at, phases = self._entered_at[len(races) - 1], len(self.rules.phases)
        return Result(at, *people, phases, len(races), lead, comeback)

    def _apply(self, entry: Entry) -> None:
        match entry:
            case PadMade(rules, players, token_hash):
                self.rules, self.players, self.founders = rules, list(players), len(players)
                self.token_hashes[KEEPER] = token_hash
                self._starts = [Standing.start(rules)] * len(players)
                for seat in range(len(players)):
                    self._add_look(seat)
            case RoundEntered(number, results, first, out):
                self.rounds[number - 1 : number] = [PadRound(results, first, out)]
                self._entered_at += [self.changed_at] * (number > len(self._entered_at))
            case RoundRemoved(number):
                del self.rounds[number - 1], self._entered_at[number - 1]
            case PlayerAdded(name, phase, points):
                self._add_look(len(self.players))
                self.players.append(name)
                self._starts.append(Standing.start(self.rules, phase, points))
            case PlayerRenamed(seat, name):
                self.players[seat] = name
            case PlayingChanged(seat, playing):
                self.left = self.left - {seat} if playing else self.left | {seat}
            case TokenReplaced():  # handed to someone else, so it no longer follows a member
                self._drop_device(KEEPER)
                super()._apply(entry)
            case _:
                super()._apply(entry)
