"""Rooms in this process: their cached entries, their sockets, and their timers."""
