"""A circle's results in the deal of the day."""

from datetime import UTC, datetime, timedelta

from tests.server.circles import new_circle

DAY = 86_400


def day(memory, ahead=0):
    return str(datetime.fromtimestamp(memory.now, UTC).date() + timedelta(ahead))


def result(turns, **more):
    return {"score": {"turns": turns, "points": 0, "opened": 1}, "helps": [], "late": False} | more


def shown(member):
    """Return the latest day's turns by name. A hidden result is None."""
    (latest, *_) = member.ok("GET", "/daily")["days"]
    return {p["name"]: p["result"] and p["result"]["score"]["turns"] for p in latest["players"]}


def test_a_result_is_hidden_from_a_member_until_they_have_played_that_day(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    ben.ok("PUT", f"/daily/{day(memory, -1)}", result(4, late=True))
    ann.ok("PUT", f"/daily/{day(memory)}", result(7))
    assert (shown(ann), shown(ben)) == ({"Ann": 7}, {"Ann": None})
    ben.ok("PUT", f"/daily/{day(memory)}", result(5))
    memory.restart()
    assert shown(ann) == shown(ben) == {"Ann": 7, "Ben": 5}
    assert [each["result"] for each in ann.ok("GET", "/daily")["days"][1]["players"]] == [None]


def test_the_first_post_stands_even_if_it_was_given_up(memory):
    (ann,) = new_circle(memory, "Ann")
    given_up = result(0, score=None, helps=["undo"])
    for posted in (given_up | {"helps": ["undo"] * 9}, result(3)):
        (latest,) = ann.ok("PUT", f"/daily/{day(memory)}", posted)["days"]
        assert [each["result"] for each in latest["players"]] == [given_up]


def test_the_link_alone_neither_posts_nor_reads(memory):
    stranger = new_circle(memory, "Ann")[0].holding(None)
    assert stranger.refusal("GET", "/daily")[1] == "bad_token"
    assert stranger.refusal("PUT", f"/daily/{day(memory)}", result(3))[1] == "bad_token"


def test_only_the_last_week_is_taken_and_shown(memory):
    (ann,) = new_circle(memory, "Ann")
    for ahead in (2, -8):
        assert ann.refusal("PUT", f"/daily/{day(memory, ahead)}", result(3))[1] == "day_not_open"
    assert ann.refusal("PUT", f"/daily/{day(memory)}", result(-3))[1] == "field_wrong"
    for ahead in range(1, -8, -1):
        ann.ok("PUT", f"/daily/{day(memory, ahead)}", result(3))
    assert len(ann.ok("GET", "/daily")["days"]) == 9
    memory.wait(8 * DAY)
    assert [each["day"] for each in ann.ok("GET", "/daily")["days"]] == [day(memory, -7)]


def test_results_follow_a_merge_and_leave_with_a_removed_member(memory):
    ann, ben, again, cat = new_circle(memory, "Ann", "Ben", "Ben again", "Cat")
    for member, turns in ((ben, 4), (cat, 6), (ann, 9)):
        member.ok("PUT", f"/daily/{day(memory)}", result(turns))
    ann.ok("POST", "/members/1/merge", {"into": 2}), ann.ok("DELETE", "/members/3")
    assert shown(again) == {"Ben": 4, "Ann": 9}
