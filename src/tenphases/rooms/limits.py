"""The size limits and timeouts of rooms, on any backend. `docs/hosting/limits.md` lists them."""

NAME_LENGTH = 40
MOVES_PER_TABLE = 100_000
CHANGES_A_DAY = 10_000
"""The most entries (stored changes) of one kind, other than moves, in one room in a day."""
CHANGES_A_DAY_EACH = 1_000
"""The most entries (stored changes) of one kind that one person or seat may add to a room in a day.

Entries that belong to no person or seat share one such allowance.
"""
PAD_ROUNDS = 200
PAD_PLAYERS = 12
PAD_SEATS = 24
"""The most seats on a score pad, counting removed latecomers, whose numbers are never reused."""
CLAIMS_PER_PERSON = 7
JOIN_REQUESTS = 7
"""The most requests to join that may be waiting at one table."""
CIRCLE_MEMBERS = 30
CIRCLE_GAMES = 10_000
LISTED_GAMES = 30
"""The number of games in one page of the list of games that a group of friends has played."""
SEARCHED_GAMES = 300
"""How many unfinished games, and how many deleted ones, are searched to list a device's games.

The limit is for each group of players that the device belongs to, and takes its newest games.
"""
SEARCHED_FINISHED_GAMES = 10
"""How many finished games are searched to list a device's games.

The limit is for each group of players that the device belongs to, and takes its newest games.
"""
LISTED_NOTICES = 100
DAILY_DAYS = 7
"""For how many days a group of friends accepts and shows results of a day's shared solo deal."""
TOKENS_TO_TRY = 100
"""The most secret tokens that one request may send, to learn which have a seat in one game."""
TOKENS_TO_LIST = 500
FOLLOWED_PADS = 20
ATTEMPT_LENGTHS = range(16, 201)
REACTIONS = (5, 15.0)
"""The rate limit on one seat's reactions at a table, as (count, seconds)."""
TIMEOUTS_TO_PAUSE = 3
LISTED_OPENINGS = 60
WEIGHED_OPENINGS = 40
"""How many openings (ways to lay down a phase) a table compares to pick the one that it offers.

The number is small because the answer to drawing a card waits for the comparison.
"""
REPLAY_FRAMES = 2_000
RETRIED_MOVES = 12
"""The most moves in a request to retry a turn or to answer a puzzle. No turn has more moves."""
PUZZLES_OF_A_GAME = 2

TICKET_SECONDS = 600.0
SENT_TICKET_SECONDS = 86_400.0
"""The lifetime of a ticket (a one-use link) sent to someone else, who may not open it at once."""
ABSENCE_SECONDS = 120.0
"""How long a person must be away before someone else hosts their table."""
LONG_TIMER_SECONDS = 3_600
"""A turn timer of at least this length keeps running while nobody is at the table."""
LATE_ARRIVAL_SECONDS = 120.0
"""The least time left to a player who connects mid-turn, under a timer of an hour or more."""
RETURN_SECONDS = 30.0
"""How long a table holds a turn for a returning player.

A bot that stands in for a player waits this long once the player is back. A turn timer that ran out
while the server was down waits this long for the player to reconnect.
"""
LONGEST_TIMER_SECONDS = 14 * 86_400
REACTION_SECONDS = 4.0
UNDO_SECONDS = 30 * 86_400.0
"""How long one can undo ending a game, deleting a room, or removing or merging people.

If someone else approved moving a person to a new phone, the old phone can undo that move for just
as long.
"""
ROUND_RESULT_SECONDS = 30.0
"""How long a table waits for those who are reading the result of a round."""
SOCKET_GRACE_SECONDS = 4.0
POLL_GRACE_SECONDS = 5.0
CALL_GRACE_SECONDS = 30.0
IDLE_SECONDS = 300.0
"""How long a room that nobody watches stays in memory."""


def is_undoable(at: float, now: float) -> bool:
    """Return whether something that happened at time `at` is recent enough to be undone."""
    return now < at + UNDO_SECONDS
