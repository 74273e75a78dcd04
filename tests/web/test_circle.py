"""A family's Sundays, on several phones."""

from playwright.sync_api import expect

from tests.web.scenes import family, in_circle


def join(stage, link, name):
    me = stage.visit(link)
    me.page.get_by_label("Your name").fill(name), me.tap("circle.join")
    return me


def member(me, name):
    return me.page.locator(".member", has=me.page.get_by_text(name, exact=True))


def test_a_game_appears_already_seated_with_someone_who_has_no_phone(stage):
    ann = stage.visit()
    (
        ann.tap("door.friends"),
        ann.tap("circle.new"),
        ann.top.get_by_label("Your name").fill("Ann"),
        ann.tap("circle.make"),
    )
    ann.tap("circle.invite")
    ben = join(stage, ann.page.get_by_label("Link", exact=True).input_value(), "Ben")
    ann.tap("close"), ann.tap("circle.no_phone")
    ann.page.get_by_label("Name", exact=True).fill("Gran"), ann.tap("add")
    expect(ann.page.locator(".member")).to_have_count(3)
    ben.sees("circle.new_game"), ben.page.goto("/")

    ann.tap("circle.new_game")
    ann.top.get_by_label(ann.words("circle.whose_device")).select_option(label="Ben")
    ann.button("circle.make_table").dblclick()
    expect(ann.page.locator(".lobby-seats li")).to_have_count(3)
    ann.tap("start")
    expect(ann.page.locator(".hand .card")).to_have_count(10)
    expect(ben.page.locator(".state")).to_have_text(["Your turn, Ben"])
    ben.page.locator(".state").tap()
    ben.sees("cover.show", name="Ben")
    assert ben.hand() == []

    ann.page.go_back(), ann.tap("door.pad"), ann.tap("circle.make_pad")
    ann.sees("pad.confirm", number=1), ben.page.goto("/")
    expect(ben.page.locator(".state")).to_have_text(["Your turn, Ben", "Score pad"])
    ben.page.locator(".game-list .icon-button").first.tap(), ben.sees("games.drop.awaited")
    expect(ben.button("leave")).to_have_count(0)  # it would take Gran's seat too


def test_a_browser_that_forgot_is_let_back_in_by_a_voucher_at_a_table(stage):
    stage = stage.hasty()
    code, tokens = family(stage, "en")
    table = stage.api("GET", f"circles/{code}")["in_play"][0]["code"]
    anna = stage.visit(f"/t/{table}", remember=in_circle(code, tokens[0]))
    anna.is_at_ply(0)
    dan = join(stage, f"/c/{code}", " dan")
    dan.tap("namesake.self.same"), dan.sees("claim.ask", names="Anna"), dan.page.goto("/")
    anna.tap("claim.allow")
    dan.page.locator(f'[data-code="{table}"]').tap()
    dan.sees("hand_hidden")

    old = stage.visit(remember=in_circle(code, tokens[3]))
    old.tap("former.take_back", name="Dan")
    dan.sees("watching")


def test_next_sunday_has_one_notice_of_who_is_back_and_a_table_like_the_last(stage):
    made = stage.api("POST", "circles", name="Sundays", member="Ann")
    path, founder = f"circles/{made['code']}", made["token"]
    ben = stage.api("POST", f"{path}/members", name="Ben")
    for name in ("Cat", "Dan"):
        id_ = stage.api("POST", f"{path}/members", founder, name=name, phone=False)["id"]
        ticket = stage.api("POST", f"{path}/members/{id_}/tickets", founder)
        stage.api("POST", f"{path}/tickets/redeem", **ticket)
    stage.api("POST", f"{path}/tables", founder, members=[0, 1], rules="classic", hints_for=[1, 9])
    stage.api("POST", f"{path}/pads", founder, members=[0, 1, 2])
    me = stage.visit(f"/c/{made['code']}", remember=in_circle(made["code"], ben["token"]))
    expect(me.page.locator("dialog li")).to_have_text(
        [me.words("news.let_in", name=name, by="Ann") for name in ("Cat", "Dan")]
    )
    me.tap("news.fine"), me.page.reload()

    me.tap("circle.take_seat")
    expect(me.page.locator(".lobby-seats li")).to_have_count(2)

    me.page.go_back(), me.tap("circle.new_game"), me.tap("circle.make_table"), me.sees("start")
    table = stage.api("GET", f"tables/{me.page.url.rpartition('/')[2]}")
    assert table["rules"]["preset"] == "classic"
    assert [(each["name"], each["hints"]) for each in table["seats"]] == [
        ("Ann", False),
        ("Ben", True),
    ]


