"""One round, from the deal to an empty hand: what may be played, and what it does."""

from collections import Counter
from collections.abc import Mapping

from tenphases.engine.cards import DECK, HAND_SIZE, SKIP, WILD, Card
from tenphases.engine.events import Event, event, idle_turns, opening_event
from tenphases.engine.hand import Hand
from tenphases.engine.hidden import Hidden
from tenphases.engine.melds import Meld, read_opening
from tenphases.engine.moves import (
    DISCARDS,
    DRAW,
    SKIPS,
    TAKE,
    Choose,
    Discard,
    Draw,
    End,
    Hit,
    Move,
    Open,
    Skip,
    Take,
    hit,
)
from tenphases.engine.openings import any_opening
from tenphases.engine.refusals import IllegalMove
from tenphases.engine.rules import STALLED_AFTER_TURNS, Rules, SkipTarget
from tenphases.engine.shuffler import Shuffle, Shuffler
from tenphases.engine.view import Stage, View

# Aliases for speed: looking up `Stage.DRAW` would take as much as a tenth of a move's time.
_CHOOSING, _DRAWING, _PLAYING, _OVER = Stage


class Round:
    """The state of one round, which lists the legal moves and plays them.

    Each move's method, like `_open`, makes all its checks before its first change, so a refused
    move changes nothing.
    """

    def __init__(
        self, rules: Rules, choices: Mapping[int, tuple[int, ...]], dealer: int, shuffler: Shuffler
    ) -> None:
        """Shuffle and deal a round.

        `choices` maps each seat that plays, in rising order, to the phases that it may attempt.
        """
        self._seat(rules, choices, dealer, shuffler)
        self.deck = shuffler.shuffle(DECK)
        order = self._clockwise_from(dealer)
        dealt = HAND_SIZE * len(order)
        self.hands = {
            seat: Hand(self.deck[place : dealt : len(order)]) for place, seat in enumerate(order)
        }
        self.discards = [self.deck[dealt]]
        self.draw_pile = list(self.deck[:dealt:-1])
        self.melds: list[Meld] = []
        self.openers: list[int] = []
        self.skips = dict.fromkeys(choices, 0)
        self.events = [event("turn_up", dealer, self.discards[0])]
        self.idle_turns = 0
        self.turn = dealer
        self.stage = _DRAWING
        if self.discards[0] is SKIP:
            self.skips[order[0]] = 1
        self._pass_turn()

    def _seat(
        self, rules: Rules, choices: Mapping[int, tuple[int, ...]], dealer: int, shuffler: Shuffler
    ) -> None:
        self.rules = rules
        self._choices = choices
        self.goals = {seat: places[0] for seat, places in choices.items() if len(places) == 1}
        self.dealer = dealer
        self._shuffler = shuffler
        seats = list(choices)
        self._left_of = dict(zip(seats, seats[1:] + seats[:1], strict=True))
        self.reshuffles: list[Shuffle] = []
        self.moves: list[Move] = []
        self.out: int | None = None
        self.drawn: Card | None = None
        self._may_hit = self._shares_hands = False
        self.opening: Open | None = None
        """An opening that the seat on turn could lay now that it has picked up, or None."""

    @classmethod
    def midway(cls, view: View, hidden: Hidden, shuffler: Shuffler) -> "Round":
        """Return a round in the position that the view shows, with the `hidden` cards filled in."""
        round_, rules, turn = object.__new__(cls), view.rules, view.turn
        players = {seat: player for seat, player in enumerate(view.players) if player.playing}
        choices = {seat: player.choices(rules) for seat, player in players.items()}
        round_._seat(rules, choices, view.dealer, shuffler)
        round_.goals = {seat: player.goal for seat, player in players.items() if player.goal}
        round_.skips = {seat: player.skips for seat, player in players.items()}
        round_.hands = {seat: Hand(hidden.hands[seat]) for seat in players}
        round_.deck, round_.draw_pile = (), hidden.draw_pile
        round_.discards, round_.events = list(view.discards), list(view.events)
        round_.melds = list(view.melds)
        round_.openers = list(dict.fromkeys([meld.owner for meld in view.melds]))
        round_.idle_turns = idle_turns(view.events)
        round_.turn, round_.stage, round_.drawn = turn, view.stage, hidden.drawn
        if view.stage is _PLAYING and turn in round_.openers:
            is_first = view.events[-1].kind == "open" and len(round_.openers) == 1
            round_._may_hit = rules.first_opener_hits or not is_first
        elif view.stage is _PLAYING:
            round_._find_opening(round_.hands[turn])
        return round_

    def copy(self, shuffler: Shuffler) -> "Round":
        """Return an independent copy of the round, which shuffles with `shuffler`.

        Only the hand on turn is copied now. Each other hand is shared until its turn comes.
        """
        self._shares_hands = True
        twin = object.__new__(Round)
        twin.__dict__ = self.__dict__.copy()
        twin._shuffler = shuffler
        twin.hands = self.hands | {self.turn: self.hands[self.turn].copy()}
        twin.reshuffles, twin.moves = self.reshuffles.copy(), self.moves.copy()
        twin.discards, twin.draw_pile = self.discards.copy(), self.draw_pile.copy()
        twin.melds, twin.openers = self.melds.copy(), self.openers.copy()
        twin.skips, twin.events = self.skips.copy(), self.events.copy()
        return twin

    def legal_moves(self) -> list[Move]:
        if self.stage is _DRAWING:
            return [DRAW] if self.discards[-1] is SKIP else [DRAW, TAKE]
        if self.stage is not _PLAYING:
            return [*map(Choose, self._choices[self.turn])] if self.stage is _CHOOSING else []
        held = self.hands[self.turn].copies
        moves: list[Move] = [DISCARDS[card] for card in held if card is not SKIP]
        if SKIP in held:
            moves += [SKIPS[seat] for seat in self._skip_targets()]
        if self.opening:
            return [self.opening] if self._must_open() else [self.opening, *moves]
        if self._may_hit:
            return [
                hit(card, index, end)
                for index, meld in enumerate(self.melds)
                for card in held
                if card in meld.places
                for end in meld.places[card]
            ] + moves
        return moves

    def play(self, move: Move) -> None:
        if self.stage is _DRAWING:
            if type(move) is Draw:
                self._draw()
            elif type(move) is Take:
                self._take()
            else:
                raise IllegalMove(self._why_no_choice() if type(move) is Choose else "draw_first")
        elif self.stage is _CHOOSING:
            if type(move) is not Choose:
                raise IllegalMove("choose_first")
            self._choose(move.phase)
        elif type(move) is Discard:
            self._discard(move.card)
        elif type(move) is Hit:
            move = self._hit(move)
        elif type(move) is Skip:
            self._skip(move.target)
        elif type(move) is Open:
            self._open(move)
        else:
            raise IllegalMove(self._why_no_choice() if type(move) is Choose else "already_drawn")
        self.moves.append(move)

    def stop(self) -> None:
        self.stage = _OVER

    def _choose(self, place: int) -> None:
        if place not in range(1, len(self.rules.phases) + 1):
            raise IllegalMove("no_such_phase", last=len(self.rules.phases))
        if place not in self._choices[self.turn]:
            raise IllegalMove("phase_completed", number=place)
        self.goals = self.goals | {self.turn: place}  # a new dict: copies share the old one
        self.events.append(event("choose", self.turn, None, place))
        self.stage = _DRAWING

    def _why_no_choice(self) -> str:
        if len(self._choices[self.turn]) > 1:
            return "already_chosen"
        return "one_phase_left" if self.rules.in_any_order else "phases_in_order"

    def _draw(self) -> None:
        if not self.draw_pile:
            self.reshuffles.append(self._shuffler.shuffle(self.discards[:-1]))
            self.draw_pile = list(reversed(self.reshuffles[-1]))
            del self.discards[:-1]
            self.events.append(event("reshuffle", self.turn))
        self.events.append(event("draw", self.turn))
        self._pick_up(self.draw_pile.pop())

    def _take(self) -> None:
        if self.discards[-1] is SKIP:
            raise IllegalMove("skip_not_taken")
        self.events.append(event("take", self.turn, self.discards[-1]))
        self._pick_up(self.discards.pop())

    def _pick_up(self, card: Card) -> None:
        hand = self.hands[self.turn]
        if self._shares_hands:
            self.hands[self.turn] = hand = hand.copy()
        hand.add(card)
        self.drawn, self.stage = card, _PLAYING
        self._may_hit = self.turn in self.openers
        # A card brings a phase at most one nearer, so a hand that is far off is seldom examined.
        hand.lacks -= 1
        if hand.lacks <= 0 and not self._may_hit:
            self._find_opening(hand)

    def _find_opening(self, hand: Hand) -> None:
        phase = self.rules.phases[self.goals[self.turn] - 1]
        hand.lacks = hand.fewest_wilds(phase) - hand.wilds
        if hand.lacks <= 0:
            self.opening = any_opening(hand, phase)

    def _open(self, move: Open) -> None:
        seat = self.turn
        hand = self.hands[seat]
        if seat in self.openers:
            raise IllegalMove("already_opened")
        melds = read_opening(move.groups, self.rules.phases[self.goals[seat] - 1], seat)
        for card, wanted in Counter(move.cards).items():
            self._check_held(card)
            if hand.copies[card] < wanted:
                raise IllegalMove("too_few_copies", card=card.text, count=hand.copies[card])
        for card in move.cards:
            hand.remove(card)
        self._may_hit = self.rules.first_opener_hits or bool(self.openers)
        self.opening = None
        self.openers.append(seat)
        self.melds += melds
        self._note_progress(opening_event(seat, melds))

    def _hit(self, move: Hit) -> Hit:
        seat, card, index = self.turn, move.card, move.meld
        if not self._may_hit:
            raise IllegalMove("first_opener_waits" if seat in self.openers else "open_first")
        self._check_held(card)
        if not 0 <= index < len(self.melds):
            raise IllegalMove("no_such_group", last=len(self.melds) - 1)
        end = self.melds[index].end_for(card, move.end)
        self.melds[index] = meld = self.melds[index].extended(card, end)
        self.hands[seat].remove(card)
        number = (meld.low if end is End.LOW else meld.high) if card is WILD else None
        self._note_progress(event("hit", seat, card, index, number))
        if not self.hands[seat].size:
            self._go_out()
        return hit(card, index, end)

    def _discard(self, card: Card) -> None:
        self._check_may_end_turn(card)
        if card is SKIP:
            raise IllegalMove("skip_needs_target")
        self.events.append(event("discard", self.turn, card))
        self._end_turn(card)

    def _skip(self, target: int) -> None:
        self._check_may_end_turn(SKIP)
        if target not in self._skip_targets():
            raise IllegalMove(self._why_not_skipped(target))
        self.skips[target] += 1
        self.events.append(event("skip", self.turn, SKIP, target))
        self._end_turn(SKIP)

    def _skip_targets(self) -> list[int]:
        others = self._clockwise_from(self.turn)[:-1]
        if not self.rules.skips_stack:
            others = [seat for seat in others if not self.skips[seat]]
        return others[:1] if self.rules.skip_target is SkipTarget.NEXT else others

    def _why_not_skipped(self, target: int) -> str:
        if target == self.turn:
            return "skip_self"
        if target not in self.hands:
            return "no_such_player"
        if self.skips[target] and not self.rules.skips_stack:
            return "already_skipped"
        return "skip_next_only"

    def _must_open(self) -> bool:
        return self.rules.first_must_open and not self.openers

    def _check_held(self, card: Card) -> None:
        if card not in self.hands[self.turn].copies:
            raise IllegalMove("not_in_hand", card=card.text)

    def _check_may_end_turn(self, card: Card) -> None:
        self._check_held(card)
        if self.opening and self._must_open():
            raise IllegalMove("must_open")

    def _note_progress(self, progress: Event) -> None:
        self.events.append(progress)
        self.idle_turns = -1  # the end of this turn brings it to 0

    def _end_turn(self, card: Card) -> None:
        hand = self.hands[self.turn]
        hand.remove(card)
        self.discards.append(card)
        self.drawn = self.opening = None
        self.idle_turns += 1
        if not hand.size:
            self._go_out()
        elif self.idle_turns >= STALLED_AFTER_TURNS:
            self.stop()
        else:
            self._pass_turn()

    def _go_out(self) -> None:
        self.out = self.turn
        self.stop()

    def _pass_turn(self) -> None:
        seat = self._left_of[self.turn]
        while self.skips[seat]:
            self.skips[seat] -= 1
            self.events.append(event("lost_turn", seat))
            seat = self._left_of[seat]
        self.turn = seat
        self.stage = _DRAWING if seat in self.goals else _CHOOSING

    def _clockwise_from(self, seat: int) -> list[int]:
        """Return every seat in the round, starting on the left of `seat` and ending with it."""
        seats = list(self._left_of)
        after = seats.index(seat) + 1
        return seats[after:] + seats[:after]
