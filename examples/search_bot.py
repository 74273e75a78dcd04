"""A bot that looks ahead. From this folder: tenphases simulate search_bot:Searcher easy

It guesses the hidden cards, tries each move that is worth trying, and lets `easy` play on for
everyone. So all that it gains on `easy` comes from the search.
"""

from random import Random

from tenphases import Game, Move, View, make_bot

GUESSES = 12
TURNS_AHEAD = 2


class Searcher:
    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move:
        moves = self.candidates(view)
        if len(moves) == 1:
            return moves[0]
        scores = dict.fromkeys(moves, 0.0)
        for _ in range(GUESSES):
            seed = self.rng.getrandbits(32)
            guess = Game.from_view(view, seed)
            for move in moves:  # each meets the same cards, so that luck cancels out
                scores[move] += play_on(guess.copy(), move, seed)
        return max(moves, key=lambda move: scores[move])

    def candidates(self, view: View) -> list[Move]:
        """The moves among which `easy` would pick at random."""
        easy = make_bot("easy", self.rng.getrandbits(32))
        if (first := easy.choose(view)).kind != "discard":
            return [first]
        others = (make_bot("easy", self.rng.getrandbits(32)).choose(view) for _ in range(10))
        return list(dict.fromkeys([first, *others]))


def play_on(game: Game, move: Move, seed: int) -> float:
    """How many more cards the rivals hold, on average, than the seat that made the move."""
    me, number, easy = game.turn, game.round, make_bot("easy", seed)
    seats = [seat for seat, player in enumerate(game.view().players) if player.playing]
    turns = 1 + TURNS_AHEAD * len(seats)
    while True:
        game.play(move)
        if (result := game.last_round) and result.round == number:
            cards = [len(hand) for hand in result.hands]
            break
        view = game.view(game.turn)
        turns -= view.stage == "draw"
        if not turns:
            cards = [player.cards for player in view.players]
            break
        move = easy.choose(view)
    rivals = [cards[seat] for seat in seats if seat != me]
    return sum(rivals) / len(rivals) - cards[me]
