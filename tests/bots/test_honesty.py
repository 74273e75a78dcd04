"""A choice rests on the seed and the view: not on hidden cards, nor on earlier games."""

import gc
import os
import subprocess
import sys
from itertools import islice
from random import Random
from types import FunctionType, ModuleType

import pytest

from tenphases import Game, Rules, hint, make_bot, move_values
from tenphases.bots import LEVELS
from tenphases.engine.cards import DECK, format_cards
from tenphases.engine.hand import Hand
from tenphases.engine.round import Round
from tenphases.engine.shuffler import Shuffler
from tests.bots.selfplay import finished, new_game, positions
from tests.needs import ROOT
from tests.rooms.memory import Memory
from tests.rooms.tables import makes, seated

PHASES = ["set4+set4", "run8", "color7", "set3+run4"]


def rival_hand(game):
    return game.view((game.turn + 1) % len(game.players)).hand


def peeking_move(game):
    return Random(format_cards(rival_hand(game))).choice(game.legal_moves())


def honest_answers(game):
    view = game.view(game.turn)
    return hint(view), move_values(view), [make_bot(each, 1).choose(view) for each in LEVELS]


def positions_told_apart(answer, preset, seats):
    """By other hidden cards, dealt by `from_view`."""
    game = new_game(seats, Rules.preset(preset, phases=PHASES), seed=5)
    varied = told_apart = 0
    for view in islice(positions(game, ["expert"] * seats), 0, None, 3):
        twin = Game.from_view(view, seed=view.ply)
        varied += rival_hand(twin) != rival_hand(game)
        told_apart += answer(twin) != answer(game)
    assert varied > 30
    return told_apart


@pytest.mark.parametrize(("preset", "seats"), [("home", 2), ("classic", 4)])
def test_other_hidden_cards_change_no_choice_hint_or_value(preset, seats):
    assert positions_told_apart(honest_answers, preset, seats) == 0
    assert positions_told_apart(peeking_move, preset, seats) > 10


def test_no_reference_leads_from_a_view_to_hidden_cards():
    def kinds_reached(start):
        seen, todo = {}, [start]
        while todo:
            each = todo.pop()
            if id(each) not in seen and not isinstance(each, type | ModuleType | FunctionType):
                seen[id(each)] = each
                todo += gc.get_referents(each)
        return {type(each) for each in seen.values()}

    secret, game = {Game, Round, Hand, Shuffler}, new_game(3, seed=5)
    assert secret <= kinds_reached(game)
    for view in islice(positions(game, ["expert"] * 3), 0, 300, 7):
        assert not secret & kinds_reached(view)


def what_b_and_the_bot_do(level, deck, cheat_with=None):
    """At a host's table, where `a` discards each card drawn and so never shows the dealt hand."""
    memory, seen = Memory(), []
    a, b = seated(memory, rules={"preset": "home", "phases": PHASES}, started=False, hints=True)
    memory.stack(deck), a.ok("POST", "/seats", {"bot": level}), a.ok("POST", "/start"), a.watch()

    def peek_and_choose(_, view):
        return Random(str(a.peek()["hand"])).choice(view.legal)

    if cheat_with:
        cheat_with.setattr(type(make_bot(level, 1)), "choose", peek_and_choose)
    while (table := b.sees())["round"] == 1 and table["draw_pile"] > 20:
        seen.append(table)
        if table["turn"] == 2:
            memory.step()
        elif table["turn"] == 1:
            seen.append(advice := b.ok("GET", "/hint"))
            makes(b, advice["move"])
        else:
            drawn = a.sees()["drawn"]
            makes(a, "draw" if not drawn else "skip 1" if drawn == "S" else f"discard {drawn}")
    return seen, [each["move"] for each in memory.stored(a.code) if each["kind"] == "move"]


def two_decks(seed):
    """Seat 0's hand changes places with the bottom of the draw pile."""
    deck = Random(seed).sample(DECK, len(DECK))
    other = deck.copy()
    other[2:30:3], other[-10:] = deck[-10:], deck[2:30:3]
    return deck, other


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(3))
def test_a_servers_bots_hints_and_messages_are_the_same_whatever_a_rival_holds(level, seed):
    one, other = (what_b_and_the_bot_do(level, deck) for deck in two_decks(seed))
    assert one == other and len(one[1]) > 20


def test_a_server_that_let_its_bot_peek_would_be_caught(monkeypatch):
    one, other = (what_b_and_the_bot_do("easy", deck, monkeypatch) for deck in two_decks(0))
    assert one[1] != other[1]


@pytest.mark.slow
def test_a_fresh_process_plays_the_same_game_on_the_standard_library_alone():
    for seed in (1, 2):
        finished(list(LEVELS), seed=seed)  # fills the caches that the other process lacks
    script = (
        "import sys; from tests.bots.selfplay import finished; from tenphases.bots import LEVELS\n"
        "print(finished(list(LEVELS), seed=3).to_record())\n"
        "assert 'numpy' not in sys.modules"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    fresh = subprocess.run(
        [sys.executable, "-c", script],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    assert fresh.stdout.strip() == str(finished(list(LEVELS), seed=3).to_record())
