"""What must hold at every move of any game, under any switches."""

import copy
import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenphases import Game, IllegalMove, Refusal, Rules, openings
from tenphases.engine.cards import DECK, FACES
from tenphases.engine.hand import Hand
from tenphases.engine.moves import Choose, Discard, End, Hit, Open, Skip, Take
from tests.engine.positions import snapshot

PHASES = ["set2", "run3", "color4", "set3+set3", "set2+run4", "run2+color3+set2", "run7"]
PHASES += ["colorrun2+parity3", "colorparity3", "set2+parity2+parity2+color2+run2"]

rule_sets = st.builds(
    Rules.preset,
    st.sampled_from(["home", "classic"]),
    first_opener_hits=st.booleans(),
    first_must_open=st.booleans(),
    skips_stack=st.booleans(),
    always_advance=st.booleans(),
    winner=st.sampled_from(["first_to_open", "first_out", "fewest_points"]),
    skip_target=st.sampled_from(["any", "next"]),
    phase_order=st.sampled_from(["fixed", "any"]),
    card_points=st.sampled_from([{}, {"wild": 20}, {"low": 0, "high": 0, "skip": 0, "wild": 0}]),
    phases=st.lists(st.sampled_from(PHASES), min_size=1, max_size=3),
)
games = st.tuples(rule_sets, st.integers(2, 7), st.integers(0, 2**32), st.booleans())
seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def come_or_go(game, rng):
    before = snapshot(game)
    try:
        if rng.random() < 0.3:
            game.add_player("Late", rng.randrange(2), rng.choice([0, 40]))
        else:
            game.set_playing(rng.randrange(len(game.players)), rng.random() < 0.4)
    except Refusal:
        assert snapshot(game) == before


def positions(rules, players, seed, is_restless=False, most=250):
    """A game at each of its moves. It opens and hits when it can, so that rounds end.

    In a restless game people have head starts, and come and go.
    """
    rng = Random(seed)
    head_start = [rng.randint(0, rules.most_head_start) for _ in range(players * is_restless)]
    game = Game(list("ABCDEFG")[:players], rules, seed, head_start=head_start or None)
    while game.winner is None and game.ply < most:
        if is_restless and rng.random() < 0.1:
            come_or_go(game, rng)
        yield game, rng
        moves = game.legal_moves()
        game.play(rng.choice([move for move in moves if isinstance(move, Open | Hit)] or moves))
    yield game, rng


@seeded
@given(games)
def test_there_are_always_the_same_108_cards(setup):
    for game, _ in positions(*setup):
        view = game.view()
        hands = [card for seat in range(len(game.players)) for card in game.view(seat).hand]
        laid = [card for meld in view.melds for card in meld.cards]
        assert Counter([*hands, *laid, *view.discards, *game._round.draw_pile]) == Counter(DECK)


@seeded
@given(games)
def test_a_move_is_accepted_exactly_when_listed_and_a_refused_one_changes_nothing(setup):
    for game, rng in positions(*setup):
        if rng.random() > 0.03:
            continue
        listed = game.legal_moves()
        assert len(set(listed)) == len(listed)
        for move in listed:
            copy.deepcopy(game).play(str(move))
        before = snapshot(game)
        others = [Take(), *map(Skip, range(13)), *map(Discard, FACES), *map(Choose, range(5))]
        others += [Hit(card, meld) for card in FACES[:-2] for meld in range(-1, 5)]
        others += [Hit(FACES[-1], 0, End.LOW), Open((FACES[:3], FACES[-2:]))]
        for move in (move for move in others if move not in listed):
            try:
                game.play(move)
            except IllegalMove:
                continue
            raise AssertionError(f"{move} was accepted, but not listed")
        assert snapshot(game) == before


@pytest.mark.parametrize(
    "phase", ["set3+run4", "set4+set4", "run4+run4", "color7", "colorrun4+set3", "colorparity6"]
)
def test_an_opening_is_offered_on_the_very_turn_that_a_hand_holds_one(phase):
    rules, offers = Rules.preset("classic", phases=[phase] * 30), 0
    for game, _ in positions(rules, 3, seed=1, most=4000):
        view = game.view(game.turn)
        if view.stage == "play" and not view.players[view.turn].opened:
            offers += (is_offered := isinstance(view.legal[0], Open))
            assert is_offered == any(openings(view.hand, view.phase))
    assert offers > 10


@seeded
@given(games)
def test_records_round_trip(setup):
    *_, (game, _) = positions(*setup, most=600)
    assert snapshot(Game.from_record(json.loads(json.dumps(game.to_record())))) == snapshot(game)


@settings(seeded, max_examples=40)
@given(rule_sets, st.integers(2, 7), st.integers(0, 2**32))
def test_who_plays_changes_only_between_rounds_and_as_asked(rules, players, seed):
    last = None
    for game, _ in positions(rules, players, seed, is_restless=True, most=700):
        view = game.view()
        playing = {seat for seat, player in enumerate(view.players) if player.playing}
        assert 2 <= len(playing) <= 7 and len(view.players) <= 12
        assert {view.dealer, view.turn} <= playing
        assert {move.target for move in game.legal_moves() if isinstance(move, Skip)} <= playing
        assert all(len(each.hands) == len(each.after) == len(view.players) for each in game.results)
        if rules.always_advance:
            assert len({player.phase for player in view.players}) == 1
        if last and last[0] == view.round:
            assert playing == last[1]
        elif last and view.tie_break:
            assert playing <= last[1] & last[2]
        elif last:
            assert playing == last[2]
            assert view.dealer == min(playing, key=lambda seat: (seat <= last[3], seat))
        last = view.round, playing, set(game.race.staying), view.dealer
    assert game.winner is None or game.last_round.was_played_by(game.winner)


@seeded
@given(rule_sets, st.integers(2, 7), st.integers(0, 2**32))
def test_a_game_from_a_view_or_rewound_has_the_same_people_come_and_go(rules, players, seed):
    for game, rng in positions(rules, players, seed, is_restless=True, most=400):
        if rng.random() < 0.1:
            view = game.view(rng.choice([None, *range(len(game.players))]))
            guess = Game.from_view(view, seed)
            assert (guess.view(view.seat), guess.race) == (view, game.race)
    again = game.rewound()
    for move in (move for each in game.rounds for move in each.moves):
        again.play(move)
    assert snapshot(again) == snapshot(game)


@seeded
@given(games)
def test_no_view_depends_on_a_hidden_card(setup):
    for game, rng in positions(*setup):
        if rng.random() > 0.05:
            continue
        seat = rng.choice([None, *range(len(game.players))])
        twin = copy.deepcopy(game)
        round_ = twin._round
        others = {other: hand for other, hand in round_.hands.items() if other != seat}
        hidden = [card for hand in others.values() for card in hand.cards()] + round_.draw_pile
        rng.shuffle(hidden)
        for other, hand in others.items():
            round_.hands[other] = Hand([hidden.pop() for _ in range(hand.size)])
        round_.draw_pile, round_.deck = hidden, ()
        if round_.turn != seat:
            round_.drawn, round_.opening = rng.choice(FACES), None
        assert twin.view(seat) == game.view(seat)
