"""Looking back: the costliest decisions, and luck apart from skill."""

import json
from collections import Counter
from dataclasses import asdict
from functools import cache
from itertools import product
from random import Random
from statistics import fmean, pstdev

import pytest

from tenphases import Game, Rules, hint, make_bot
from tenphases.coach import decisions
from tenphases.coach.comparing import NOTABLE
from tenphases.coach.luck import luck
from tenphases.coach.remarks import FineMove, Mistake, Remark
from tenphases.coach.review import MOST_MISTAKES, review
from tenphases.text import LANGUAGES, messages
from tests.bots.selfplay import finished, new_game, rival_one_card_from_out
from tests.coach.claims import is_true_praise, is_true_remark
from tests.engine.positions import dealt, played

NEARLY = "R7 B7 G7 Y7 R3 B3 G3 R1 B10 G12"
PHASES = ["set4+set4"] * 2


def round_finished(game):
    while not game.results:
        game.play(hint(game.view(game.turn)).move)
    return game


def test_passing_the_card_that_completes_the_phase_is_a_clear_mistake():
    game = round_finished(dealt(NEARLY, up="Y3", phases=PHASES, moves="draw"))
    mine, theirs = review(game)
    (mistake,) = mine.mistakes
    assert (mistake.round, mistake.move, mistake.clear) == (1, 1, True)
    assert (str(mistake.played), str(mistake.better)) == ("draw", "take")
    assert 3 < mistake.cost < 9  # five 3s and Wilds besides are about one card in seven
    assert theirs.mistakes == ()
    assert theirs.decisions > 0


def test_a_decision_is_judged_alike_whether_or_not_it_turned_out_well():
    lucky, unlucky = (
        round_finished(dealt(NEARLY, rival, up="Y3", draws=card, phases=PHASES, moves="draw"))
        for rival, card in (("R5 B5 G5", "W"), ("W W", "R11"))
    )
    assert review(lucky)[0].mistakes == review(unlucky)[0].mistakes != ()


@pytest.mark.parametrize(
    ("hand", "moves", "better"),
    [
        (NEARLY, "draw, discard R7", "discard"),
        ("R7 B7 G7 Y7 R3 B3 W", "draw, discard W", "discard"),
        ("R7 B7 G7 Y7 R3 B3 G3 Y3", "draw, discard R3", "open"),
        (
            "R7 B7 G7 Y7 R3 B3 G3 Y3 R7 B7",
            "draw, open R7 B7 G7 Y7 / R3 B3 G3 Y3, discard R7",
            "hit",
        ),
    ],
)
def test_a_blunder_is_found_with_the_better_move(hand, moves, better):
    game = dealt(hand, draws="R11", preset="classic", phases=PHASES, moves=moves)
    (mistake,) = review(round_finished(game))[0].mistakes
    assert str(mistake.played) == moves.split(", ")[-1]
    assert str(mistake.better).startswith(better)
    assert mistake.clear


def test_a_choice_between_equal_moves_is_no_mistake():
    for card in ("R1", "B10", "G12"):
        game = dealt(NEARLY, draws="R11", phases=PHASES, moves=f"draw, discard {card}")
        assert review(round_finished(game))[0].mistakes == ()


def test_declining_to_help_a_rival_out_is_no_mistake():
    game = played(rival_one_card_from_out(), "hit R7 0, discard R9")
    assert review(round_finished(game))[0].mistakes == ()


def test_play_after_everyone_has_opened_counts_only_where_points_do():
    hands = "R7 B7 G7 Y7 R3 B3 G3 Y3 R1 B1", "R5 B5 G5 Y5 R6 B6 G6 Y6 R7 B7"
    moves = (
        "draw, open R7 B7 G7 Y7 / R3 B3 G3 Y3, discard R11, "
        "draw, open R5 B5 G5 Y5 / R6 B6 G6 Y6, discard R7"
    )
    for winner, mistakes in (("first_to_open", 0), ("first_out", 0), ("fewest_points", 1)):
        game = dealt(*hands, draws="R11 B11", winner=winner, phases=PHASES, moves=moves)
        assert len(review(round_finished(game))[1].mistakes) == mistakes


def test_a_round_in_play_is_neither_reviewed_nor_counted_as_luck():
    game = dealt(NEARLY, "W W W", up="Y3", phases=PHASES, moves="draw")
    assert [(seat.decisions, seat.mistakes) for seat in review(game)] == [(0, ())] * 2
    assert all(not any(asdict(seat).values()) for seat in luck(game))


