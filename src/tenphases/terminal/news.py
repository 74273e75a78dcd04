"""Printing what has happened at a server's table since the client last fetched it."""

from tenphases.client.views import Json
from tenphases.engine.events import latest_turn
from tenphases.engine.view import RoundResult, View
from tenphases.terminal import story
from tenphases.terminal.occupants import Occupant, Occupants, Presence
from tenphases.terminal.rulebook import rules_in_brief
from tenphases.terminal.screen import Screen


def occupants_at(table: Json, view: View) -> Occupants:
    """Return who is in each seat of the table from which that view was read."""
    return tuple(
        Occupant(
            id=seat["id"],
            player=view.players[number],
            presence=Presence.of(view, number),
            head_start=seat["head_start"],
            is_late=seat["late"],
            bot=None if seat["has_left"] else seat["bot"],
            has_stand_in=seat["has_left"],
        )
        for number, seat in enumerate(table["seats"])
    )


class News:
    """A narrator that remembers the last view of a table, and prints what has happened since."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._told: View | None = None
        self._occupants: Occupants = ()
        self._state: object = None

    def is_behind(self, table: Json) -> bool:
        """Return whether the table has changed in a way that `tell` has not yet printed."""
        return self._state != _state_of(table)

    def tell(self, table: Json, view: View) -> None:
        screen, old, before = self.screen, self._told, self._occupants
        occupants = occupants_at(table, view)
        self._told, self._occupants, self._state = view, occupants, _state_of(table)
        events, result = view.events, view.last_round
        if old is None:
            screen.line(rules_in_brief(screen.language, view.rules))
            story.tell_players(screen, occupants)
            story.tell_deal(screen, view, occupants)
            events = events[-3 * len(view.players) :]
        elif old.round == view.round:
            story.tell_changes(screen, view.rules, before, occupants)
            if events[: len(old.events)] != old.events:
                screen.say("event.undo", name=occupants[view.turn].name(screen))
            events = events[len(old.events) :]
        else:
            if result and view.winner is None:
                self._tell_end(old, result, before if result.round == old.round else occupants)
            story.tell_changes(screen, view.rules, before, occupants)
            story.tell_deal(screen, view, occupants)
        for event in events:
            story.tell_event(screen, occupants, event)
        if view.winner is not None and result and old and old.winner is None:
            story.tell_round(screen, view.rules, occupants, result)

    def _tell_end(self, old: View, result: RoundResult, occupants: Occupants) -> None:
        """Print the events of a round's last turn that are not yet printed, and its result."""
        is_begun = (old.round, old.stage, old.turn) == (
            result.round,
            "play",
            result.last_turn[0].seat,
        )
        for event in result.last_turn[len(latest_turn(old.events)) if is_begun else 0 :]:
            story.tell_event(self.screen, occupants, event)
        story.tell_round(self.screen, old.rules, occupants, result)


def _state_of(table: Json) -> object:
    """Return the parts of a table's JSON that change when there is news: move count and players."""
    seats = [(seat["id"], seat["has_left"]) for seat in table["seats"]]
    return table["ply"], table["roster"], seats
