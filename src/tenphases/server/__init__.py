"""The game server. This file imports nothing, so that the other commands start quickly."""
