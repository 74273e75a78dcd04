"""A family whose laptop has a password and a tunnel, on two Sundays."""

from playwright.sync_api import expect

from tests.server.people import eventually
from tests.server.tunnels import SharedServer
from tests.web.storage import seeding_script


def test_a_relative_joins_by_the_tunnel_and_is_let_back_in_at_its_next_link(stage, tmp_path):
    flags, hasty = (
        ("--share", "--password", "sesame"),
        {"CALL_GRACE_SECONDS": 0.5, "SOCKET_GRACE_SECONDS": 0.2},
    )
    with SharedServer(tmp_path, *flags, mode="throttled", limits=hasty) as server:
        home = stage.at(server)
        mum = home.visit(remember={"name": "Mum"})
        mum.tap("door.friends"), mum.tap("friends.host")
        box = mum.top.get_by_label(mum.words("password"))
        box.fill("sesam"), mum.tap("done")
        mum.sees("refusal.wrong_password")
        box.fill("sesame"), mum.tap("done")
        mum.sees("sharing.starting")
        (tmp_path / "mode").write_text("usual")
        link = mum.top.get_by_label(mum.words("link"), exact=True)
        mum.sees("sharing.on")
        assert link.input_value().startswith(f"{server.link()}/t/")
        expect(mum.page.get_by_text(mum.words("push"))).to_have_count(0)
        assert "sesame" not in str(mum.page.context.storage_state())

        made = mum.page.request.post("/api/circles", data={"name": "Us", "member": "Mum"}).json()
        mum.page.evaluate(seeding_script({"tokens": {made["code"][:12]: [made["token"]]}}))
        gran = home.visit(f"{server.link()}/c/{made['code']}", ignore_https_errors=True)
        gran.page.get_by_label(gran.words("your_name")).fill("Gran"), gran.tap("circle.join")
        expect(gran.button("circle.new_game")).to_be_visible()

        eventually(lambda: mum.page.evaluate("sessionStorage.getItem('tenphases.tunnel')"))
        server.restart().link()
        gran.sees("link_down.tunnel")
        gran.page.goto("about:blank")
        mum.page.goto(f"/c/{made['code']}")
        mum.sees("sharing.changed.about")
        expect(link).to_have_value(f"{server.link()}/c/{made['code']}")
        mum.tap("close")
        mum.page.locator(".member", has_text="Gran").tap(), mum.tap("link_back")
        expect(mum.top.locator(".qr img")).to_be_visible()
        gran.page.goto(link.input_value()), gran.tap("ticket.take")
        expect(gran.button("circle.new_game")).to_be_visible()
        gran.page.goto("about:blank"), gran.page.goto(link.input_value())
        expect(gran.button("circle.new_game")).to_be_visible()
        expect(gran.page.locator(".member")).to_have_count(2)
        mum.tap("close"), mum.tap("close"), mum.page.reload()
        mum.tap("circle.new_game")  # no notice of what she did herself is in the way
