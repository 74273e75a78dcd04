"""Commands and queries for a game in play: moves, undo, hints, the record and the log."""

from tenphases.engine.moves import Move
from tenphases.engine.record import Record
from tenphases.engine.refusals import IllegalMove
from tenphases.engine.view import View
from tenphases.rooms.base.refusals import Conflict, Forbidden
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.seating import Power
from tenphases.rooms.games.solo import Help
from tenphases.rooms.tables.entries import GameEnded, HintUsed, MovesUndone, TimerResumed
from tenphases.rooms.tables.table import Table


def move(table: Table, caller: Caller, text: str, ply: int) -> Change:
    """Return the entries for the caller's move, or none if it was already made at `ply`.

    Raise `Conflict` if `ply` is out of date, and `IllegalMove` if the move is not allowed.
    """
    seat = _number_with_hand(table, caller)
    match, sent = table.started(), Move.parse(text)
    if match.has(ply, seat, sent):
        return []
    if ply != match.ply:
        raise Conflict("stale_ply", ply=match.ply)
    _check_turn(table, caller)
    made = match.entry_for(sent, caller.random, table.circle.step)
    # Store the timer as the player saw it. If no timer was running for them, it starts now.
    timer = table.timer_entries(caller.attendance.timer_started or caller.now, caller.now)
    return [*table.played_with(caller), *timer, made]


def undo(table: Table, caller: Caller, ply: int) -> Change:
    seat, match = _number_with_hand(table, caller), table.started()
    if match.has(ply, seat, None):
        return []
    if not (moves := table.undoable(seat)):
        raise Conflict("nothing_to_undo")
    if ply != match.ply:
        raise Conflict("stale_ply", ply=match.ply)
    return [MovesUndone(ply, seat, moves)]


def resume(table: Table, caller: Caller) -> Change:
    table.seat_of(caller)
    return [TimerResumed()] if table.is_paused else []


def end(table: Table, caller: Caller) -> Change:
    by = table.check_host(caller, Power.END)
    table.started()
    return [] if table.lineup.status.is_over else [GameEnded(by)]


def own_view(table: Table, caller: Caller) -> View:
    seat = _number_with_hand(table, caller)
    return table.started().game.view(seat)


def view_for_hint(table: Table, caller: Caller) -> View:
    view = own_view(table, caller)
    if not table.has_hints(view.seat):
        raise Forbidden("hints_off")
    _check_turn(table, caller)
    return view


def note_hint(table: Table, _: Caller) -> Change:
    """Return the entry that records the first hint of a solo game, or else no entries."""
    return [HintUsed()] if table.solo and Help.HINTS not in table.solo.helps else []


def finished_record(table: Table, _: Caller) -> bytes:
    """Return the game's record as JSON, with only the rounds that are over."""
    if table.game:
        return table.transcript.record(table.game.record(finished_only=True), table.taken_over)
    bots = [seat.bot for seat in table.seats]
    head_start = [table.head_start_of(seat.taken) for seat in table.seats]
    return table.transcript.record(Record(table.rules, table.names, bots, [], head_start), {})


def round_log(table: Table, _: Caller) -> bytes:
    """Return the public events of the current round as JSON."""
    view = table.game.view() if table.game else None
    number, events = (view.round, view.events) if view else (0, ())
    return table.transcript.log(number, events, table.turns.timed_events)


def _number_with_hand(table: Table, caller: Caller) -> int:
    """Return the caller's seat number. Raise `Forbidden` if its hand is hidden from them."""
    if (seat_id := table.seat_of(caller).id) in table.seating.hidden_hands:
        raise Forbidden("hand_hidden")
    return table.number_of(seat_id)


def _check_turn(table: Table, caller: Caller) -> None:
    if table.on_turn is None:
        raise IllegalMove("game_over")
    if table.on_turn is not table.seat_of(caller):
        raise IllegalMove("not_your_turn")
