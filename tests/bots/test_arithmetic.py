"""The bots' hand arithmetic, against the engine's searches and against known figures."""

from collections import Counter
from functools import cache
from itertools import combinations
from math import comb, factorial, prod
from random import Random

import pytest

from tenphases import Phase, Rules, openings
from tenphases.bots.counting import Count, without
from tenphases.bots.going_out import HitTargets
from tenphases.bots.missing import cards_missing, prospect
from tenphases.bots.odds import NO_HELP, Supply, cut, expected_turns
from tenphases.bots.plans import Terms, plan_for
from tenphases.engine.cards import DECK, FACES, NUMBERED, SKIP, WILD, Card, parse_cards
from tenphases.engine.chains import longest_chain
from tenphases.engine.phase_lists import PHASE_LISTS
from tests.bots.selfplay import new_game, positions
from tests.bots.test_any_rules import ODD_PHASES
from tests.engine.positions import dealt

PHASES = [Phase.parse(p) for p in ("set3+run4", "set5+set3", "run8", "color7", *ODD_PHASES)]


def holds(cards, phase):
    return next(openings(cards, phase), None) is not None


@pytest.mark.parametrize("phase", PHASES, ids=str)
def test_cards_missing_is_the_number_of_wilds_that_would_make_an_opening(phase):
    rng = Random(str(phase))
    for _ in range(25):
        hand = tuple(rng.sample(DECK, 10))
        missing = prospect(hand, phase).missing
        assert missing == cards_missing(hand, phase)
        assert holds(hand + (WILD,) * missing, phase)
        assert missing == 0 or not holds(hand + (WILD,) * (missing - 1), phase)


@pytest.mark.parametrize("phase", PHASES, ids=str)
def test_a_wanted_card_brings_the_phase_nearer_and_a_spare_one_is_not_missed(phase):
    rng = Random(str(phase))
    for _ in range(2):
        hand = tuple(rng.sample(NUMBERED * 2, 10))
        ahead = prospect(hand, phase)
        for card in NUMBERED:
            assert ahead.wants(card) == (prospect((*hand, card), phase).missing < ahead.missing)
        for card in hand:
            kept = prospect(without(hand, card), phase)
            assert ahead.spares(card) == (kept.missing == ahead.missing)


def test_wilds_alone_still_lack_a_numbered_card_for_each_group():
    assert prospect(parse_cards("W W W W W W W W S R5"), Phase.parse("set3+set3")).missing == 1


def test_one_card_to_find_takes_the_geometric_number_of_turns():
    turns = expected_turns([0, NO_HELP], Supply(blind=[0.2, 0.8], face_up=[0.1, 0.9]))
    assert turns == pytest.approx(1 / (1 - 0.8 * 0.9))


def test_a_round_that_may_end_prefers_a_gamble_to_a_sure_thing_of_the_same_mean():
    def turns(outcomes, blind, hazard):
        supply = Supply(blind, [0] * len(blind), hazard)
        return supply.uncut(expected_turns([cut(left, hazard) for left in outcomes], supply))

    assert turns([3], [1], hazard=0) == turns([0], [0.25], hazard=0) == pytest.approx(4)
    assert turns([3], [1], hazard=0.1) == pytest.approx(4)
    assert turns([0], [0.25], hazard=0.1) == pytest.approx(3.49, abs=0.01)


def partitions(total, largest):
    if not total:
        yield ()
    for first in range(1, min(total, largest) + 1):
        for rest in partitions(total - first, first):
            yield (first, *rest)


def deals(phase):
    """Every deal that differs for the phase, with its number of ways."""
    for wilds in range(9):
        for skips in range(min(4, 10 - wilds) + 1):
            others, ways = (WILD,) * wilds + (SKIP,) * skips, comb(8, wilds) * comb(4, skips)
            size = 10 - len(others)
            piles, copies = (4, 24) if phase.colors else (12, 8)
            for counts in partitions(size, size):
                if len(counts) <= piles:
                    counts = (0,) * (piles - len(counts)) + counts
                    orders = factorial(piles) // prod(map(factorial, Counter(counts).values()))
                    step = 1 if phase.colors else 4
                    hand = [
                        NUMBERED[step * pile] for pile, n in enumerate(counts) for _ in range(n)
                    ]
                    yield (*hand, *others), ways * orders * prod(comb(copies, n) for n in counts)


