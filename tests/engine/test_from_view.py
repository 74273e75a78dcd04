"""A game rebuilt from a view: the same to that seat, and fair in what it hides."""

import copy
import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from tenphases import Game, Refusal, Rules, luck, review
from tenphases.engine.cards import DECK, SKIP, WILD, Card
from tenphases.engine.hidden import Hidden
from tenphases.engine.moves import Open
from tests.engine.positions import dealt, played
from tests.engine.test_random_games import games, positions, seeded
from tests.refusals import refused_with


def hands(game):
    return [Counter(game.view(seat).hand) for seat in range(len(game.players))]


def pile(game):
    return Counter(game._round.draw_pile)


def restless(players, seed, most):
    """Nobody opens if they can help it, so the pile runs out again and again."""
    game, rng = Game(list("ABCDEFG")[:players], Rules.preset("classic"), seed), Random(seed)
    while game.ply < most:
        yield game
        game.play(rng.choice([move for move in game.legal_moves() if type(move) is not Open]))


@seeded
@given(games)
def test_it_shows_that_seat_the_same_view_and_holds_one_deck(setup):
    for game, rng in positions(*setup, most=400):
        for seat in {game.turn, rng.choice([None, *range(setup[1])])}:
            guess = Game.from_view(view := game.view(seat), game.ply)
            assert guess.view(seat) == view
        laid = Counter(card for meld in view.melds for card in meld.cards)
        assert sum(hands(guess), pile(guess) + laid + Counter(view.discards)) == Counter(DECK)


@seeded
@given(games)
def test_given_the_true_cards_it_plays_on_as_the_game_does(setup):
    twin = before = None
    for game, _ in positions(*setup[:3], most=400):
        if twin and before.draw_pile:
            twin.play(game.last_move)
            assert twin.last_round == game.last_round
            if game.round == before.round:
                assert set(twin.legal_moves()) == set(game.legal_moves())
                assert twin.view() == game.view()
        held = [[*hand.elements()] for hand in hands(game)]
        before = game.view()
        twin = Game._midway(before, Hidden(held, [*game._round.draw_pile], None), Random(0))


def test_a_round_stalls_at_the_same_turn():
    for game in restless(2, 1, 400):
        last = Game.from_view(game.view(game.turn), 1)
    assert last.last_round is None
    last.play(last.legal_moves()[-1])
    assert last.last_round.stalled


def test_a_card_taken_face_up_stays_in_that_hand_until_it_is_played():
    game = dealt("", "", up="Y3", moves="take, discard Y12")
    taken = Card.parse("Y3")
    assert all(hands(Game.from_view(game.view(1), seed))[0][taken] for seed in range(30))
    played(game, "pass, draw, discard Y3")
    assert not all(hands(Game.from_view(game.view(1), seed))[0][taken] for seed in range(30))


def test_the_rest_is_dealt_evenly_whatever_the_true_cards():
    one, other = dealt("", "W W W W W W", up="Y3"), dealt("", "S S", up="Y3")
    assert one.view(0) == other.view(0)
    assert hands(Game.from_view(one.view(0), 5)) == hands(Game.from_view(other.view(0), 5))
    guesses = [Game.from_view(one.view(0), seed) for seed in range(2000)]
    for card, copies in ((WILD, 8), (SKIP, 4)):
        held = sum(guess.view(1).hand.count(card) for guess in guesses)
        on_top = sum(guess._round.draw_pile[-1] is card for guess in guesses)
        assert held / 2000 == pytest.approx(10 * copies / 97, rel=0.12)
        assert on_top / 2000 == pytest.approx(copies / 97, rel=0.35)


@pytest.mark.parametrize("players", [2, 4, 7])
def test_a_reshuffled_pile_holds_only_what_went_into_it(players):
    checked = 0
    for game in restless(players, 3, 399):
        if not game._round.reshuffles:
            continue
        shuffled, events = Counter(game._round.reshuffles[-1]), game.view().events
        start = max(n for n, each in enumerate(events) if each.kind == "reshuffle")
        draws = Counter(each.seat for each in events[start:] if each.kind == "draw")
        for seat in (game.turn, (game.turn + 1) % players):
            guess = Game.from_view(game.view(seat), game.ply)
            assert guess.view(seat) == game.view(seat) and pile(guess) <= shuffled
            if draws == {seat: 1} and game.view(seat).drawn and events[-1].kind == "draw":
                assert pile(guess) == pile(game)
                checked += 1
            for other, hand in enumerate(hands(guess)):
                taken = Counter(e.cards[0] for e in events if (e.kind, e.seat) == ("take", other))
                assert (hand - taken - (Counter(DECK) - shuffled)).total() <= draws[other]
    assert checked


def test_a_view_that_no_deck_could_give_is_refused():
    view = dealt("", "").view(0)
    for forged in (replace(view, draw_pile=3), replace(view, hand=(SKIP,) * 10)):
        with pytest.raises(Refusal):
            Game.from_view(forged)


@pytest.mark.parametrize("ask", [Game.to_record, review, luck])
def test_it_says_that_it_has_no_record(ask):
    with refused_with("no_record"):
        ask(Game.from_view(dealt("", "").view(0)).copy())


def ended():
    moves = "draw, open R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10, discard Y12"
    return dealt("R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10", draws="Y12", phases=["run10"] * 2, moves=moves)


def test_a_rounds_result_is_read_without_the_next_deal():
    game = ended()
    assert (game.last_round.out, game.winner, game.standings[0].phase, game.round) == (
        0,
        None,
        2,
        2,
    )
    assert len(game.shuffler.history) == 1
    assert len(game.view(0).hand) == 10 and len(game.shuffler.history) == 2


@pytest.mark.parametrize(
    "twin", [Game.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_made_between_rounds_gets_the_same_deal(twin):
    game = ended()
    game.shuffler.random = None
    assert hands(twin(game)) == hands(game)


def test_copies_of_a_seeded_game_meet_the_same_later_deals():
    def finished(game):
        while game.round < 3:
            game.play(game.legal_moves()[0])
        return game.to_record()

    game = Game(["A", "B"], Rules.preset("classic", phases=["set2"] * 5), seed=4)
    twins = [game.copy(), game.copy().copy()]
    alone = finished(Game(game.players, game.rules, seed=4))
    assert [finished(each) for each in (twins[0], game, twins[1])] == [alone] * 3
