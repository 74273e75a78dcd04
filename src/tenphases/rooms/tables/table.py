"""The state of an online table, rebuilt by applying its stored entries in order.

The commands that produce those entries are in `lobby`, `play`, `seats` and `latecomers`.
"""

from dataclasses import replace

from tenphases.engine.moves import Discard, Skip
from tenphases.engine.rules import FEWEST_PLAYERS
from tenphases.engine.stand_ins import SeatsByRound, with_stand_ins
from tenphases.rooms import limits
from tenphases.rooms.base.entries import Entry, by_kind
from tenphases.rooms.base.refusals import Conflict
from tenphases.rooms.base.room import Caller
from tenphases.rooms.base.store import DELETED, IndexRow
from tenphases.rooms.circles.game import GAME_ENTRIES, GameRestored
from tenphases.rooms.circles.lineup import Ending, told_apart
from tenphases.rooms.circles.results import PlayedRound, WonGame
from tenphases.rooms.circles.seating import Seat
from tenphases.rooms.circles.summaries import Outline
from tenphases.rooms.games.solo import Help, Solo, SoloView
from tenphases.rooms.games.status import Status
from tenphases.rooms.tables.entries import (
    TABLE_ENTRIES,
    GameEnded,
    GameResumed,
    GameStarted,
    HintsChanged,
    HintUsed,
    MoveMade,
    MovesUndone,
    PlayingChanged,
    ProgramChanged,
    RulesChanged,
    SeatTaken,
    SettingsChanged,
    SoloChosen,
    StandInChanged,
    TableMade,
    TimerResumed,
    TimerSet,
)
from tenphases.rooms.tables.match import Match, first_deck
from tenphases.rooms.tables.players import Players
from tenphases.rooms.tables.settings import Settings
from tenphases.rooms.tables.transcript import Transcript
from tenphases.rooms.tables.turns import Turns
from tenphases.rooms.tables.undo import shows_hidden_card

BOT_TO_MOVE = "bot_to_move"
"""The status, in the store's index of rooms, of a table at which it is a bot's turn."""


