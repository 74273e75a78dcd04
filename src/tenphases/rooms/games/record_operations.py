"""Operations for looking back at a game. They take a record file or a puzzle, and store nothing."""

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
    """The players, the rules, the winner, each finished round's result and each seat's award."""
    return await request.compute(Queue.RECORDS, summary_of, file)


@group.declare("POST", "/replay", cost=Cost.LOOK_BACK)
async def replay(
    request: Request, file: bytes, round: int, start: int | None = None
) -> Encoded[Replay]:
    """A finished round move by move, with every hand shown: 2,000 frames from `start` at most."""
    return await request.compute(Queue.RECORDS, replay_of, file, round, start)


@group.declare("POST", "/review", cost=Cost.LOOK_BACK)
async def review(request: Request, file: bytes) -> Encoded[Review]:
    """Each player's accuracy, their costliest and finest turns, and their luck."""
    return await request.compute_in_steps(review_of, file, request.language)


@group.declare("POST", "/seat-review", cost=Cost.LOOK_BACK)
async def review_seat(request: Request, file: bytes, seat: int) -> Encoded[SeatReview]:
    """The review of one seat, which is quicker."""
    return await request.compute_in_steps(seat_review_of, file, seat, request.language)


@group.declare("POST", "/luck", cost=Cost.LOOK_BACK)
async def measure_luck(request: Request, file: bytes) -> Encoded[LuckOfAll]:
    """What the deck gave each player, beside what a fair deck gives."""
    return await request.compute_in_steps(luck_of, file)


@group.declare("POST", "/puzzle", cost=Cost.LOOK_BACK)
async def try_puzzle(request: Request, body: PuzzleTry) -> Encoded[RetryView]:
    """Make `moves` in one of a review's `puzzles`, and see whether they solve it."""
    return await request.compute(
        Queue.RECORDS, puzzle_try_of, body.puzzle, body.moves, request.language
    )


@group.declare("POST", "/retry", cost=Cost.LOOK_BACK)
async def retry(
    request: Request, file: bytes, round: int, move: int, moves: str | None = None
) -> Encoded[RetryView]:
    """Play other `moves`, parted by `;`, in place of that one, and see how they compare."""
    return await request.compute(
        Queue.RECORDS, retry_of, file, round, move, moves or "", request.language
    )
