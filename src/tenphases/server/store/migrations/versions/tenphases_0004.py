"""Encrypted phones: a copy for each browser's cookie, and the links that move one."""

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
