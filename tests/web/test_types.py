from tools.page_types import WEB, generated


def test_the_pages_types_and_routes_are_the_declared_ones():
    stale = [name for name, text in generated().items() if (WEB / name).read_text("utf-8") != text]
    assert stale == [], "run: python -m tools.page_types"
