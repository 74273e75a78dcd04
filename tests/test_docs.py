"""The examples in the docs run, and their links lead somewhere."""

import doctest
import re
import subprocess
import sys

import pytest

from tests.needs import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_examples_run(page, tmp_path):
    at_the_prompt = "\n".join(block for block in examples(page) if block.startswith(">>>"))
    test = doctest.DocTestParser().get_doctest(at_the_prompt, {}, page.name, None, None)
    assert doctest.DocTestRunner().run(test).failed == 0
    for script in (block for block in examples(page) if not block.startswith(">>>")):
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, timeout=120)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
