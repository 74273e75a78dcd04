"""`openings`, `best_opening` and `longest_chain` against searches that try everything."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from tenphases import Phase, best_opening, openings
from tenphases.engine import openings as search
from tenphases.engine.cards import DECK, WILD, parse_cards
from tenphases.engine.chains import longest_chain
from tenphases.engine.hand import Hand
from tenphases.engine.kinds import Kind
from tenphases.engine.melds import read_meld, read_opening
from tenphases.engine.openings import any_opening
from tenphases.engine.phase_lists import STANDARD

ODD = "set2+set2+set2 run3+run3 set3+color4 run4+color3 color2+run2+set2 color4+color4 run10 set8"
ODD += " colorrun4 colorrun3+colorrun2 parity7 colorparity5 parity4+colorparity3"
ODD += " set2+colorrun3+parity3 set2+set2+set2+set2+set2 parity2+color2+run2+colorparity2+set2"
PHASES = [*STANDARD, *map(Phase.parse, ODD.split())]


def is_group(cards, kind):
    """Written apart from the engine, from the rules' own sentences."""
    numbered = [card for card in cards if card is not WILD]
    numbers = [card.number for card in numbered]
    if not numbered or 0 in numbers:
        return False
    if "color" in kind and len({card.color for card in numbered}) > 1:
        return False
    if "run" in kind:
        return len(set(numbers)) == len(numbers) and max(numbers) - min(numbers) < len(cards)
    if "parity" in kind:
        return len({number % 2 for number in numbers}) == 1
    return kind == "color" or len(set(numbers)) == 1


@cache
def brute_force(cards, groups):
    """The cards that each opening spends."""
    if not groups:
        return {()}
    return {
        tuple(sorted(chosen + rest))
        for chosen in set(combinations(sorted(cards), groups[0].size))
        if is_group(chosen, groups[0].kind)
        for rest in brute_force(less(cards, chosen), groups[1:])
    }


def less(cards, gone):
    return tuple(sorted((Counter(cards) - Counter(gone)).elements()))


def hands(seed, count):
    """Hands from the whole deck, and from decks thinned so that hard phases turn up."""
    rng = Random(seed)
    decks = [DECK, [c for c in DECK if c.number < 4], [c for c in DECK if c.color in ("R", None)]]
    return [rng.sample(decks[place % 3], 11) for place in range(count)]


@pytest.mark.parametrize("phase", PHASES, ids=str)
def test_openings_are_exactly_those_of_a_brute_force_search(phase):
    held = 0
    count = 36 if len(phase.groups) < 5 else 2  # these have thousands of openings
    for cards in hands(str(phase), count):
        found = list(openings(cards, phase))
        assert {tuple(sorted(each.cards)) for each in found} == brute_force(
            less(cards, ()), phase.groups
        )
        assert len(set(found)) == len(found)
        assert (any_opening(Hand(cards), phase) is not None) == bool(found)
        for opening in found[:20]:
            laid = read_opening(opening.groups, phase)
            assert [meld.kind for meld in laid] == [group.kind for group in phase.groups]
        held += bool(found)
    assert 0 < held < 36 or str(phase) in ODD


def test_wilds_go_anywhere_in_a_run():
    found = openings(parse_cards("R5 W W"), Phase.parse("run3"))
    assert set(map(str, found)) == {"open W W R5", "open W R5 W", "open R5 W W"}


def test_the_first_opening_of_a_whole_deck_comes_without_listing_the_rest():
    assert all(next(openings(DECK * 40, phase)) for phase in STANDARD)


@cache
def most_hits(cards, melds):
    return max(
        (
            1
            + most_hits(
                cards[:place] + cards[place + 1 :],
                (*melds[:index], meld.extended(card, end), *melds[index + 1 :]),
            )
            for place, card in enumerate(cards)
            for index, meld in enumerate(melds)
            for end in meld.places.get(card, ())
        ),
        default=0,
    )


def melds_of(**groups):
    return tuple(
        read_meld(parse_cards(text), Kind(kind.strip("_"))) for kind, text in groups.items()
    )


@pytest.mark.parametrize(
    "melds",
    [
        melds_of(run="R5 B6 G7 Y8"),
        melds_of(run="R2 B3 G4 Y5 R6 R7 R8 R9 R10"),
        melds_of(run="R3 B4 G5", run_="R8 B9 G10", set="R6 B6 G6"),
        melds_of(color="R1 R2 R9", run="R5 B6 G7"),
        melds_of(run="B4 B5 G6", colorrun="R4 R5 R6", colorparity="R2 R8"),
        melds_of(colorrun="G5 G6", colorrun_="G9 G10", parity="R2 B4"),
    ],
)
def test_the_chain_is_the_longest(melds):
    rng = Random(5)
    for _ in range(60):
        cards = tuple(rng.sample(DECK + (WILD,) * 8, 5))
        chain, laid = longest_chain(cards, melds), list(melds)
        assert len(chain) == most_hits(cards, melds)
        assert not Counter(move.card for move in chain) - Counter(cards)
        for move in chain:
            assert move.end in laid[move.meld].places[move.card]
            laid[move.meld] = laid[move.meld].extended(move.card, move.end)


