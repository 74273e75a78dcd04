"""Circles: who is who, what their tables and pads share, and a named circle's link and tally."""
