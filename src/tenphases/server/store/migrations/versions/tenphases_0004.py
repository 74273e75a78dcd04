"""Migration 4: create `phones`, for encrypted snapshots of browsers' tokens and settings."""

import sqlalchemy as sa
from alembic import op

revision = "tenphases_0004"
down_revision = "tenphases_0003"


def upgrade() -> None:
    op.create_table(
        "phones",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_index("phones_by_expiry", "phones", ["expires_at"])
