"""Alembic's entry point: runs migrations on the connection and transaction from `database.py`."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
