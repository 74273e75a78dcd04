"""Seeded games between bots, for tests that look at every position."""

from random import Random

from tenphases import Game, Rules, make_bot
from tenphases.bots import LEVELS
from tests.engine.positions import dealt
from tests.engine.test_random_games import come_or_go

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


def restless_game(seed):
    """A finished game under random rules, with head starts, in which people come and go."""
    rng = Random(seed)
    rules = Rules.preset(
        ["home", "classic"][seed % 2],
        phases=rng.sample(["set3+set3", "set2+run4", "color5", "colorrun3+set2", "run5"], 4),
        phase_order=rng.choice(["fixed", "any"]),
        skip_target=rng.choice(["any", "next"]),
        always_advance=seed % 4 == 3,
        card_points={name: rng.choice([0, 1, 20, 100]) for name in ("low", "high", "skip", "wild")},
    )
    head_start = [rng.randint(0, min(rules.most_head_start, 1)) for _ in range(3)]
    game = Game(["A", "B", "C"], rules, seed, head_start=head_start)
    while game.winner is None:
        assert game.ply < LONGEST_GAME, "the game does not end"
        if rng.random() < 0.4:
            come_or_go(game, rng)
        game.play(make_bot(rng.choice(list(LEVELS)), seed).choose(game.view(game.turn)))
    return game


def views_of(game):
    """Yield the view before each move of a game that has been played."""
    again = game.rewound()
    for move in (move for each in game.rounds for move in each.moves):
        yield again.view(again.turn)
        again.play(move)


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