def test_the_founder_merges_two_entries_and_replaces_the_link(stage):
    made = stage.api("POST", "circles", name="Sundays", member="Ann")
    code, path = made["code"], f"/c/{made['code']}"
    stage.api("POST", f"circles/{code}/members", name="Ben")
    ben = join(stage, path, "Ben")
    ben.tap("namesake.self.other"), ben.sees("circle.new_game")
    ann = stage.visit(path, remember=in_circle(code, made["token"]))
    member(ann, "Ben").tap(), ann.tap("member.merge")
    for _ in range(2):  # the other entry, and then the one whose phone is in use
        ann.top.get_by_role("button", name="Ben 2").tap()
    expect(ann.page.locator(".member")).to_have_count(2), ben.page.reload(), ben.tap("news.fine")
    expect(member(ben, "Ben")).to_contain_text("you")

    ann.tap("menu"), ann.tap("circle.new_link"), ann.tap("circle.new_link")
    for each in (ann, ben):
        expect(each.page).not_to_have_url(stage.url + path)
        each.sees("circle.new_game")
    stage.visit(path).sees("circle.missing")


def test_one_tap_makes_a_circle_which_finds_a_phone_that_had_left(stage):
    table = stage.table(["Ann", "Ben"], rules={"phases": ["set2"]}).start("", "R1 B1")
    ann, ben = table.visit(0), table.visit(1)
    ben.is_at_ply(0), ben.page.goto("about:blank")
    table.play("draw, open")
    ann.tap("circle.from_game")
    expect(ann.page.locator(".tally .wins")).to_have_text(["1", "0"])
    ben.page.goto("/"), ben.finished(), ben.sees("game.won", name="Ben")
    ben.tap("close"), ben.tap("close")
    ben.page.locator(".door b", has_text="Our circle").tap()
    ben.sees("circle.last_win", name="Ben")


def test_the_tally_goes_by_fair_shares_and_a_person_shows_their_results(stage):
    code, tokens = family(stage, "en")
    rules = {"phases": ["set2"]}
    for winner in (0, 0, 0, 1, 1, 1):
        pad = stage.api("POST", f"circles/{code}/pads", tokens[0], members=[4, 5], rules=rules)
        results = [{"opened": seat == winner} for seat in (0, 1)]
        stage.api("PUT", f"pads/{pad['code']}/rounds/1", tokens[0], results=results)
    me = stage.visit(f"/c/{code}")
    expect(me.page.locator(".tally .wins")).to_have_text(["2", "1", "3", "3", "0", "0"])
    me.page.context.set_offline(True), member(me, "Boris").tap()
    me.sees("member.share.near", expected="0.8"), me.sees("member.load_again")
    me.page.context.set_offline(False), me.tap("member.load_again")
    expect(me.top.locator("tbody tr", has_text="Anna").locator("td")).to_have_text(["1", "0"])
    me.top.get_by_text(me.words("member.place", place=1, players=4)).tap()
    me.page.wait_for_url("**/p/*")


def test_a_move_by_link_takes_the_games_along_and_the_old_phone_is_told(stage):
    code, tokens = family(stage, "en")
    old = stage.visit(remember=in_circle(code, tokens[1]))
    old.sees("go_on"), old.page.goto(f"/c/{code}")
    member(old, "Boris").tap(), old.tap("move_seat")
    new = stage.visit(old.page.get_by_label("Link", exact=True).input_value())
    new.tap("ticket.take"), new.sees("circle.new_game"), new.page.goto("/"), new.sees("go_on")
    old.sees("circle.was_here"), old.page.goto("/"), old.sees("tagline")
    expect(old.page.locator(".game-list")).to_have_count(0)


def test_the_founder_takes_over_a_pad(stage):
    code, tokens = family(stage, "en")
    pad = stage.api("POST", f"circles/{code}/pads", tokens[1], members=[0, 1])
    anna = stage.visit(f"/p/{pad['code']}", remember=in_circle(code, tokens[0]))
    anna.tap("menu"), anna.tap("pad.take_over"), anna.tap("pad.take_over")
    anna.sees("pad.confirm", number=1)


