"""A record file, and sending it to the routes for looking back."""

import json

from tenphases import Game, Rules, make_bot


def play_rounds(game, rounds):
    bot, last = make_bot("easy", 1), len(game.results) + rounds
    while len(game.results) < last:
        game.play(bot.choose(game.view(game.turn)))
    return game


def two_rounds():
    """Two finished rounds, and a third in play."""
    return play_rounds(Game(["Аня", "Boris", "Вера"], Rules.preset("classic"), 3), 2)


def evening():
    """Three finished rounds. Boris plays the first two, Dan the last two and Eve none."""
    game = Game(["Аня", "Boris", "Вера"], Rules.preset("classic"), 3, head_start=[0, 0, 2])
    game.add_player("Dan", 1, 40)
    play_rounds(game, 1).set_playing(1, False)
    play_rounds(game, 2).add_player("Eve")
    return game


def send(site, route, game, encoding="utf-8"):
    saved = json.dumps(game.to_record(), ensure_ascii=False).encode(encoding)
    return site.call("POST", f"/api/records/{route}", content=saved)
