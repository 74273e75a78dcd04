"""The own items of someone who has played alone for a fortnight."""

from datetime import date, timedelta

from tenphases.coach.solo.path import path
from tests.coach.test_puzzles import STORED

TODAY = date(2027, 1, 20)
NOON = f"{TODAY}T12:00:00"


def day(ahead):
    return str(TODAY + timedelta(ahead))


def daily(ahead, turns, points=0, late=False):
    """Return the items of a deal of the day whose par is 7 turns."""
    score = {"turns": turns, "points": points, "opened": 3}
    solo = {"game": "daily", "key": day(ahead), "helps": [], "score": score}
    return {
        f"result.DAY{-ahead:03}": {"dealt_at": 100 + ahead, "solo": solo, "late": late},
        f"par.{day(ahead)}": {"turns": 7, "points": 0, "opened": 4},
    }


def stars(steps):
    """Return the results of the path's first steps, with so many stars each."""
    return {
        f"result.STEP{n:02}": {
            "dealt_at": n,
            "solo": {
                "game": "path",
                "key": key,
                "helps": [],
                "stars": [s < count for s in range(3)],
            },
        }
        for n, (key, count) in enumerate(zip(path(), steps, strict=False))
    }


def bot_games(accuracies, puzzles=()):
    """Return reviewed games against `normal`, of which the last has puzzles due on those days."""
    items = {}
    for n, accuracy in enumerate(accuracies):
        lessons = [{"lesson": "take", "count": 2}, {"lesson": "keep", "count": n % 2}]
        items[f"result.BOTS{n:02}"] = {"dealt_at": 200 + n, "level": "normal", "won": n % 2 == 1}
        review = {"accuracy": accuracy, "decisions": 100, "lessons": lessons, "puzzles": []}
        items[f"review.BOTS{n:02}"] = review
    for n, ahead in enumerate(puzzles):
        puzzle = STORED | {"players": ["Аня", f"Pip {n + 1}"]}
        review["puzzles"].append({"due": day(ahead), "puzzle": puzzle})
    return items


FORTNIGHT = (
    daily(-9, 7) | daily(-8, 9) | daily(-7, 6) | daily(-6, 12, 35) | daily(-4, 7, late=True)
    | daily(-2, 8) | daily(-1, 5)
    | stars([3, 2, 3, 1])
    | bot_games([0.55, 0.62, 0.58, 0.71, 0.77, 0.74, 0.86, 0.9], puzzles=[-1, 0, 1])
)  # fmt: skip


def regular(stage, items=FORTNIGHT, **options):
    me = stage.visit(remember=items, **options)
    me.page.clock.set_fixed_time(NOON)
    return me
