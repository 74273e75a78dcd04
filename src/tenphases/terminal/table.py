"""Printing one seat's view: the players, their groups, the piles, the hand and the legal moves."""

from collections.abc import Iterator, Sequence

from tenphases.engine.best_opening import best_opening_in
from tenphases.engine.cards import Card, Color, format_cards
from tenphases.engine.melds import Meld
from tenphases.engine.moves import Choose, Discard, Hit, Move, Open, Skip, Take
from tenphases.engine.view import Stage, View
from tenphases.terminal.occupants import Occupants
from tenphases.terminal.screen import Screen
from tenphases.terminal.story import groups_of, progress, remarks, standing_in_words


def listed_moves(view: View, by_color: bool, advised: Move | None = None) -> list[Move]:
    """Return the legal moves in menu order: laying down the phase, hits, discards, then Skips.

    Only one way to lay down the phase is listed: `advised` if that is one, or else the best.
    """
    places = {card: place for place, card in enumerate(_sorted(view.hand, by_color))}

    def order(move: Move) -> tuple[int, int]:
        if isinstance(move, Hit | Discard):
            return 1 + isinstance(move, Discard), places[move.card]
        return (3, move.target) if isinstance(move, Skip) else (0, 0)

    def opening(any_one: Open) -> Move:
        if isinstance(advised, Open):
            return advised
        return best_opening_in(view) or any_one

    return [opening(move) if type(move) is Open else move for move in sorted(view.legal, key=order)]


def show_table(screen: Screen, view: View, occupants: Occupants) -> None:
    screen.line()
    if view.tie_break:
        screen.say("terminal.tie_break", round=view.round)
    for seat, each in enumerate(occupants):
        facts = ", ".join([*_facts(screen, view, seat), *remarks(screen, each)])
        screen.line(f"{each.name(screen)}: {facts}", style="bold" if seat == view.seat else "")
        for number, meld in enumerate(view.melds):
            if meld.owner == seat:
                group = {"number": number, "cards": meld, "takes": _takes(screen, meld)}
                screen.line(screen.words("terminal.group", **group), indent=2)
    if view.stage is not Stage.PLAY:
        screen.say("terminal.piles", card=view.discards[-1], count=view.draw_pile)


def show_hand(screen: Screen, view: View, by_color: bool) -> None:
    cards = format_cards(_sorted(view.hand, by_color))
    screen.flow([screen.words("terminal.hand"), cards], gap=" ")


def show_moves(screen: Screen, view: View, listed: Sequence[Move]) -> None:
    """Print the numbered menu of moves. To save space, the word "discard" is printed only once."""
    if view.stage is Stage.CHOOSE:
        screen.say("refusal.choose_first")
        for number in view.players[view.turn].left:
            phase = screen.words("terminal.choice", phase=view.rules.phases[number - 1])
            screen.line(f"{number}) {phase}", indent=2)
        return
    numbered = list(enumerate(listed, 1))
    others = [(n, move) for n, move in numbered if not isinstance(move, Discard | Skip)]
    discards = [f"{n}) {move.card}" for n, move in numbered if isinstance(move, Discard)]
    skips = [(n, move) for n, move in numbered if isinstance(move, Skip)]
    screen.flow([f"{n}) {spoken(screen, view, move)}" for n, move in others], indent=2)
    if discards:
        screen.flow([screen.words("move.discard", card="").strip() + ":", *discards], indent=2)
    screen.flow([f"{n}) {spoken(screen, view, move)}" for n, move in skips], indent=2)


def spoken(screen: Screen, view: View, move: Move) -> str:
    """Return the move as the text that a player could type for it in the screen's language."""
    match move:
        case Choose():
            return screen.words("move.choose", number=move.phase)
        case Take():
            return screen.words("move.take", card=view.discards[-1])
        case Open():
            return screen.words("move.open", groups=groups_of(move))
        case Hit():
            end = screen.words(f"move.{move.end}") if move.end else ""
            return screen.words("move.hit", card=move.card, group=move.meld, end=end).strip()
        case Discard():
            return screen.words("move.discard", card=move.card)
        case Skip():
            return screen.words("move.skip", name=view.players[move.target].name)
    return screen.words("move.draw")


def _facts(screen: Screen, view: View, seat: int) -> Iterator[str]:
    player = view.players[seat]
    if not player.playing:
        yield standing_in_words(screen, view.rules, player)
        return
    key = "terminal.phase_open" if player.opened else "terminal.phase_goal"
    if player.goal is None:
        yield screen.words("terminal.to_choose")
    else:
        yield screen.words(key, phase=player.goal, goal=view.phase_of(seat))
    if view.rules.in_any_order:
        yield progress(screen, view.rules, player)
    yield screen.words("terminal.cards", count=player.cards)
    if view.rules.scored:
        yield screen.words("terminal.points", count=player.points)
    if player.skips:
        yield screen.words("terminal.skips", count=player.skips)


def _takes(screen: Screen, meld: Meld) -> str:
    return screen.words(
        f"takes.{meld.kind}" if meld.places else "terminal.takes_nothing", **meld.needs
    )


def _sorted(hand: Sequence[Card], by_color: bool) -> list[Card]:
    colors = [*Color, None]
    return sorted(hand, key=lambda card: (colors.index(card.color) * by_color, card.index))
