"""The logic of rooms: online tables, score pads, and circles (the groups that play together).

It runs on any backend, such as the server or the browser, which passes in time and randomness.
"""
