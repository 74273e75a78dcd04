"""Circles: people who play together again and again, with one lasting link and a tally."""
