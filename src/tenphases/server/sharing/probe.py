"""Checks that a tunnel's link leads to this server, by fetching random bytes through it."""

import secrets

from starlette.datastructures import Headers

from tenphases.engine.refusals import Refusal
from tenphases.proxies import CALL_FAULTS, http_client
from tenphases.text import explain

# Where Cloudflare is throttled, a connection freezes after about 16 KB. The page is larger.
_BYTES = 64 * 1024
_SECONDS = 10
_FORGED_ADDRESS = "192.0.2.1"


class Probe:
    def __init__(self, language: str) -> None:
        self._language = language
        self.path = f"/probe/{secrets.token_urlsafe()}"
        self.content = secrets.token_bytes(_BYTES)
        self.saw_address = False
        """Whether the tunnel put the caller's true IP address last in `X-Forwarded-For`."""

    def note(self, headers: Headers) -> None:
        """Record whether the tunnel reports callers' true IP addresses.

        `headers` are those of our own test request through the tunnel, which was sent with a forged
        `X-Forwarded-For`.
        """
        last = ",".join(headers.getlist("x-forwarded-for")).rpartition(",")[2].strip()
        self.saw_address = last not in ("", _FORGED_ADDRESS)

    def fault_of(self, link: str) -> str | None:
        """Test that the URL `link` leads to this server. Return why not, or None if it does."""
        headers, got = {"X-Forwarded-For": _FORGED_ADDRESS}, b""
        try:
            with (
                http_client(link, _SECONDS) as http,
                http.stream("GET", link + self.path, headers=headers) as answer,
            ):
                for part in answer.iter_bytes():
                    if not self.content.startswith(got := got + part):
                        break
        except Refusal as refusal:
            return explain(self._language, refusal)
        except CALL_FAULTS as error:
            return str(error) or type(error).__name__
        return None if got == self.content else f"HTTP {answer.status_code}"
