"""One set of scenarios, run on a server and in a browser, must get the same answers."""

import json
import re
import secrets
from datetime import date
from urllib.parse import quote

import pytest

from tenphases.rooms.operations import OPERATIONS
from tests.coach.test_puzzles import STORED as PUZZLE
from tests.needs import ROOT
from tests.server.people import eventually, http, next_move
from tests.servers import SeededServer

IN_A_BROWSER = """async (api, [name, request, token]) => {
    if (request.file) request.file = new Blob([request.file]);
    const answer = await api.call(name, request, token).catch(({code, message, details}) => (
        {refused: {code, message, details}}));
    return answer?.base64 ? [...atob(answer.base64)].map((c) => c.charCodeAt(0)) : answer;
}"""
FOLLOW = """({backend}, [code, token]) => void backend.follow("table", code,
    {hello: () => ({token}), onmessage() {}, onchange() {}, onrefused() {}})"""


class Script:
    """It notes each answer, with codes and secrets numbered, as they are left to chance."""

    def __init__(self):
        self.answers, self._secrets = [], []

    def __call__(self, name, token=None, /, **request):
        body = OPERATIONS[name].parameters.get("body")
        if body and hasattr(body.annotation, "attempt"):  # the page would add one of its own
            request["attempt"] = secrets.token_hex(16)
        answer = self.send(name, request, token)
        if isinstance(answer, dict):
            found = [answer[key] for key in ("code", "token", "ticket") if answer.get(key)]
            self._secrets += [each for each in found if each not in self._secrets]
        noted = re.sub(r'"away": true', '"away": false', json.dumps(answer, sort_keys=True))
        noted = re.sub(r'(\b|_)(at|until)": [\d.]+', r'\1\2": 0', noted)
        noted = re.sub(r'"(circle|circle_id|id)": "\w{12}"', r'"\1": "ID"', noted)
        for number, secret in enumerate(self._secrets):
            noted = noted.replace(secret, f"#{number}")
        self.answers.append((name, json.loads(noted)))
        return answer

    def follow(self, code, token):
        pass


class OnAServer(Script):
    def __init__(self, url):
        super().__init__()
        self.url = url

    def send(self, name, request, token):
        operation, rest = OPERATIONS[name], dict(request)
        path = re.sub(r"\{(\w+)\}", lambda field: quote(str(rest.pop(field[1]))), operation.path)
        query = {key: rest.pop(key) for key in operation.parameters.keys() - {"file"} & {*rest}}
        answer = http.request(
            operation.method,
            self.url + path,
            params=query,
            content=rest.get("file") or json.dumps(rest),
            headers={"Authorization": f"Bearer {token}"} if token else {},
        )
        if not answer.content or "content-disposition" in answer.headers:
            return list(answer.content) or None
        return answer.json() if answer.is_success else {"refused": answer.json()}


class InABrowser(Script):
    def __init__(self, tab):
        super().__init__()
        self.tab = tab

    def send(self, name, request, token):
        return self.tab.within("core/api.js", IN_A_BROWSER, [name, request, token])

    def follow(self, code, token):
        self.tab.within("core/backend.js", FOLLOW, [code, token])


def a_lobby(ask):
    about = ask.send("describe_server", {}, None)
    assert len(about["phase_lists"].pop("random")) == 10
    ask.answers.append(("describe_server", about))
    ask("check_rules", rules={"phases": ["run11"]}), ask("check_rules", rules="classic")
    ask("read_list", text="Наши фазы\n2. стрит из 7\n1. две пары"), ask("read_list", text="2 stes")
    ask("find_nearest", cards="R5 B5 W G2", phase="set3+run4", aside=["G2"])
    ask("make_table"), ask("make_table", name=" "), ask("make_table", name="A", settings={"x": 1})
    ask("make_screen_table", rules="classic")
    code, host = ask("make_table", name="Аня").values()
    guest = ask("add_seat", code=code, name="аня")["token"]
    for token, bot in [(guest, "easy"), (host, "genius"), (host, "easy"), (None, "easy")]:
        ask("add_seat", token, code=code, bot=bot)
    ask("play_by_program", guest, code=code), ask("play_in_person", guest, code=code)
    ask("change_seat", guest, code=code, seat_id=1, name="<b>Боря 👩</b>")
    ask("change_table", host, code=code.lower(), order=[2, 0, 1], rules="classic")
    ask("change_table", host, code=code, settings={"timer": 4_000_000})
    ask("make_move", host, code=code, move="draw", ply=0), ask("show_record", code=code)
    ticket = ask("issue_seat_ticket", guest, code=code)
    moved = ask("redeem_seat_ticket", code=code, **ticket)["token"]
    ask("redeem_seat_ticket", code=code, **ticket), ask("show_table", guest, code=code)
    claim = ask("claim_seat", code=code, seat=0)
    ask("answer_claim", moved, code=code, claim_id=claim["id"], approve=False)
    claim = ask("claim_seat", code=code, seat=0)
    ask("cancel_claim", claim["token"], code=code, claim_id=claim["id"])
    ask("show_pad", code=code), ask("show_table", code="nothing")
    ask("remove_seat", host, code=code, seat_id=0), ask("remove_seat", moved, code=code, seat_id=1)
    ask("show_table", code=code)


