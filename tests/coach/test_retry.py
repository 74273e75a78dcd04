import json
from collections import Counter

import pytest

from tenphases import Game, Move, review
from tenphases.coach.retry import retry
from tenphases.coach.verdicts import judge
from tenphases.text import LANGUAGES, messages, say
from tests.coach.test_review import NEARLY, PHASES, careless_reviews, remarks, round_finished
from tests.coach.verdict_claims import answers_to, contradiction, is_explained
from tests.engine.positions import dealt, played
from tests.needs import CASES, outside_cases
from tests.refusals import refused_with

REMARKS_OF_A_KIND = 4


def again(game, move, moves=""):
    return retry(game, 1, move, [Move.parse(each) for each in moves.split(",") if each])


def test_a_pick_up_is_compared_without_showing_the_card_that_would_come():
    game = round_finished(dealt(NEARLY, up="Y3", phases=PHASES, moves="draw"))
    start = again(game, 1)
    assert list(map(str, start.choices)) == ["draw", "take"] and start.verdict is None
    assert again(game, 1, "take").verdict.outcome == "best"
    same = again(game, 1, "draw")
    assert (same.verdict.outcome, same.view) == ("alike", start.view)
    assert same.verdict.describe("en") == (
        "That is about as good as what was played. "
        "It is better to take the yellow 3. That card completed the phase."
    )


@pytest.mark.parametrize(
    ("discard", "outcome"), [("B10", "best"), ("R3", "better"), ("W", "alike")]
)
def test_a_new_discard_is_set_beside_the_old_one_and_the_advice(discard, outcome):
    hand = "R7 B7 G7 Y7 R3 B3 W R1 B10 G12"
    game = round_finished(dealt(hand, draws="R11", phases=PHASES, moves="draw, discard W"))
    assert again(game, 2, f"discard {discard}").verdict.outcome == outcome


def test_a_turn_is_played_again_move_by_move_and_may_come_out_worse():
    opening = "open R7 B7 G7 Y7 / R3 B3 G3 Y3"
    hand, moves = "R7 B7 G7 Y7 R3 B3 G3 Y3 R7 B7", f"draw, {opening}, hit R7 0, discard R11"
    game = round_finished(dealt(hand, draws="R11", preset="classic", phases=PHASES, moves=moves))
    assert opening in map(str, again(game, 2).choices)
    assert "hit B7 0" in map(str, again(game, 2, opening).choices)
    assert again(game, 2, "discard R7").verdict.outcome == "worse"
    assert again(game, 4, "hit B7 0, discard R11").verdict.outcome == "best"


@pytest.mark.parametrize(
    ("move", "moves", "code"),
    [
        (9999, "", "no_such_move"),
        (1, "discard R7", "draw_first"),
        (1, "draw, take", "not_your_turn"),
    ],
)
def test_only_legal_moves_of_that_one_decision_are_tried(move, moves, code):
    with refused_with(code):
        again(round_finished(dealt(NEARLY, phases=PHASES)), move, moves)


def test_a_try_that_leaves_as_many_points_as_before_is_not_called_the_best():
    opening = "open R7 B7 G7 Y7 / R3 B3 G3 Y3"
    hands = "R7 B7 G7 Y7 R3 B3 G3 Y3 B12 G12", "R5 B5 G5 Y5 R6 B6 G6 Y6 R1 B2"
    moves = f"draw, discard R11, draw, open R5 B5 G5 Y5 / R6 B6 G6 Y6, discard B11, draw, {opening}"
    game = dealt(*hands, draws="R11 B11 R2", preset="classic", phases=PHASES, moves=moves)
    round_finished(played(game, "discard R2"))
    assert again(game, 8, "discard R2").verdict.outcome == "alike"
    assert again(game, 8, "discard B12").verdict.outcome == "best"


def test_keeping_a_complete_phase_beats_breaking_it_and_the_verdict_says_why():
    hand = "R7 B7 G7 Y7 R3 B3 G3 Y3 R1 B10"
    game = dealt(hand, draws="R11", preset="classic", phases=PHASES, moves="draw, discard R7")
    verdict = again(round_finished(game), 2, "discard R1").verdict
    assert verdict.describe("en").startswith(
        "That is not the best, but it beats the move in the game, which leaves more cards missing "
        "for the phase (1, not 0). It is better to open with"
    )


def test_a_thrown_wild_is_worse_than_a_card_that_the_rival_could_hit_just_as_well():
    hands = ["R1 B1 G2 Y2 R4 B11 G12 Y12 W B8 R9", "Y1"]
    melds = ["", "R8 G8 Y8 / R5 B5 G5"]
    view = Game.from_position(hands, "classic", "G1", [7, 1], seed=1, melds=melds).view(0)
    eight, wild = (Move.parse("discard B8"),), (Move.parse("discard W"),)
    assert judge(view, eight, eight).reason.code == "gives_hit"
    verdict = judge(view, eight, wild)
    assert (verdict.outcome, verdict.contrast.code) == ("worse", "wild_thrown")


def check_every_answer(mistake):
    """Return the verdicts, each of which is explained, shown in words and true to the remark."""
    verdicts = []
    for tried in answers_to(mistake):
        verdicts.append(verdict := judge(mistake.view, mistake.played_moves, tried))
        case = mistake.describe("en"), tried, verdict.describe("en")
        assert contradiction(mistake, tried, verdict.outcome) is None, case
        assert is_explained(mistake, tried, verdict), case
        for language in LANGUAGES if verdict.reason else ():
            (code, details), text = verdict.reason, verdict.describe(language)
            assert say(language, f"review.why.{code}", **details) in text
            if verdict.outcome == "better" or verdict.contrast not in (None, verdict.reason):
                code, details = verdict.contrast
                assert say(language, f"review.drawback.{code}", **details) in text
    return verdicts


def test_every_answer_to_a_remark_is_accepted_or_marked_down_for_a_true_reason():
    kinds, outcomes = Counter(), Counter()
    for mistake in (each for judged in careless_reviews() for each in remarks(judged)):
        kinds[mistake.reason.code] += 1
        if kinds[mistake.reason.code] <= REMARKS_OF_A_KIND:
            outcomes.update(verdict.outcome for verdict in check_every_answer(mistake))
    assert len(kinds) >= 16 and len(outcomes) == 4 and outcomes.total() > 300


def test_every_reason_for_a_turn_or_a_choice_has_words_as_a_drawback():
    def codes(family):
        return {key.removeprefix(family) for key in messages("en") if key.startswith(family)}

    assert codes("review.why.") - codes("hint.") == codes("review.drawback.")


@pytest.mark.parametrize(
    ("name", "move", "answer", "outcome"),
    [
        ("keeps-the-phase", 6, "discard B1", "better"),
        ("keeps-one-missing", 18, "discard R7", "best"),
        ("equal-discards", 10, "discard R12", "best"),
    ],
)
def test_answers_that_were_once_misjudged(name, move, answer, outcome):
    outside_cases()
    game = Game.from_record(json.loads((CASES / "retries" / f"{name}.json").read_bytes()))
    assert again(game, move, answer).verdict.outcome == outcome
    remarks = [each for judged in review(game) for each in judged.mistakes]
    check_every_answer(next(each for each in remarks if (each.round, each.move) == (1, move)))
