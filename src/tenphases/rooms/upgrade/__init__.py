"""Rewrites the rooms of releases 1.0 and 1.1, whose games held tokens, so that they name people."""
