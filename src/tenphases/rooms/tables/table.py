"""A table as the sum of its entries. Its commands are in `lobby`, `play` and `seats`."""

from dataclasses import replace

from tenphases.engine.game import Game
from tenphases.engine.moves import Discard, Skip
from tenphases.engine.rules import FEWEST_PLAYERS, Rules
from tenphases.rooms import limits
from tenphases.rooms.claimable import CLAIM_ENTRIES
from tenphases.rooms.entries import SHARED_ENTRIES, Entry
from tenphases.rooms.game_room import InCircle
from tenphases.rooms.refusals import Conflict
from tenphases.rooms.room import Caller, by_kind
from tenphases.rooms.solo import Help, Solo, SoloView
from tenphases.rooms.status import Status
from tenphases.rooms.summaries import GameSummary, PlayerSummary, Result, margins
from tenphases.rooms.tables.entries import (
    TABLE_ENTRIES,
    GameEnded,
    GameStarted,
    HintsChanged,
    HintUsed,
    MoveMade,
    MovesUndone,
    ProgramChanged,
    RulesChanged,
    SeatTaken,
    SettingsChanged,
    SoloChosen,
    StandInChanged,
    TableMade,
    TimerResumed,
)
from tenphases.rooms.tables.match import Match, first_deal
from tenphases.rooms.tables.seat import Seat
from tenphases.rooms.tables.seated import Seated
from tenphases.rooms.tables.settings import Settings
from tenphases.rooms.tables.transcript import Transcript
from tenphases.rooms.tables.turns import Turns
from tenphases.rooms.tokens import is_held
from tenphases.rooms.undo import shows_hidden_card

BOT_TO_MOVE = "bot_to_move"


