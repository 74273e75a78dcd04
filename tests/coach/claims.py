"""What each reason claims, worked out from the rules instead of the coach's arithmetic.

A claim follows the words of its sentence, not the condition under which the coach says it. A claim
that repeats that condition is true of any sentence.
"""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from tenphases import Card, Game, hint, openings
from tenphases.bots.counting import without
from tenphases.engine.cards import DECK, NUMBERED, SKIP, WILD
from tenphases.engine.moves import Discard, Hit, Open, Skip


@lru_cache(maxsize=1 << 16)
def opens_with(cards, wilds, phase):
    return any(openings((*cards, *[WILD] * wilds), phase))


def lacks(cards, phase):
    """The Wilds that it would take to open."""
    return next(n for n in range(11) if opens_with(tuple(sorted(cards)), n, phase))


def helps(card, cards, phase):
    count = lacks(cards, phase)
    return count > 0 and opens_with(tuple(sorted((*cards, card))), count - 1, phase)


@lru_cache(maxsize=1 << 16)
def hands_left(cards, melds):
    """Every hand that some order of legal hits leaves."""
    found = {cards}
    for place, meld in enumerate(melds):
        for card in meld.places.keys() & cards:
            for end in meld.places[card]:
                longer = replace(meld.extended(card, end), cards=())  # so that orders meet again
                found |= hands_left(
                    without(cards, card), (*melds[:place], longer, *melds[place + 1 :])
                )
    return found


def stranded(cards, melds):
    return min(map(len, hands_left(tuple(sorted(cards)), tuple(melds))))


def can_be_hit(card, cards, melds):
    """Whether it could go on the table, now or after other hits, if it came to this hand."""
    hands = hands_left(tuple(sorted((*cards, card))), tuple(melds))
    return any(hand.count(card) <= cards.count(card) for hand in hands)


def adds_a_hit(card, cards, melds):
    return stranded((*cards, card), melds) <= stranded(cards, melds)


def lets_out(card, cards, melds):
    return stranded((*cards, card), melds) <= 1


def fits(card, melds):
    return any(meld.fits(card) for meld in melds)


def named(wanted):
    """Every card that these names cover."""

    def words(card):
        parity = "odd" if card.number % 2 else "even"
        return {str(card.number), card.color, parity, f"{card.color} {parity}", card.text}

    assert 0 < len(set(wanted) - {"…"}) <= 5
    return [card for card in NUMBERED if words(card) & set(wanted)]


def taken_by(view, seat):
    held = Counter()
    for event in view.events:
        if event.seat == seat and event.kind != "turn_up":
            held = (
                held + Counter(event.cards) if event.kind == "take" else held - Counter(event.cards)
            )
    return held


def unseen(view):
    seen = Counter([*view.hand, *(card for meld in view.melds for card in meld.cards)])
    seen += Counter(view.discards if view.draw_pile else view.discards[-1:])
    for seat in set(range(len(view.players))) - {view.seat}:
        seen += taken_by(view, seat)
    return Counter(DECK) - seen


def next_seat(view):
    seats = len(view.players)
    later = [(view.seat + step) % seats for step in range(1, seats + 1)]
    return next(s for s in later if view.players[s].playing and not view.players[s].skips)


class Followed:
    """These moves and then the hints, to the end of the turn."""

    def __init__(self, view, *begun):
        game, self.moves = Game.from_view(view, seed=5), []
        while True:
            move = begun[len(self.moves)] if len(self.moves) < len(begun) else None
            self.moves.append(move := move or hint(game.view(view.seat)).move)
            game.play(move)
            result = game.last_round
            self.is_over = bool(result and result.round == view.round)
            if self.is_over or isinstance(move, Discard | Skip):
                break
        now = game.view(view.seat)
        self.hand = result.hands[view.seat] if self.is_over else now.hand
        self.melds = result.melds if self.is_over else now.melds
        self.wins = game.winner == view.seat and isinstance(move, Open)
        self.hit = [each.card for each in self.moves if isinstance(each, Hit)]
        self.opens = any(isinstance(each, Open) for each in self.moves)
        self.discard = move.card if isinstance(move, Discard) else SKIP


def choosing(view, move, code, details):
    lacking = {
        each.phase: lacks(view.hand, view.rules.phases[each.phase - 1]) for each in view.legal
    }
    count = lacking[move.phase]
    assert details == {"number": move.phase, "count": count}
    fewest = min(lacking.values())
    return {"ready": not count, "nearest": count == fewest, "for_later": count > fewest}[code[7:]]


