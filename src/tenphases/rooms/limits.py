"""The limits and waiting times of a room, on any host. `docs/hosting.md` states them."""

NAME_LENGTH = 40
ENTRIES_PER_ROOM = 100_000
PAD_ROUNDS = 200
CLAIMS_PER_TABLE = 7
LISTED_OPENINGS = 60
QUICKLY_WEIGHED_OPENINGS = 40
"""With more to choose from, finding a hand's best is a slow job."""

TICKET_SECONDS = 600.0
SUMMARY_SECONDS = 30.0
SOCKET_GRACE_SECONDS = 4.0
CALL_GRACE_SECONDS = 30.0
