"""The Python client and `tenphases join`, at a real server's table."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import takewhile

import pytest

from tenphases import Game, IllegalMove, make_bot
from tenphases.client import Client
from tenphases.client.links import Link
from tests.needs import ROOT
from tests.refusals import refused_with
from tests.server.people import Person, eventually, http
from tests.servers import SeededServer, Server, free_port
from tests.terminal.prompt import interruptible, process, tenphases

SHORT = {"preset": "classic", "phases": ["set3+run4", "colorrun3+parity3"], "phase_order": "any"}
SHORT |= {"card_points": {"wild": 20, "low": 1}}


def lobby(server, rules=SHORT):
    body = {"name": "Ann", "rules": rules, "settings": {"pace": "instant"}}
    host = Person(server.url, **http.post(f"{server.url}/api/tables", json=body).json())
    return host, f"{server.url}/t/{host.code}"


def play_out(client):
    views = []
    for view in client.turns():
        views.append(view)
        client.play(make_bot("normal", 1).choose(view))
    return views


def seats(host):
    return [(seat["name"], seat["bot"]) for seat in host.sees()["seats"]]


@pytest.fixture
def home(tmp_path):
    return {"XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}


def test_a_client_is_given_the_very_views_that_the_engine_gives(server):
    host, link = lobby(server)
    with Client(link) as guest, Client(link, host.token) as ann, ThreadPoolExecutor() as pool:
        guest.sit("Robot", bot=True)
        host.ok("POST", "/seats", {"bot": "easy"}), host.ok("POST", "/start")
        played = pool.map(play_out, [guest, ann])
        given = {view.ply: view for views in played for view in views}
        last = guest.view()
    assert [bot for _, bot in seats(host)] == [None, "program", "easy"]
    game = Game.from_record(host.ok("GET", "/record"))
    replay = game.rewound()
    for move in [move for each in game.rounds for move in each.moves]:
        if replay.turn != 2:
            assert given.pop(replay.ply) == replay.view(replay.turn)
        replay.play(move)
    assert not given and last == game.view(1)


def test_a_client_and_join_follow_a_table_where_people_come_and_go(server, home):
    host, link = lobby(server, {"preset": "classic", "phases": ["set2"] * 4})
    streams = {"environment": home, "stdout": subprocess.PIPE, "text": True}
    ben = host.holding(host.holding(None).ok("POST", "/seats", {"name": "Ben"})["token"])
    with (
        interruptible("join", link, "--bot", "easy", **streams) as joined,
        Client(link, host.token) as ann,
    ):
        joined.stdout.readline()
        host.ok("PATCH", "/seats/0", {"head_start": 1}), host.ok("POST", "/start")
        told = "".join(takewhile(lambda line: line != "Round 1\n", joined.stdout))
        host.ok("POST", "/seats", {"bot": "easy", "name": "Chip", "head_start": 1, "points": 9})
        told += next(line for line in joined.stdout if "Chip" in line)
        ben.ok("POST", "/leave", {"bot": False})
        given = {view.ply: view for view in play_out(ann)}
        told += joined.stdout.read()
        assert joined.wait() == 0
    game = Game.from_record(host.ok("GET", "/record"))
    replay = game.rewound()
    for move in [move for each in game.rounds for move in each.moves]:
        if replay.turn == 0:
            assert given.pop(replay.ply) == replay.view(0)
        replay.play(move)
    assert not given and game.race.roster.absent == (1,)
    for words in (
        "Ann (a head start of 1 phase)",
        "Chip joins from the next round: phase 2, 9 points.",
        "Ben leaves. A bot finishes this round",
        "Chip is dealt in.",
        "came in on phase 2",
        "has left",
    ):
        assert words in told


def test_refusals_are_raised_and_a_move_that_is_overtaken_is_dropped(server):
    host, link = lobby(server, "home")
    with Client(link) as client, Client(link) as late:
        client.sit("Ben")
        host.ok("POST", "/start")
        next(client.turns())
        with refused_with("draw_first", IllegalMove):
            client.play("discard R1")
        host.holding(client.token).ok("POST", "/moves", {"move": "draw", "ply": 0})
        client.play("take")
        assert client.view().events[-1].kind == "draw"
        with refused_with("already_started"):
            late.sit("Cat")
        host.ok("DELETE")
        with refused_with("no_such_room"):
            list(client.updates())
    with refused_with("no_server"):
        Client(f"127.0.0.1:{free_port()}/t/ABCDEF")


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("http://10.0.0.5:8010/t/7km2xa", ("http://10.0.0.5:8010", "7KM2XA", None)),
        (" cards.test/t/7KM2XA/?a=1\n", ("http://cards.test", "7KM2XA", None)),
        (
            "Заходи: <HTTPS://a.test/x/t/7KM2XA#move=a-b_c>!",
            ("https://a.test/x", "7KM2XA", "a-b_c"),
        ),
        ("http://[::1]:8010/t/7KM2XA", ("http://[::1]:8010", "7KM2XA", None)),
    ],
)
def test_a_link_is_read_as_it_is_pasted(text, link):
    assert Link.parse(text) == link


def test_a_bot_outlasts_a_restart_and_takes_its_seat_again_when_rerun(tmp_path, home):
    join = {"environment": home, "cwd": ROOT / "examples", "stdout": subprocess.PIPE, "text": True}
    with SeededServer(tmp_path / "games.db") as server:
        host, link = lobby(server)
        with interruptible("join", link, "--bot", "own_bot:Collector", **join) as first:
            assert "as Collector" in first.stdout.readline()
        with interruptible("join", link, "--bot", "own_bot:Collector", **join) as bot:
            bot.stdout.readline()
            host.ok("POST", "/start")
            eventually(lambda: host.sees()["turn"] == 0)
            server.kill()
            told = "".join(takewhile(lambda line: "link is down" not in line, bot.stdout))
            server.start()
            with Client(link, host.token) as ann:
                play_out(ann)
            told += bot.stdout.read()
            assert bot.wait() == 0
        assert seats(host) == [("Ann", None), ("Collector", "program")]
        assert "link is back" in told and " wins!" in told and "End of round 1" in told

        again = replace(host, **host.ok("POST", "/rematch"))
        link = f"{server.url}/t/{again.code}"
        with interruptible("join", link, "--bot", "own_bot:Collector", **join) as one:
            one.stdout.readline()
            with interruptible("join", link, "--bot", "own_bot:Collector", **join) as other:
                other.stdout.readline()
                assert [name for name, _ in seats(again)] == ["Ann", "Collector", "Collector 2"]


def test_a_person_plays_at_the_prompt_leaves_and_returns(server, home):
    host, _ = lobby(server, {"phases": ["set2", "run3"]})
    host.ok("POST", "/seats", {"bot": "easy"}), host.ok("POST", "/start")
    link = f"{server.url}/t/{host.code}#move={host.ok('POST', '/tickets')['ticket']}"
    typed = "счёт\nистория\nподсказка\nотмена\nскинуть к1\nвзять\nотмена\nвыход\n"
    told = process("join", link, "--lang", "ru", environment=home, input=typed.encode())
    assert told.returncode == 0, told.stderr
    for words in (
        "под именем Ann",
        "Счёт: идёт раунд 1",
        "(номер ",
        "Ann отменяет своё действие",
        "место сохранено",
    ):
        assert words in told.stdout.decode()
    told = process("join", link, environment=home, input=b"1\n" * 500)
    assert told.returncode == 0, told.stderr
    assert b" wins!" in told.stdout
    assert [bot for _, bot in seats(host.holding(None))] == [None, "easy"]


def test_join_finds_its_seat_by_each_earlier_command_and_tells_of_every_round(server, home):
    host, plain = lobby(server, {"phases": ["set2"] * 8})
    host.ok("POST", "/seats", {"bot": "beginner"}), host.ok("POST", "/start")
    with Client(plain, host.token) as ann:
        for view in takewhile(lambda view: view.round < 3, ann.turns()):
            ann.play(view.legal[0])
    moving = f"{plain}#move={host.ok('POST', '/tickets')['ticket']}"
    for arguments in ([moving, "--name", "Ann"], [plain], [moving], [plain, "--name", "Ann"]):
        ran = tenphases("join", *arguments, typed=["history"], **home)
        assert ran.exit_code == 0 and "as Ann" in ran.output, ran.output
    assert "End of round 1" in ran.output and "End of round 2" in ran.output


@pytest.mark.parametrize(
    ("choose", "said"),
    [("1 / 0", "ZeroDivisionError"), ("'discard R1'", "“discard R1” was refused")],
)
def test_a_faulty_bot_stops_with_the_reason(server, home, tmp_path, choose, said):
    (tmp_path / "mine.py").write_text(
        f"class Bot:\n def __init__(self, seed): pass\n def choose(self, view): return {choose}"
    )
    host, link = lobby(server, "home")
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with interruptible(
        "join", link, "--bot", "mine:Bot", environment=home, cwd=tmp_path, **streams
    ) as bot:
        bot.stdout.readline()
        host.ok("POST", "/start")
        assert said in bot.stderr.read() and bot.wait() == 1
    (kept,) = tmp_path.rglob("seats/*/*.json")
    assert kept.stat().st_mode & 0o077 == 0 and json.loads(kept.read_text())["bot"] == "mine:Bot"


def test_a_program_does_not_come_to_own_a_table_and_a_moved_seat_is_a_persons(server):
    host, link = lobby(server)
    with Client(link) as robot, Client(link) as ben:
        robot.sit("Robot", bot=True), ben.sit("Ben")
        host.ok("DELETE", "/seats/0")
        assert host.holding(None).sees()["host"] == 1
        host.holding(None).ok("POST", "/tickets/redeem", robot.call("POST", "/tickets"))
        assert seats(host.holding(None)) == [("Robot", None), ("Ben", None)]


def test_a_program_that_is_let_into_a_seat_watches_until_the_next_deal(tmp_path):
    with Server(tmp_path / "games.db", limits={"CALL_GRACE_SECONDS": 0}) as server:
        host, link = lobby(server)
        stranger = host.holding(None)
        stranger.ok("POST", "/seats", {"name": "Ben"}), host.ok("POST", "/start")
        claim = stranger.ok("POST", "/claims", {"seat": 1})
        host.ok("POST", f"/claims/{claim['id']}", {"approve": True})
        eventually(lambda: host.holding(claim["token"]).call("GET").json().get("seat") == 1)
        with Client(link, claim["token"]) as ben:
            view = ben.view()
    assert (view.seat, view.hand, view.legal, view.players[1].cards >= 10) == (None, (), (), True)
    assert Game.from_view(view).players == ("Ann", "Ben")
