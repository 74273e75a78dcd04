"""API operations that analyse a game's record file or a puzzle. They store nothing."""

from dataclasses import dataclass

from tenphases.coach.puzzles import Puzzle
from tenphases.rooms.base.declaration import Cost, Group
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.request import Queue, Request
from tenphases.rooms.games.records import RecordSummary, Replay, replay_of, summary_of
from tenphases.rooms.games.reviews import (
    LuckOfAll,
    RetryView,
    Review,
    SeatReview,
    luck_of,
    puzzle_try_of,
    retry_of,
    review_of,
    seat_review_of,
)

group = Group("Looking back", "/api/records")


@dataclass
class PuzzleTry:
    puzzle: Puzzle
    moves: list[str]


@group.declare("POST", "/summary", cost=Cost.LOOK_BACK)
async def summarize_record(request: Request, file: bytes) -> Encoded[RecordSummary]:
    """Return a recorded game's players, rules and winner, its rounds' results and its awards."""
    return await request.compute(Queue.RECORDS, summary_of, file)


@group.declare("POST", "/replay", cost=Cost.LOOK_BACK)
async def replay(
    request: Request, file: bytes, round: int, start: int | None = None
) -> Encoded[Replay]:
    """Return a finished round of a recorded game as frames, with every hand shown.

    Frame 0 is the deal, and each later frame follows one move. An answer has at most 2,000 frames,
    from frame `start`. A longer round is refused unless `start` is given.
    """
    return await request.compute(Queue.RECORDS, replay_of, file, round, start)


@group.declare("POST", "/review", cost=Cost.LOOK_BACK)
async def review(request: Request, file: bytes) -> Encoded[Review]:
    """Review a recorded game: return each player's accuracy, mistakes, best moves and luck."""
    return await request.compute_in_steps(review_of, file, request.language)


@group.declare("POST", "/seat-review", cost=Cost.LOOK_BACK)
async def review_seat(request: Request, file: bytes, seat: int) -> Encoded[SeatReview]:
    """Return one player's accuracy, mistakes and best moves in a recorded game.

    This is quicker than a full review, which covers every player and also measures their luck.
    """
    return await request.compute_in_steps(seat_review_of, file, seat, request.language)


@group.declare("POST", "/luck", cost=Cost.LOOK_BACK)
async def measure_luck(request: Request, file: bytes) -> Encoded[LuckOfAll]:
    """Return how lucky each player was in a recorded game, beside a fair deck's averages.

    Luck is the number of Wilds that they got, and how many cards their deals lacked for the phase.
    """
    return await request.compute_in_steps(luck_of, file)


@group.declare("POST", "/puzzle", cost=Cost.LOOK_BACK)
async def try_puzzle(request: Request, body: PuzzleTry) -> Encoded[RetryView]:
    """Play `moves` in a puzzle, a position before a mistake, and see whether they solve it.

    A game's review returns such `puzzles`. If more moves are needed before the try can be judged,
    the answer has the `legal` next moves and no `outcome`.
    """
    return await request.compute(
        Queue.RECORDS, puzzle_try_of, body.puzzle, body.moves, request.language
    )


@group.declare("POST", "/retry", cost=Cost.LOOK_BACK)
async def retry(
    request: Request, file: bytes, round: int, move: int, moves: str | None = None
) -> Encoded[RetryView]:
    """Play other `moves` in place of move number `move` of a recorded round, and have them judged.

    Separate the moves with `;`. Until they complete the decision, the answer has the `legal` next
    moves. After that its `outcome` compares them with the advice and with what was played.
    """
    return await request.compute(
        Queue.RECORDS, retry_of, file, round, move, moves or "", request.language
    )