def picking_up(view, move, code, details):
    hand, top, phase, melds = view.hand, view.discards[-1], view.phase, view.melds
    assert details.get("card", top.text) == top.text

    def wanted():
        return named(details["wanted"])

    def names_all(is_of_use):
        """Or says that there are more."""
        others = {card for card in unseen(view) if card.number} - set(wanted())
        is_cut = "…" in details["wanted"]
        return all(map(is_of_use, wanted())) and is_cut == any(map(is_of_use, others))

    def lacks_only():
        kept = Followed(view, move).hand
        finishing = {card for card in NUMBERED if helps(card, kept, phase)}
        is_named = {card for card in finishing if unseen(view)[card]} <= set(wanted()) <= finishing
        return lacks(kept, phase) == 1 and is_named

    def widens():
        kept = Followed(view, move).hand
        return all(helps(c, kept, phase) and not helps(c, hand, phase) for c in wanted())

    def goes_on_table():
        turn = Followed(view, move)
        is_stuck = top in turn.hand and not can_be_hit(top, without(turn.hand, top), turn.melds)
        return turn.opens and turn.discard is not top and not is_stuck

    return {
        "draw_skip_on_top": lambda: top is SKIP,
        "draw_out": lambda: not Followed(view, move).hand,
        "take_out": lambda: not Followed(view, move).hand,
        "take_wild": lambda: top is WILD,
        "take_to_hit": lambda: top in Followed(view, move).hit,
        "draw_no_hit": lambda: not adds_a_hit(top, hand, melds),
        "draw_for_more_hits": lambda: (
            can_be_hit(top, hand, melds)
            and not adds_a_hit(top, hand, melds)
            and names_all(lambda c: adds_a_hit(c, hand, melds))
        ),
        "draw_for_hit": lambda: (
            not can_be_hit(top, hand, melds) and names_all(lambda c: adds_a_hit(c, hand, melds))
        ),
        "take_completes": lambda: lacks(hand, phase) and Followed(view, move).opens,
        "take_lacks_only": lacks_only,
        "take_nearer": lambda: (
            lacks(Followed(view, move).hand, phase) == details["count"] < lacks(hand, phase)
        ),
        "take_widens": widens,
        "take_extra": lambda: not lacks(hand, phase) and goes_on_table(),
        "draw_phase_ready": lambda: not lacks(hand, phase),
        "draw_no_help": lambda: not helps(top, hand, phase),
        "draw_for_phase": lambda: (
            not helps(top, hand, phase) and names_all(lambda card: helps(card, hand, phase))
        ),
    }[code]()


def laying(view, move, code, details):
    if isinstance(move, Open):
        assert details["cards"] == [card.text for card in move.cards]
        if code == "open_wins":
            return Followed(view, move).wins
        return details["count"] == 11 - view.phase.size
    assert details["card"] == move.card.text
    if code == "hit":
        return details["count"] == len(view.hand) - 1
    turn = Followed(view, move)
    if code == "hit_out":
        return not turn.hand
    then = Card.parse(details["then"])
    return not fits(then, view.melds) and then.number in [card.number for card in turn.hit[1:]]


def ending_turn(view, move, code, details):
    card, phase, melds = getattr(move, "card", SKIP), view.phase, view.melds
    left, rival = without(view.hand, card), view.players[next_seat(view)]
    assert details.get("card", card.text) == card.text

    def is_spare():
        return lacks(left, phase) == lacks(view.hand, phase)

    def wild_lets_in():
        wanted = named(details["wanted"])
        return all(can_be_hit(c, left, melds) for c in wanted) and any(
            not any(can_be_hit(c, without(left, WILD), after(hit)) for c in wanted)
            for hit in view.legal
            if isinstance(hit, Hit) and hit.card is WILD
        )

    def after(hit):
        return [m.extended(WILD, hit.end) if n == hit.meld else m for n, m in enumerate(melds)]

    def guards():
        kept = Card.parse(details["kept"])
        is_safe = kept in left and fits(kept, melds) and not fits(card, melds)
        return is_safe and rival.opened and rival.name == details["name"]

    def was_discarded():
        theirs = [e for e in view.events if e.kind == "discard" and e.seat == next_seat(view)]
        assert card.number not in [held.number for held in taken_by(view, next_seat(view))]
        return rival.name == details["name"] and card.number in [e.cards[0].number for e in theirs]

    return {
        "skip_out": lambda: not left,
        "discard_out": lambda: not left,
        "skip": lambda: details["name"] == view.players[move.target].name,
        "skip_keep_wild": wild_lets_in,
        "discard_keep_wild": wild_lets_in,
        "discard_no_hit": lambda: not fits(card, melds),
        "discard_twin": lambda: fits(card, melds) and not adds_a_hit(card, left, melds),
        "discard_all_fit": lambda: (
            not any(isinstance(each, Hit) for each in view.legal) and not stranded(left, melds)
        ),
        "discard_spare": is_spare,
        "discard_guard": lambda: is_spare() and guards(),
        "discard_safe": lambda: is_spare() and was_discarded(),
        "discard_wanting": lambda: (
            is_spare() and all(helps(c, left, phase) for c in named(details["wanted"]))
        ),
    }[code]()


