"""Circles: the groups of people who play together. Every table and score pad belongs to one.

This package holds a circle's people and their tokens, the code that tables and pads share, and a
named circle's link and tally (its statistics).
"""
