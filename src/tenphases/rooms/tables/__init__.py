"""An online table: its lobby, its game, and the people at it."""
