"""Advice for players: hints, the review of a game, and luck."""
