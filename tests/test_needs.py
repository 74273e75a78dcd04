import pytest

from tests import needs


@pytest.mark.parametrize(
    ("ci", "has_shared", "outcome"),
    [("true", True, pytest.fail), ("true", False, pytest.skip), ("", True, pytest.skip)],
)
def test_absent_cases_fail_in_ci_where_they_belong(monkeypatch, tmp_path, ci, has_shared, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setattr(needs, "CASES", tmp_path / ("cases" if has_shared else "shared/cases"))
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception)) as raised:
        needs.outside_cases()
    assert raised.type is outcome.Exception
