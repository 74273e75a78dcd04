"""Seeded games between bots, for tests that look at every position."""

from tenphases import Game, Rules, make_bot
from tests.engine.positions import dealt

LONGEST_GAME = 6000


def new_game(seats, rules="home", seed=0):
    rules = Rules.preset(rules) if isinstance(rules, str) else rules
    return Game([f"P{seat}" for seat in range(seats)], rules, seed=seed)


def positions(game, levels):
    """Yield each view before its move. A new bot makes each move, as on the server."""
    while game.winner is None:
        assert game.ply < LONGEST_GAME, "the game does not end"
        view = game.view(game.turn)
        yield view
        game.play(make_bot(levels[view.seat], seed=view.seat).choose(view))


def finished(levels, rules="home", seed=0):
    game = new_game(len(levels), rules, seed)
    for _ in positions(game, levels):
        pass
    return game


def choice(level, game, seed=0):
    return str(make_bot(level, seed).choose(game.view(game.turn)))


def choices(level, game):
    """What the level may play here, whichever way its ties fall."""
    return {choice(level, game, seed) for seed in range(12)}


def rest_of_turn(level, game):
    seat, rounds, moves = game.turn, len(game.results), []
    while not moves or (moves[-1].split()[0] in ("draw", "take", "open", "hit")):
        if game.turn != seat or len(game.results) > rounds:
            break
        moves.append(choice(level, game))
        game.play(moves[-1])
    return moves


def rival_one_card_from_out(**switches):
    """Seat 0 has opened and holds a red 7 that fits. Seat 1 has one card; seat 2 has not opened."""
    return dealt(
        "R7 B7 G7 Y7 R3 B3 G3 Y3 R7 B10",
        "R5 B5 G5 Y5 R6 B6 G6 Y6 R6 R1",
        "",
        draws="R11 B11 G12 R9",
        moves="draw, open R7 B7 G7 Y7 / R3 B3 G3 Y3, discard R11, "
        "draw, open R5 B5 G5 Y5 / R6 B6 G6 Y6, hit R6 3, discard B11, pass, draw",
        **{"phases": ["set4+set4"] * 2} | switches,
    )
