"""Each hint is the expert's move, and its reason is checked here by other means."""

from collections import Counter
from functools import cache

import pytest

from tenphases import Card, Rules, make_bot, openings
from tenphases.bots.counting import without
from tenphases.coach.hints import hint
from tenphases.engine.cards import DECK, NUMBERED, SKIP, WILD
from tenphases.engine.chains import longest_chain
from tenphases.engine.moves import Hit
from tenphases.text import LANGUAGES, messages, say
from tests.bots.selfplay import new_game, positions, rival_one_card_from_out
from tests.engine.positions import dealt


def lacks(cards, view):
    """By the engine's search: the Wilds that it would take to open."""
    return next(n for n in range(11) if any(openings((*cards, *[WILD] * n), view.phase)))


def stranded(cards, melds):
    return len(cards) - len(longest_chain(cards, melds))


def unseen(view):
    taken = Counter()
    for event in view.events:
        held = Counter((event.seat, card) for card in event.cards if event.seat != view.seat)
        taken = taken + held if event.kind == "take" else taken - held
    seen = [*view.hand, *view.discards, *(card for meld in view.melds for card in meld.cards)]
    return Counter(DECK) - Counter(seen) - Counter(card for _, card in taken.elements())


def about_choosing(view, move, code, details):
    def lacking(place):
        phase = view.rules.phases[place - 1]
        return next(n for n in range(11) if any(openings((*view.hand, *[WILD] * n), phase)))

    count, fewest = lacking(move.phase), min(lacking(other.phase) for other in view.legal)
    assert details == {"number": move.phase, "count": count}
    kinds = {"ready": count == 0, "nearest": count == fewest, "for_later": count > fewest}
    return kinds[code.removeprefix("choose_")]


def about_drawing(view, code, details):
    hand, top, melds = view.hand, view.discards[-1], view.melds
    assert details.get("card", top.text) == top.text
    if code == "draw_skip_on_top":
        return top is SKIP
    if view.players[view.seat].opened:
        before, after = stranded(hand, melds), stranded((*hand, top), melds)
        return {
            "take_out": after <= 1,
            "take_to_hit": after <= before and after > 0,
            "draw_out": before == 0,
            "draw_no_hit": after > before,
            "draw_better": after <= before,
            "take_for_later": after > before,
        }[code]
    before, after = lacks(hand, view), lacks((*hand, top), view)
    if code == "take_lacks_only":
        finishing = {card.number for card in NUMBERED if not lacks((*hand, top, card), view)}
        return after == 1 and details["numbers"] == sorted(finishing)
    return {
        "take_completes": before > after == 0,
        "take_nearer": before > after == details.get("count"),
        "take_for_later": before == after,
        "take_extra": before == 0,
        "draw_phase_ready": before == 0,
        "draw_no_help": before == after,
        "draw_better": before > after,
    }[code]


def about_laying(view, move, code, details):
    if code.startswith("open"):
        assert details["cards"] == [card.text for card in move.cards]
        last = view.players[view.seat].phase == len(view.rules.phases)
        wins = last and view.rules.name == "home"
        return wins if code == "open_wins" else details["count"] == 11 - view.phase.size
    assert details["card"] == move.card.text
    left, melds = without(view.hand, move.card), list(view.melds)
    melds[move.meld] = melds[move.meld].extended(move.card, move.end)
    if code == "hit_bridge":
        then = Card.parse(details["then"])
        return then in left and melds[move.meld].fits(then) and not view.melds[move.meld].fits(then)
    return stranded(left, melds) <= 1 if code == "hit_out" else details["count"] == len(left)


