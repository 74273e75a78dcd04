"""What everyone at the table saw, in sentences: each event, and how a round ended."""

from collections.abc import Iterable, Iterator

from tenphases.engine.cards import format_cards, points_of
from tenphases.engine.events import Event
from tenphases.engine.game import Game
from tenphases.engine.moves import Move, Open
from tenphases.engine.rules import Rules
from tenphases.engine.standings import Standing
from tenphases.engine.view import RoundResult
from tenphases.terminal.screen import Screen
from tenphases.text import messages


def groups_of(opening: Open) -> str:
    return " / ".join(map(format_cards, opening.groups))


def tell_event(screen: Screen, game: Game, event: Event, move: Move | None = None) -> None:
    """The event of an opening does not part its groups, so the move does, where it is known."""
    cards = groups_of(move) if isinstance(move, Open) else format_cards(event.cards)
    named = game.players[event.target] if event.kind == "skip" and event.target is not None else ""
    key = "terminal.event_hit" if event.kind == "hit" else f"event.{event.kind}"
    name = game.players[event.seat]
    places = {"group": event.target, "number": event.target}
    screen.say(key, name=name, card=cards, cards=cards, target=named, **places)


def tell_round(screen: Screen, game: Game, result: RoundResult) -> None:
    if result.out is not None:
        ending = screen.words("terminal.round_out", name=game.players[result.out])
    elif result.stalled:
        ending = screen.words("terminal.round_stalled")
    else:
        ending = screen.words("terminal.round_won", name=game.players[result.openers[-1]])
    key = "terminal.tie_break_over" if result.tie_break else "terminal.round_over"
    screen.heading(screen.words(key, round=result.round, ending=ending))
    for seat, name in enumerate(game.players):
        if result.hands[seat] or seat == result.out or seat in result.openers:
            screen.line(f"{name}: {'; '.join(_outcome(screen, game, result, seat))}", indent=2)


def _outcome(screen: Screen, game: Game, result: RoundResult, seat: int) -> Iterator[str]:
    before, after, hand = result.before[seat], result.after[seat], result.hands[seat]
    goal, in_any_order = result.goals[seat], game.rules.in_any_order
    if after.phase > before.phase and not in_any_order:
        yield screen.words("terminal.advances", before=before.phase, after=after.phase)
    elif seat in result.openers:
        yield screen.words("terminal.opened_last", phase=goal)
    elif in_any_order and after.completed != before.completed:
        yield screen.words("terminal.spent", phase=after.completed[-1])
    elif goal:
        yield screen.words("terminal.not_opened", phase=goal)
    if in_any_order:
        yield progress(screen, game.rules, after)
    if game.rules.scored and not result.tie_break:
        yield screen.words("terminal.scores", count=points_of(hand), total=after.points)
    if hand:
        yield screen.words("terminal.left", cards=format_cards(hand))


def progress(screen: Screen, rules: Rules, standing: Standing) -> str:
    if not standing.left:
        return screen.words("terminal.all_done")
    if rules.in_any_order:
        done = len(standing.completed)
        return screen.words("terminal.completed", done=done, all=len(rules.phases))
    return screen.words("terminal.phase", phase=standing.phase)


def tell_standings(screen: Screen, game: Game) -> None:
    """The winner first, then the others by how far they are."""
    if game.winner is None:
        screen.heading(screen.words("terminal.unfinished", round=game.round))
    else:
        screen.heading(screen.words("terminal.winner", name=game.players[game.winner]))
    _tell_ranking(screen, game)


def tell_score(screen: Screen, game: Game) -> None:
    screen.heading(screen.words("terminal.score", round=game.round))
    _tell_ranking(screen, game)


def tell_history(screen: Screen, game: Game, results: Iterable[RoundResult]) -> None:
    """How each round ended, and all that has happened in this one."""
    for result in results:
        tell_round(screen, game, result)
    view = game.view()
    screen.heading(screen.words("terminal.round", round=view.round))
    for event in view.events:
        tell_event(screen, game, event)


def _tell_ranking(screen: Screen, game: Game) -> None:
    for seat in game.race.ranking:
        standing = game.standings[seat]
        parts = [progress(screen, game.rules, standing)]
        if game.rules.scored:
            parts.append(screen.words("terminal.points", count=standing.points))
        screen.line(f"{game.players[seat]}: {', '.join(parts)}", indent=2)


def tell_players(screen: Screen, game: Game) -> None:
    def introduced(name: str, level: str | None) -> str:
        known = f"bot.{level}" in messages(screen.language)
        return f"{name} ({screen.words(f'bot.{level}') if known else level})" if level else name

    screen.say("terminal.players", names=list(map(introduced, game.players, game.bots)))
