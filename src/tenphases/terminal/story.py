"""Printing a game's public events as sentences: moves, players joining or leaving, and results."""

from collections.abc import Iterator

from tenphases.engine.cards import format_cards
from tenphases.engine.events import Event
from tenphases.engine.game import Game
from tenphases.engine.moves import Move, Open
from tenphases.engine.rules import Rules
from tenphases.engine.standings import Standing
from tenphases.engine.view import RoundResult, View
from tenphases.terminal.occupants import (
    Occupant,
    Occupants,
    Presence,
    StandIns,
    first_occupants,
    occupants_by_round,
)
from tenphases.terminal.screen import Screen
from tenphases.text import messages


def groups_of(opening: Open) -> str:
    return " / ".join(map(format_cards, opening.groups))


def tell_players(screen: Screen, occupants: Occupants) -> None:
    """Name those who are in the game, with each bot's level and each head start."""

    def introduced(each: Occupant) -> str:
        key = f"bot.{each.bot}"
        level = screen.words(key) if key in messages(screen.language) else each.bot
        notes = ", ".join(filter(None, [level, *head_start(screen, each)]))
        return f"{each.name(screen)} ({notes})" if notes else each.name(screen)

    present = [each for each in occupants if each.presence is not Presence.ABSENT]
    screen.say("terminal.players", names=list(map(introduced, present)))


def tell_deal(screen: Screen, view: View, occupants: Occupants) -> None:
    """Print a round's heading. For a tie-break, also say who plays it and who sits it out."""
    key = "terminal.tie_break" if view.tie_break else "terminal.round"
    screen.heading(screen.words(key, round=view.round))
    if not view.tie_break:
        return
    tied = [each for each in occupants if each.player.playing]
    names = [each.name(screen) for each in tied]
    screen.say("terminal.tied", names=names, count=tied[0].player.points)
    if others := [each.name(screen) for each in occupants if each.presence is Presence.SITTING_OUT]:
        screen.say("terminal.sitting_out", names=others, count=len(others))


def tell_event(
    screen: Screen, occupants: Occupants, event: Event, move: Move | None = None
) -> None:
    """Print one event of a game, such as a draw or a hit, as a sentence.

    The event for laying down a phase lists the cards but not how they are grouped, so pass the
    `move` too if it is known.
    """
    cards = groups_of(move) if isinstance(move, Open) else format_cards(event.cards)
    target = event.target
    named = occupants[target].name(screen) if event.kind == "skip" and target is not None else ""
    key = "terminal.event_hit" if event.kind == "hit" else f"event.{event.kind}"
    name = occupants[event.seat].name(screen)
    screen.say(key, name=name, card=cards, cards=cards, target=named, group=target, number=target)


def tell_changes(screen: Screen, rules: Rules, before: Occupants, after: Occupants) -> None:
    """Tell who has come, gone or returned between two moments."""
    for seat, new in enumerate(after):
        old = before[seat] if seat < len(before) else None
        if change := _change(old, new):
            screen.say(
                f"terminal.change.{change}",
                name=new.player.name,
                old=old.name(screen) if old else "",
                standing=standing_in_words(screen, rules, new.player),
            )


def _change(old: Occupant | None, new: Occupant) -> str | None:
    was, now = old.presence if old else Presence.ABSENT, new.presence
    if old and old.id != new.id:
        return "takes_seat"
    if now is Presence.ABSENT:
        return "not_dealt_in" if was is Presence.JOINING else "leaves" if was.stays else None
    if now is Presence.LEAVING:
        return None if was is now else "leaves_after_round" if new.bot else "leaves_to_bot"
    if now is Presence.JOINING and was is not now:
        return "joins"
    if was in (Presence.ABSENT, Presence.JOINING) and now is Presence.PLAYING:
        return "dealt_in"
    if new.has_stand_in:
        return None if old and old.has_stand_in and was.stays else "handed_to_bot"
    return "is_back" if old and (old.has_stand_in or not was.stays) else None


