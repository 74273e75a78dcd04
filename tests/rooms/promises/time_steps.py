"""Steps that are no request: time passes, a page opens or closes, the backend restarts."""

from tests.rooms.memory import DAY
from tests.rooms.promises import checks
from tests.rooms.promises.games import Game, Table
from tests.rooms.promises.steps import step


@step("time", 6)
def wait_a_little(world):
    world.wait(world.pick([5.3, 31.7, 31.7, 131.9, 613.1]))


@step("time", 1.5)
def wait_for_weeks(world):
    world.wait(world.pick([1.1, 7.1, 14.1, 28.1, 31.1]) * DAY)


@step("time", 2)
def open_a_socket(world):
    game = world.pick(each for each in world.games if isinstance(each, Game) and not each.deletion)
    is_table = isinstance(game, Table)
    token = world.pick(game.seat_tokens() if is_table else world.people.tokens("live"))
    socket = world.memory.person(game.code, token, game.kind).watch()
    world.presence.sockets.append((game, token, socket))


@step("time", 2)
def close_a_socket(world):
    world.close_socket(world.pick(world.presence.sockets)[-1])


@step("time")
def restart(world):
    before = checks.everything_shown(world)
    world.restart()
    assert checks.everything_shown(world) == before, "8: a restart changes what is shown"