def about_discarding(view, move, code, details):
    if code.endswith("_out"):
        return len(view.hand) == 1
    if code == "skip":
        return details["name"] == view.players[move.target].name
    card, left = move.card, without(view.hand, move.card)
    assert details["card"] == card.text
    may_hit = any(isinstance(legal, Hit) for legal in view.legal)
    match code:
        case "discard_no_hit":
            return not any(meld.fits(card) for meld in view.melds)
        case "discard_hastens":
            rivals = [player for seat, player in enumerate(view.players) if seat != view.seat]
            (named,) = [rival for rival in rivals if rival.name == details["name"]]
            fits = any(meld.fits(card) for meld in view.melds)
            return fits and named.opened and not all(rival.opened for rival in rivals)
        case "discard_keep_wild":
            return WILD in left and may_hit
        case "discard_keep_hits":
            return may_hit and stranded(left, view.melds) < len(left)
        case "discard_least":
            return True  # it is worded as an opinion
    missing = lacks(left, view)
    assert missing == lacks(view.hand, view)
    if code == "discard_safe":
        return any(
            (e.kind, view.players[e.seat].name) == ("discard", details["name"])
            and e.cards[0].number == card.number
            for e in view.events
        )
    helping = [n for face, n in unseen(view).items() if lacks((*left, face), view) < missing]
    return details["count"] == sum(helping)


@cache
def hinted():
    """Hints for the positions that players of every level reach."""
    phases = ["set3+run4", "run7", "set4+set4", "color7", "set3+color4"]
    # Chance may bring neither of these: a rival to help out, and a hit that makes room for another.
    run = "R3 B4 G5 Y6 R7 B8 G9"
    bridging = dealt(
        f"{run} R10 B11 R5",
        "B3 R4 Y5 G6 B7 R8 Y9",
        draws="B5 G1 Y7",
        phases=["run7"] * 2,
        moves=f"draw, open {run}, discard B5, draw, open B3 R4 Y5 G6 B7 R8 Y9, discard G1, draw",
    )
    found = [(v, hint(v)) for v in (rival_one_card_from_out().view(0), bridging.view(0))]
    newer = {"phases": ["colorrun4+set2", "parity8", "colorparity5", "run7"], "phase_order": "any"}
    for seed in range(11):
        switches = newer if seed >= 8 else {"phases": phases}
        rules = Rules.preset(["home", "classic"][seed % 2], **switches)
        levels = ["expert", "easy", "normal"][: 2 + seed % 3 // 2]
        found += [(v, hint(v)) for v in positions(new_game(len(levels), rules, seed), levels)]
    return found


def test_each_reason_is_true_of_its_position():
    checked = Counter()
    for view, advice in hinted():
        checked[advice.code] += 1
        if checked[advice.code] > 60:
            continue
        verb = advice.code.split("_")[0]
        assert str(advice.move).startswith(verb)
        if verb == "choose":
            assert about_choosing(view, advice.move, advice.code, advice.details), advice
        elif verb in ("draw", "take"):
            assert about_drawing(view, advice.code, advice.details), advice
        else:
            about = about_laying if verb in ("open", "hit") else about_discarding
            assert about(view, advice.move, advice.code, advice.details), advice
    worded = {key.removeprefix("hint.") for key in messages("en") if key.startswith("hint.")}
    assert set(checked) == worded


def test_a_hint_is_the_move_of_the_expert():
    for view, advice in hinted()[::10]:
        assert advice.move == make_bot("expert", 0).choose(view)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_hint_is_a_sentence(language):
    for _, advice in hinted():
        sentence = say(language, f"hint.{advice.code}", **advice.details)
        assert sentence[0].isupper()
        assert sentence.endswith(".")


def test_a_hint_names_the_numbers_that_a_run_still_lacks():
    advice = hint(dealt("R5 B6 G8 Y9 R10 B5 G6 R8 B9 G10", up="Y7", phases=["run7"]).view(0))
    assert say("en", f"hint.{advice.code}", **advice.details) == (
        "Take the yellow 7: your phase then lacks only a 4 or an 11."
    )


def test_a_hint_says_why_it_hands_a_rival_a_hit():
    advice = hint(rival_one_card_from_out().view(0))
    assert say("en", f"hint.{advice.code}", **advice.details).startswith(
        "Discard the red 7: Ben can hit it, and a shorter round"
    )


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(ValueError, match="not that seat's turn"):
        hint(dealt("").view(1))
