"""The database: append-only entries, on SQLite or PostgreSQL."""