def test_a_members_name_typed_as_a_guests_is_asked_about(stage):
    code, tokens = family(stage, "en")
    anna = stage.visit(f"/c/{code}", remember=in_circle(code, tokens[0]))
    anna.tap("door.pad"), anna.top.get_by_label(anna.words("circle.guest")).fill("finn ")
    anna.tap("circle.make_pad"), anna.tap("namesake.guest.same")
    anna.sees("pad.confirm", number=1), anna.tap("menu"), anna.tap("pad.players")
    anna.tap("pad.late"), anna.page.get_by_label("Name", exact=True).fill("Evangelina")
    anna.tap("add"), anna.tap("close"), anna.tap("add"), anna.tap("namesake.guest.same")
    expect(anna.page.locator(".pad-member")).to_have_count(6)
    pad = stage.api("GET", f"pads/{anna.page.url.rpartition('/')[2]}")
    assert [player["member"] for player in pad["players"]] == [0, 1, 2, 3, 5, 4]


def test_a_guest_sits_down_and_joins_as_the_same_person_and_a_removal_is_told_and_undone(stage):
    made = stage.api("POST", "circles", name="Sundays", member="Ann")
    code, founder = made["code"], made["token"]
    first, second = (
        stage.api("POST", f"circles/{code}/tables", founder, members=[0])["code"] for _ in "12"
    )
    token = stage.api("POST", f"tables/{first}/seats", name="Jo")["token"]
    jo = stage.visit(f"/t/{second}", remember={"tokens": {first: [token]}, "name": "Jo"})
    jo.tap("sit_down_as", name="Jo"), jo.sees("invite")
    jo.page.goto(f"/c/{code}"), jo.tap("circle.join"), jo.sees("circle.new_game")
    assert stage.api("GET", f"circles/{code}", token)["member"] == 1

    ann = stage.visit(f"/c/{code}", remember=in_circle(code, founder))
    member(ann, "Jo").tap(), ann.tap("member.remove"), ann.tap("member.remove")
    expect(ann.page.locator(".member")).to_have_count(1)
    jo.page.goto("/"), jo.sees("news.removed", name="Jo", by="Ann")
    ann.tap("menu"), ann.tap("circle.restorable")
    ann.top.get_by_role("button", name="Bring back: Jo").tap()
    expect(ann.page.locator(".member")).to_have_count(2)

    ann.tap("circle.delete"), ann.tap("delete"), ann.tap("menu"), ann.tap("deleted")
    ann.top.get_by_role("button", name="Bring back: Sundays").tap()
    expect(ann.page.locator(".door b", has_text="Sundays")).to_be_visible()


def test_a_member_with_no_seat_starts_the_table_that_they_made_and_the_founder_ends_it(stage):
    code, tokens = family(stage, "en")
    table = stage.api("POST", f"circles/{code}/tables", tokens[1], members=[3, 4])["code"]
    boris, anna = (stage.visit(f"/t/{table}", remember=in_circle(code, tokens[n])) for n in (1, 0))
    boris.tap("start"), anna.sees("watching")
    anna.tap("menu"), anna.tap("end_game"), anna.tap("end_game"), boris.sees("ended")


def test_someone_who_was_removed_is_warned_before_joining_anew(stage):
    code, tokens = family(stage, "en")
    name = stage.api("GET", f"circles/{code}")["members"][1]["name"]
    stage.api("DELETE", f"circles/{code}/members/1", tokens[0])
    again = join(stage, f"/c/{code}", name)
    again.sees("circle.join_anew.about"), again.tap("cancel")
    assert len(stage.api("GET", f"circles/{code}")["members"]) == 5
    again.tap("circle.join"), again.tap("circle.join_anew"), again.sees("circle.new_game")


def test_a_deleted_circle_is_brought_back_from_its_own_page_for_everyone(stage):
    code, tokens = family(stage, "en")
    ann, ben = (stage.visit(f"/c/{code}", remember=in_circle(code, each)) for each in tokens[:2])
    ann.sees("circle.tally"), ben.sees("circle.tally")
    stage.api("DELETE", f"circles/{code}", tokens[0])
    ben.sees("circle.missing"), ann.tap("restore")
    ann.sees("circle.tally"), ben.sees("circle.tally")
