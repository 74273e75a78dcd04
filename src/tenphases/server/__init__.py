"""The game server. It imports nothing here, so that the other commands start quickly."""
