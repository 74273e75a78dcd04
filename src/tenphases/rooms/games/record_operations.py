"""Operations for looking back at a game. Each takes a record file's bytes, and stores nothing."""

from tenphases.rooms.base.declaration import Cost, Group
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.request import Queue, Request
from tenphases.rooms.games.records import RecordSummary, Replay, replay_of, summary_of
from tenphases.rooms.games.reviews import RetryView, Review, retry_of, review_of

group = Group("Looking back", "/api/records")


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
    """Each player's costliest and finest turns, and their luck."""
    return await request.compute(Queue.REVIEWS, review_of, file, request.language)


@group.declare("POST", "/retry", cost=Cost.LOOK_BACK)
async def retry(
    request: Request, file: bytes, round: int, move: int, moves: str | None = None
) -> Encoded[RetryView]:
    """Play other `moves`, parted by `;`, in place of that one, and see how they compare."""
    return await request.compute(
        Queue.RECORDS, retry_of, file, round, move, moves or "", request.language
    )