def tell_round(screen: Screen, rules: Rules, occupants: Occupants, result: RoundResult) -> None:
    if result.out is not None:
        ending = screen.words("terminal.round_out", name=occupants[result.out].name(screen))
    elif result.stalled:
        ending = screen.words("terminal.round_stalled")
    else:
        ending = screen.words("terminal.round_won", name=occupants[result.openers[-1]].name(screen))
    key = "terminal.tie_break_over" if result.tie_break else "terminal.round_over"
    screen.heading(screen.words(key, round=result.round, ending=ending))
    for seat, each in enumerate(occupants):
        if result.was_played_by(seat):
            facts = [*_outcome(screen, rules, result, seat), *head_start(screen, each)]
        elif result.tie_break and each.presence is Presence.SITTING_OUT:
            facts = [screen.words("terminal.presence.sitting_out")]
        else:
            continue
        screen.line(f"{each.name(screen)}: {'; '.join(facts)}", indent=2)


def tell_rounds(screen: Screen, game: Game, stand_ins: StandIns) -> None:
    """Tell how each round ended, and who came or went during it."""
    before = first_occupants(game)
    for number, occupants in enumerate(occupants_by_round(game, stand_ins)):
        tell_changes(screen, game.rules, before, occupants)
        if number < len(game.results):
            tell_round(screen, game.rules, occupants, game.results[number])
        before = occupants


def tell_this_round(screen: Screen, view: View, occupants: Occupants) -> None:
    tell_deal(screen, view, occupants)
    for event in view.events:
        tell_event(screen, occupants, event)


def _outcome(screen: Screen, rules: Rules, result: RoundResult, seat: int) -> Iterator[str]:
    before, after, hand = result.before[seat], result.after[seat], result.hands[seat]
    goal, in_any_order = result.goals[seat], rules.in_any_order
    if after.phase > before.phase and not in_any_order:
        yield screen.words("terminal.advances", before=before.phase, after=after.phase)
    elif seat in result.openers:
        yield screen.words("terminal.opened_last", phase=goal)
    elif in_any_order and after.completed != before.completed:
        yield screen.words("terminal.spent", phase=after.completed[-1])
    elif goal:
        yield screen.words("terminal.not_opened", phase=goal)
    if in_any_order:
        yield progress(screen, rules, after)
    if rules.scored and not result.tie_break:
        yield screen.words("terminal.scores", count=rules.card_points.of(hand), total=after.points)
    if hand:
        yield screen.words("terminal.left", cards=format_cards(hand))


def progress(screen: Screen, rules: Rules, standing: Standing) -> str:
    if not standing.left:
        return screen.words("terminal.all_done")
    if rules.in_any_order:
        done = len(standing.completed)
        return screen.words("terminal.completed", done=done, all=len(rules.phases))
    return screen.words("terminal.phase", phase=standing.phase)


def standing_in_words(screen: Screen, rules: Rules, standing: Standing) -> str:
    """Return a player's progress through the phases as text, with their points if those count."""
    points = [screen.words("terminal.points", count=standing.points)] * rules.scored
    return ", ".join([progress(screen, rules, standing), *points])


def head_start(screen: Screen, occupant: Occupant) -> Iterator[str]:
    if occupant.head_start and occupant.is_late:
        yield screen.words("terminal.came_late", phase=occupant.head_start + 1)
    elif occupant.head_start:
        yield screen.words("terminal.head_start", count=occupant.head_start)


def remarks(screen: Screen, occupant: Occupant) -> Iterator[str]:
    """Yield the notes to print beside a player's name.

    They give any head start, and say if the player is joining, leaving, absent or sitting out.
    """
    yield from head_start(screen, occupant)
    if occupant.presence is not Presence.PLAYING:
        yield screen.words(f"terminal.presence.{occupant.presence.name.lower()}")
