"""Migration 5: delete groups' cached standings, since a game's result now has more fields.

The new fields are places, head starts and phases. The lookup tables that hold the results are
rebuilt after all migrations have run.
"""

from alembic import op

revision = "tenphases_0005"
down_revision = "tenphases_0004"


def upgrade() -> None:
    op.execute("DELETE FROM tallies")
