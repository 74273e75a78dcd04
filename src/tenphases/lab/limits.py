"""The limits on a simulation's number of games and of worker processes."""

MOST_GAMES = 100_000_000
MOST_WORKERS = 1024
