"""The page's count of unsent rounds, against the engine's once they are stored."""

import json
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, replace
from itertools import combinations_with_replacement
from random import Random

from tenphases import Rules
from tenphases.engine.cards import DECK, HAND_SIZE
from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.room import Caller
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.entries import CircleMade, PersonAdded
from tenphases.rooms.circles.game_display import CirclePart
from tenphases.rooms.pads import keeper, players
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.points import hand_points
from tenphases.rooms.pads.scoring import PadResult, PadRound
from tenphases.rooms.pads.views import pad_part, round_facts
from tenphases.text import say

KEEPER = Caller("key", 0, Random(0), is_away=lambda _: False)
PROJECT = """async (cases) => {
    const {release} = document.documentElement.dataset;
    const {project} = await import(`/static/${release}/pad/projection.js`);
    return JSON.stringify(JSON.parse(cases).map(([pad, unsent]) => project(pad, unsent)));
}"""
CHECK_POINTS = """async ([pads, typed]) => {
    const {release} = document.documentElement.dataset;
    const points = await import(`/static/${release}/pad/points.js`);
    return JSON.stringify(pads.map((pad) => [
        typed.map((each) => points.objectionTo(pad, each)),
        [...points.possibleTotals(pad)].sort((a, b) => a - b),
        points.cheapestHand(pad),
    ]));
}"""
SWITCHES = [{"winner": name} for name in ("first_to_open", "first_out", "fewest_points")]


def new_pad(names, rules):
    pad = Pad("PAD")
    pad.circle = Circle("CIRCLE")
    pad.circle.add([CircleMade(0, pad.code), PersonAdded(0, "Keeper", 0, KEEPER.token_hash)], 0)
    add(pad, keeper.first_entries(pad.circle.code, rules, 0, [], names, next_id=1))
    return pad


def seen(pad):
    rounds = [asdict(facts.view()) for facts in round_facts(pad)]
    rest = asdict(pad_part(pad, CirclePart(None, "", 0, []), 0))
    return json.loads(json.dumps({**rest, "rounds": rounds}))


def add(pad, entries):
    for room, is_circle in ((pad.circle, True), (pad, False)):
        if own := [each for each in entries if each.is_for_circle == is_circle]:
            room.add(own, 0)


def do(pad, command, *arguments):
    change = command(pad, KEEPER, *arguments)
    add(pad, getattr(change, "change", change))


def random_round(random, view):
    """Few kinds of total, so that ties are common."""
    results = [
        PadResult(
            random.random() < 0.7, random.choice([0, 0, 5, None]), random.choice(p["choices"])
        )
        if p["playing"] and (seat == view["dealer"] or random.random() < 0.9)
        else None
        for seat, p in enumerate(view["players"])
    ]
    openers = [seat for seat, each in enumerate(results) if each and each.opened]
    outs = [seat for seat in openers if not results[seat].points]
    return PadRound(tuple(results), random.choice([*openers, None]), random.choice([*outs, None]))


def rearrange(random, pad):
    seat = random.choice(pad.order)
    command = random.choice(
        [
            (players.add_player, "Late", None, players.StartChange(random.randint(1, 2), 5)),
            (players.change_player, seat, players.PlayerChange(head_start=random.randint(0, 2))),
            (players.change_player, seat, players.PlayerChange(playing=seat in pad.left)),
            (players.arrange, random.sample(pad.order, len(pad.order)), seat),
            (players.remove_player, len(pad.players) - 1),
        ]
    )
    with suppress(Refusal):
        do(pad, *command)


