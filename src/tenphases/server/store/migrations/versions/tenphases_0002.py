"""Migration 2: add tables and columns for circles' games, long timers and push.

No stored row changes.
"""

import sqlalchemy as sa
from alembic import op

revision = "tenphases_0002"
down_revision = "tenphases_0001"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("wake_at", sa.Double))
    op.add_column("rooms", sa.Column("reminded", sa.Integer, nullable=False, server_default="0"))
    waits = sa.text("wake_at IS NOT NULL")
    op.create_index(
        "rooms_by_wake_at", "rooms", ["wake_at"], sqlite_where=waits, postgresql_where=waits
    )
    op.create_table(
        "listings",
        _room_code(),
        sa.Column("circle", sa.Text, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("is_over", sa.Boolean, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("result", sa.Text),
        sa.Column("checksum", sa.BigInteger, nullable=False),
    )
    op.create_index("listings_by_age", "listings", ["circle", "made_at", "code"])
    op.create_index("listings_in_play", "listings", ["circle", "is_over", "made_at", "code"])
    op.create_index("listings_totals", "listings", ["circle", "checksum"])
    op.create_table("tallies", _room_code(), sa.Column("body", sa.Text, nullable=False))
    op.create_table(
        "subscriptions",
        _room_code(),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
    )
    op.create_index("subscriptions_by_key", "subscriptions", ["key"])
    op.create_table(
        "secrets",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )


def _room_code() -> sa.Column[str]:
    room = sa.ForeignKey("rooms.code", ondelete="CASCADE")
    return sa.Column("code", sa.Text, room, primary_key=True)
