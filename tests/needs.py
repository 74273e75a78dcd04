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
