"""The rules engine: cards, moves, rounds and whole games.

It uses only the standard library, and no clock, file, socket or human language.
"""