def test_a_run_of_one_colour_gets_the_card_that_only_it_is_particular_about():
    melds = melds_of(run="B4 B5 G6", colorrun="R4 R5 R6")
    assert sorted(map(str, longest_chain(parse_cards("R7 B7"), melds))) == ["hit B7 0", "hit R7 1"]


def test_a_wild_bridges_a_gap():
    chain = longest_chain(parse_cards("W R3"), melds_of(run="R5 B6 G7 Y8"))
    assert [str(move) for move in chain] == ["hit W 0 low", "hit R3 0"]


@pytest.mark.parametrize("phase", [Phase.parse("set3+run4"), Phase.parse("run7")], ids=str)
def test_no_opening_leaves_fewer_cards_than_the_best(phase):
    table = melds_of(set="R6 B6 G6", run="Y9 Y10 Y11")

    def left(cards, opening):
        kept = tuple(sorted((Counter(cards) - Counter(opening.cards)).elements()))
        return len(kept) - most_hits(kept, (*table, *read_opening(opening.groups, phase)))

    rng = Random(2)
    for cards in (rng.sample(DECK, 11) for _ in range(50)):
        best = best_opening(cards, phase, table)
        fewest = min((left(cards, each) for each in openings(cards, phase)), default=None)
        assert (best and left(cards, best)) == fewest


def test_the_best_opening_keeps_what_can_be_hit():
    cards = parse_cards("R2 B2 G2 R7 B7 G7 R9 B9 G9 Y12")
    best = best_opening(cards, Phase.parse("set3+set3"), melds_of(set="Y2 Y2 W"))
    assert str(best) == "open R7 B7 G7 / R9 B9 G9"


def test_the_best_opening_lays_a_wild_toward_the_cards_left():
    cards = parse_cards("R2 R3 R4 R5 R6 R7 B7 G7 R10 R11 W")
    assert str(best_opening(cards, Phase.parse("run7"))) == "open R2 R3 R4 R5 R6 R7 W"


def many_groups(seed, count):
    """Phases of several groups that want the same cards, where counting alone proves nothing."""
    rng = Random(seed)
    for cards in hands(seed, count):
        sizes = rng.choice([(2, 2, 2, 4), (2, 2, 3, 3), (3, 3, 4), (2, 3, 4), (5, 5), (2,) * 5])
        kinds = rng.choices(["run", *Kind], k=len(sizes))
        yield sorted(cards), Phase.parse("+".join(map("{}{}".format, kinds, sizes)))


@cache
def holds(cards, groups):
    return not groups or any(
        holds(tuple((Counter(cards) - Counter(chosen)).elements()), groups[1:])
        for chosen in set(combinations(cards, groups[0].size))
        if is_group(chosen, groups[0].kind)
    )


def test_the_search_is_exact_and_never_has_to_turn_back(monkeypatch):
    tried, ways = [], search._ways
    monkeypatch.setattr(search, "_ways", lambda *given: tried.append(given) or ways(*given))
    slowest = (
        sorted(parse_cards("B1 R2 B2 Y2 B3 R4 G4 Y4 W W Y6")),
        Phase.parse("run2+run2+run2+run4"),
    )
    outcomes = Counter()
    for cards, phase in [slowest, *many_groups(1, 150)]:
        tried.clear()
        is_held = any_opening(Hand(cards), phase) is not None
        assert is_held == holds(tuple(cards), phase.groups)
        assert len(tried) <= len(phase.groups) * (1 + is_held)  # a first guess, and one descent
        outcomes[is_held] += 1
    assert min(outcomes[True], outcomes[False]) > 20


@pytest.mark.parametrize(
    "phase",
    [
        "run2+color2+set2",
        "color3+run3",
        "run2+run2+run3",
        "colorrun2+run2+parity2",
        "colorparity3+parity2",
    ],
)
def test_the_best_leaves_the_fewest_cards_and_then_spends_the_fewest_wilds(phase):
    def cost(opening):
        kept = [*(Counter(cards) - Counter(opening.cards)).elements()]
        hits = longest_chain(kept, [*table, *read_opening(opening.groups, phase)])
        return len(kept) - len(hits), opening.cards.count(WILD)

    rng, phase = Random(3), Phase.parse(phase)
    for table in [(), melds_of(colorrun="R5 R6", set="B9 W")] * 6:
        cards = [*rng.sample(DECK, 8), WILD]
        best = best_opening(cards, phase, table)
        assert (best and cost(best)) == min(map(cost, openings(cards, phase)), default=None)
