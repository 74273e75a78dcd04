"""GitHub's workflows, as far as they can be checked without GitHub."""

import os
import shutil
import subprocess

import pytest
import yaml

from tenphases.version import __version__
from tests.needs import ROOT, lacking

WORKFLOWS = ROOT / ".github" / "workflows"


def test_every_workflow_passes_actionlint():
    if not shutil.which("actionlint"):
        lacking("actionlint", "micromamba install -c conda-forge actionlint")
    subprocess.run(["actionlint", *WORKFLOWS.glob("*.yml")], check=True)


@pytest.mark.slow
@pytest.mark.parametrize(("tag", "status"), [(f"v{__version__}", 0), (f"v{__version__}1", 1)])
def test_a_release_needs_its_own_versions_tag(tag, status):
    jobs = yaml.safe_load((WORKFLOWS / "release.yml").read_text("utf-8"))["jobs"]
    script, env = jobs["version"]["steps"][-1]["run"], os.environ | {"GITHUB_REF_NAME": tag}
    assert subprocess.call(["bash", "-ec", script], cwd=ROOT, env=env) == status
