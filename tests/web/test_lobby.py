from playwright.sync_api import expect

from tests.servers import Server

MARKUP = "<img src=x onerror=a()>"


def names(visitor):
    return visitor.page.locator(".lobby-seats .name")


def test_the_host_adds_orders_and_removes_seats(stage):
    ann = stage.table(["Ann"]).visit(0)
    ann.tap("add_bot")
    ann.tap("level.easy")
    ann.tap("add_here")
    ann.page.get_by_label("Name", exact=True).fill("Ann")
    ann.tap("add")
    expect(names(ann)).to_have_text(["Ann", "Dot", "Ann 2"])
    ann.tap("move_up", name="Ann 2")
    expect(names(ann)).to_have_text(["Ann", "Ann 2", "Dot"])
    ann.tap("remove_seat", name="Dot")
    ann.tap("own_seat", name="Ann 2")
    ann.page.get_by_label("Name", exact=True).fill("Granny")
    ann.tap("save")
    expect(names(ann)).to_have_text(["Ann", "Granny"])


def test_sitting_down_again_after_a_lost_answer_and_a_reload_seats_nobody_twice(stage):
    table = stage.table(["Ann"])
    jo = table.visit(remember={"name": "Jo"})

    def lose_answer(route):
        table.call("POST", "/seats", None, **route.request.post_data_json), route.abort()

    jo.page.route("**/seats", lose_answer, times=1)
    jo.tap("sit_down"), jo.sees("no_answer"), jo.page.reload(), jo.tap("sit_down")
    expect(jo.button("own_seat", name="Jo")).to_be_visible()
    expect(names(jo)).to_have_text(["Ann", "Jo"])
    jo.tap("add_here"), jo.page.get_by_label("Name", exact=True).fill("Jo"), jo.tap("add")
    expect(names(jo)).to_have_text(["Ann", "Jo", "Jo 2"])


def test_when_the_host_leaves_the_next_person_hosts(stage):
    table = stage.table(["Ann", "Ben"], bots=["Chip"])
    ann, ben = table.visit(0), table.visit(1)
    ben.sees("host_starts", name="Ann")
    ann.tap("leave_seat", name="Ann")
    ann.sees("leave_seat.host")
    assert len(table.state()["seats"]) == 3
    ann.tap("leave_seat.yes")
    expect(ben.button("start")).to_be_enabled()
    expect(ann.button("door.alone")).to_be_visible()


def test_the_rules_are_edited_in_plain_words_and_shown_for_the_table(stage):
    table = stage.table(["Ann", "Ben"])
    ann, ben = table.visit(0), table.visit(1)
    ann.tap("change_rules")
    ann.tap("preset.classic")
    ann.page.get_by_label(ann.words("switch.skips_stack")).tap()
    ann.tap("switch.skip_target.next")
    ann.tap("list.copy")
    group = ann.page.get_by_label("Phase 1, group 2")
    group.select_option("run8")
    expect(ann.top.get_by_role("alert")).to_contain_text("run of 8”. A phase has at most 10 cards")
    ann.tap("save")
    group.select_option("color4")
    ann.tap("save")
    rules = table.wait_until(lambda state: state["scored"])["rules"]
    assert (rules["skips_stack"], rules["skip_target"]) == (True, "next")
    assert rules["phases"][0] == "set3+color4"
    ben.page.get_by_text("Classic rules").wait_for()
    expect(ben.page.locator(".changes li")).to_have_text(
        [
            "Several Skips on one player add up: yes",
            "A Skip is played on: The next player",
            "Phases: Own list of 10",
        ]
    )
    ben.tap("read_rules")
    expect(ben.top).to_contain_text("the next player loses their turn")
    expect(ben.top).to_contain_text("set of 3 + 4 of one colour")
    expect(ben.top).not_to_contain_text("only from their next turn")


def test_on_loopback_alone_the_lobby_says_how_to_let_phones_in(stage, tmp_path):
    with Server(tmp_path / "games.db") as server:
        me = stage.visit(server.url)
        me.tap("door.friends"), me.tap("friends.host")
        me.sees("local_only")
        me.page.close()


def test_a_link_is_read_however_it_was_typed_and_a_wrong_one_says_so(stage):
    table = stage.table(["Ann"])
    me = stage.visit(f"/t/{' '.join(table.code.lower())}")
    me.sees("invited", name="Ann")
    assert me.page.url == stage.url + table.path
    me.page.goto("/t/%E0%A4")
    me.sees("no_table")


def test_names_full_of_markup_stay_text(stage):
    table = stage.table([MARKUP, "{name}$&"])
    me = table.visit(0)
    expect(names(me)).to_have_text([MARKUP, "{name}$&"])
    table.start("", "")
    me.sees("turn_of", name="{name}$&")
    me.tap("log")
    expect(me.top).to_contain_text(f"{MARKUP} deals")
    expect(me.page.locator("img")).to_have_count(0)


def test_the_language_follows_the_browser_and_the_switch_is_remembered(stage):
    me = stage.visit(language="ru")
    me.tap("menu"), me.page.get_by_role("button", name="English").tap()
    me.language = "en"
    me.tap("close")
    expect(me.page.get_by_role("heading", name="Ten Phases")).to_be_visible()
    me.page.reload()
    expect(me.page.locator("html")).to_have_attribute("lang", "en")
    expect(me.page.get_by_role("heading", name="Ten Phases")).to_be_visible()


def test_the_first_load_is_small_and_all_our_own(stage):
    page = stage.visit(language="ru").page
    page.locator(".door").first.wait_for()
    loaded = page.evaluate(
        "performance.getEntries().filter(e => e.responseEnd).map(e => [e.name, e.transferSize])"
    )
    assert all(url.startswith(stage.url) for url, _ in loaded)
    assert 30_000 < sum(size for _, size in loaded) < 150_000


def test_a_page_from_another_release_reloads_itself(stage):
    table = stage.table(["Ann"])
    me = table.visit(0)
    me.sees("invite")
    me.page.evaluate("document.documentElement.dataset.release = 'older'")
    table.call("POST", "/seats", None, name="Ben")
    expect(me.page.locator("html")).not_to_have_attribute("data-release", "older")
    expect(names(me)).to_have_text(["Ann", "Ben"])


def test_the_lobby_offers_the_computers_other_addresses_and_remembers_the_choice(stage):
    table, addresses = stage.table(["Ann"]), ["http://192.168.88.23:8010", "http://10.8.0.2:8010"]
    me = table.visit(0)
    me.page.route("**/about", lambda route: route.fulfill(json={"addresses": addresses}))
    me.page.reload()
    link = me.page.get_by_label("Link", exact=True)
    expect(link).to_have_value(addresses[0] + table.path)
    with me.page.expect_request(lambda sent: addresses[1] in (sent.post_data or "")):
        me.page.get_by_label(me.words("other_address")).select_option("10.8.0.2")
    me.page.reload()
    expect(link).to_have_value(addresses[1] + table.path)
