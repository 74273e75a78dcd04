"""A score pad for a game with real cards."""
