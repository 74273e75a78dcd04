"""Tests that need an outside program skip by name where it is absent, except in CI."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PYODIDE = ROOT / "node_modules" / "pyodide"
CASES = ROOT.parent / "shared" / "cases"


def lacking(what, install):
    reason = f"needs {what}; install it with: {install}"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def outside_cases():
    """A checkout with no `shared` folder beside it has none, even in CI."""
    if not CASES.is_dir():
        is_expected = os.environ.get("CI") and CASES.parent.is_dir()
        (pytest.fail if is_expected else pytest.skip)("needs the folder of outside cases")
