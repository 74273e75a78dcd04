"""The docs' examples run, their links lead somewhere, and their pages stay easy to read."""

import doctest
import re
import subprocess
import sys
from collections import Counter
from urllib.parse import unquote

import pytest

from tests.needs import ROOT

READMES = sorted(ROOT.glob("README*.md"))
PAGES = [
    *READMES,
    ROOT / "CONTRIBUTING.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/**/*.md")),
]
MOST_WORDS_IN_A_CELL = 30
MOST_WORDS_IN_A_README = 900

CODE_BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"\[([^\]]*)\]\(([^)\s]+)[^)]*\)")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples(page):
    """Return the page's Python blocks, without the indentation that a list item gives them."""
    blocks = CODE_BLOCK.findall(page.read_text("utf-8"))
    return [
        re.sub(f"(?m)^{indent}", "", code)
        for indent, language, code in blocks
        if language == "python"
    ]


def prose(page):
    return CODE_BLOCK.sub("", page.read_text("utf-8"))


def word_count(text):
    """Count words as a reader sees them: a link's address and bare punctuation are not words."""
    return sum(any(map(str.isalnum, word)) for word in LINK.sub(r"\1", text).split())


def anchors(page):
    """Return the anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ +(.*?) *$", LINK.sub(r"\1", prose(page)), re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def local_links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    targets = re.findall(r"\]\(([^)\s]+)", text) + re.findall(r'(?:src|href)="([^"]+)"', text)
    # The second is GitHub's own page of the repository's releases.
    return [unquote(each) for each in targets if not re.match(r"\w+:|\.\./\.\./releases/", each)]


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not target.exists():
        return False
    return not anchor or target.suffix != ".md" or anchor in anchors(target)


def table_cells(page):
    rows = re.findall(r"^ *\|.*", prose(page), re.MULTILINE)
    return [cell.strip() for row in rows for cell in re.split(r"(?<!\\)\|", row)]


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name_of)
def test_examples_run(page, tmp_path):
    at_the_prompt = "\n".join(block for block in examples(page) if block.startswith(">>>"))
    test = doctest.DocTestParser().get_doctest(at_the_prompt, {}, name_of(page), None, None)
    assert doctest.DocTestRunner().run(test).failed == 0
    for script in (block for block in examples(page) if not block.startswith(">>>")):
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, timeout=120)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files_and_headings(page):
    assert [link for link in local_links(page) if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_table_cells_are_short(page):
    assert [cell for cell in table_cells(page) if word_count(cell) > MOST_WORDS_IN_A_CELL] == []


@pytest.mark.parametrize("page", READMES, ids=name_of)
def test_a_readme_is_short(page):
    assert word_count(page.read_text("utf-8")) <= MOST_WORDS_IN_A_README


def test_every_page_for_players_is_in_both_languages():
    pages = {page.name for page in ROOT.glob("docs/playing/*.md")}
    topics = {name.removesuffix(".md").removesuffix(".ru") for name in pages}
    assert topics
    assert pages == {topic + ending for topic in topics for ending in (".md", ".ru.md")}