def cases(seed, switches):
    """Each is a pad, the rounds entered since, and every way in which the engine may count them."""
    random = Random(seed)
    rules = Rules.preset("home", phases=["set3", "run4", "run5"], **switches)
    pad = new_pad("ABCD"[: 2 + seed % 3], rules)
    stored, unsent = seen(pad), {}
    for _ in range(12):
        if random.random() < 0.3:
            rearrange(random, pad)
            stored, unsent = seen(pad), {}
        is_correction = stored["rounds"] and random.random() < 0.2
        number = random.randint(1, len(stored["rounds"])) if is_correction else len(pad.rounds) + 1
        played = random_round(random, seen(pad))
        waiting = sorted((unsent | {number: asdict(played)}).items())
        case = stored, [{"round": n, "entry": entry} for n, entry in waiting]
        try:
            do(pad, keeper.enter_round, number, played)
        except Refusal as refusal:
            if refusal.code.startswith("who_") and not is_correction:
                yield case, None, possible_winners(pad, number, played)
            continue
        unsent = dict(waiting)
        if not (view := seen(pad))["question"]:
            yield case, view, {view["winner"]} - {None}


def possible_winners(pad, number, played):
    """By giving every answer that the pad offers."""
    try:
        do(twin := deepcopy(pad), keeper.enter_round, number, played)
    except Refusal as question:
        field = {"who_opened_first": "first", "who_went_out": "out"}[question.code]
        answers = [replace(played, **{field: seat}) for seat in question.details["seats"]]
        return set().union(*(possible_winners(pad, number, each) for each in answers))
    return {seen(twin)["winner"]}


def test_the_page_counts_unsent_rounds_as_the_engine_will(stage):
    rule_sets = [
        switches | {"phase_order": order, "card_points": values}
        for switches in [*SWITCHES, {"always_advance": True}]
        for order, values in (("fixed", {}), ("any", {"wild": 21}), ("fixed", {"low": 0}))
    ]
    every = [case for switches in rule_sets for seed in range(21) for case in cases(seed, switches)]
    page = stage.visit().page
    shown = json.loads(page.evaluate(PROJECT, json.dumps([case for case, *_ in every])))
    for (case, view, winners), projected in zip(every, shown, strict=True):
        assert (set(projected["likely"]), projected["winner"]) == (winners, None), case
        for field in ("players", "standings", "tied", "dealer", "next_round") if view else ():
            assert projected[field] == view[field], (field, case)
        for field in ("ranking", "leaders", "last_placed") if view and not winners else ():
            assert projected[field] == view[field], (field, case)
        for ours, theirs in zip(projected["rounds"], view["rounds"] if view else (), strict=False):
            fields = ("standings", "tie_break", "ignored", "dealer")
            assert [ours[name] for name in fields] == [theirs[name] for name in fields], case
    assert sum(len(winners) == 1 for *_, winners in every) > 100
    assert sum(len(winners) > 1 for *_, winners in every) > 10
    assert sum(bool(view and view["tied"]) for _, view, _ in every) > 10


def objection(points, values, decks):
    try:
        hand_points(points, None, values, decks)
    except Refusal as refusal:
        return say("en", f"refusal.{refusal.code}", **refusal.details)
    return False


def totals_of_hands(size, values, decks):
    deck = [values.of([card]) for card in DECK * decks]
    hands = combinations_with_replacement({*deck}, size)
    return {sum(hand) for hand in hands if all(hand.count(n) <= deck.count(n) for n in {*hand})}


def test_the_page_checks_typed_points_as_the_backend_will(stage):
    changes = [{}, {"wild": 21}, {"low": 4, "high": 6, "skip": 0, "wild": 30}]
    changes.append({"low": 0, "high": 0, "skip": 0, "wild": 0})
    rule_sets = [Rules.preset("classic", card_points=each) for each in changes]
    pads = [new_pad(names, rules) for rules in rule_sets for names in ("AB", "ABCDEFGH")]
    views, typed = [*map(seen, pads)], [*range(-5, 310)]
    me = stage.visit()
    me.sees("door.pad")  # by then it has its words
    shown = json.loads(me.page.evaluate(CHECK_POINTS, [views, typed]))
    for pad, view, (objections, totals, cheapest) in zip(pads, views, shown, strict=True):
        deck = pad.rules.card_points, view["decks"]
        by_size = [totals_of_hands(size, *deck) for size in range(HAND_SIZE + 1)]
        assert objections == [objection(points, *deck) for points in typed]
        assert (totals, cheapest) == (sorted(set().union(*by_size)), min(by_size[-1]))