class Table(Seated):
    kind = TableMade.kind
    entry_types = by_kind(*SHARED_ENTRIES, *CLAIM_ENTRIES, InCircle, *TABLE_ENTRIES)
    rules: Rules
    settings: Settings

    def __init__(self) -> None:
        super().__init__()
        self.absent: tuple[int, ...] = ()
        self.stood_in: set[int] = set()
        self.solo: Solo | None = None
        self.turns = Turns()
        self.dealt_at = self.round_ended = self.moved_at = 0.0
        self.rounds_over = 0
        self.is_assisted = False
        self.transcript = Transcript()
        self.match: Match | None = None

    @property
    def game(self) -> Game | None:
        return self.match.game if self.match else None

    @property
    def index_status(self) -> str:
        return BOT_TO_MOVE if self.on_turn and self.on_turn.bot else self.status.value

    @property
    def wake_at(self) -> float | None:
        if not self.runs_unattended or not (seat := self.on_turn):
            return None
        is_bots_turn = seat.bot or seat.id in self.stand_ins
        return self.moved_at if is_bots_turn else self.turns.started + self.settings.timer

    @property
    def on_turn(self) -> Seat | None:
        match = self.match
        return self.seats[match.game.turn] if match and self.status is Status.PLAYING else None

    @property
    def is_paused(self) -> bool:
        """Whether the timer has played so long for everyone that it waits for a person."""
        if not (timeouts := self.turns.timeouts):
            return False
        playing = self._people_playing()
        return min((timeouts[id_] for id_ in playing), default=0) >= limits.TIMEOUTS_TO_PAUSE

    @property
    def runs_unattended(self) -> bool:
        """Whether the timer and the stand-ins go on with nobody present."""
        is_long = self.settings.timer >= limits.LONG_TIMER_SECONDS
        return is_long and bool(self._people_playing()) and not self.is_paused

    def has_hints(self, number: int | None) -> bool:
        is_singled_out = number is not None and self.seats[number].id in self.hinted
        return is_singled_out or self.settings.hints or len(self.token_hashes) == 1

    def solo_view(self) -> SoloView | None:
        return self.solo.view(self.game) if self.solo and self.game else None

    def undoable(self, number: int) -> int:
        """How many moves an undo by that seat would take back."""
        is_alone = self.people_ever == 1
        is_allowed = self.status is Status.PLAYING and (is_alone or self.settings.undo)
        return self.started().undoable(number, is_alone) if is_allowed else 0

    def started(self) -> Match:
        if self.match is None:
            raise Conflict("not_started")
        return self.match

    def rematch_entries(self, caller: Caller) -> list[Entry]:
        self.holder_of(caller)
        if not self.is_over:
            raise Conflict("not_over")
        people = {id_: each for id_, each in self.token_hashes.items() if is_held(each)}
        seats = [
            SeatTaken(seat.id, seat.name, seat.bot, people.get(seat.id), self.looks[seat.id])
            for seat in self.seats
            if seat.id in people or (seat.bot and not seat.has_left)
        ]
        absent = (*sorted(people.keys() & {*caller.absent}),) or None
        entries: list[Entry] = [TableMade(self.rules, self.settings, absent), *seats]
        if old := self.in_circle:
            members = tuple(each for each in old.seats if each.id in people)
            devices = tuple(each for each in old.devices if each.holder in people)
            entries.append(replace(old, seats=members, devices=devices))
        entries += [ProgramChanged(id_, True) for id_ in sorted(self.programs & people.keys())]
        entries += [HintsChanged(id_, True) for id_ in sorted(self.hinted & people.keys())]
        entries += self.carried_handovers(caller.now)
        if len(people) == 1 and len(seats) >= FEWEST_PLAYERS:
            entries.append(first_deal(caller.random))
        return entries

    def summary(self, code: str) -> GameSummary:
        game, members = self.game, self.members
        done = [len(each.completed) for each in game.standings] if game else [0] * len(self.seats)
        return GameSummary(
            code=code,
            kind=self.kind,
            status=self.status,
            players=[
                PlayerSummary(
                    s.name,
                    self.looks[s.id],
                    bool(self.shown_bot(s)),
                    members.get(s.id),
                    phases,
                    None if s.has_left else s.bot,
                    s.id in self.stood_in,
                )
                for s, phases in zip(self.seats, done, strict=True)
            ],
            round=self.rounds_over + (game is not None and game.winner is None),
            phases=len(self.rules.phases),
            turn=game.turn if game and self.on_turn else None,
            winning_seat=game.winner if game else None,
            winner=self._winning_member(),
            assisted=self.is_assisted,
            dealt_at=self.dealt_at or None,
            moved_at=self.moved_at or self.made_at,
            rematch=self.rematch,
            circle=self.circle,
            devices=sorted({each.member for each in self.devices.values()}),
            solo=self.solo_view(),
        )

    def result(self) -> Result | None:
        game = self.game
        if game is None or game.winner is None or self.is_assisted:
            return None
        people = [*self.members.values()], self._winning_member()
        lead, comeback = margins(game.winner, [each.after for each in game.results])
        phases = len(self.rules.phases)
        return Result(self.moved_at, *people, phases, self.rounds_over, lead, comeback)

    def _winning_member(self) -> int | None:
        """What a bot wins after a person has left is not theirs."""
        winner = self.game.winner if self.game else None
        if winner is None or self.seats[winner].has_left:
            return None
        return self.members.get(self.seats[winner].id)

    def _people_playing(self) -> list[int]:
        """The ids of those in this round who make their own moves."""
        players = self.game.view().players if self.game else ()
        seats = [seat for seat, each in zip(self.seats, players, strict=False) if each.playing]
        return [seat.id for seat in seats if not seat.bot and seat.id not in self.stand_ins]

    def _apply(self, entry: Entry) -> None:
        match entry:
            case MoveMade():
                self._apply_move(entry)
            case MovesUndone():
                self._apply_undo(entry)
            case TableMade(rules, settings, absent):
                self.rules, self.settings, self.absent = rules, settings, absent or ()
            case RulesChanged(rules):
                self.rules = rules
            case SettingsChanged(settings):
                if settings.timer != self.settings.timer:
                    self.turns.restart_timer(self.changed_at)
                self.settings = settings
            case TimerResumed():
                self.turns.restart_timer(self.changed_at)
            case GameStarted(deck):
                setup = self.solo.prepared if self.solo else None
                self.match, self.status = Match(self.seats, self.rules, deck, setup), Status.PLAYING
                self.turns.started = self.dealt_at = self.moved_at = self.changed_at
            case SoloChosen(game, key):
                self.solo = Solo(game, key)
            case HintUsed():
                self._note_help(Help.HINTS)
            case GameEnded():
                self.status = Status.ABANDONED
            case StandInChanged(seat_id, playing=False):
                self.stand_ins.discard(seat_id)
                self.turns.timeouts.pop(seat_id, None)
                if self.on_turn and self.on_turn.id == seat_id:
                    self.turns.started = self.changed_at
            case _:
                super()._apply(entry)

    def _apply_move(self, entry: MoveMade) -> None:
        match, turns, seat_id = self.started(), self.turns, self.seats[entry.seat].id
        game = match.game
        known = len(game.view().events) if entry.timer else 0
        match.apply(entry)
        self.moved_at = self.changed_at
        if entry.bot is None:
            self._note_return(seat_id)
        if seat_id in self.token_hashes and (entry.bot or seat_id in self.programs):
            self.stood_in.add(seat_id)
            self._note_help(Help.BOT)
        if entry.timer:
            events = enumerate(game.view().events[known:], known)
            turns.timed_events |= {n for n, e in events if e.kind not in ("lost_turn", "reshuffle")}
        if is_round_over := len(game.results) != self.rounds_over:
            self.rounds_over, self.round_ended = len(game.results), self.changed_at
            turns.timed_events.clear()
        if is_round_over or isinstance(game.last_move, Discard | Skip):
            turns.end(self.changed_at, seat_id if entry.timer else None, game.turn)
        if game.winner is not None:
            self.status = Status.FINISHED

    def _apply_undo(self, entry: MovesUndone) -> None:
        match = self.started()
        undone = match.undo(entry)
        self._note_help(Help.UNDO)
        self.is_assisted |= shows_hidden_card(undone)
        self.moved_at = self.changed_at
        self._note_return(self.seats[entry.seat].id)
        is_earlier = any(isinstance(step.move, Discard | Skip) for step in undone)
        self.turns.go_back(is_earlier, len(match.game.view().events), self.changed_at)
        self.transcript.forget_log()

    def _note_help(self, help: Help) -> None:
        if self.solo:
            self.solo.helps.add(help)

    def _note_return(self, seat_id: int) -> None:
        self.stand_ins.discard(seat_id)
        self.turns.timeouts.pop(seat_id, None)
