"""The commands of a pad's keeper that concern its rounds, and the pad as a whole."""

from collections.abc import Sequence
from dataclasses import replace

from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import FEWEST_PLAYERS, Rules
from tenphases.rooms import limits
from tenphases.rooms.entries import Entry
from tenphases.rooms.names import distinct_name
from tenphases.rooms.pads.entries import (
    EndedChanged,
    PadMade,
    RoundEntered,
    RoundRemoved,
)
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.scoring import PadRound
from tenphases.rooms.refusals import Conflict, Forbidden
from tenphases.rooms.room import Caller, Change, Deletion


def first_entries(players: Sequence[str], rules: Rules, token_hash: str) -> list[Entry]:
    if not FEWEST_PLAYERS <= len(players) <= limits.PAD_PLAYERS:
        raise Refusal("player_count", least=FEWEST_PLAYERS, most=limits.PAD_PLAYERS)
    names: list[str] = []
    for typed in players:
        names.append(distinct_name(typed, names))
    return [PadMade(rules, tuple(names), token_hash)]


def enter_round(pad: Pad, caller: Caller, number: int, played: PadRound) -> Change:
    """Add the next round, or correct an earlier one."""
    pad.holder_of(caller)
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
    pad.holder_of(caller)
    if number < max(len(pad.rounds), 1):
        raise Conflict("not_last_round")
    return [RoundRemoved(number)] if number == len(pad.rounds) else []


def end(pad: Pad, caller: Caller, ended: bool) -> Change:
    """End it early, or go on after all."""
    pad.holder_of(caller)
    if ended == pad.is_stopped:
        return []
    if ended and _has_winner(pad):
        raise Conflict("game_over")
    return [EndedChanged(ended)]


def check_unclaimed(pad: Pad, caller: Caller) -> None:
    """A pad that is deleted or handed on cannot be taken back by the member's old token."""
    if pad.has_claimed_membership(pad.holder_of(caller), caller.now):
        raise Forbidden("claimed_member")


def delete(pad: Pad, caller: Caller) -> Change:
    check_unclaimed(pad, caller)
    return Deletion()


def _has_winner(pad: Pad) -> bool:
    return pad.progress().races[-1].winner is not None


def _check_round(pad: Pad, played: PadRound) -> None:
    results = played.results
    if not pad.founders <= len(results) <= len(pad.players) or not any(results):
        raise Refusal("results_count", players=len(pad.players))
    for seat, result in enumerate(results):
        if result and result.phase not in (None, *range(1, len(pad.rules.phases) + 1)):
            raise Refusal("no_such_phase", last=len(pad.rules.phases), seat=seat)
    openers = {seat: each for seat, each in enumerate(results) if each and each.opened}
    if played.first is not None and played.first not in openers:
        raise Refusal("first_did_not_open")
    if played.out is not None and (played.out not in openers or openers[played.out].points):
        raise Refusal("could_not_go_out")
