"""Jobs for a worker process that read a record file. Each answers with encoded JSON."""

import orjson

from tenphases.coach.luck import luck
from tenphases.coach.review import review
from tenphases.engine.game import Game
from tenphases.engine.moves import Move
from tenphases.engine.record_file import read_record_bytes
from tenphases.engine.refusals import Refusal
from tenphases.engine.round import Round
from tenphases.engine.shuffler import Shuffler
from tenphases.server.game_json import (
    Json,
    cards_json,
    events_json,
    melds_json,
    result_json,
    top_json,
)


def summary(saved: bytes) -> bytes:
    game = _read(saved)
    return orjson.dumps(
        {
            "players": game.players,
            "bots": game.bots,
            "rules": game.rules.to_json(),
            "scored": game.rules.scored,
            "winner": game.winner,
            "rounds": [result_json(result) for result in game.results],
        }
    )


def replay(saved: bytes, number: int) -> bytes:
    game = _read(saved)
    if not 1 <= number <= len(game.results):
        raise Refusal("round_not_over")
    *earlier, played = game.rounds[:number]
    before = game.rewound()
    for past in earlier:
        for move in past.moves:
            before.play(move)
    dealt = before.view()
    phases = {seat: dealt.phase_of(seat) for seat, each in enumerate(dealt.players) if each.playing}
    # A `Game` deals again the moment a round ends; a lone `Round` stays to be looked at.
    shuffler = Shuffler(prepared=[played.deck, *played.reshuffles])
    round_ = Round(game.rules, phases, played.dealer, shuffler)

    def frame(move: Move | None) -> Json:
        known = len(round_.events) if move else 0
        if move:
            round_.play(move)
        hands = map(round_.hands.get, range(len(game.players)))
        return {
            "move": str(move) if move else None,
            "events": events_json(round_.events[known:]),
            "turn": round_.turn,
            "hands": [cards_json(hand.cards()) if hand else [] for hand in hands],
            "melds": melds_json(round_.melds),
            "discard": top_json(round_.discards),
            "draw_pile": len(round_.draw_pile),
        }

    return orjson.dumps(
        {
            "frames": [frame(move) for move in (None, *played.moves)],
            "phases": [player.phase for player in dealt.players],
            "dealer": played.dealer,
        }
    )


def reviewed(saved: bytes, language: str) -> bytes:
    game = _read(saved)
    players = [
        {
            "decisions": player.decisions,
            "mistakes": [
                {
                    "round": mistake.round,
                    "move": mistake.move,
                    "played": str(mistake.played),
                    "better": str(mistake.better),
                    "cost": mistake.cost,
                    "clear": mistake.clear,
                    "text": mistake.describe(language),
                }
                for mistake in player.mistakes
            ],
            "luck": fortune,
        }
        for player, fortune in zip(review(game), luck(game), strict=True)
    ]
    return orjson.dumps({"players": players})


def _read(saved: bytes) -> Game:
    return Game.from_record(read_record_bytes(saved))
