"""Who is surely present in a circle, and who surely away. In between, either answer is right."""

import math


class Presence:
    def __init__(self, memory):
        self.memory = memory
        self._started = memory.now
        self._tried, self._called = {}, {}
        self.sockets = []
        """Each with its game and its token."""

    def note_call(self, person, token, is_accepted):
        self._tried[person] = self.memory.now
        if is_accepted:
            self._called[token] = self.memory.now

    def note_leaving(self, person):
        """Note a closed page, which cuts short the time for which a call counts."""
        self._tried[person], self._called = self.memory.now, {}

    def note_restart(self):
        self._started, self._called, self.sockets = self.memory.now, {}, []

    def is_present(self, token):
        is_watching = any(each == token and not socket.refusal for _, each, socket in self.sockets)
        return is_watching or self.memory.now < self._called.get(token, -math.inf) + 29

    def is_away(self, person):
        latest = max(self._tried.get(person, 0), self._started)
        return self.memory.now > latest + 31 and not self.sockets
