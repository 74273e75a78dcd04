"""Commands that create a score pad, enter, remove and restore its rounds, and end its game."""

from collections.abc import Sequence
from dataclasses import replace

from tenphases.engine.entrants import checked_starts
from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import FEWEST_PLAYERS, Rules
from tenphases.rooms import limits
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.base.refusals import Conflict
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.entries import HeadStartKept, PersonAdded
from tenphases.rooms.circles.looks import free_look
from tenphases.rooms.circles.person import Person
from tenphases.rooms.circles.seating import Power
from tenphases.rooms.pads.entries import (
    EndedChanged,
    PadMade,
    RoundEntered,
    RoundRemoved,
)
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.scoring import PadRound


def first_entries(
    circle_id: str,
    rules: Rules,
    owner: int,
    known: Sequence[Person],
    newcomers: Sequence[str],
    next_id: int,
    head_starts: Sequence[int] | None = None,
) -> list[Entry]:
    """Return the entries that create a pad for the circle's `known` people and for `newcomers`.

    `newcomers` are names, and each becomes a person with an id from `next_id` on. `head_starts`
    says how many phases each player begins with completed. Without it, each known person has the
    number that they were last given.
    """
    if not FEWEST_PLAYERS <= len(known) + len(newcomers) <= limits.PAD_PLAYERS:
        raise Refusal("player_count", least=FEWEST_PLAYERS, most=limits.PAD_PLAYERS)
    players: list[Person | PersonAdded] = [*known]
    for person_id, typed in enumerate(newcomers, next_id):
        name = distinct_name(typed, [each.name for each in players])
        look = free_look([each.look for each in players])
        players.append(PersonAdded(person_id, name, look, by=owner))
    names, ids, looks = zip(*[(each.name, each.id, each.look) for each in players], strict=True)
    added = [each for each in players if isinstance(each, PersonAdded)]
    usual = [min(each.head_start, rules.most_head_start) for each in known] + [0] * len(added)
    given = usual if head_starts is None else head_starts
    checked_starts(rules, given, None, len(players))
    changes = zip(ids, usual, given, strict=True)
    kept = [HeadStartKept(id_, new) for id_, old, new in changes if new != old]
    ahead = tuple(given) if any(given) else None
    return [*added, *kept, PadMade(circle_id, rules, names, ids, owner, looks, ahead)]


def enter_round(pad: Pad, caller: Caller, number: int, played: PadRound) -> Change:
    """Return the entries that add round `number` to the pad, or correct it if it exists."""
    pad.check_keeper(caller)
    entries = _entering(pad, number, played)
    return [*pad.played_with(caller), *entries] if entries else []


def restore_round(pad: Pad, caller: Caller, removal: int) -> Change:
    """Return the entry that puts a removed round back under its old number.

    `removal` is the version of the pad at which the round was removed. The caller must be the pad's
    scorekeeper or creator, or the circle's founder.
    """
    if pad.circle.asker(caller).id not in (pad.seating.owner, pad.circle.founder):
        pad.check_keeper(caller)
    removed = pad.removed_rounds(caller.now).get(removal)
    entries = _entering(pad, removed.number, removed.played) if removed else []
    return [replace(each, is_put_back=True) for each in entries]


def _entering(pad: Pad, number: int, played: PadRound) -> list[RoundEntered]:
    if not 1 <= number <= len(pad.rounds) + 1:
        raise Refusal("no_such_round", next=len(pad.rounds) + 1)
    if number > limits.PAD_ROUNDS:
        raise Refusal("too_many_rounds", most=limits.PAD_ROUNDS)
    if not pad.rules.in_any_order:
        unnamed = tuple(each and replace(each, phase=None) for each in played.results)
        played = replace(played, results=unnamed)
    for removed in {*played.seats} & {*pad.left} - {*pad.order}:
        played = played.without(removed)
    _check_round(pad, played)
    if pad.rounds[number - 1 : number] == [played]:
        return []
    if number > len(pad.rounds) and (pad.is_stopped or _has_winner(pad)):
        raise Conflict("game_over")
    question = pad.count([*pad.rounds[: number - 1], played]).question
    if question and question.round == number:
        raise Refusal(question.code, seats=question.seats)
    return [RoundEntered(number, played.results, played.first, played.out)]


def remove_round(pad: Pad, caller: Caller, number: int) -> Change:
    pad.check_keeper(caller)
    if number < max(len(pad.rounds), 1):
        raise Conflict("not_last_round")
    return [RoundRemoved(number)] if number == len(pad.rounds) else []


def end(pad: Pad, caller: Caller, ended: bool) -> Change:
    """End the pad's game early, or with `ended` false, resume a game that was ended early."""
    by = pad.check_power(caller, Power.END)
    if ended == pad.is_stopped:
        return []
    if ended and _has_winner(pad):
        raise Conflict("game_over")
    return [EndedChanged(ended, by)]


def _has_winner(pad: Pad) -> bool:
    return pad.progress().races[-1].winner is not None


def _check_round(pad: Pad, played: PadRound) -> None:
    results = played.results
    if not pad.first_players <= len(results) <= len(pad.players) or not any(results):
        raise Refusal("results_count", players=len(pad.players))
    for seat, result in enumerate(results):
        if result and result.phase not in (None, *range(1, len(pad.rules.phases) + 1)):
            raise Refusal("no_such_phase", last=len(pad.rules.phases), seat=seat)
    openers = {seat: each for seat, each in enumerate(results) if each and each.opened}
    if played.first is not None and played.first not in openers:
        raise Refusal("first_did_not_open")
    if played.out is not None and (played.out not in openers or openers[played.out].points):
        raise Refusal("could_not_go_out")
