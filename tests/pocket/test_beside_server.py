"""One address that gives both a server and the pocket edition."""

import pytest
from playwright.sync_api import expect

from tenphases.engine.refusals import Refusal
from tenphases.pocket.site import read_server_url, site_files, write_site
from tests.pocket.sites import Phone
from tests.servers import Server
from tests.terminal.prompt import tenphases


def test_each_edition_leads_to_the_other_and_keeps_its_own_games(chromium, site, tmp_path):
    write_site(tmp_path / "site", site)
    (tmp_path / "site" / "notes.txt").write_text("private")
    with Server(tmp_path / "games.db", "--pocket", str(tmp_path / "site")) as server:
        for path in ("/pocket/notes.txt", "/pocket/%2e%2e/games.db"):
            assert server.call("GET", path).status_code == 404
        assert server.call("GET", "/pocket").headers["location"] == "/pocket/"
        phone = Phone(chromium, tmp_path / "profile", server.url).start()
        tab = phone.open()
        page, games = tab.page, tab.page.locator(".game-list li")
        tab.tap("door.friends")
        tab.top.get_by_label(tab.words("your_name")).fill("Ann")
        tab.tap("friends.host"), tab.sees("room_code")
        page.goto(server.url)
        page.get_by_role("link", name=tab.words("door.offline")).tap()
        tab.sees("pocket.offline.ready")
        expect(games).to_have_count(0)
        assert tab.within("phone/own.js", "({own}) => own.get('name')") == "Ann"
        tab.new_game(["Offline"], bots=["easy"])
        expect(page.locator(".board")).to_be_visible()

        page.goto(f"{server.url}/pocket/")
        page.get_by_role("link", name=tab.words("door.online")).tap()
        expect(page).to_have_url(f"{server.url}/")
        expect(games).to_have_count(1)
        expect(games).to_contain_text("Ann")
    tab = phone.restart().open(f"{server.url}/pocket/")
    expect(tab.page.locator(".game-list li")).to_contain_text("Offline")
    phone.close()
    assert phone.faults == []


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        (" cards.example.org ", "https://cards.example.org"),
        ("http://192.168.1.5:8010/", "http://192.168.1.5:8010/"),
        ("https://карты.рф", "https://карты.рф"),
        ("/", "/"),
        ("javascript:alert(1)", None),
        ("ftp://cards.example.org", None),
        ("https://cards.example.org:port", None),
        ("two words", None),
        ("//", None),
    ],
)
def test_the_server_of_a_site_is_read_as_people_type_it(typed, link):
    if link:
        assert read_server_url(typed) == link
    else:
        with pytest.raises(Refusal):
            read_server_url(typed)


def test_a_site_elsewhere_names_its_server(runtime):
    page = site_files(runtime, 'https://cards.test/"x')["index.html"]
    assert b'<meta name="server" content="https://cards.test/&quot;x">' in page


def test_a_folder_without_the_site_is_refused_before_anything_is_made(tmp_path):
    refused = tenphases("serve", "--pocket", tmp_path, "--database", tmp_path / "games.db")
    assert refused.exit_code == 1 and "tenphases site" in refused.stderr
    assert [*tmp_path.iterdir()] == []
