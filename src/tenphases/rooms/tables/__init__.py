"""A table: its lobby, its game, and who is there."""
