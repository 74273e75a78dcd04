"""The secret that proves a request comes from the operator, the person who runs the server.

A link with the secret in it passes it to the operator's browser.
"""

import hmac
import secrets
from urllib.parse import quote

from tenphases.engine.refusals import Refusal
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal


class OperatorSecret:
    """A random secret that lasts until the server stops, unless a lasting one is `chosen`.

    The caller's address proves nothing, since tunnels and proxies connect from this machine.
    """

    def __init__(self, chosen: str | None) -> None:
        if chosen and len(chosen.strip()) < limits.SHORTEST_OPERATOR_SECRET:
            raise Refusal("short_operator_secret", least=limits.SHORTEST_OPERATOR_SECRET)
        # Escaped, so that any secret can be written in a link and a header.
        self._secret = quote(chosen.strip(), safe="") if chosen else secrets.token_urlsafe(24)

    def link(self, address: str) -> str:
        """Return the front page's URL with the secret in its fragment, which no log sees."""
        return f"{address}/#operator={self._secret}"

    def check(self, given: str | None) -> None:
        if not hmac.compare_digest((given or "").encode(), self._secret.encode()):
            raise HttpRefusal(403, "operator_only")
