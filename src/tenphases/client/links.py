"""Reading a table's URL out of text that a person has pasted."""

import re
from typing import NamedTuple

from tenphases.engine.refusals import Refusal, excerpt

_LONGEST = 2000
_LINK = re.compile(
    r"(?:^|[\s<(\"'«])(?:(https?)://)?([\w\[][^\s<>\"'?#]*?)/t/([a-z0-9]+)[^\s#]*(?:#move=([\w-]+))?",
    re.IGNORECASE,
)


class Link(NamedTuple):
    """The parts of a table's URL: the server's address, the table's code and an optional secret.

    The secret, `ticket`, lets this device take over an existing seat from another device.
    """

    server: str
    code: str
    ticket: str | None
    """The secret that lets this device take over an existing seat from another device.

    It follows `#move=` in the URL. None for an ordinary link.
    """

    @classmethod
    def parse(cls, text: str) -> "Link":
        """Return the first table link in the text, or raise `Refusal` if there is none."""
        if not (found := _LINK.search(text[:_LONGEST])):
            raise Refusal("not_a_table_link", text=excerpt(text))
        scheme, place, code, ticket = found.groups()
        return cls(f"{(scheme or 'http').lower()}://{place}", code.upper(), ticket)
