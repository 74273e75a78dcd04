"""A room as last committed, already encoded. Clients are sent this and nothing newer."""

from collections.abc import Mapping
from dataclasses import dataclass

import orjson

from tenphases.server.errors import Declined
from tenphases.server.game_json import Json


@dataclass(frozen=True, slots=True)
class Picture:
    public: bytes
    private: Mapping[str | None, bytes]
    """What each key may see besides. A spectator's key is None."""
    holders: Mapping[str, int]

    def seen_with(self, key: str | None, more: bytes = b"") -> bytes:
        if key not in self.private:
            raise Declined(401, "bad_token")
        return b"{%b,%b%b}" % (self.public, self.private[key], more)


def fields(json: Json) -> bytes:
    """An object without its braces, ready to be joined to another."""
    return orjson.dumps(json)[1:-1]
