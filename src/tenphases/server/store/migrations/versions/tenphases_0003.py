"""Migration 3: rewrite stored games so that each belongs to a group and refers to its people.

The `listings` table, which summarises each group's games, is recreated empty. It is refilled after
all migrations have run.
"""

import time
from itertools import groupby

import sqlalchemy as sa
from alembic import op

from tenphases.rooms.base.entries import Row
from tenphases.rooms.upgrade.rewriting import upgraded

revision = "tenphases_0003"
down_revision = "tenphases_0002"

_READ = sa.text("SELECT code, version, at, body FROM entries ORDER BY code, version")
_ADD_ROOM = sa.text(
    "INSERT INTO rooms (code, status, changed_at) VALUES (:code, '', :at) ON CONFLICT DO NOTHING"
)
_PUT_ENTRY = sa.text(
    "INSERT INTO entries (code, version, at, body) VALUES (:code, :version, :at, :body) "
    "ON CONFLICT (code, version) DO UPDATE SET body = excluded.body"
)


def upgrade() -> None:
    op.add_column("rooms", sa.Column("turn", sa.Integer))
    op.add_column("rooms", sa.Column("moved_at", sa.Double))
    op.drop_table("listings")
    op.create_table(
        "listings",
        sa.Column(
            "code", sa.Text, sa.ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("circle", sa.Text, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("outline", sa.Text, nullable=False),
        sa.Column("result", sa.Text),
        sa.Column("checksum", sa.BigInteger, nullable=False),
    )
    columns = ["circle", "stage", "made_at", "code", "checksum"]
    op.create_index("listings_by_age", "listings", columns)

    connection = op.get_bind()
    stored = groupby(connection.execute(_READ.execution_options(yield_per=1_000)), lambda r: r[0])
    rooms = ((code, [Row(*row[1:]) for row in rows]) for code, rows in stored)
    for code, rows in upgraded(rooms, time.time()).items():
        connection.execute(_ADD_ROOM, {"code": code, "at": rows[-1].at})
        connection.execute(_PUT_ENTRY, [{"code": code, **row._asdict()} for row in rows])