@pytest.mark.parametrize("preset", ["home", "classic"])
def test_random_play_gets_its_few_costliest_moves_and_each_better_move_is_legal(preset):
    rules = Rules.preset(preset, phases=["set4+run4", "run8", "set5+set3", "set3+color6"])
    game, rng = new_game(3, rules, seed=1), Random(1)
    while game.winner is None:
        view = game.view(game.turn)
        game.play(hint(view).move if view.seat else rng.choice(view.legal))
    before = game.to_record()
    careless, *guided = review(game)
    assert game.to_record() == before
    assert [seat.mistakes for seat in guided] == [(), ()]
    costs = [mistake.cost for mistake in careless.mistakes]
    assert len(costs) == MOST_MISTAKES
    assert costs == sorted(costs, reverse=True)
    assert NOTABLE <= costs[-1] <= costs[0] < 50
    for mistake in careless.mistakes:
        *rounds, last = before["rounds"][: mistake.round]
        assert last["moves"][mistake.move - 1] == str(mistake.played)
        rounds.append(last | {"moves": last["moves"][: mistake.move - 1]})
        position = Game.from_record(before | {"rounds": rounds})
        assert position.turn == 0
        position.play(mistake.better)


def test_moves_past_the_limit_are_not_judged(monkeypatch):
    game = finished(["easy", "easy"])
    monkeypatch.setattr(decisions, "MOST_MOVES", 10)
    assert 0 < sum(seat.decisions for seat in review(game)) <= 10


RUN = "R3 B4 G5 Y6 R7 B8 G9"


def second_turn(rest, draw, moves, run=RUN, **switches):
    """Seat 0 lays a run of 7 and keeps `rest`; then it draws that card and makes these moves."""
    first = f"draw, open {run}, discard Y7, draw, discard B7, draw, {moves}"
    game = dealt(
        f"{run} {rest}",
        up="G7",
        draws=f"Y7 B7 {draw}",
        phases=["run7"] * 2,
        moves=first,
        **switches,
    )
    return review(round_finished(game))[0]


def test_a_wild_that_was_hit_for_nothing_is_told_as_that_and_not_as_a_discard():
    (mistake,) = second_turn("W R12 Y12", "R5", "hit W 0 low, discard R12").mistakes[:1]
    assert mistake.describe("en") == (
        "Rather than hit the Wild as a 2 on the run 3–9 and discard the red 12, it was probably "
        "better to keep the Wild, and discard the red 12. "
        "Laying it cost the chance to hit a 2 or an 11."
    )


def test_a_turn_is_judged_whole_so_the_order_of_its_hits_is_nothing():
    run = "R4 B5 G6 Y7 R8 B9 G10"
    for moves in ("hit G11 0, hit R3 0, discard R6", "hit R3 0, hit G11 0, discard R6"):
        assert second_turn("G11 R3 R6", "B1", moves, run).mistakes == ()
    assert second_turn("R2 Y4 G12", "B11", "hit B11 0, hit G12 0, discard Y4", run).mistakes == ()


def test_a_remark_begins_where_the_turn_went_wrong():
    (mistake,) = second_turn("R2 R10 B11", "R5", "hit R2 0, discard R10").mistakes
    assert (mistake.move, str(mistake.played), str(mistake.better)) == (
        8,
        "discard R10",
        "hit R10 0",
    )
    assert mistake.describe("ru") == (
        "Ошибкой было скинуть красную 10. Лучше было подкинуть красную 10 и синюю 11 к порядку 2–9 "
        "и скинуть красную 5. Так можно было сразу избавиться от всех карт."
    )


def test_a_way_out_that_takes_a_plan_is_praised():
    judged = second_turn("W R11 B12", "R5", "hit W 0 high, hit R11 0, hit B12 0, discard R5")
    assert judged.mistakes == ()
    assert [fine.describe("en") for fine in judged.fine_moves] == [
        "It was a fine move to hit the Wild as a 10, the red 11 and the blue 12 on the run 3–9 and "
        "discard the red 5. Only with care could the whole hand go in that turn."
    ]


@pytest.mark.slow
def test_a_lucky_choice_among_spare_cards_is_seldom_praised():
    judged = [seat for seed in range(3) for seat in review(finished(["easy"] * 2, seed=seed))]
    assert sum(len(seat.fine_moves) for seat in judged) <= 2


