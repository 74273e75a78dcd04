"""Whole games and facts that other programs agree on, where that folder is present."""

import json
from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random

import pytest

from tenphases import Card, Game, Phase, openings
from tenphases.engine.card_points import USUAL_POINTS
from tenphases.engine.cards import DECK, NUMBERED, WILD, parse_cards
from tenphases.engine.hand import Hand
from tenphases.engine.kinds import Kind
from tenphases.engine.melds import read_meld
from tenphases.engine.openings import any_opening
from tests.engine.positions import phases, points
from tests.needs import CASES

needs_cases = pytest.mark.usefixtures("cases")


def facts(key):
    rows = map(json.loads, (CASES / "peers.jsonl").read_text("utf-8").splitlines())
    found = [row for row in rows if key in row]
    assert found
    return found


@needs_cases
@pytest.mark.parametrize("name", ["home-2", "classic-4", "home-7-reshuffle", "classic-2-tie"])
def test_whole_games(name):
    record = json.loads((CASES / "games" / f"{name}.json").read_text("utf-8"))
    expected = json.loads((CASES / "results.json").read_text("utf-8"))[name]
    game = Game.from_record(record)
    ending = {"winner": game.winner, "phases": phases(game), "points": points(game)}
    assert {key: ending[key] for key in expected} == expected
    assert game.to_record()["rounds"] == record["rounds"]


@needs_cases
def test_which_cards_hold_a_phase():
    for row in facts("holds"):
        assert (
            any(openings(parse_cards(row["cards"]), Phase.parse(row["phase"]))) == row["holds"]
        ), row


@needs_cases
def test_which_card_fits_a_group():
    for row in facts("fits"):
        meld = read_meld(parse_cards(row["meld"]), Kind(row["group"]))
        assert meld.fits(Card.parse(row["card"])) == row["fits"], row


@needs_cases
def test_what_a_hand_scores():
    for row in facts("points"):
        assert USUAL_POINTS.of(parse_cards(row["cards"])) == row["points"], row


def hands_by_sorted_counts(piles, pile_size, card_of):
    """Every ten-card hand, where only how many cards each pile gives matters, with its weight."""
    for counts in combinations_with_replacement(range(min(pile_size, 10) + 1), min(piles, 10)):
        if sum(counts) > 10:
            continue
        counts = (0,) * (piles - len(counts)) + counts
        orders, free = 1, piles
        for alike in Counter(counts).values():
            orders, free = orders * comb(free, alike), free - alike
        cards = [card_of(pile) for pile, count in enumerate(counts) for _ in range(count)]
        for wilds in range(min(8, 10 - len(cards)) + 1):
            ways = prod(comb(pile_size, count) for count in counts) * comb(8, wilds)
            yield cards + [WILD] * wilds, orders * ways * comb(4, 10 - len(cards) - wilds)


def hands_by_numbers_held():
    """Every ten-card hand, where only which numbers it holds matters, with its weight."""
    for held in range(1 << 12):
        cards = [NUMBERED[4 * place] for place in range(12) if held >> place & 1]
        for wilds in range(min(8, 10 - len(cards)) + 1):
            size = len(cards)
            ways = sum(
                (-1) ** (size - k) * comb(size, k) * comb(8 * k + 4, 10 - wilds)
                for k in range(size + 1)
            )
            yield cards + [WILD] * wilds, ways * comb(8, wilds)


@pytest.mark.parametrize(
    ("phase", "percent"),
    [
        ("set3+set3", 18.275),
        ("run7", 15.569),
        ("run8", 6.488),
        ("run9", 1.993),
        ("set4+set4", 0.332),
        ("color7", 2.767),
        ("set5+set2", 3.112),
        ("set5+set3", 0.352),
    ],
)
def test_the_exact_share_of_deals_that_hold_a_phase(phase, percent):
    phase = Phase.parse(phase)
    if phase.runs:
        hands = hands_by_numbers_held()
    elif phase.sets:
        hands = hands_by_sorted_counts(12, 8, lambda pile: NUMBERED[4 * pile])
    else:
        hands = hands_by_sorted_counts(4, 24, NUMBERED.__getitem__)
    holding = sum(weight for cards, weight in hands if any_opening(Hand(cards), phase))
    assert round(100 * holding / comb(108, 10), 3) == percent


@pytest.mark.parametrize(("phase", "percent"), [("set3+run4", 29.809), ("set4+run4", 5.342)])
def test_the_sampled_share_for_phases_with_too_many_hands_to_list(phase, percent):
    rng, phase, deals = Random(1), Phase.parse(phase), 10_000
    holding = sum(bool(any_opening(Hand(rng.sample(DECK, 10)), phase)) for _ in range(deals))
    spread = (percent * (100 - percent) / deals) ** 0.5
    assert 100 * holding / deals == pytest.approx(percent, abs=3 * spread)
