"""Callers that time each operation: at a server, and in the pocket edition."""

import json
import re
import time
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

import httpx

from tenphases.rooms.operations import OPERATIONS

_IN_A_BROWSER = """async (api, [name, request, token]) => {
    if (request.file) request.file = new Blob([request.file]);
    const began = performance.now();
    const answer = await api.call(name, request, token).catch(({code}) => ({refused: code}));
    const ms = performance.now() - began;
    return [JSON.stringify(answer?.base64 ? null : answer ?? null), ms];
}"""
_FOLLOW = """({backend}, [kind, code, token]) => { window.link?.close();
    window.link = backend.follow(kind, code,
        {hello: () => ({token}), onmessage() {}, onchange() {}, onrefused() {}}) }"""


class Caller:
    """`times` has each operation's calls, each as the seconds that it held and that it took."""

    def __init__(self):
        self.times = defaultdict(list)

    def __call__(self, name, token=None, /, may_be_refused=False, **request):
        answer, *seconds = self.send(name, token, request)
        if isinstance(answer, dict) and "refused" in answer and not may_be_refused:
            raise RuntimeError(f"{name} was refused: {answer['refused']}")
        self.times[name].append(seconds)
        return answer

    def quietly(self, name, token, /, **request):
        """Make a call that only prepares for others."""
        self.send(name, token, request)

    def follow(self, kind, code, token):
        """Keep a room open, as its page does."""


def http_request(name, token, request):
    """Return an operation's call as the method, the path, the body and the headers."""
    operation, rest = OPERATIONS[name], dict(request)
    path = re.sub(r"\{(\w+)\}", lambda field: quote(str(rest.pop(field[1]))), operation.path)
    query = {key: rest.pop(key) for key in operation.parameters.keys() - {"file"} & {*rest}}
    target = str(httpx.URL(path, params=query))
    content = (rest.get("file") or json.dumps(rest)).encode()
    return operation.method, target, content, {"Authorization": f"Bearer {token}"} if token else {}


def content_of(answer):
    if "json" not in answer.headers.get("content-type", "json") or not answer.content:
        return None
    if "content-disposition" in answer.headers:
        return None
    return answer.json() if answer.is_success else {"refused": answer.json()}


class AtAServer(Caller):
    """A call holds the loop for the CPU time of the server's main thread, as Linux counts it."""

    def __init__(self, server):
        super().__init__()
        self._http = httpx.Client(base_url=server.url, trust_env=False, timeout=120)
        self._count = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/schedstat")

    def send(self, name, token, request):
        method, target, content, headers = http_request(name, token, request)
        held, began = self._held(), time.perf_counter()
        answer = self._http.request(method, target, content=content, headers=headers)
        took = time.perf_counter() - began
        time.sleep(0.001)  # the count moves on when the thread goes back to sleep
        return content_of(answer), self._held() - held, took

    def _held(self):
        return int(self._count.read_text().split()[0]) / 1e9


class InThePocket(Caller):
    def __init__(self, tab):
        super().__init__()
        self._tab = tab

    def send(self, name, token, request):
        answer, ms = self._tab.within("core/api.js", _IN_A_BROWSER, [name, request, token])
        return json.loads(answer), ms / 1000, ms / 1000

    def follow(self, kind, code, token):
        self._tab.within("core/backend.js", _FOLLOW, [kind, code, token])
