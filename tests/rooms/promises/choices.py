"""Seeded choices among what exists: a game, a person, a caller."""

from random import Random

MOST_GAMES = 7


class NothingToTry(Exception):
    """There is nothing for that request to be about."""


class Choices:
    def __init__(self, seed):
        self.random = Random(seed)
        self.people, self.games, self.outsiders = None, [], []
        """The outsiders are the makers of other circles' rooms."""
        self.centre = None
        """The person whom a scene is about. Their games and their token are chosen first."""
        self.scene_game = None
        """The game at which a scene takes place, which is chosen before any other."""

    def chance(self, share):
        return self.random.random() < share

    def pick(self, choices):
        if not (choices := [*choices]):
            raise NothingToTry
        return self.random.choice(choices)

    def game(self, kind, fits=lambda game: True):
        """Return a game of that kind: nearly always one that fits, and is not deleted."""
        games = [each for each in self.games if isinstance(each, kind)]
        if not self.chance(0.05):
            games = [each for each in games if not each.deletion and fits(each)]
        if self.scene_game in games:
            return self.scene_game
        theirs = [each for each in games if self.centre in each.players]
        return self.pick(theirs[-1:] or games + games[-1:])

    def person(self, ids):
        ids = [*ids]
        return self.centre if self.centre in ids else self.pick(ids)

    def caller(self, *fitting):
        """Return one of those tokens, or now and then a hostile one: lost, foreign or missing."""
        people, fitting = self.people, [each for each in fitting if each]
        if (own := people.token_of(self.centre)) in fitting:
            return own
        if fitting and self.chance(0.8 if self.centre is None else 1):
            return self.pick(fitting)
        if self.chance(0.5):
            return self.pick(people.tokens("live"))
        return self.pick([*people.phones, None, *[each.token for each in self.outsiders[-1:]]])

    def need_room_for_game(self):
        if len(self.games) >= MOST_GAMES:
            raise NothingToTry

    def attempt(self):
        return {"attempt": f"{self.random.getrandbits(96):024x}"}
