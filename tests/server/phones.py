"""A browser's cookie jar at a real server, and the calls that keep and move a phone."""

from contextlib import contextmanager

from tests.server.people import http, transaction

ATTEMPT = "the new phone's secret"


class Browser:
    """Like a real one, it sends its cookies to every port of the host."""

    def __init__(self, server, cookies=None):
        self.server, self.cookies, self.id = server, dict(cookies or {}), None

    def post(self, route, body=None, **headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        usual = {"Cookie": cookies, "Origin": self.server.url}
        answer = self.server.call("POST", f"/api/phone/{route}", body, **usual | headers)
        http.cookies.clear()
        if written := answer.headers.get("Set-Cookie"):
            name, value = written.partition(";")[0].split("=")
            self.cookies[name] = value
        return answer

    def ok(self, route, body=None):
        answer = self.post(route, body)
        assert answer.is_success, answer.text
        return answer.json()

    def save(self, *tokens, forgotten=(), **own):
        saved = self.ok("save", snapshot(*tokens, **own) | {"id": self.id, "forgotten": forgotten})
        self.id = saved["id"]
        return saved

    def tokens(self):
        return [each["token"] for each in self.ok("fetch")["tokens"]]

    def link(self, *people, **own):
        return self.ok("tickets", snapshot(*people, **own))["ticket"]

    def redeem(self, ticket, attempt=ATTEMPT):
        return self.post("tickets/redeem", {"ticket": ticket, "attempt": attempt})


def snapshot(*held, **own):
    """Each of `held` is a `Person`, or else a token of no room. Each of `own` is (value, time)."""
    pairs = [("ROOM", h) if isinstance(h, str) else (h.code, h.token) for h in held]
    return {
        "tokens": [{"room": room, "token": token, "at": 1} for room, token in pairs],
        "own": {key: {"value": value, "at": at} for key, (value, at) in own.items()},
    }


def rows(server):
    with transaction(server.database) as run:
        return run("SELECT * FROM phones").all()


@contextmanager
def failing(server, change, table, when="1"):
    """Make SQLite refuse some writes, as a full disk would."""
    with transaction(server.database) as run:
        run(
            f"CREATE TRIGGER failing BEFORE {change} ON {table} WHEN {when} "
            "BEGIN SELECT abs(-9223372036854775808); END"
        )
    try:
        yield
    finally:
        with transaction(server.database) as run:
            run("DROP TRIGGER failing")