class Table(Players):
    kind = TableMade.kind
    entry_types = by_kind(*GAME_ENTRIES, *TABLE_ENTRIES)
    settings: Settings

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.absent: tuple[int, ...] = ()
        self.solo: Solo | None = None
        self.turns = Turns()
        self.dealt_at = self.round_ended = self.moved_at = 0.0
        self.rounds_over = 0
        self.is_assisted = False
        self.transcript = Transcript()
        self.taken_over: SeatsByRound = {}

    @property
    def on_turn(self) -> Seat | None:
        """The seat whose turn it is, or None if the game is not in play or is deleted."""
        match = self.match
        seating = self.seating
        is_on = seating.status is Status.PLAYING and not self.lineup.deletion
        return seating.seats[match.game.turn] if match and is_on else None

    @property
    def is_paused(self) -> bool:
        """Whether the turn timer is paused, as every person has timed out too often in a row."""
        if not (timeouts := self.turns.timeouts):
            return False
        playing = self._people_playing()
        return min((timeouts[id_] for id_ in playing), default=0) >= limits.TIMEOUTS_TO_PAUSE

    @property
    def runs_unattended(self) -> bool:
        """Whether the turn timer and the bots that play for people run with nobody connected."""
        return self.settings.is_slow and bool(self._people_playing()) and not self.is_paused

    def timer_entries(self, started: float, now: float) -> list[Entry]:
        """Return a `TimerSet` entry that moves the start of this turn's timer to `started`.

        Return no entry if there is no timer, or if the start would move forward by a second or
        less.
        """
        timer = self.settings.timer
        is_later = timer and started > self.turns.started + 1
        return [TimerSet(round(timer - (now - started), 3))] if is_later else []

    def has_hints(self, number: int | None) -> bool:
        """Return whether the seat with that number may ask for hints. A lone person always may."""
        is_singled_out = number is not None and self.seats[number].id in self.hinted
        return is_singled_out or self.settings.hints or len(self.seating.held) == 1

    def solo_view(self) -> SoloView | None:
        return self.solo.view(self.game) if self.solo and self.game else None

    def undoable(self, number: int) -> int:
        """Return how many moves an undo by seat `number` would take back, or 0 if it may not."""
        is_alone = self.people_ever == 1
        is_allowed = self.status is Status.PLAYING and (is_alone or self.settings.undo)
        return self.started().undoable(number, is_alone) if is_allowed else 0

    def index_row(self) -> IndexRow:
        status = DELETED if self.lineup.deletion else self.lineup.status.value
        moved_at = self.moved_at or self.made_at
        # Keep the turn even if every player was removed from the circle: undoing a removal does not
        # rewrite this row.
        turn = self.started().game.turn if status == Status.PLAYING else None
        if not (seat := self.on_turn):
            return IndexRow(status, None, turn, moved_at)
        wake_at = None
        if self.runs_unattended:
            if seat.bot or seat.id in self.stand_ins:
                wake_at = self.moved_at
            elif seat.id not in self.awaited:
                wake_at = self.turns.started + self.settings.timer
        return IndexRow(BOT_TO_MOVE if seat.bot else status, wake_at, turn, moved_at)

    def rematch_entries(self, caller: Caller) -> list[Entry]:
        own = self.seat_of(caller)
        if not self.status.is_over:
            raise Conflict("not_over")
        kept = self.seats_for_rematch(own)
        people = {seat.id: seat for seat in kept if seat.person is not None}
        seats = [
            SeatTaken(
                s.id,
                s.name,
                s.look,
                s.person,
                s.bot,
                companion=None if s.phone == s.person else s.phone,
                awaited=s.phone not in (None, own.phone) or None,
                head_start=self._next_head_start(s) or None,
            )
            for s in kept
        ]
        absent = (*sorted(people.keys() & caller.attendance.absent),) or None
        made = TableMade(self.circle.code, self.rules, self.settings, absent=absent)
        if self.lineup.maker_owns:
            made = replace(made, maker=self.lineup.maker, screen=True)
        entries: list[Entry] = [made, *seats]
        entries += [
            ProgramChanged(s.id, s.taken.program_in) for s in people.values() if s.is_program
        ]
        entries += [HintsChanged(id_, True) for id_ in sorted(self.hinted & people.keys())]
        if len(people) == 1 and len(seats) >= FEWEST_PLAYERS:
            entries.append(GameStarted(first_deck(caller.random), self.circle.step))
        return entries

    def undo_ending(self) -> list[Entry]:
        return [GameResumed()] if self.lineup.status is Status.ABANDONED else []

    def outline(self) -> Outline:
        game = self.game
        return Outline(
            kind=self.kind,
            lineup=self.lineup,
            done=[len(each.completed) for each in game.standings] if game else [],
            round=self.rounds_over + (game is not None and game.winner is None),
            phases=len(self.rules.phases),
            winning_seat=game.winner if game else None,
            winner=self._winner(),
            assisted=self.is_assisted,
            dealt_at=self.dealt_at or None,
            rematch=self.rematch,
            solo=self.solo_view(),
        )

    def won_game(self) -> WonGame | None:
        game = self.game
        if game is None or game.winner is None or self.is_assisted:
            return None
        rounds = [
            PlayedRound(
                {n: goal for n, goal in enumerate(each.goals) if each.was_played_by(n)},
                each.after,
                each.tie_break,
            )
            for each in game.results
        ]
        counted = self.people_counted()
        people = {who: number for who, (number, _) in counted.items()}
        quitters = frozenset(who for who, (_, has_quit) in counted.items() if has_quit)
        return WonGame(self.moved_at, game.starts, rounds, game.race, people, quitters)

    def _winner(self) -> int | None:
        if self.game is None or self.game.winner is None:
            return None
        won = self.game.winner, False
        return next((who for who, how in self.people_counted().items() if how == won), None)

    def _next_head_start(self, seat: Seat) -> int:
        """Return how many phases count as already completed when the seat begins a rematch.

        A player who joined mid-game had a head start only to catch up, so they get their usual one.
        """
        if not seat.taken.is_late:
            return seat.taken.head_start
        return 0 if seat.person is None else self.circle.people[seat.person].head_start

    def _people_playing(self) -> list[int]:
        """Return the ids of the seats in this round that a person plays, and not a bot."""
        players = self.game.view().players if self.game else ()
        seats = [seat for seat, each in zip(self.seats, players, strict=False) if each.playing]
        return [seat.id for seat in seats if not seat.bot and seat.id not in self.stand_ins]

    def _apply(self, entry: Entry) -> None:
        if type(entry) is MoveMade:
            return self._apply_move(entry)
        self._note_new_outline()
        lineup = self.lineup
        match entry:
            case MovesUndone():
                self._apply_undo(entry)
            case TableMade(circle_id, rules, settings, maker, absent, screen):
                self.circle_id, lineup.maker, lineup.maker_owns = circle_id, maker, bool(screen)
                self.rules, self.settings, self.absent = rules, settings, absent or ()
            case RulesChanged(rules):
                self.rules = rules
            case SettingsChanged(settings):
                if settings.timer != self.settings.timer:
                    self.turns.restart_timer(self.changed_at)
                self.settings = settings
            case TimerResumed():
                self.turns.restart_timer(self.changed_at)
            case TimerSet(seconds):
                self.turns.started = self.changed_at + seconds - self.settings.timer
            case GameStarted():
                self._start(entry)
            case SoloChosen(game, key):
                self.solo = Solo(game, key)
            case HintUsed():
                self._note_help(Help.HINTS)
            case GameEnded(by):
                lineup.status, lineup.ending = Status.ABANDONED, Ending(self.changed_at, by)
            case GameResumed():
                lineup.status, lineup.ending = Status.PLAYING, None
                self.turns.restart_timer(self.changed_at)
            case GameRestored():
                super()._apply(entry)
                self.turns.restart_timer(self.changed_at)
            case StandInChanged(seat_id, playing=False):
                self._take_from_bot(seat_id)
            case PlayingChanged(seat_id, playing=True):
                super()._apply(entry)
                self._take_from_bot(seat_id)
            case _:
                super()._apply(entry)
        return None

    def _start(self, started: GameStarted) -> None:
        lineup, setup = self.lineup, self.solo.prepared if self.solo else None
        ids = started.ids or [each.id for each in lineup.seats]
        seats = [
            replace(each, has_left=False, left_in=None, head_start=self.head_start_of(each))
            for each in map(self._taken, ids)
        ]
        lineup.seats = told_apart(seats)
        self.match, lineup.status = (
            Match(lineup.seats, self.rules, started.deck, setup),
            Status.PLAYING,
        )
        self.turns.started = self.dealt_at = self.moved_at = self.changed_at
        self._note_deal(started.step)

    def _apply_move(self, entry: MoveMade) -> None:
        match, turns, seat = self.started(), self.turns, self.lineup.seats[entry.seat]
        game, seat_id = match.game, seat.id
        known = len(game.view().events) if entry.timer else 0
        match.apply(entry)
        self.moved_at = self.changed_at
        if entry.bot is None:
            self._note_return(seat_id)
            if seat.has_left:  # their leaving has been undone
                self._change_seat(seat_id, has_left=False, left_in=None)
        (self.moved_by_bot if entry.bot else self.moved_in_person).add(seat_id)
        is_own = seat.person is not None and not seat.has_left
        if is_own and not seat.stood_in and (entry.bot or seat.program_in is not None):
            self._change_seat(seat_id, stood_in=True)
            self._note_help(Help.BOT)
        if entry.timer:
            events = enumerate(game.view().events[known:], known)
            turns.timed_events |= {n for n, e in events if e.kind not in ("lost_turn", "reshuffle")}
        if is_round_over := len(game.results) != self.rounds_over:
            self.rounds_over, self.round_ended = len(game.results), self.changed_at
            turns.timed_events.clear()
            played = filter(game.results[-1].was_played_by, range(len(game.players)))
            given_up = [number for number in played if self._is_given_up(number)]
            self.taken_over = with_stand_ins(self.taken_over, self.rounds_over, given_up)
            self._note_deal(entry.step, is_game_over=game.winner is not None)
        if is_round_over or isinstance(game.last_move, Discard | Skip):
            turns.end(self.changed_at, entry, seat_id, game.turn)
        if game.winner is not None:
            self.lineup.status, self.lineup.ending = Status.FINISHED, Ending(self.changed_at)

    def _apply_undo(self, entry: MovesUndone) -> None:
        match = self.started()
        undone = match.undo(entry)
        self._note_help(Help.UNDO)
        self.is_assisted |= shows_hidden_card(undone)
        self.moved_at = self.changed_at
        self._note_return(self.lineup.seats[entry.seat].id)
        is_earlier = any(isinstance(step.move, Discard | Skip) for step in undone)
        self.turns.go_back(is_earlier, entry.seat, len(match.game.view().events), self.changed_at)
        self.transcript.forget_log()

    def _note_help(self, help: Help) -> None:
        if self.solo:
            self.solo.helps.add(help)

    def _take_from_bot(self, seat_id: int) -> None:
        self._note_return(seat_id)
        if self.lineup.seats[self.started().game.turn].id == seat_id:
            self.turns.started = self.changed_at

    def _note_return(self, seat_id: int) -> None:
        self.asked_stand_ins.discard(seat_id)
        self.awaited.discard(seat_id)
        self.turns.timeouts.pop(seat_id, None)
