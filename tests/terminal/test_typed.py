from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenphases import Game, IllegalMove, Move, Rules, best_opening, make_bot
from tenphases.terminal.screen import Screen
from tenphases.terminal.table import listed_moves, spoken
from tenphases.terminal.typed import read_command, read_move
from tenphases.terminal.vocabulary import words
from tenphases.text import LANGUAGES, explain, messages
from tests.refusals import refused_with
from tests.terminal.prompt import dealt

HAND = "R5 B5 G5 G2 G3 Y4 W W R7 S"
NAMES = ("Ann", "Борис", "Bot 2")
TO_DRAW, TO_PLAY, TO_HIT = "", "draw", "draw, open R5 B5 W / G2 G3 Y4 G5"


def typed(line, moves, hand=HAND):
    game = dealt(hand, drawn="Y5", names=NAMES, moves=moves)
    view = game.view(0)
    game.play(read_move(line, view, listed_moves(view, by_color=False)))
    return str(game.last_move)


@pytest.mark.parametrize(
    ("moves", "move", "lines"),
    [
        (TO_DRAW, "draw", "draw|  DRAW |1|1)|１|d|взять|Взять карту|взять из колоды|take the deck"),
        (TO_DRAW, "draw", "draw the top card from the deck|взять верхнюю из колоды"),
        (TO_DRAW, "take", "take the top card|take it|взять верхнюю со сброса"),
        (TO_DRAW, "take", "take|2|take g12|take 12|забрать|взять з12|взять из открытой колоды"),
        (TO_PLAY, "discard R5", "discard r5|Discard 5R|скинуть к5|СКИНУТЬ 5К|discard the red 5"),
        (TO_PLAY, "discard B5", "скинуть с5|скинуть c5|скинуть В5|сбросить синюю 5|discard\tb 5"),
        (TO_PLAY, "discard Y4", "скинуть жёлтую 4|скинуть желтую 4|discard 4|discard 4 yellow."),
        (TO_PLAY, "discard W", "discard w|discard wild|скинуть WILD|скинуть джокер"),
        (TO_PLAY, "skip 1", "skip 1|SKIP борис|пропуск Бор|скип на Борис"),
        (TO_PLAY, "skip 2", "skip 2|skip bot 2|skip bot2|skip bot"),
        (
            TO_PLAY,
            "open R5 B5 W / G2 G3 Y4 G5",
            "open r5 b5 w / g2 g3 y4 g5|open 5r,5b,w/4y,2g,5g,3g|open r5 b5 w g2 g3 y4 g5"
            "|открыть фазу к5 с5 д + з3 з5 з2 ж4|open r5 b5 w / 3 2 4 5",
        ),
        (TO_PLAY, "open G2 G3 Y4 G5 / R5 B5 W", "open g3 g2 g5 y4 / r5 b5 w"),
        (TO_PLAY, "open R5 B5 G5 / W G2 G3 Y4", "open r5 b5 g5 / w y4 g2 g3"),
        (TO_PLAY, "open R5 B5 G5 / G2 G3 Y4 W", "open r5 b5 g5 / y4 g2 g3 w"),
        (TO_PLAY, "open R5 B5 G5 / G2 G3 W Y5", "open r5 b5 g5 / w y5 g2 g3"),
        (TO_PLAY, "open R5 B5 G5 / Y4 G3 G2 W", "open r5 b5 g5 / y4 g3 g2 w"),
        (TO_HIT, "hit Y5 0", "hit y5 0|hit 5y|hit 5|hit Y5 on group #0|подкинуть ж5 к группе 0"),
        (TO_HIT, "hit Y5 0", "подкинуть ж5 к 0|подкинуть 5 к 0|подкинуть ж 5 на 0"),
        (TO_HIT, "hit W 1 low", "hit w 1 low|HIT W 1 LOW|подкинуть д 1 слева"),
        (TO_HIT, "hit W 1 high", "hit wild #1 high|подкинуть W #1 справа"),
    ],
)
def test_each_way_to_type_a_move(moves, move, lines):
    for line in lines.split("|"):
        assert typed(line, moves) == move, line


@pytest.mark.parametrize(
    ("line", "word"), [("s", "skip"), ("play skip", "skip"), ("я скидываю к5", "скидываю")]
)
def test_a_line_that_starts_with_no_verb_is_told_the_one_that_it_means(line, word):
    with refused_with("did_you_mean", IllegalMove) as refused:
        typed(line, TO_PLAY)
    assert refused.value.details["word"] == word


def test_a_group_number_is_not_read_as_part_of_the_card():
    hand = "R5 B5 G5 G2 G3 Y4 W B1 B11 S"
    assert typed("hit b1 1", TO_HIT, hand) == "hit B1 1"


def test_a_bare_open_lays_the_best_opening():
    view = dealt(HAND, drawn="Y5", moves="draw").view(0)
    best = str(best_opening(view.hand, view.phase))
    assert typed("open", TO_PLAY) == typed("открыть", TO_PLAY) == typed("1", TO_PLAY) == best


