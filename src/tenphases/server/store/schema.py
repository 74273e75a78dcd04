"""The database's tables, as they are after the latest migration."""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

_WAITS = text("wake_at IS NOT NULL")  # few rooms have one, so most moves skip that index

# One row a room, derived from its entries, to find due bots, timers and old lobbies with no replay.
rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("status", Text, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("wake_at", Double),
    Column("reminded", Integer, nullable=False, server_default="0"),
    Column("turn", Integer),
    Column("moved_at", Double),
    Index("rooms_by_status", "status"),
    Index("rooms_by_wake_at", "wake_at", sqlite_where=_WAITS, postgresql_where=_WAITS),
)

# Rows are added and never changed. If two writers add the same version, the primary key fails one.
entries = Table(
    "entries",
    metadata,
    Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

# One row a game, derived from its entries, for its circle's list of games. The sum of a circle's
# checksums shows whether its cached tally is out of date.
listings = Table(
    "listings",
    metadata,
    Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("circle", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    Column("stage", Text, nullable=False),
    Column("outline", Text, nullable=False),
    Column("result", Text),
    Column("checksum", BigInteger, nullable=False),
    Index("listings_by_age", "circle", "stage", "made_at", "code", "checksum"),
)

tallies = Table(
    "tallies",
    metadata,
    Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("body", Text, nullable=False),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("body", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    Index("subscriptions_by_key", "key"),
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Each body is encrypted under a secret that only a browser's cookie, or a link, holds.
phones = Table(
    "phones",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("phones_by_expiry", "expires_at"),
)
