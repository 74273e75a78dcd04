"""Several steps about one person, which chance alone would seldom put together."""

from contextlib import contextmanager, suppress

from tests.rooms.promises import (
    circle_steps,
    latecomer_steps,
    making_steps,
    moving_steps,
    table_steps,
    time_steps,
)
from tests.rooms.promises.choices import NothingToTry
from tests.rooms.promises.games import Table
from tests.rooms.promises.steps import step

THIEFS_STEPS = [
    circle_steps.change_circle,
    circle_steps.remove_member,
    circle_steps.remove_member,
    circle_steps.merge_members,
    circle_steps.delete_circle,
    moving_steps.issue_member_ticket,
    moving_steps.claim_seat,
    moving_steps.issue_pad_ticket,
    table_steps.leave_game,
    table_steps.delete_table,
    table_steps.make_move,
]
EVENING_STEPS = [
    *[latecomer_steps.ask_to_join, latecomer_steps.add_a_latecomer] * 2,
    *[latecomer_steps.go_on_without, latecomer_steps.return_to_game, table_steps.leave_game] * 2,
    table_steps.reach_for_a_hand,
    table_steps.change_table,
    moving_steps.issue_link_back,
    moving_steps.take_a_person_back,
    circle_steps.remove_member,
    circle_steps.merge_members,
]


def follow(world, id_, *steps):
    """Take those steps, with that person at the centre of each."""
    world.centre = id_
    for each in steps:
        with suppress(NothingToTry):
            each(world)
        world.check()
    world.centre = None


@step("scenes", 3)
def a_person_is_taken_and_comes_back(world):
    people = world.people
    takeable = [id_ for id_ in people.present if people.token_of(id_) and people.vouchers(id_)]
    id_ = world.pick(takeable + [people.founder] * 3 * (people.founder in takeable))
    harms = world.random.sample(THIEFS_STEPS, 3)
    if id_ == people.founder:
        harms.insert(world.pick([0, 1]), circle_steps.change_circle)
    follow(world, id_, take_on_a_word, *harms, moving_steps.take_a_person_back)


def take_on_a_word(world):
    """The person leaves a link unused and goes away, and a voucher sends another."""
    people, id_ = world.people, world.centre
    moving_steps.issue(world, "issue_member_ticket", None, people.token_of(id_), id_, is_used=False)
    world.wait(31.7)
    token = people.token_of(world.pick(sorted(people.vouchers(id_))))
    moving_steps.issue(world, "issue_link_back", None, token, id_, is_used=True, member=id_)


@step("scenes", 1.5)
def a_voucher_changes_phone_while_their_word_waits(world):
    people = world.people
    id_ = world.pick(id_ for id_ in people.members if people.token_of(id_) and people.vouchers(id_))
    voucher, world.mishap = world.pick(sorted(people.vouchers(id_))), None
    world.ask("show_circle", None, people.token_of(id_), may=False, must=True)
    token = people.token_of(voucher)
    moving_steps.issue(world, "issue_link_back", None, token, id_, is_used=True, member=id_)
    follow(world, voucher, moving_steps.issue_member_ticket, lambda world: world.wait(31.7))


@step("scenes", 1.5)
def someone_with_no_phone_plays(world):
    people = world.people
    id_ = world.pick(each for each in people.members if not people.token_of(each))
    world.need_room_for_game()
    changes = [table_steps.change_companion, moving_steps.issue_link_back]
    follow(
        world,
        id_,
        making_steps.make_circle_table,
        table_steps.start_game,
        table_steps.change_companion,
        world.pick(changes),
    )


@step("scenes", 1.5)
def a_player_leaves_and_the_game_goes_on(world):
    table = world.game(Table, lambda table: table.status == "playing" and len(table.players) > 1)
    table_steps.play_on(world, table, moves=7)
    id_ = world.pick(sorted({*map(table.holder, table.moved_in_person)} - {None}))
    leaving = world.pick([*[table_steps.leave_game] * 3, circle_steps.remove_member])
    follow(world, id_, leaving, lambda world: table_steps.play_on(world, table, moves=150))


@contextmanager
def at_a_table_in_play(world):
    """Have the steps take place at one table, which is filled and started if it is a lobby."""
    table = world.game(Table, lambda t: t.status in ("lobby", "playing") and not t.shown["solo"])
    world.scene_game = table
    try:
        if table.status == "lobby":
            filling = table_steps.add_seat, lambda world: table_steps.add_a_bot(world, table)
            follow(world, None, *filling, table_steps.start_game)
        yield table
    finally:
        world.scene_game = None


@step("scenes", 3)
def people_come_and_go(world):
    with at_a_table_in_play(world) as table:
        for each in world.random.choices(EVENING_STEPS, k=7):
            world.mishap = world.pick([None, None, None, "repeat", "crash", "full"])
            follow(world, None, each)
            table_steps.play_on(world, table, world.pick([0, 0, 2, 12]))
    time_steps.restart(world)


@step("scenes", 1.5)
def a_person_is_taken_out_of_a_game_and_comes_back(world):
    people = world.people
    with at_a_table_in_play(world) as table:
        takeable = [id_ for id_ in table.players if people.token_of(id_) and people.vouchers(id_)]
        steps = table_steps.leave_game, table_steps.make_move, moving_steps.take_a_person_back
        follow(world, world.pick(sorted(takeable)), take_on_a_word, *steps)