def test_an_opening_may_be_a_jumble_of_its_cards():
    laid = Move.parse(typed("open g3 r5 y4 b5 g2 y5 g5", TO_PLAY))
    assert [[card.number for card in group] for group in laid.groups] == [[5, 5, 5], [2, 3, 4, 5]]


@pytest.mark.parametrize(
    ("moves", "line", "code"),
    [
        (TO_DRAW, "3", "no_such_listed"),
        (TO_DRAW, "0", "no_such_listed"),
        (TO_DRAW, "-1", "not_understood"),
        (TO_DRAW, "1 2", "not_understood"),
        (TO_DRAW, "🂡", "not_understood"),
        (TO_DRAW, "darw", "did_you_mean"),
        (TO_DRAW, "take r1", "which_pile"),
        (TO_DRAW, "взять верхнюю", "which_pile"),
        (TO_DRAW, "взять из колоды сброса", "which_pile"),
        (TO_DRAW, "open", "draw_first"),
        (TO_DRAW, "9" * 5000, "line_too_long"),
        (TO_PLAY, "взять", "already_drawn"),
        (TO_PLAY, "r5", "card_needs_verb"),
        (TO_PLAY, "discard", "discard_what"),
        (TO_PLAY, "discard r5 b5", "discard_what"),
        (TO_PLAY, "discard 5", "which_card"),
        (TO_PLAY, "discard 0", "no_such_number"),
        (TO_PLAY, "discard r13", "unknown_card"),
        (TO_PLAY, "discard r1", "not_in_hand"),
        (TO_PLAY, "discard s", "skip_whom"),
        (TO_PLAY, "skip Zed", "skip_whom"),
        (TO_PLAY, "skip ann", "skip_self"),
        (TO_PLAY, "hit r5 0", "open_first"),
        (TO_PLAY, "open r5 b5 g5", "wrong_groups"),
        (TO_PLAY, "open r5 b5 r7 / g3 g2 y4 g5", "not_a_set"),
        (TO_PLAY, "open r5 b5 g5 / g3 g2 y4 r7", "not_a_run"),
        (TO_HIT, "open", "already_opened"),
        (TO_HIT, "hit", "hit_what"),
        (TO_HIT, "hit r7", "fits_no_group"),
        (TO_HIT, "hit r7 1", "run_needs"),
        (TO_HIT, "hit w", "which_group"),
        (TO_HIT, "hit w 1", "which_end"),
        (TO_HIT, "hit w 9", "no_such_group"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_anything_else_gets_a_sentence_that_helps(moves, line, code):
    with pytest.raises(IllegalMove) as refusal:
        typed(line, moves)
    assert refusal.value.code == code
    assert len({explain(language, refusal.value) for language in LANGUAGES}) == len(LANGUAGES)


VOCABULARY = sorted(
    word for key in messages("en") if key.startswith("typed.") for word in words(key[6:])
)
WORD = st.sampled_from(VOCABULARY) | st.sampled_from([*HAND.split(), *"/015"]) | st.text(max_size=3)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([TO_DRAW, TO_PLAY, TO_HIT]),
    st.sampled_from(["", "take", "open", "hit", "discard", "skip"]),
    st.lists(WORD, max_size=9),
)
def test_any_line_is_a_move_or_a_refusal_that_changes_nothing(moves, verb, rest):
    game = dealt(HAND, drawn="Y5", names=NAMES, moves=moves)
    before = game.view(0)
    try:
        game.play(read_move(" ".join([verb, *rest]), before, before.legal))
    except IllegalMove as refusal:
        assert explain("ru", refusal)
        assert game.view(0) == before
    else:
        assert game.ply == before.ply + 1


def test_a_listed_move_can_be_typed_as_it_is_shown_or_in_the_notation():
    rules = Rules.preset("home", phases=["set3+run4", "color4+run3", "set2+set2"])
    game, bot, rng = Game(NAMES, rules, seed=2), make_bot("easy", 1), Random(1)
    screens, kinds = [Screen(language) for language in LANGUAGES], set()
    while game.winner is None:
        view = game.view(game.turn)
        listed = listed_moves(view, by_color=rng.random() < 0.5)
        assert len(listed) == len(view.legal)
        for move in listed:
            kinds.add(type(move))
            for line in [str(move), *(spoken(screen, view, move) for screen in screens)]:
                assert read_command(line) is None
                assert read_move(line, view, listed) == move, line
        game.play(bot.choose(view))
    assert len(kinds) == 6


def test_commands_are_known_in_both_languages():
    lines = ["HELP", "?", "/help", "Правила", "sort", "подсказка", "выход", "draw", ""]
    meant = ["help", "help", "help", "rules", "sort", "hint", "quit", None, None]
    assert [*map(read_command, lines)] == meant
