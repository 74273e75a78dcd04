"""A table's link, as people paste it."""

import re
from typing import NamedTuple

from tenphases.engine.refusals import Refusal, excerpt

_LONGEST = 2000
_LINK = re.compile(
    r"(?:^|[\s<(\"'«])(?:(https?)://)?([\w\[][^\s<>\"'?#]*?)/t/([a-z0-9]+)[^\s#]*(?:#move=([\w-]+))?",
    re.IGNORECASE,
)


class Link(NamedTuple):
    server: str
    code: str
    ticket: str | None
    """In a link that moves a seat here."""

    @classmethod
    def parse(cls, text: str) -> "Link":
        if not (found := _LINK.search(text[:_LONGEST])):
            raise Refusal("not_a_table_link", text=excerpt(text))
        scheme, place, code, ticket = found.groups()
        return cls(f"{(scheme or 'http').lower()}://{place}", code.upper(), ticket)
