"""Calls to every operation, on rooms of a given size. An operation's last call is the one timed."""

import json
from datetime import date
from functools import cache
from random import Random
from typing import NamedTuple

from tenphases import Rules, simulate
from tenphases.engine.phase_lists import STANDARD
from tenphases.engine.rules import MOST_PHASES, MOST_PLAYERS
from tenphases.rooms import limits
from tests.coach.test_puzzles import STORED as PUZZLE


class Size(NamedTuple):
    seats: int
    phases: int
    moves: int
    pad_players: int
    pad_rounds: int
    members: int
    games: int
    tokens: int
    text: str


USUAL = Size(4, 10, 300, 4, 20, 6, 30, 5, "\n".join(f"{n}. run of {n + 2}" for n in range(1, 9)))
LARGE = Size(
    *(MOST_PLAYERS, MOST_PHASES, 3_000, limits.PAD_PLAYERS, limits.PAD_ROUNDS),
    *(limits.CIRCLE_MEMBERS, 1_000, limits.TOKENS_TO_TRY, "a:\n" * 3_300),
)


def rules_of(size):
    return {"preset": "classic", "phases": [str(STANDARD[n % 10]) for n in range(size.phases)]}


def tokens_ending_with(token, size):
    return [f"{n:043}" for n in range(size.tokens - 1)] + [token]


def a_table(ask, size):
    rules = rules_of(size)
    ask("make_screen_table", rules=rules)
    code, host = ask("make_table", name="Аня", rules=rules, settings={"hints": True}).values()
    tokens, table = [host], {"code": code}
    tokens += [ask("add_seat", **table, name=f"P{n}")["token"] for n in range(1, size.seats - 1)]
    ask("remove_seat", host, **table, seat_id=ask("add_seat", host, **table, bot="easy")["id"])
    ask("change_seat", host, **table, seat_id=0, name="Анна")
    last = ask("add_seat", **table, name="Last")
    tokens.append(last["token"])
    ask.follow("table", code, host)
    ask("change_table", host, **table, rules=rules)
    seen = ask("start_game", host, **table)
    while seen["ply"] < size.moves:
        token = tokens[seen["turn"]]
        seen = ask("make_move", token, **table, move="draw", ply=seen["ply"])
        seen = ask("make_move", token, **table, move=seen["legal"][-1], ply=seen["ply"])
    seen = ask("undo_move", token, **table, ply=seen["ply"])
    for name in ("show_table", "give_hint", "list_openings", "resume_timer", "show_log"):
        ask(name, token, **table)
    ask("show_record", **table), ask("save_record", **table)
    ask("react", host, **table, reaction="wow")
    ask("summarize_table", **table, tokens=tokens_ending_with(host, size))

    idle = tokens[seat := 1 if seen["turn"] != 1 else 2]
    ask("allow_hints", host, **table, seat_id=seat)
    ask("withdraw_hints", host, **table, seat_id=seat)
    ask("hand_to_bot", idle, **table, seat_id=seat)
    ask("take_from_bot", idle, **table, seat_id=seat)
    ask("play_by_program", idle, **table), ask("play_in_person", idle, **table)
    claim = ask("claim_seat", **table, seat=seat)
    ask("cancel_claim", claim["token"], **table, claim_id=claim["id"])
    claim = ask("claim_seat", **table, seat=seat)
    ask("answer_claim", idle, **table, claim_id=claim["id"], approve=False)
    idle = ask("redeem_seat_ticket", **table, **ask("issue_seat_ticket", idle, **table))["token"]
    ask("leave_game", idle, **table, bot=False)
    person, token = ask("ask_to_join", **table, name="Late").values()
    ask("withdraw_join_request", token, **table, person=person)
    person, _ = ask("ask_to_join", **table, name="Later").values()
    ask("answer_join_request", host, **table, person=person, approve=False)
    ask("return_to_game", idle, **table, seat_id=seat)
    ask("leave_game", idle, **table), ask("go_on_without", host, **table, seat_id=seat)
    ask("end_game", host, **table), ask("rematch", host, **table)
    ask("make_circle_of_table", host, **table)
    ask("delete_table", host, **table), ask("restore_table", host, **table)


def enter_rounds(ask, pad, token, players, rounds):
    """Enter rounds in which few open, so that nobody wins."""
    random = Random(rounds)
    for n in range(1, rounds + 1):
        results = [
            {"opened": (n + seat) % 25 == 0, "points": 5 * random.randint(1, 20)}
            for seat in range(players)
        ]
        ask("enter_round", token, **pad, n=n, results=results)
    return results


