"""People at a real server or at a host in memory, and ways to look into a server's database."""

import json
import time
from contextlib import contextmanager
from dataclasses import dataclass, replace

import httpx
import pytest
import sqlalchemy
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tenphases.server.store.database import locate

SHORT = {"phases": ["set2", "run3"]}
PATIENCE = 30

# Old connections are not kept, as they would not outlast a server's restart.
http = httpx.Client(trust_env=False, timeout=PATIENCE, headers={"Connection": "close"})


@dataclass(frozen=True)
class Person:
    """Someone at a table or a pad. With no token, a spectator."""

    site: object
    """A server's URL. `PersonInMemory` has a `Memory` here."""
    code: str
    token: str | None = None
    kind: str = "tables"

    def call(self, method, path="", body=None, **headers):
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        return self.send(method, f"/api/{self.kind}/{self.code}{path}", body, headers)

    def send(self, method, path, body, headers):
        return http.request(method, self.site + path, json=body, headers=headers)

    def ok(self, method, path="", body=None):
        answer = self.call(method, path, body)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def refusal(self, method, path="", body=None):
        return refusal(self.call(method, path, body))

    def sees(self):
        return self.ok("GET")

    def until(self, wanted):
        """Let time pass until the room is as `wanted`, and return it."""
        return eventually(self.sees, wanted)

    def holding(self, token):
        return replace(self, token=token)

    def through(self, server):
        return replace(self, site=server.url)

    def invite(self, name):
        return self.holding(self.holding(None).ok("POST", "/seats", {"name": name})["token"])

    def move(self, table=None):
        table = table or self.sees()
        return self.ok("POST", "/moves", next_move(table))

    @contextmanager
    def socket(self, **greeting):
        url = f"ws{self.site[4:]}/api/{self.kind}/{self.code}/live"
        with connect(url, proxy=None, max_queue=None) as connection:
            connection.send(json.dumps({"token": self.token, **greeting}))
            yield Socket(connection)


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def text(self):
        return self.connection.recv(PATIENCE)

    def next(self):
        message = json.loads(self.text())
        return message.get(message["type"], message)

    def until(self, wanted):
        while not wanted(room := self.next()):
            pass
        return room

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda _: False)
        return closed.value.rcvd.code


def refusal(answer):
    assert answer.json()["message"]
    return answer.status_code, answer.json()["code"]


def next_move(table):
    """Open and hit when possible, draw blind, and discard by a fixed but restless rule."""
    legal, ply = table["legal"], table["ply"]
    eager = legal[0].startswith(("open", "hit", "draw"))
    return {"move": legal[0 if eager else ply * 7 % len(legal)], "ply": ply}


def new_table(site, name="Аня", rules=None, **settings):
    body = {"name": name, "rules": rules, "settings": {"pace": "instant", **settings}}
    made = site.call("POST", "/api/tables", body)
    assert made.status_code == 201, made.text
    return site.person(**made.json())


def new_game(site, people=2, bots=(), rules=None, **settings):
    host = new_table(site, rules=rules, **settings)
    everyone = [host, *(host.invite(f"Guest {n}") for n in range(1, people))]
    for level in bots:
        host.ok("POST", "/seats", {"bot": level})
    host.ok("POST", "/start")
    return everyone


def new_pad(site, players=("Аня", "Boris", "Вера"), rules=None):
    made = site.call("POST", "/api/pads", {"players": players, "rules": rules})
    assert made.status_code == 201, made.text
    return site.person(kind="pads", **made.json())


def on_turn(people):
    """Wait out the bots, and return the person to move."""
    return people[people[0].until(lambda t: t["turn"] in range(len(people)))["turn"]]


def play(people, until=lambda table: table["status"] != "playing"):
    """People sit in the first seats. Returns the table at which `until` held."""
    table = people[0].sees()
    while not until(table):
        if table["turn"] < len(people):
            table = people[table["turn"]].move(table if table["legal"] else None)
        else:
            ply = table["ply"]
            table = people[0].until(lambda now, ply=ply: now["ply"] > ply)
    return table


def eventually(look, wanted=bool):
    give_up = time.monotonic() + PATIENCE
    while not wanted(seen := look()):
        assert time.monotonic() < give_up, seen
        time.sleep(0.01)
    return seen


@contextmanager
def transaction(database):
    place = locate(str(database))
    url = place if isinstance(place, sqlalchemy.URL) else f"sqlite:///{place}"
    with sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool).begin() as connection:
        yield lambda query, **values: connection.execute(sqlalchemy.text(query), values)


def stored(database, code):
    """A room's entries, read without the server's knowing."""
    with transaction(database) as run:
        rows = run("SELECT body FROM entries WHERE code = :code ORDER BY version", code=code)
        return [json.loads(body) for (body,) in rows]


def assert_holds(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        for field in then.keys() - {"away", "claims", "legal"}:
            assert_holds(now[field], then[field])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def metric(server, name):
    lines = http.get(f"{server.url}/metrics").text.splitlines()
    return next(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))
