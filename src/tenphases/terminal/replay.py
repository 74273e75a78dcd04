"""`tenphases replay`: printing a recorded game's rounds and result, and its review."""

from tenphases.coach.accuracy import level_like
from tenphases.coach.decisions import MOST_MOVES
from tenphases.coach.luck import Luck, luck
from tenphases.coach.remarks import FineMove, Mistake
from tenphases.coach.review import review
from tenphases.engine.cards import format_cards
from tenphases.terminal import score, story
from tenphases.terminal.occupants import first_occupants, occupants_by_round
from tenphases.terminal.rulebook import rules_in_brief
from tenphases.terminal.saves import SavedGame
from tenphases.terminal.screen import Screen


def show_record(screen: Screen, saved: SavedGame) -> None:
    game = saved.game
    screen.say("replay.valid", count=game.ply)
    screen.line(rules_in_brief(screen.language, game.rules))
    story.tell_players(screen, first_occupants(game))
    story.tell_rounds(screen, game, saved.stand_ins)
    is_over = game.winner is not None or saved.is_ended
    (score.tell_ending if is_over else score.tell_unfinished)(screen, game, saved.occupants())


def show_review(screen: Screen, saved: SavedGame) -> None:
    game = saved.game
    if not game.results:
        screen.heading(screen.words("replay.nothing_to_review"))
        return
    if game.ply > MOST_MOVES:
        screen.heading(screen.words("replay.too_long", most=MOST_MOVES))
    rounds = list(occupants_by_round(game, saved.stand_ins))[: len(game.results)]
    for seat, (judged, fortune) in enumerate(zip(review(game), luck(game), strict=True)):
        if not any(result.was_played_by(seat) for result in game.results):
            continue
        name = game.players[seat]
        screen.heading(screen.words("replay.review", name=name, count=judged.decisions))
        if by_bot := [n for n, each in enumerate(rounds, 1) if each[seat].is_taken_over]:
            screen.line(screen.words("replay.by_bot", rounds=by_bot, count=len(by_bot)), indent=2)
        if judged.accuracy is not None:
            like = screen.words(f"page.accuracy.like.{level_like(judged.accuracy)}")
            percent = round(100 * judged.accuracy)
            screen.line(screen.words("replay.accuracy", percent=percent, like=like), indent=2)
        remarks: list[Mistake | FineMove] = [*judged.mistakes, *judged.fine_moves]
        for remark in sorted(remarks, key=lambda each: (each.round, each.move)):
            _show_remark(screen, remark)
        if not judged.mistakes:
            screen.line(screen.words("replay.no_mistakes"), indent=2)
        _show_luck(screen, fortune)


def _show_remark(screen: Screen, remark: Mistake | FineMove) -> None:
    view, place = remark.view, {"round": remark.round, "move": remark.move}
    screen.line(
        screen.words("record.at_move", reason=remark.describe(screen.language), **place), indent=2
    )
    screen.line(
        screen.words("replay.hand", phase=view.phase, hand=format_cards(view.hand)), indent=4
    )
    if view.melds:
        groups = " / ".join(map(str, view.melds))
        screen.line(screen.words("replay.table", groups=groups), indent=4)


def _show_luck(screen: Screen, fortune: Luck) -> None:
    def decimal(value: float) -> str:
        return f"{value:.1f}".replace(".", screen.words("terminal.decimal_mark"))

    for key, got, fair, spread in (
        ("wilds", str(fortune.wilds), fortune.wilds_expected, fortune.wilds_spread),
        ("deals", decimal(fortune.missing), fortune.missing_expected, fortune.missing_spread),
    ):
        usual = {"low": decimal(max(fair - 2 * spread, 0)), "high": decimal(fair + 2 * spread)}
        screen.line(screen.words(f"replay.{key}", got=got, fair=decimal(fair), **usual), indent=2)