def a_pad(ask, size):
    players = [f"Игрок {n}" for n in range(size.pad_players - 1)]
    code, keeper = ask("make_pad", players=players, rules=rules_of(size)).values()
    pad, late = {"code": code}, len(players)
    ask.follow("pad", code, keeper)
    results = enter_rounds(ask, pad, keeper, len(players), size.pad_rounds)
    removed = ask("remove_round", keeper, **pad, n=size.pad_rounds)["removed_rounds"][0]
    ask("restore_round", keeper, **pad, removal=removed["id"])
    ask("add_player", keeper, **pad, name="Late")
    ask("change_player", keeper, **pad, seat=late, name="Later")
    ask("change_pad", keeper, **pad, dealer=1)
    # The dearest entry is a correction of the first round, after which all are counted again.
    ask("enter_round", keeper, **pad, n=1, results=results)
    for name in ("show_pad", "export_pad", "export_workbook", "end_pad", "resume_pad"):
        ask(name, keeper, **pad)
    ask("summarize_pad", **pad, tokens=tokens_ending_with(keeper, size))
    ask("remove_player", keeper, **pad, seat=late)
    ask("redeem_pad_ticket", **pad, **ask("issue_pad_ticket", keeper, **pad))
    ask("keep_circle_pad", keeper, **pad), ask("next_pad", keeper, **pad)
    ask("make_circle_of_pad", keeper, **pad, seat=0)
    ask("delete_pad", keeper, **pad), ask("restore_pad", keeper, **pad)


def a_circle(ask, size):
    code, ann, _ = ask("make_circle", name="Sundays", member="Ann").values()
    circle, tokens = {"code": code}, [ann]
    ask("add_member", ann, **circle, name="Gran", phone=False)
    tokens += [None]
    tokens += [ask("add_member", **circle, name=f"M{n}")["token"] for n in range(2, size.members)]
    for n in range(size.games):
        pair = [0, 1 + n % (size.members - 1)]
        pad = ask("make_circle_pad", ann, **circle, members=pair, rules={"phases": ["set2"]})
        ask.quietly(
            "enter_round", ann, **pad, n=1, results=[{"opened": n % 2 == s} for s in (0, 1)]
        )
    table = ask("make_circle_table", ann, **circle, members=[0, 1, 2, 3])
    ask("change_companion", ann, **table, seat_id=1, person=3)
    ask("show_circle", ann, **circle), ask("show_circle", ann, **circle)
    ask("show_member_results", ann, **circle, member=0)
    kept = tokens_ending_with(ann, size)
    ask("list_own_games", tokens=[{"room": code[:12], "token": each} for each in kept])
    ask("change_member", ann, **circle, member=0, name="Анна")
    result = {"score": {"turns": 9, "points": 0}, "helps": [], "late": False}
    ask("post_daily_result", ann, **circle, day=str(date.today()), **result)
    ask("show_daily_board", ann, **circle)

    def hand_over(member):
        """The founder lets a new phone in for a member who has never been here."""
        claim = ask("claim_member", **circle, member=member)
        ask("answer_member_claim", ann, **circle, claim_id=claim["id"], approve=True)
        return tokens[member]

    ask("reclaim_seat", hand_over(2), **table), ask("reclaim_member", hand_over(3), **circle)
    ask("accept_handover", hand_over(4), **circle)
    claim = ask("claim_member", **circle, member=1)
    ask("cancel_member_claim", claim["token"], **circle, claim_id=claim["id"])
    ask("issue_link_back", ann, **circle, member=1)
    ask("drop_phone", tokens[3], **circle, member=3)
    ask("remove_member", ann, **circle, member=5), ask("restore_member", ann, **circle, member=5)
    ask("merge_members", ann, **circle, member=5, into=4)
    ticket = ask("issue_member_ticket", ann, **circle)
    ann = ask("redeem_member_ticket", **circle, **ticket)["token"]
    ask("change_circle", ann, **circle, name="Mondays"), ask("replace_link", ann, **circle)
    ask("delete_circle", ann, code=code[:12]), ask("restore_circle", ann, code=code[:12])


@cache
def record_of(size):
    rules, bots = Rules.from_json(rules_of(size)), ["beginner", *["easy"] * (size.seats - 1)]
    return json.dumps(simulate(bots, 1, 41, rules=rules, records=True).rows[0]["record"])


def no_room(ask, size):
    file = record_of(size)
    ask("summarize_record", file=file), ask("replay", file=file, round=2)
    ask("review", file=file)
    ask("review_seat", file=file, seat=0), ask("measure_luck", file=file)
    ask("retry", file=file, round=size.phases, move=1, moves="draw")
    ask("try_puzzle", puzzle=PUZZLE, moves=["draw"])
    ask("make_solo_table", name="Ann", game="daily", key="2027-03-08")
    ask("show_path"), ask("show_par", day="2027-03-08"), ask("describe_server")
    ask("read_list", text=size.text, may_be_refused=True)
    ask("check_rules", rules={"phases": size.text}, may_be_refused=True)
    phase = "set3+run4" if size is USUAL else "colorrun2+run2+parity2+color2+set2"
    ask("find_nearest", cards="R5 B5 W G2 G3 Y7 Y8 R9 B12 G12 R1", phase=phase)


def call_everything(ask, size):
    for scenario in (a_table, a_pad, no_room, a_circle):
        scenario(ask, size)
