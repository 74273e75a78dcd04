"""A whole game: rounds dealt one after another until someone wins."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

from tenphases.engine.cards import Card, Written
from tenphases.engine.entrants import (
    check_player_count,
    checked_bots,
    checked_names,
    checked_start,
    checked_starts,
)
from tenphases.engine.events import latest_turn
from tenphases.engine.hidden import Hidden, deal_hidden
from tenphases.engine.moves import Move, Open
from tenphases.engine.position import position
from tenphases.engine.record import Record, RoundRecord
from tenphases.engine.refusals import BadRecord, IllegalMove, Refusal
from tenphases.engine.roster import Roster
from tenphases.engine.round import Round
from tenphases.engine.rules import MOST_PLAYERS, STALLED_AFTER_TURNS, Rules, as_rules
from tenphases.engine.shuffler import Shuffler
from tenphases.engine.standings import Outcome, Race, Standing, next_dealer
from tenphases.engine.view import OwnCards, Player, RoundResult, Stage, View

_OVER = Stage.OVER
# A player looks the same in most views, and building one is a large part of a view's cost.
_player = lru_cache(maxsize=4096)(Player)
_standing = lru_cache(maxsize=4096)(Standing)


class Game:
    """A game in play, from its first deal to its winner.

    >>> game = Game(["Аня", "Boris"], Rules.preset("home"), seed=7)
    >>> game.play("draw")
    >>> game.turn, len(game.view(1).hand)
    (1, 11)

    `players` are the names by seat, from seat 0. `rules` is a `Rules` or a preset's name, and
    "home" by default. Without a `seed`, shuffles use the operating system's randomness.

    Three more arguments are by seat: `head_start` is how many phases are completed from the start,
    `points` the starting points, and `bots` the bot's level, or None for a person (it is only
    recorded). The last `latecomers` seats sit out until `set_playing` brings them in. `dealer`
    deals first, and a `shuffler` takes the place of the seed.

    `winner` is the winning seat, or None until the game is over. `ply` counts the moves made. Raise
    `Refusal` for a bad argument, such as fewer than 2 or more than 7 players.
    """

    def __init__(
        self,
        players: Sequence[str],
        rules: Rules | str | None = None,
        seed: int | None = None,
        *,
        head_start: Sequence[int] | None = None,
        points: Sequence[int] | None = None,
        bots: Sequence[str | None] | None = None,
        latecomers: int = 0,
        dealer: int = 0,
        shuffler: Shuffler | None = None,
    ) -> None:
        self.players = checked_names(players, latecomers)
        seats = len(self.players)
        self.bots = checked_bots(bots, seats)
        if dealer not in range(seats - latecomers):
            raise Refusal("bad_field", field="dealer")
        self.rules = as_rules(rules)
        self.starts = checked_starts(self.rules, head_start, points, seats)
        """Each seat's standing before the first round."""
        self.latecomers = latecomers
        """How many players, at the end of `players`, were not dealt into the first round."""
        self.shuffler = shuffler or Shuffler.seeded(seed)
        self.ply = 0
        self.winner: int | None = None
        # These are tuples so that a copy of the game can share them.
        self.results: tuple[RoundResult, ...] = ()
        self._past: tuple[RoundRecord, ...] = ()
        self._has_record = True
        self._known_rounds: Sequence[RoundRecord] = ()
        """The recorded rounds of the game that this one replays from its start, or else empty.

        They tell it which seats join and leave in each round.
        """
        absent = tuple(range(seats - latecomers, seats))
        self._race = Race(self.rules, self.starts, roster=Roster(absent))
        self._round = self._deal(dealer)

    @property
    def turn(self) -> int:
        """The seat to move; once the game is over, the seat that moved last."""
        if self._round.stage is _OVER:
            self.deal_if_due()
        return self._round.turn

    @property
    def last_round(self) -> RoundResult | None:
        """The result of the latest finished round, or None. Reading it does not deal the next."""
        return self.results[-1] if self.results else None

    @property
    def round(self) -> int:
        """The number of the round in play, from 1; once the game is over, of the last round."""
        return (self.results[-1].round if self.results else 0) + (self.winner is None)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Each seat's progress: its phase, its points and the phases that it has completed."""
        return self._race.standings

    @property
    def race(self) -> Race:
        """The standings together with who is still in the game. It gives the seats' `ranking`."""
        return self._race

    @property
    def rounds(self) -> list[RoundRecord]:
        """The record of every round dealt so far: its dealer, deck and moves.

        Until the game is over, the last one reveals the deck in play. Raise `Refusal` if the game
        has no record, as `to_record` does.
        """
        self._check_record()
        self.deal_if_due()
        return [*self._past] + ([] if self.winner is not None else [self._round_record()])

    @property
    def last_move(self) -> Move | None:
        """The latest move, in the form that the record stores, or None before the first."""
        moves = self._round.moves or (self._past[-1].moves if self._past else ())
        return moves[-1] if moves else None

    def legal_moves(self) -> list[Move]:
        """Return the moves that the seat on turn may make, or an empty list if the game is over.

        If the hand can open, only one opening is listed, though `play` accepts any that is valid.
        `tenphases.openings` lists them all.
        """
        if self._round.stage is _OVER:
            self.deal_if_due()
        return self._round.legal_moves()

    def play(self, move: Move | str) -> None:
        """Make a move, given as a `Move` or as text like "discard R5", for the seat on turn.

        Raise `IllegalMove`, and change nothing, if the move is unreadable or against the rules.
        """
        if not isinstance(move, Move):
            move = Move.parse(move)
        if self._round.stage is _OVER:
            if self.winner is not None:
                raise IllegalMove("game_over")
            self.deal_if_due()
        round_ = self._round
        round_.play(move)
        self.ply += 1
        if type(move) is Open and self._race.wins_by_opening(round_.turn):
            round_.stop()
        if round_.stage is _OVER:
            self._finish_round()

    def add_player(
        self, name: str, head_start: int = 0, points: int = 0, *, bot: str | None = None
    ) -> int:
        """Add a player, who is dealt in from the next round, and return their seat's number.

        They begin with `head_start` phases completed, or under `always_advance` at everyone's
        phase. Raise `Refusal` if there is no room, an argument is bad, or the game is over.
        """
        self.deal_if_due()  # else the round joined would depend on whether it was dealt yet
        race, rules, seat = self._race, self.rules, len(self.players)
        players = checked_names([*self.players, name], self.latecomers + 1)
        bots = checked_bots([*self.bots, bot], seat + 1)
        is_everyones = rules.always_advance and head_start == race.standings[0].phase - 1
        start = checked_start(rules, 0 if is_everyones else head_start, points)

        def beside(others: Sequence[Standing]) -> Standing:
            return Standing.start(rules, others[0].phase, points) if rules.always_advance else start

        absent, joining, leaving = race.roster
        roster = Roster((*absent, seat), (*joining, seat), leaving)
        standings = (*race.standings, beside(race.standings))
        self._change_race(replace(race, standings=standings, roster=roster))
        self.players, self.bots, self.starts = players, bots, (*self.starts, start)
        self.latecomers += 1
        # Earlier results get the new seat too, so that every list by seat has every seat.
        self.results = tuple(
            each.with_latecomer(beside(each.before), beside(each.after)) for each in self.results
        )
        return seat

    def set_playing(self, seat: int, playing: bool) -> None:
        """Make a seat leave the game (False) or return to it (True), from the next round.

        The seat keeps its standing, and a leaver's hand must still be played in this round. Raise
        `Refusal` if there is no such seat, the game is over, or a round would have too few or too
        many players.
        """
        self._check_seat(seat)
        self.deal_if_due()
        self._change_race(replace(self._race, roster=self._race.roster.asking(seat, bool(playing))))

    def reseat(self, seat: int, name: str, bot: str | None = None) -> None:
        """Give a seat to a new player: a person, or a bot of the level `bot`.

        The seat keeps its standing and its hand. Raise `Refusal` for a bad seat or name.
        """
        self._check_seat(seat)
        names, bots = [*self.players], [*self.bots]
        names[seat], bots[seat] = name, bot
        self.players, self.bots = (
            checked_names(names, self.latecomers),
            checked_bots(bots, len(bots)),
        )

    def _check_seat(self, seat: int) -> None:
        if type(seat) is not int or seat not in range(len(self.players)):
            raise Refusal("no_such_seat")

    def deal_if_due(self) -> None:
        """Deal the next round if the last one has ended and nobody has won.

        Other methods call this when they need the new round, so that a simulation which stops at
        the end of a round does not pay for a deal.
        """
        if self._round.stage is _OVER and self.winner is None:
            self._round = self._deal(next_dealer(self._round.dealer, self._race.seats))
            if len(self._past) < len(self._known_rounds):
                self._change_roster(self._known_rounds[len(self._past)])

    def view(self, seat: int | None = None) -> View:
        """Return the position as `seat` may know it, or with no seat, as a spectator may.

        Raise `Refusal` if there is no such seat.
        """
        if seat is not None and seat not in range(len(self.players)):
            raise Refusal("no_such_player")
        hand, legal, drawn = self.own_cards(seat)
        round_ = self._round
        return View(
            seat=seat,
            hand=hand,
            legal=legal,
            drawn=drawn,
            rules=self.rules,
            players=tuple(map(self._seen_from_outside, range(len(self.players)))),
            round=self.round,
            ply=self.ply,
            dealer=round_.dealer,
            turn=round_.turn,
            stage=round_.stage,
            melds=tuple(round_.melds),
            discards=tuple(round_.discards),
            draw_pile=len(round_.draw_pile),
            events=tuple(round_.events),
            tie_break=bool(self._race.tied),
            last_round=self.last_round,
            winner=self.winner,
            roster=self._race.roster,
        )

    def own_cards(self, seat: int | None) -> OwnCards:
        """Return the private part of a seat's view: its hand, legal moves and card picked up."""
        self.deal_if_due()
        round_ = self._round
        hand = round_.hands[seat].cards() if seat in round_.hands else ()
        if seat != round_.turn or self.winner is not None:
            return OwnCards(hand, (), None)
        return OwnCards(hand, tuple(round_.legal_moves()), round_.drawn)

    def to_record(self, *, finished_only: bool = False) -> dict[str, Any]:
        """Return the game's record as plain JSON data, which `Game.from_record` replays.

        With `finished_only` it leaves out the round in play and its deck, so players may see it.
        Raise `Refusal` for a game made by `from_view` or `from_position`, which has no record.
        """
        return self.record(finished_only).to_json()

    def record(self, finished_only: bool = False) -> Record:
        """Return the game's history as a `Record`: its rules, players, and rounds' decks and moves.

        With `finished_only` it leaves out the round in play. Raise `Refusal` for a game made by
        `from_view` or `from_position`, which has no history.
        """
        self._check_record()
        rounds = self._past if finished_only else self.rounds
        head_start = [len(each.completed) for each in self.starts]
        starts = head_start, [each.points for each in self.starts], self.latecomers
        return Record(self.rules, self.players, self.bots, rounds, *starts)

    @classmethod
    def from_record(cls, record: object, seed: int | None = None) -> "Game":
        """Return the game that results from replaying a record, as `to_record` returns it.

        `seed` is for the shuffles after the record's end. With the original game's seed, they are
        the shuffles that the original would have had. Raise `BadRecord` if the record is malformed
        or breaks the rules.
        """
        read = Record.from_json(record)
        shuffles = [pile for each in read.rounds for pile in (each.deck, *each.reshuffles)]
        try:
            game = cls._at_start(read, Shuffler.seeded(seed, shuffles))
        except Refusal as refusal:
            raise BadRecord.of(refusal) from None
        for number, played in enumerate(read.rounds, 1):
            game._replay(played, number)
        return game

    @classmethod
    def from_view(cls, view: View, seed: int | None = None) -> "Game":
        """Return a game that matches the view, with the cards that it hides dealt at random.

        Use it to try moves out without knowing the real hidden cards. The game has no record. Raise
        `Refusal` if no deal could give this view.
        """
        random = Random(seed)
        return cls._midway(view, deal_hidden(view, random), random)

    @classmethod
    def from_position(
        cls,
        hands: Sequence[Written],
        rules: Rules | str | None = None,
        discard: Card | str | None = None,
        phases: Sequence[int] | None = None,
        seed: int | None = None,
        *,
        melds: Sequence[str] | None = None,
        points: Sequence[int] | None = None,
        turn: int = 0,
        drawn: Card | str | None = None,
    ) -> "Game":
        """Return a game in the position described, with any cards left out dealt at random.

        `hands` (like "R5 B5 W"), `phases` (numbers from 1), `points` and `melds` (like "R5 B5 W /
        G2 G3 W Y5") are by seat. `discard` is the top card of the discard pile. The seat on `turn`
        has yet to pick up, unless it has `drawn` a card or holds eleven.

        The game has no record. Raise `Refusal`, saying why, if the position is impossible.
        """
        if not isinstance(hands, list | tuple):
            raise Refusal("bad_field", field="hands")
        names = checked_names([f"Seat {seat}" for seat in range(len(hands))])
        random, rules = Random(seed), as_rules(rules)
        view, hidden = position(
            names, hands, rules, random,
            discard=discard, phases=phases, melds=melds, points=points, turn=turn, drawn=drawn,
        )  # fmt: skip
        return cls._midway(view, hidden, random)

    @classmethod
    def _at_start(cls, record: Record, shuffler: Shuffler) -> "Game":
        return cls(
            record.players,
            record.rules,
            head_start=record.head_start,
            points=record.points,
            bots=record.bots,
            latecomers=record.latecomers,
            dealer=record.rounds[0].dealer if record.rounds else 0,
            shuffler=shuffler,
        )

    @classmethod
    def _midway(cls, view: View, hidden: Hidden, random: Random) -> "Game":
        """Return a game in the view's position, with the `hidden` cards and no record."""
        game, players = object.__new__(cls), view.players
        game.players, game.bots = tuple([each.name for each in players]), (None,) * len(players)
        game.rules, game.shuffler = view.rules, Shuffler(random)
        game.ply, game.winner = view.ply, view.winner
        game.results = (view.last_round,) if view.last_round else ()
        game._past, game._known_rounds, game._has_record = (), (), False
        standings = [_standing(p.phase, p.points, p.completed, p.left) for p in players]
        tied = [seat for seat, each in enumerate(players) if view.tie_break and each.playing]
        game._race = Race(view.rules, tuple(standings), tuple(tied), view.winner, view.roster)
        game.starts, game.latecomers = game.standings, max(len(players) - MOST_PLAYERS, 0)
        game._round = Round.midway(view, hidden, game.shuffler)
        return game

    def copy(self) -> "Game":
        """Return an independent copy of the game, with the same hands and draw pile."""
        self.deal_if_due()
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.shuffler = self.shuffler.copy()
        twin._round = self._round.copy(twin.shuffler)
        return twin

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        self.deal_if_due()  # else the original and the copy would deal different rounds
        return self.__dict__

    def rewound(self) -> "Game":
        """Return a copy of this game as it was before its first move.

        Making the same moves in it brings the same cards, and the same seats join and leave. Raise
        `Refusal` if the game has no record.
        """
        record = self.record()
        game = self._at_start(record, Shuffler(prepared=self.shuffler.history))
        game._known_rounds = record.rounds
        game._change_roster(record.rounds[0])
        return game

    def redealt(self, number: int) -> tuple[Round, Sequence[Move]]:
        """Return finished round `number` (from 1) as it was dealt, and the moves made in it."""
        played, result = self._past[number - 1], self.results[number - 1]
        seats = filter(result.was_played_by, range(len(result.before)))
        choices = {seat: result.before[seat].choices(self.rules) for seat in seats}
        shuffler = Shuffler(prepared=[played.deck, *played.reshuffles])
        return Round(self.rules, choices, played.dealer, shuffler), played.moves

    def __repr__(self) -> str:
        state = f"turn={self.turn}" if self.winner is None else f"winner={self.winner}"
        return f"<Game {list(self.players)} {self.rules!r} ply={self.ply} {state}>"

    def _check_record(self) -> None:
        if not self._has_record:
            raise Refusal("no_record")

    def _change_race(self, race: Race) -> None:
        """Adopt `race`: the game's standings, with a new list of the seats to join or leave.

        Raise `Refusal`, and change nothing, if the game is over or the number of players is wrong.
        """
        if self.winner is not None:
            raise Refusal("game_over")
        # Whoever is left alone in a tie-break wins it, so it needs no second player.
        if not race.tied or len(race.staying) > MOST_PLAYERS:
            check_player_count(len(race.staying))
        self._race = race

    def _change_roster(self, played: RoundRecord) -> None:
        """Ask for the same seats to join and leave as in the recorded round `played`."""
        roster = self._race.roster
        for seats, playing in ((played.joining, True), (played.leaving, False)):
            for seat in seats:
                if seat not in range(len(self.players)) or roster.stays(seat) == playing:
                    raise Refusal("bad_field", field="joining" if playing else "leaving")
                roster = roster.asking(seat, playing)
        self._change_race(replace(self._race, roster=roster))

    def _seen_from_outside(self, seat: int) -> Player:
        round_, standing = self._round, self._race.standings[seat]
        hand = round_.hands.get(seat)
        return _player(
            standing.phase,
            standing.points,
            standing.completed,
            standing.left,
            self.players[seat],
            round_.goals.get(seat),
            hand.size if hand else 0,
            seat in round_.openers,
            round_.skips.get(seat, 0),
            hand is not None,
        )

    def _deal(self, dealer: int) -> Round:
        choices = {seat: self.standings[seat].choices(self.rules) for seat in self._race.seats}
        return Round(self.rules, choices, dealer, self.shuffler)

    def _round_record(self) -> RoundRecord:
        round_ = self._round
        played = round_.dealer, round_.deck, (*round_.reshuffles,), (*round_.moves,)
        return RoundRecord(*played, self._race.roster.joining, self._race.roster.leaving)

    def _finish_round(self) -> None:
        round_, before = self._round, self._race
        hands = tuple(
            round_.hands[seat].cards() if seat in round_.hands else ()
            for seat in range(len(self.players))
        )
        openers = tuple(round_.openers)
        points = tuple(map(self.rules.card_points.of, hands))
        self._past += (self._round_record(),)
        self._race = before.after(Outcome(before.seats, openers, round_.out, points, round_.goals))
        self.results += (
            RoundResult(
                round=self.round,
                goals=tuple(map(round_.goals.get, range(len(self.players)))),
                out=round_.out,
                openers=openers,
                hands=hands,
                melds=tuple(round_.melds),
                last_turn=latest_turn(round_.events),
                before=before.standings,
                after=self._race.standings,
                stalled=round_.idle_turns >= STALLED_AFTER_TURNS,
                tie_break=bool(before.tied),
            ),
        )
        self.winner = self._race.winner

    def _replay(self, played: RoundRecord, number: int) -> None:
        self.deal_if_due()
        round_ = self._round
        if self.winner is not None:
            raise BadRecord("game_over", round=number)
        if len(self._past) != number - 1:
            raise BadRecord("round_unfinished", round=number - 1)
        if played.dealer != round_.dealer:
            raise BadRecord("wrong_dealer", round=number, dealer=round_.dealer)
        try:
            self._change_roster(played)
        except Refusal as refusal:
            raise BadRecord.of(refusal, number) from None
        for place, move in enumerate(played.moves, 1):
            if round_.stage is _OVER:
                raise BadRecord("round_over", round=number, move=place)
            try:
                self.play(move)
            except IllegalMove as refusal:
                raise BadRecord.of(refusal, number, place) from None
            if round_.reshuffles != list(played.reshuffles[: len(round_.reshuffles)]):
                raise BadRecord("wrong_reshuffle", round=number, move=place)
        if round_.stage is _OVER and len(round_.reshuffles) < len(played.reshuffles):
            raise BadRecord("unused_reshuffle", round=number)