def a_game_against_every_bot(ask):
    rules = {
        "preset": "classic",
        "phases": "set3+run4, 7 in a row, color run of 3 + pair, 8 even/odd",
    }
    rules["phase_order"] = "any"
    code, me = ask("make_table", name="Ann", rules=rules, settings={"pace": "instant"}).values()
    for level in ("easy", "normal", "expert", "expert"):
        ask("add_seat", me, code=code, bot=level)
    ask.follow(code, me), ask("start_game", me, code=code)
    while True:
        eventually(lambda: ask.send("show_table", {"code": code}, me)["turn"] in (0, None))
        if (table := ask("show_table", me, code=code))["status"] == "finished":
            break
        move = ask("give_hint", me, code=code)["move"]
        if move.startswith("open"):
            ask("list_openings", me, code=code, cards=move[5:].replace("/", ""))
        ask("make_move", me, code=code, move=move, ply=table["ply"])
    ask("show_log", code=code), ask("save_record", code=code), ask("reclaim_seat", me, code=code)
    file = json.dumps(ask("show_record", code=code))
    ask("summarize_record", file=file), ask("replay", file=file, round=2, start=3)
    ask("review", file=file), ask("retry", file=file, round=1, move=2, moves="draw")
    ask("review_seat", file=file, seat=0), ask("measure_luck", file=file)
    ask("try_puzzle", puzzle=PUZZLE, moves=["draw"])


def playing_alone(ask):
    ask("show_path"), ask("show_par", day="2026-12-29"), ask("show_par", day="today")
    code, me = ask("make_solo_table", name="Ann", game="daily", key="2026-12-29").values()
    ask("give_hint", me, code=code), ask("show_table", me, code=code)


def two_people(ask):
    code, ann = ask("make_table", name="Ann", settings={"pace": "slow"}).values()
    tokens = [ann, ask("add_seat", code=code, name="Ben")["token"]]
    table = ask("start_game", ann, code=code)
    ask("allow_hints", ann, code=code, seat_id=1), ask("withdraw_hints", ann, code=code, seat_id=1)
    ask("give_hint", ann, code=code), ask("rematch", ann, code=code)
    for _ in range(6):
        token, other = tokens[table["turn"]], tokens[1 - table["turn"]]
        move = next_move(ask("show_table", token, code=code))
        ask("make_move", other, code=code, **move)
        ask("make_move", token, code=code, **move | {"move": "hit W 9"})
        ask("make_move", token, code=code, **move)
        table = ask("make_move", token, code=code, **move)
    ask("undo_move", token, code=code, ply=table["ply"]), ask("resume_timer", ann, code=code)
    table = ask("show_table", ann, code=code)
    waiting = 1 - table["turn"]
    ask("hand_to_bot", tokens[waiting], code=code, seat_id=waiting)
    ask("take_from_bot", tokens[waiting], code=code, seat_id=waiting)
    for approve in (None, False, True):
        person, cy = ask("ask_to_join", code=code, name="Cy").values()
        if approve is None:
            ask("withdraw_join_request", cy, code=code, person=person)
        ask("answer_join_request", ann, code=code, person=person, approve=bool(approve))
    ask("leave_game", cy, code=code, bot=False), ask("return_to_game", cy, code=code, seat_id=2)
    bot = ask("add_seat", ann, code=code, bot="easy", head_start=0)
    ask("go_on_without", ann, code=code, seat_id=bot["id"])
    ask("end_game", ann, code=code)
    again = ask("rematch", tokens[1], code=code)
    ask("rematch", ann, code=code), ask("show_table", tokens[1], **again)
    ask("leave_game", tokens[1], **again)
    ask("make_circle_of_table", ann, code=code)
    ask("delete_table", tokens[1], code=code), ask("delete_table", ann, code=code)
    ask("list_own_games", tokens=[{"room": code, "token": each} for each in (*tokens, "nobody")])
    ask("restore_table", tokens[1], code=code), ask("restore_table", ann, code=code)
    ask("react", ann, code=code, reaction="wow")  # last, since it shows only for a moment


