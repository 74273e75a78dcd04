"""What a browser remembers, in the shape that the page's `phone/` modules store it."""

import json

LESSONS = ("draw", "discard", "open", "hit", "skip")


def local_storage(remember):
    """Return localStorage's keys and values for a browser that remembers these things.

    `tokens` are lists by room, `cache` is by room, `unsent` is by a key such as `rounds.CODE`, and
    `taught` is a list of lessons. Any other key is an item of the person's own.
    """
    own = dict(remember)
    stored = {f"cache.room.{room}": cached for room, cached in own.pop("cache", {}).items()}
    stored |= {f"unsent.{key}": work for key, work in own.pop("unsent", {}).items()}
    for room, tokens in own.pop("tokens", {}).items():
        stored |= {f"token.{room}.{token}": at for at, token in enumerate(tokens)}
    own |= {f"taught.{lesson}": True for lesson in own.pop("taught", ())}
    stored |= {f"own.{key}": {"value": value, "at": 1} for key, value in own.items()}
    return {f"tenphases.{key}": json.dumps(value) for key, value in stored.items()}


def seeding_script(remember):
    """Return a script that adds these things to what a page's browser remembers."""
    return f"Object.assign(localStorage, {json.dumps(local_storage(remember))});"


def stored(page, start=""):
    """Return the stored values whose keys begin with `start`, by the rest of the key."""
    prefix = f"tenphases.{start}"
    return {
        key.removeprefix(prefix): json.loads(value)
        for key, value in page.evaluate("Object.entries(localStorage)")
        if key.startswith(prefix)
    }


def tokens_of(page, room):
    """Return the tokens that came from a room, the oldest first."""
    times = stored(page, f"token.{room}.")
    return sorted(times, key=times.get)
