"""`tenphases replay`: a record's rounds and result, and its review."""

from tenphases.coach.luck import Luck, luck
from tenphases.coach.remarks import Remark
from tenphases.coach.review import MOST_MOVES, review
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
        for fine in judged.fine_moves:
            _show_remark(screen, fine, fine.describe(screen.language))
        for mistake in judged.mistakes:
            _show_remark(screen, mistake, mistake.describe(screen.language))
        if not judged.mistakes:
            screen.line(screen.words("replay.no_mistakes"), indent=2)
        _show_luck(screen, fortune)


def _show_remark(screen: Screen, remark: Remark, text: str) -> None:
    view, place = remark.view, {"round": remark.round, "move": remark.move}
    screen.line(screen.words("record.at_move", reason=text, **place), indent=2)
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