def turns_alone(hand, phase):
    plan = plan_for(phase, Terms())
    held = Counter(plan.category(card) for card in hand if card.number)
    copies = [96 // plan.categories - held[category] for category in range(plan.categories)]
    return expected_turns(plan.outcomes(hand), plan.supply(copies, hand.count(WILD)))


@pytest.mark.parametrize(
    ("phase", "dealt_percent", "turns"),
    [
        ("set3+set3", 18.275, 3.04),
        ("set4+set4", 0.332, 7.97),
        ("color7", 2.767, 4.82),
        ("set5+set2", 3.112, 6.45),
        ("set5+set3", 0.352, 7.92),
    ],
)
def test_sets_and_colours_match_value_iteration_over_all_hands(phase, dealt_percent, turns):
    phase = Phase.parse(phase)
    shares = [(hand, ways / comb(108, 10)) for hand, ways in deals(phase) if ways]
    assert sum(share for _, share in shares) == pytest.approx(1)
    ready = sum(share for hand, share in shares if not prospect(hand, phase).missing)
    assert round(100 * ready, 3) == dealt_percent
    assert round(sum(share * turns_alone(hand, phase) for hand, share in shares), 2) == turns


@cache
def ways_to_hold(numbers, cards):
    """The ways to pick this many cards that show exactly these many given numbers."""
    if not numbers:
        return int(cards == 0)
    return sum(comb(8, n) * ways_to_hold(numbers - 1, cards - n) for n in range(1, cards + 1))


@pytest.mark.parametrize(("phase", "turns"), [("run7", 3.38), ("run8", 4.30), ("run9", 5.22)])
def test_runs_match_value_iteration_over_all_hands(phase, turns):
    phase, total = Phase.parse(phase), 0
    for wilds in range(6):  # one deal in a million has more
        for size in range(1, 11 - wilds):
            ways = sum(comb(4, s) * ways_to_hold(size, 10 - wilds - s) for s in range(5))
            for numbers in combinations(NUMBERED[::4], size):
                total += comb(8, wilds) * ways * turns_alone(numbers + (WILD,) * wilds, phase)
    assert total / comb(108, 10) == pytest.approx(turns, abs=0.01)


@pytest.mark.parametrize(("phase", "best"), [("set3+run4", 2.11), ("set4+run4", 4.37)])
def test_following_only_the_nearest_aims_is_a_little_slower_than_the_best_play(phase, best):
    phase, rng = Phase.parse(phase), Random(0)
    sample = [turns_alone(tuple(rng.sample(DECK, 10)), phase) for _ in range(1000)]
    assert best < sum(sample) / len(sample) < 1.2 * best


@pytest.mark.parametrize("phases", ["standard", "rainbow"])
def test_stranded_cards_are_those_that_the_longest_chain_leaves(phases):
    game, checked = new_game(4, Rules.preset("classic", phases=PHASE_LISTS[phases]), seed=2), 0
    for view in positions(game, ["normal"] * 4):
        # The estimate takes for granted that a spare Wild has somewhere to go.
        if any(not meld.rises for meld in view.melds) or WILD not in view.hand:
            hits = longest_chain(view.hand, view.melds)
            assert HitTargets(view.melds).stranded(view.hand) == len(view.hand) - len(hits)
            checked += 1
    assert checked > 200


def test_the_unseen_cards_are_those_in_the_draw_pile_and_hidden_in_hands():
    game = new_game(3, seed=4)
    for view in positions(game, ["easy"] * 3):
        count = Count(view)
        hidden = Counter(game._round.draw_pile or view.discards[:-1])
        for seat in {0, 1, 2} - {view.seat}:
            assert not Counter(count.known[seat]) - Counter(game.view(seat).hand)
            hidden += Counter(game.view(seat).hand) - Counter(count.known[seat])
        assert count.unseen == [hidden[card] for card in FACES]


def test_a_card_taken_face_up_is_known_until_it_is_played():
    game = dealt("", "", up="G9", moves="take, discard Y12")
    assert Count(game.view(1)).known[0] == [Card.parse("G9")]
    game = dealt("", "", up="G9", moves="take, discard G9")
    assert Count(game.view(1)).known[0] == []
