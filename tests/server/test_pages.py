"""The page's files, and the routes that belong to no room."""

import re

from tenphases.text import messages
from tests.server.people import http, new_table, refusal


def test_every_address_of_the_page_serves_it_fresh_under_a_strict_policy(server):
    pages = [http.get(server.url + path) for path in ("/", "/t/ANY", "/p/ANY", "/look-back")]
    assert len({re.sub(r'og:url" content="[^"]*', "", page.text) for page in pages}) == 1
    assert "{{" not in pages[0].text + http.get(f"{server.url}/manifest.webmanifest").text
    policy = pages[0].headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and f"ws://127.0.0.1:{server.port}" in policy
    assert "unsafe" not in policy
    assert pages[0].headers["Cache-Control"] == "no-cache"


def test_a_link_has_a_preview(server):
    page = http.get(f'{server.url}/t/"><b>?x=1').text
    tags = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]+)">', page))
    assert tags.keys() >= {"title", "description"}
    assert tags["url"] == f"{server.url}/t/%22%3E%3Cb%3E"
    assert http.get(tags["image"]).headers["Content-Type"] == "image/png"


def test_files_are_immutable_compressed_and_tied_to_their_release(server):
    page = http.get(server.url).text
    (static,) = set(re.findall(r"/static/\w+", page))
    types = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "png": "image/png"}
    for path in re.findall(r'"(/static/[^"]+)"', page):
        file, suffix = http.get(server.url + path), path.rpartition(".")[2]
        assert file.headers["Content-Type"].startswith(types[suffix]), path
        assert "immutable" in file.headers["Cache-Control"]
        assert file.headers.get("Content-Encoding") == (None if suffix == "png" else "gzip")
    assert page.count("modulepreload") > 3
    words = http.get(f"{server.url}{static}/text/ru.json").json()
    assert "page.start" in words and words.items() <= messages("ru").items()
    assert http.get(f"{server.url}/static/older/main.js").status_code == 404
    assert http.get(f"{server.url}{static}/%2e%2e/cli.py").status_code == 404


def test_health_can_be_asked_with_head(server):
    assert http.head(f"{server.url}/healthz").status_code == 200


def test_about_offers_what_a_table_accepts(server):
    about = http.get(f"{server.url}/api/about").json()
    assert [about["card_points"][card] for card in ("9", "10", "S", "W")] == [5, 10, 15, 25]
    for phases in about["phase_lists"].values():
        rules = about["presets"]["classic"] | {"phases": phases}
        checked = http.post(f"{server.url}/api/rules", json={"rules": rules})
        assert (checked.json()["rules"], checked.json()["scored"]) == (rules, True)
    too_large = http.post(f"{server.url}/api/rules", json={"rules": {"phases": ["run11"]}})
    assert refusal(too_large) == (422, "phase_too_large")


def test_qr_codes_are_drawn_for_our_own_links_alone(server):
    link = f"{server.url}/t/{new_table(server).code}#ticket=abc"
    assert http.post(f"{server.url}/api/qr", json={"text": link}).text.startswith("<svg")
    for text in ("https://evil.test/t/ABC", "http://localhost@evil.test/t/A", server.url):
        answer = http.post(f"{server.url}/api/qr", json={"text": text})
        assert refusal(answer) == (422, "not_our_link")


def test_the_apis_docs_load_nothing(server):
    docs = http.get(f"{server.url}/docs").text
    assert "POST /api/tables/{code}/moves" in docs
    assert not re.search(r"<script|<link|https?:", docs)
