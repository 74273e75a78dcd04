"""The limits and waiting times of a room, on any backend. `docs/hosting.md` states them."""

NAME_LENGTH = 40
MOVES_PER_TABLE = 100_000
CHANGES_A_DAY = 10_000
"""Of any other kind of entry, in one room."""
CHANGES_A_DAY_EACH = 1_000
"""Of one kind, for one person or seat. Those that concern nobody count together."""
PAD_ROUNDS = 200
PAD_PLAYERS = 12
PAD_SEATS = 24
"""Counting the latecomers who have been removed, whose numbers are never reused."""
CLAIMS_PER_PERSON = 7
JOIN_REQUESTS = 7
"""Waiting at one table."""
CIRCLE_MEMBERS = 30
CIRCLE_GAMES = 10_000
LISTED_GAMES = 30
"""In one page of a circle's games."""
SEARCHED_GAMES = 300
SEARCHED_FINISHED_GAMES = 10
"""How many of each circle's newest games are searched for a phone's own."""
LISTED_NOTICES = 100
DAILY_DAYS = 7
"""For how many days a circle takes and shows results of a deal of the day."""
TOKENS_TO_TRY = 100
"""At one game."""
TOKENS_TO_LIST = 500
FOLLOWED_PADS = 20
ATTEMPT_LENGTHS = range(16, 201)
REACTIONS = (5, 15.0)
"""So many from one seat, in so many seconds."""
TIMEOUTS_TO_PAUSE = 3
LISTED_OPENINGS = 60
WEIGHED_OPENINGS = 40
"""For the one that a table lists among the legal moves, since a pick-up waits for it."""
REPLAY_FRAMES = 2_000
RETRIED_MOVES = 12
"""No turn has more."""
PUZZLES_OF_A_GAME = 2

TICKET_SECONDS = 600.0
SENT_TICKET_SECONDS = 86_400.0
"""For a ticket that is sent to someone else, who may not look at once."""
ABSENCE_SECONDS = 120.0
"""How long a person must be away before someone else hosts their table."""
LONG_TIMER_SECONDS = 3_600
"""From this length on, the turn timer runs with nobody present."""
LATE_ARRIVAL_SECONDS = 120.0
"""The least that such a timer leaves to someone who comes during their turn."""
RETURN_SECONDS = 30.0
"""How long a stand-in waits for its person who is back, and an overdue timer for one to be."""
LONGEST_TIMER_SECONDS = 14 * 86_400
REACTION_SECONDS = 4.0
UNDO_SECONDS = 30 * 86_400.0
"""How long a person can be taken back, and an ending, a deletion, a removal or a merge undone."""
ROUND_RESULT_SECONDS = 30.0
"""How long a table waits for those who are reading the result of a round."""
SOCKET_GRACE_SECONDS = 4.0
POLL_GRACE_SECONDS = 5.0
CALL_GRACE_SECONDS = 30.0
IDLE_SECONDS = 300.0
"""How long a room that nobody watches stays in memory."""


def is_undoable(at: float, now: float) -> bool:
    """Return whether what happened at that time is still within `UNDO_SECONDS`."""
    return now < at + UNDO_SECONDS