def careless_games(count):
    phases, rng = ["set3+run4", "run7", "set4+set4", "color7"], Random(1)
    for seed in range(count):
        order = "any" if seed % 3 == 2 else "fixed"
        rules = Rules.preset(
            ["home", "classic"][seed % 2],
            phases=phases,
            phase_order=order,
            always_advance=seed == 3,
        )
        game = new_game(2 + seed % 2, rules, seed)
        while game.winner is None:
            view = game.view(game.turn)
            slips = rng.random() < 0.2
            game.play(rng.choice(view.legal) if slips else make_bot("easy", 1).choose(view))
        yield game


@cache
def careless_reviews(count=12):
    return [judged for game in careless_games(count) for judged in review(game)]


def remarks(judged, kind=Mistake):
    """Return every remark of that kind, not only the few that a player is shown."""
    return [each.remark for each in judged.judged if isinstance(each.remark, kind)]


def test_each_remark_on_careless_games_is_true_and_has_words():
    reasons = Counter()
    for judged in careless_reviews():
        assert all(map(is_true_praise, remarks(judged, FineMove)))
        for mistake in remarks(judged):
            assert is_true_remark(mistake), mistake
            assert mistake.played != mistake.better
            assert ("mistake" in mistake.describe("en")) == mistake.clear
            reasons[mistake.reason.code] += 1
        for remark, language in product(remarks(judged, Remark), LANGUAGES):
            assert remark.describe(language).endswith(".")
    assert reasons.total() > 200 and len(reasons) >= 16


def test_every_reason_for_a_pick_up_has_words_for_the_review():
    starts = ("hint.take_", "hint.draw_")
    codes = {key.removeprefix("hint.") for key in messages("en") if key.startswith(starts)}
    assert {code for code in codes if f"review.why.{code}" not in messages("en")} == {
        "draw_skip_on_top"  # then there is no choice
    }


def test_luck_counts_wilds_dealt_and_drawn_blind_but_not_those_taken():
    game = dealt(
        "W W R1 R2 R3 R4 R5 R6 B1 B2",
        "W G1 B1 G2 B2 G3 B3 G4 Y4 Y3",
        up="W",
        draws="W",
        phases=["run9"],
        moves="take, open R1 R2 R3 R4 R5 R6 W W W",
    )
    mine, theirs = luck(game)
    assert (mine.wilds, mine.missing, theirs.wilds, theirs.missing) == (2, 1, 1, 4)
    assert mine.wilds_expected == pytest.approx(10 * 8 / 108)
    assert mine.missing < mine.missing_expected == theirs.missing_expected < theirs.missing
    assert json.loads(json.dumps(asdict(mine))) == asdict(mine)

    moves = "draw, open R1 R2 R3 R4 R5 R6 W W W"
    mine, _ = luck(dealt("W W R1 R2 R3 R4 R5 R6", draws="W", phases=["run9"], moves=moves))
    assert mine.wilds == 3
    assert mine.wilds_expected == pytest.approx(10 * 8 / 108 + 6 / 87)


def test_a_fair_deck_scatters_around_the_expected_luck_by_the_stated_spread():
    rules = Rules.preset("home", phases=["run7", "set4+set4"])
    seats = [seat for seed in range(100) for seat in luck(finished(["easy"] * 3, rules, seed))]
    for scores in (
        [(seat.wilds - seat.wilds_expected) / seat.wilds_spread for seat in seats],
        [(seat.missing - seat.missing_expected) / seat.missing_spread for seat in seats],
    ):
        assert fmean(scores) == pytest.approx(0, abs=0.2)
        assert pstdev(scores) == pytest.approx(1, abs=0.15)


def test_a_poor_choice_of_phase_is_remarked_on_and_is_no_bad_luck():
    def finished(choice):
        phases = ["run9", "set5+set5"]
        game = dealt(
            "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10", phases=phases, phase_order="any", moves=choice
        )
        while not game.results:
            game.play(make_bot("expert", 0).choose(game.view(game.turn)))
        return game

    (mistake,) = review(finished("choose 2"))[0].mistakes
    assert (str(mistake.played), str(mistake.better)) == ("choose 2", "choose 1")
    assert "choose phase 1" in mistake.describe("en")
    assert luck(finished("choose 2"))[0].missing == luck(finished("choose 1"))[0].missing == 0
