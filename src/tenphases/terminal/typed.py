"""Parsing what a person types into the move that they mean. The engine then says if it is legal."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import product

from tenphases.engine.best_opening import best_opening
from tenphases.engine.cards import SKIP, Card, Cards
from tenphases.engine.kinds import Kind
from tenphases.engine.melds import read_meld, read_opening
from tenphases.engine.moves import (
    DRAW,
    LONGEST_MOVE_TEXT,
    TAKE,
    Choose,
    Discard,
    End,
    Hit,
    Move,
    Open,
    Skip,
)
from tenphases.engine.openings import openings
from tenphases.engine.phases import SMALLEST_GROUP, Group, Phase
from tenphases.engine.refusals import IllegalMove, excerpt
from tenphases.engine.view import Stage, View
from tenphases.terminal.vocabulary import (
    is_number,
    meaning_of,
    seat_named,
    tokens,
    with_cards,
    words,
)

CHANGES_OF_PLAYERS = ("join", "leave", "return")
COMMANDS = (
    "help",
    "rules",
    "sort",
    "hint",
    "score",
    "history",
    "undo",
    "quit",
    *CHANGES_OF_PLAYERS,
)
_VERBS = ("choose", "draw", "take", "open", "hit", "discard", "skip")

Written = Sequence[Card | str]


def read_command(line: str) -> str | None:
    typed = [word for word in tokens(line) if word != "/"]
    return meaning_of(typed[0], COMMANDS) if typed else None


def read_move(line: str, view: View, listed: Sequence[Move]) -> Move:
    """Return the move that a typed line means: words, or the number of one of the `listed` moves.

    If the line is not understood, raise `IllegalMove` with a message that says what to type.
    """
    if len(line) > LONGEST_MOVE_TEXT:
        raise IllegalMove("line_too_long", most=LONGEST_MOVE_TEXT)
    first, *rest = tokens(line) or [""]
    if is_number(first) and not rest and "-" not in line:
        if view.stage is Stage.CHOOSE:  # the phases are listed by their own numbers
            return Choose(int(first))
        if not 1 <= int(first) <= len(listed):
            raise IllegalMove("no_such_listed", last=len(listed))
        return listed[int(first) - 1]
    verb = meaning_of(first, _VERBS)
    if verb is None:
        raise _not_understood(line, view)
    if verb == "choose":
        return _choose(rest, view)
    if view.stage is Stage.CHOOSE:
        raise IllegalMove("choose_first")
    if first == "d" and _may_be_discard(rest, view):
        raise IllegalMove("d_is_draw", text=excerpt(" ".join(rest)))
    if (verb in ("draw", "take")) != (view.stage is Stage.DRAW):
        raise IllegalMove("draw_first" if view.stage is Stage.DRAW else "already_drawn")
    if verb == "skip":
        return _skip(rest, view)
    if verb == "hit":  # in Russian "7 к 2", "к" means "onto", not the colour red
        rest[1:] = [word for word in rest[1:] if word not in words("filler")]
    written = [word for word in with_cards(rest) if word not in words("filler")]
    match verb:
        case "open":
            return _open(written, view, listed)
        case "hit":
            return _hit(written, view)
        case "discard":
            return _discard(written, view)
    return _pick_up(DRAW if verb == "draw" else TAKE, written, view)


def _not_understood(line: str, view: View) -> IllegalMove:
    typed = tokens(line)
    first = next(with_cards(typed), "")
    if isinstance(first, Card) and first is not SKIP and view.stage is Stage.PLAY:
        return IllegalMove("card_needs_verb", card=first.text)
    known = sorted(word for meaning in (*_VERBS, *COMMANDS) for word in words(meaning))
    # A verb further on, as in "play skip", is a better guess than one that is spelled alike.
    verbs = ["skip"] if first is SKIP else [word for word in typed if meaning_of(word, _VERBS)]
    if near := verbs or get_close_matches(str(first), known, n=1, cutoff=0.7):
        return IllegalMove("did_you_mean", text=excerpt(line.strip()), word=near[0])
    return IllegalMove("not_understood", text=excerpt(line.strip()))


def _may_be_discard(typed: list[str], view: View) -> bool:
    written = [word for word in with_cards(typed) if word not in words("filler")]
    held = {*view.hand, *(str(card.number) for card in view.hand)}
    return bool(written) and (view.stage is Stage.PLAY or written[0] in held)


def _choose(typed: list[str], view: View) -> Move:
    named = [word for word in typed if word not in words("filler") | words("choose")]
    if len(named) == 1 and is_number(named[0]):
        return Choose(int(named[0]))
    earliest = view.players[view.turn].earliest
    if view.stage is not Stage.CHOOSE:
        return Choose(earliest)  # the engine will say why there is no choice
    raise IllegalMove("choose_what", number=earliest)


def _pick_up(usual: Move, written: Written, view: View) -> Move:
    """Return the move, `DRAW` or `TAKE`, meant by a typed verb and the words `written` after it.

    If the words name a pile, that decides, because Russian uses one verb for both piles. Otherwise
    return `usual`, the move that the verb means by itself.
    """
    top = view.discards[-1]
    named = [word for word in written if word not in words("top")]  # each pile has a top card
    if not written or (not named and usual is TAKE):
        return usual
    discards = {*words("discard_pile"), top, str(top.number)}
    if named and named[0] in discards:
        return TAKE
    # Russian "колода сброса" (the discard pile) begins with the word for the draw pile.
    if named and named[0] in words("draw_pile") and discards.isdisjoint(named):
        return DRAW
    raise IllegalMove("which_pile", card=top.text)


def _held(word: Card | str, cards: Sequence[Card]) -> list[Card]:
    """Return the cards that a word may mean: the card named, or all of `cards` with that number."""
    if isinstance(word, Card):
        return [word]
    if not is_number(word):
        raise IllegalMove("unknown_card", text=excerpt(word))
    found = sorted({card for card in cards if card.number == int(word) != 0})
    if not found:
        raise IllegalMove("no_such_number", text=excerpt(word))
    return found


def _only(cards: list[Card]) -> Card:
    if len(cards) > 1:
        raise IllegalMove("which_card", cards=[card.text for card in cards])
    return cards[0]


def _discard(written: Written, view: View) -> Move:
    if len(written) != 1:
        raise IllegalMove("discard_what", card=view.hand[0].text)
    card = _only(_held(written[0], view.hand))
    return _skip([], view) if card is SKIP else Discard(card)


def _skip(typed: list[str], view: View) -> Move:
    if SKIP not in view.hand:
        raise IllegalMove("not_in_hand", card=SKIP.text)
    if len(typed) == 1 and is_number(typed[0]):
        return Skip(int(typed[0]))
    legal = [move for move in view.legal if isinstance(move, Skip)]
    if not legal:
        return Skip(view.turn)  # no Skip may be played now, and the engine will say why
    names = [player.name for player in view.players]
    for name in ("".join(typed), "".join(word for word in typed if word not in words("filler"))):
        if not name and len(legal) == 1:
            return legal[0]
        if (seat := seat_named(name, names)) is not None:
            return Skip(seat)
    raise IllegalMove("skip_whom", seats=[move.target for move in legal])


def _hit(written: Written, view: View) -> Move:
    if not view.players[view.turn].opened:
        raise IllegalMove("open_first")
    rest = [str(word) for word in written[1:]]
    ends = [End(end) for word in rest if (end := meaning_of(word, End))]
    named = [int(word) for word in rest if is_number(word)]
    if not written or len(ends) > 1 or len(named) > 1 or len(ends + named) < len(rest):
        raise IllegalMove("hit_what")
    end = ends[0] if ends else None
    cards = _held(written[0], view.hand)
    places = [(card, n) for n, meld in enumerate(view.melds) for card in cards if meld.fits(card)]
    if named:
        fitting = [card for card, meld in places if meld == named[0]]
        return Hit(_only(fitting or cards[:1]), named[0], end)
    if cards[0] not in view.hand:
        raise IllegalMove("not_in_hand", card=cards[0].text)
    if not places:
        raise IllegalMove("fits_no_group", card=cards[0].text)
    card = _only(sorted({card for card, _ in places}))
    # While no hit is legal, asking for the group would only put off the engine's refusal.
    if len(places) > 1 and any(isinstance(move, Hit) for move in view.legal):
        raise IllegalMove("which_group", card=card.text, groups=[meld for _, meld in places])
    return Hit(card, places[0][1], end)


def _open(written: Written, view: View, listed: Sequence[Move]) -> Move:
    phase = view.phase
    if view.players[view.turn].opened:
        raise IllegalMove("already_opened")
    groups = _groups(written, view.hand)
    cards = sum(groups, ())
    if not cards:
        if isinstance(listed[0], Open):
            return listed[0]
        raise IllegalMove("phase_not_held", phase=str(phase))
    if len(cards) != phase.size:
        return Open(groups)
    unparted = len(groups) == 1 < len(phase.groups)
    if unparted:
        left = iter(cards)
        groups = tuple(tuple(next(left) for _ in range(group.size)) for group in phase.groups)
    # Try the cards in the order typed first, so that the standard notation keeps its meaning.
    for choice in product(*([group, *_as_run(group)] for group in groups)):
        with suppress(IllegalMove):
            read_opening(choice, phase)
            return Open(choice)
    if unparted and (best := best_opening(cards, phase, view.melds, view.rules.card_points)):
        return best
    return Open(tuple(next(iter(_as_run(group)), group) for group in groups))


def _groups(written: Written, hand: Cards) -> tuple[Cards, ...]:
    spare = Counter(hand) - Counter(word for word in written if isinstance(word, Card))
    groups: list[Cards] = [()]
    for word in written:
        if word == "/":
            groups.append(())
            continue
        card = _held(word, list(spare.elements()))[0]
        spare[card] -= not isinstance(word, Card)
        groups[-1] += (card,)
    return tuple(filter(None, groups))


def _as_run(cards: Cards) -> list[Cards]:
    """Return `[run]`, where `run` is the cards reordered into a run, or `[]` if that is no use.

    It is no use if they make no run in any order, or already make one as typed. A Wild that fills
    no gap stays at the end at which it was typed.
    """
    if len(cards) < SMALLEST_GROUP or read_meld(cards, Kind.RUN):
        return []
    runs = [each.cards for each in openings(cards, Phase((Group(Kind.RUN, len(cards)),)))]

    def kept_in_place(run: Cards) -> int:
        return sum(
            not laid.number and laid is typed for laid, typed in zip(run, cards, strict=True)
        )

    return [max(reversed(runs), key=kept_in_place)] if runs else []