def a_pad(ask):
    rules = {"preset": "classic", "phases": ["run7", "run8"]}
    code, keeper = ask("make_pad", players=["Аня", "=1+1"], rules=rules).values()
    for points in (12, "5", 55, 55):
        results = [{"opened": True, "points": 0}, {"opened": False, "points": points}]
        ask("enter_round", keeper, code=code, n=1, results=results)
    ask("add_player", keeper, code=code, name="Cat", phase=2)
    ask("change_player", keeper, code=code, seat=1, playing=False, name="Ben")
    results = [{"opened": True, "cards": "W S"}, None, {"opened": True, "points": 0}]
    ask("enter_round", keeper, code=code, n=2, results=results)
    ask("export_pad", code=code, lang="ru"), ask("remove_round", keeper, code=code, n=1)
    ask("remove_round", keeper, code=code, n=2)
    removal = ask("show_pad", keeper, code=code)["removed_rounds"][0]["id"]
    ask("restore_round", keeper, code=code, removal=removal)
    ask("export_workbook", code=code, lang="ru"), ask("add_player", keeper, code=code, name="Dan")
    ask("change_player", keeper, code=code, seat=3, phase=2, points=50)
    ask("change_pad", keeper, code=code, order=[2, 0, 1, 3], dealer=0)
    ask("remove_player", keeper, code=code, seat=3), ask("remove_player", keeper, code=code, seat=0)
    ask("end_pad", keeper, code=code), ask("resume_pad", keeper, code=code)
    ticket = ask("issue_pad_ticket", keeper, code=code)
    maker, keeper = keeper, ask("redeem_pad_ticket", code=code, **ticket)["token"]
    ask("show_pad", keeper, **ask("next_pad", keeper, code=code))
    ask("show_circle", keeper, **ask("make_circle_of_pad", keeper, code=code, seat=2))
    ask("delete_pad", maker, code=code), ask("show_pad", code=code)
    ask("restore_pad", maker, code=code)


def a_circle(ask):
    code, ann, _ = ask("make_circle", name="Sundays", member="Ann").values()
    ben, again = (ask("add_member", code=code, name="Ben")["token"] for _ in range(2))
    ask("add_member", ben, code=code, name="Gran", phone=False)
    result = {"score": {"turns": 5, "points": 0}, "helps": ["undo"], "late": False}
    ask("post_daily_result", ben, code=code, day=str(date.today()), **result)
    ask("show_daily_board", ann, code=code)
    ask("change_member", ben, code=code, member=1, look=29), ask("show_circle", code=code[:12])
    for winner in (0, 1):
        pad = ask("make_circle_pad", ben, code=code, members=[2, 3], rules={"phases": ["set2"]})
        results = [{"opened": seat == winner} for seat in range(2)]
        ask("enter_round", ben, n=1, results=results, **pad)
    ask("keep_circle_pad", ann, **pad)
    ask("summarize_pad", tokens=[ann, ben], **pad)
    ask("merge_members", ann, code=code, member=1, into=2)
    ask("show_member_results", ann, code=code, member=2)
    table = ask("make_circle_table", ann, code=code, members=[3, 2, 0])
    ticket = ask("issue_member_ticket", again, code=code)
    moved = ask("redeem_member_ticket", code=code, **ticket)["token"]
    ask("summarize_table", tokens=[ann, again, moved], **table), ask("show_table", again, **table)
    ask("issue_link_back", moved, code=code, member=3)
    ask("issue_link_back", ann, code=code, member=2)
    claims = [ask("claim_member", code=code, member=3) for _ in range(2)]
    ask("cancel_member_claim", claims[0]["token"], code=code, claim_id=claims[0]["id"])
    ask("answer_member_claim", moved, code=code, claim_id=claims[1]["id"], approve=False)
    ask("reclaim_member", ann, code=code), ask("accept_handover", again, code=code)
    ask("change_companion", ann, seat_id=1, person=3, **table)
    ask("remove_member", ann, code=code, member=3), ask("restore_member", ann, code=code, member=3)
    ask("drop_phone", ben, code=code, member=0)
    ask("replace_link", ann, code=code), ask("show_circle", code=code)
    ask("change_circle", ann, code=code, name="Mondays", founder=2)
    ask("delete_circle", ann, code=code), ask("delete_circle", ben, code=code)
    ask("restore_circle", ben, code=code)


def record_files(ask):
    record = (ROOT / "tests" / "fixtures" / "v1" / "classic.json").read_text("utf-8")
    for file in (record, record[:500], "[" * 1_000_000, " " * 2_000_001, "9" * 9_999):
        ask("summarize_record", file=file)
    ask("replay", file=record, round=99)


def alike(value):
    """The two Pythons may round a sum differently."""
    return json.loads(json.dumps(value), parse_float=lambda text: pytest.approx(float(text)))


def test_the_server_and_the_pocket_answer_alike(phone, tmp_path):
    tab, asked = phone.open(), set()
    tab.sees("tagline")
    with SeededServer(tmp_path / "games.db") as server:
        for scenario in (
            a_lobby,
            a_game_against_every_bot,
            playing_alone,
            two_people,
            a_pad,
            a_circle,
            record_files,
        ):
            there, here = OnAServer(server.url), InABrowser(tab)
            scenario(there), scenario(here)
            for (name, expected), (_, answer) in zip(there.answers, here.answers, strict=True):
                if isinstance(expected, dict) and expected.get("refused"):
                    for each in (expected, answer):  # a guard knows of no round or move
                        details = each["refused"]["details"].items()
                        each["refused"]["details"] = {k: v for k, v in details if v is not None}
                assert answer == alike(expected), f"{scenario.__name__}: {name}"
                asked.add(name)
    assert asked == OPERATIONS.keys()
