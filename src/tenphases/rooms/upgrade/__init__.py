"""Migrating rooms that releases 1.0 and 1.1 stored to the current format.

Games in those releases held tokens. Games now refer to people, whose tokens their circle holds.
"""
