"""The buttons on the computer that runs the game."""

from playwright.sync_api import expect

from tests.server.people import new_game
from tests.server.tunnels import SharedServer
from tests.servers import Server
from tests.web.checks import faults_on


def test_the_operator_invites_from_far_away_recovers_a_place_and_quits(stage, tmp_path):
    with SharedServer(tmp_path, "--no-browser") as server:
        home, (gran,) = stage.at(server), new_game(server, people=1, bots=["easy"])
        guest = home.visit(remember={"name": "Guest"})
        guest.tap("door.friends"), guest.tap("friends.host"), guest.sees("local_only")
        expect(guest.button("operator.let_in")).to_have_count(0)

        mum = home.visit(server.operator_link, remember={"name": "Mum"}, size=(1280, 800))
        expect(mum.button("operator")).to_be_visible()
        assert mum.page.url == f"{server.url}/"
        mum.page.reload()
        mum.tap("door.friends"), mum.tap("friends.host")
        expect(mum.button("operator.let_in")).to_be_visible()
        mum.tap("operator.far"), mum.tap("operator.far.start", service="Cloudflare")
        link = mum.top.get_by_label(mum.words("link"), exact=True)
        expect(link).to_have_value(f"{server.link()}/t/{mum.page.url[-6:]}")
        assert faults_on("far away", mum.page) == []
        mum.tap("close")
        expect(mum.page.locator(".qr img")).to_be_visible()

        mum.page.goto("/")
        mum.tap("operator")
        assert faults_on("this computer", mum.page) == []
        mum.tap("operator.recover"), mum.sees("operator.recover.about")
        assert faults_on("recovery", mum.page) == []
        mum.top.locator("li", has_text="Аня").get_by_role("button").click()
        mum.top.get_by_role("button", name="Аня", exact=True).click()
        expect(mum.top.locator(".qr img")).to_be_visible()
        phone = home.visit(link.input_value(), ignore_https_errors=True)
        phone.tap("ticket.take")
        expect(phone.page.locator(".board")).to_be_visible()
        assert gran.refusal("GET") == (401, "bad_token")

        mum.page.goto("/")
        mum.tap("operator")
        with mum.page.expect_download() as saved:
            mum.tap("operator.backup")
        assert saved.value.path().read_bytes().startswith(b"SQLite format 3")
        mum.tap("operator.stop"), mum.sees("operator.stop.about"), mum.tap("operator.stop")
        mum.sees("operator.stopped")
        assert server.process.wait(30) == 0


def test_a_restart_ends_the_buttons_until_its_link_is_opened_and_a_full_disk_is_told(
    stage, tmp_path
):
    with Server(tmp_path / "games.db") as server:
        mum = stage.at(server).visit(server.operator_link, language="ru")
        expect(mum.button("operator")).to_be_visible()
        server.limits = {"DISK_RESERVE_BYTES": 10**18}
        server.restart()
        mum.page.reload()
        mum.page.wait_for_function("() => !localStorage['tenphases.cache.operator']")
        expect(mum.button("operator")).to_have_count(0)
        mum.page.goto(server.operator_link)  # in the same tab, so only the fragment changes
        expect(mum.page.get_by_role("alert")).to_contain_text("На диске почти нет места")
        mum.tap("door.friends"), mum.tap("friends.host"), mum.sees("refusal.disk_nearly_full")
