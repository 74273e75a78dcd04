"""A record file, and sending it to the routes for looking back."""

import json

from tenphases import Game, Rules, make_bot


def two_rounds():
    """Two finished rounds, and a third in play."""
    game, bot = Game(["Аня", "Boris", "Вера"], Rules.preset("classic"), 3), make_bot("easy", 1)
    while len(game.results) < 2:
        game.play(bot.choose(game.view(game.turn)))
    return game


def send(site, route, game, encoding="utf-8"):
    saved = json.dumps(game.to_record(), ensure_ascii=False).encode(encoding)
    return site.call("POST", f"/api/records/{route}", content=saved)
