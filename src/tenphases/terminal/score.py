"""Printing the players' ranking, during a game and at its end."""

from dataclasses import replace

from tenphases.engine.game import Game
from tenphases.terminal.occupants import Occupant, Occupants, Presence
from tenphases.terminal.screen import Screen
from tenphases.terminal.story import head_start, remarks, standing_in_words


def tell_score(screen: Screen, game: Game, occupants: Occupants) -> None:
    screen.heading(screen.words("terminal.score", round=game.round))
    _tell_ranking(screen, game, occupants)


def tell_unfinished(screen: Screen, game: Game, occupants: Occupants) -> None:
    screen.heading(screen.words("terminal.unfinished", round=game.round))
    _tell_ranking(screen, game, occupants)


def tell_ending(screen: Screen, game: Game, occupants: Occupants) -> None:
    """Name the winner, or the leaders of a game that was ended early, and rank everyone."""
    if game.winner is None:
        leaders = [occupants[seat].name(screen) for seat in game.race.leaders]
        screen.heading(screen.words("terminal.ended", names=leaders, count=len(leaders)))
    else:
        screen.heading(screen.words("terminal.winner", name=occupants[game.winner].name(screen)))
        _tell_of_tie(screen, game, occupants, game.winner)
    for seat in game.race.ranking:
        each = occupants[seat]
        if each.presence is Presence.LEAVING and seat != game.winner:
            each = replace(each, presence=Presence.ABSENT)
        notes = list(head_start(screen, each))
        if each.presence is Presence.ABSENT:
            notes.append(screen.words("terminal.presence.absent"))
        elif each.presence is Presence.JOINING:
            notes.append(screen.words("terminal.never_dealt_in"))
        _tell_place(screen, game, each, notes)


def _tell_of_tie(screen: Screen, game: Game, occupants: Occupants, winner: int) -> None:
    """Say why the winner won, if others finished with the same points."""
    points, last = game.standings[winner].points, game.last_round
    tied = [each for each in occupants if not each.player.left and each.player.points == points]
    if game.rules.scored and len(tied) > 1 and last:
        screen.say("terminal.tied", names=[each.name(screen) for each in tied], count=points)
        was_played = last.tie_break and last.out is not None
        key = "terminal.tie_won" if was_played else "terminal.tie_left"
        screen.say(key, name=occupants[winner].name(screen))


def _tell_ranking(screen: Screen, game: Game, occupants: Occupants) -> None:
    for seat in game.race.ranking:
        _tell_place(screen, game, occupants[seat], list(remarks(screen, occupants[seat])))


def _tell_place(screen: Screen, game: Game, occupant: Occupant, notes: list[str]) -> None:
    facts = [standing_in_words(screen, game.rules, occupant.player), *notes]
    screen.line(f"{occupant.name(screen)}: {', '.join(facts)}", indent=2)
