"""A game's result has places, head starts and phases. The index is rebuilt after the migrations."""

from alembic import op

revision = "tenphases_0005"
down_revision = "tenphases_0004"


def upgrade() -> None:
    op.execute("DELETE FROM tallies")
