"""The tables as the latest migration leaves them."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()

# An index to the entries, so that stalled bots and old lobbies are found without a replay.
rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("status", Text, nullable=False),
    Column("changed_at", Double, nullable=False),
    Index("rooms_by_status", "status"),
)

# Rows are added and never changed. The primary key decides every race.
entries = Table(
    "entries",
    metadata,
    Column("code", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)
