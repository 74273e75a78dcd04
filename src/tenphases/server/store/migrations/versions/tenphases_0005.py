"""Migration 5: delete cached tallies, since results now have places, head starts and phases.

The index, which holds those results, is rebuilt after all migrations have run.
"""

from alembic import op

revision = "tenphases_0005"
down_revision = "tenphases_0004"


def upgrade() -> None:
    op.execute("DELETE FROM tallies")
