"""`tenphases replay`: a record's rounds and result, and its review."""

from tenphases.coach.luck import Luck, luck
from tenphases.coach.review import MOST_MOVES, review
from tenphases.engine.game import Game
from tenphases.terminal import story
from tenphases.terminal.rulebook import rules_in_brief
from tenphases.terminal.screen import Screen


def show_record(screen: Screen, game: Game) -> None:
    screen.say("replay.valid", count=game.ply)
    screen.line(rules_in_brief(screen.language, game.rules))
    story.tell_players(screen, game)
    for result in game.results:
        story.tell_round(screen, game, result)
    story.tell_standings(screen, game)


def show_review(screen: Screen, game: Game) -> None:
    if not game.results:
        screen.heading(screen.words("replay.nothing_to_review"))
        return
    if game.ply > MOST_MOVES:
        screen.heading(screen.words("replay.too_long", most=MOST_MOVES))
    for name, judged, fortune in zip(game.players, review(game), luck(game), strict=True):
        screen.heading(screen.words("replay.review", name=name, count=judged.decisions))
        for mistake in judged.mistakes:
            place = {"round": mistake.round, "move": mistake.move}
            reason = mistake.describe(screen.language)
            screen.line(screen.words("record.at_move", reason=reason, **place), indent=2)
        if not judged.mistakes:
            screen.line(screen.words("replay.no_mistakes"), indent=2)
        _show_luck(screen, fortune)


def _show_luck(screen: Screen, fortune: Luck) -> None:
    def decimal(value: float) -> str:
        return f"{value:.1f}".replace(".", screen.words("terminal.decimal_mark"))

    for key, got, fair, spread in (
        ("wilds", str(fortune.wilds), fortune.wilds_expected, fortune.wilds_spread),
        ("deals", decimal(fortune.missing), fortune.missing_expected, fortune.missing_spread),
    ):
        usual = {"low": decimal(max(fair - 2 * spread, 0)), "high": decimal(fair + 2 * spread)}
        screen.line(screen.words(f"replay.{key}", got=got, fair=decimal(fair), **usual), indent=2)
