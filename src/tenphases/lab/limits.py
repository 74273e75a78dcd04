"""The largest simulation."""

MOST_GAMES = 100_000_000
MOST_WORKERS = 1024