def is_true_hint(view, move, code, details):
    verb = code.split("_")[0]
    assert str(move).startswith(verb)
    about = {"choose": choosing, "draw": picking_up, "take": picking_up}
    about |= {"open": laying, "hit": laying, "skip": ending_turn, "discard": ending_turn}
    return about[verb](view, move, code, details)


def is_true_remark(mistake):
    return is_true_reason(mistake.view, mistake.played_moves, mistake.better_moves, mistake.reason)


def is_true_praise(fine):
    view, (code, details) = fine.view, fine.reason
    turn, rival = Followed(view, *fine.played_moves), view.players[next_seat(view)]
    card = Card.parse(details.get("card", "S"))
    assert details.get("name", rival.name) == rival.name

    def lets_in():
        return all(can_be_hit(c, turn.hand, turn.melds) for c in named(details["wanted"]))

    return {
        "goes_out": lambda: not turn.hand,
        "strands": lambda: stranded(turn.hand, turn.melds) == details["fewer"] < details["count"],
        "wild_spent": lambda: WILD in turn.hand and lets_in(),
        "fewer_hits": lets_in,
        "gives_hit": lambda: card in turn.hand and rival.opened and fits(card, turn.melds),
        "gives_wanted": lambda: card in turn.hand and is_collected(view, card),
    }[code]()


def is_collected(view, card):
    return card.number in [each.number for each in taken_by(view, next_seat(view)) if each.number]


def is_true_reason(view, worse_moves, better_moves, reason):
    """Whether the first way to play a decision falls short of the second as the reason says."""
    (code, details), phase = reason, view.phase
    if code == "choice":
        played, better = (view.rules.phases[m.phase - 1] for (m,) in (worse_moves, better_moves))
        return (
            lacks(view.hand, played)
            == details["count"]
            > lacks(view.hand, better)
            == details["fewer"]
        )
    if view.stage == "draw":
        return worse_moves != better_moves and is_true_hint(view, *better_moves, code, details)
    played, better = Followed(view, *worse_moves), Followed(view, *better_moves)
    rival = view.players[next_seat(view)]
    assert details.get("card", played.discard.text) == played.discard.text
    assert details.get("name", rival.name) == rival.name

    def counts(count):
        return count(played) == details["count"] > count(better) == details["fewer"]

    def only_better(is_of_use):
        return all(
            is_of_use(c, better) and not is_of_use(c, played) for c in named(details["wanted"])
        )

    def lets_more_in():
        return only_better(lambda card, turn: can_be_hit(card, turn.hand, turn.melds))

    return {
        "wins": lambda: better.wins and not played.opens,
        "opens": lambda: better.opens and not played.opens and not view.rules.always_advance,
        "opens_for_points": lambda: better.opens and not played.opens and view.rules.scored,
        "goes_out": lambda: played.hand and not better.hand,
        "wild_thrown": lambda: played.discard is WILD is not better.discard,
        "farther": lambda: (
            counts(lambda turn: lacks(turn.hand, phase))
            and lacks(view.hand, phase) == details["fewer"]
        ),
        "narrower": lambda: (
            played.discard in better.hand
            and only_better(lambda card, turn: helps(card, turn.hand, phase))
        ),
        "strands": lambda: counts(lambda turn: stranded(turn.hand, turn.melds)),
        "points": lambda: (
            counts(lambda turn: view.rules.card_points.of(turn.hand))
            and any(meld.owner != view.seat for meld in view.melds)
        ),
        "wild_spent": lambda: played.hand.count(WILD) < better.hand.count(WILD) and lets_more_in(),
        "fewer_hits": lets_more_in,
        "fewer_ways_out": lambda: only_better(lambda c, turn: lets_out(c, turn.hand, turn.melds)),
        "gives_hit": lambda: (
            rival.opened
            and fits(played.discard, played.melds)
            and not fits(better.discard, better.melds)
        ),
        "gives_wanted": lambda: (
            played.discard.number == details["number"]
            and is_collected(view, played.discard)
            and not is_collected(view, better.discard)
        ),
    }[code]()
