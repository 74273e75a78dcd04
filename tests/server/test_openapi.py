"""Schemathesis finds no 5xx, at real rooms with real tokens and at none."""

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.server.circles import new_circle
from tests.server.people import http, new_game, new_pad, new_table
from tests.servers import SeededServer

EXAMPLES = 4


def test_no_request_is_answered_with_5xx(tmp_path):
    with SeededServer(tmp_path / "games.db", "--limit-factor", "1000") as server:
        schema = schemathesis.openapi.from_dict(http.get(f"{server.url}/openapi.json").json())
        statuses = set()
        for operation in (each.ok() for each in schema.get_all_operations()):
            if operation.path.startswith("/api/circles"):
                rooms = new_circle(server, "Ann", "Ben")
            elif operation.path.startswith("/api/pads"):
                rooms = [new_pad(server)]
            else:
                rooms = [new_table(server), *new_game(server)]
            statuses |= fuzz(server, operation, rooms)
        assert statuses >= {200, 201, 204, 403, 404, 409, 422}
        assert "Traceback" not in server.log


def fuzz(server, operation, rooms):
    statuses = set()
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    @given(cases, st.sampled_from([*rooms, None]))
    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def send(case, person):
        if person and "code" in (case.path_parameters or {}):
            case.path_parameters["code"] = person.code
        headers = {"Authorization": f"Bearer {person.token}"} if person else {}
        answer = case.call(base_url=server.url, headers=headers)
        assert answer.status_code < 500, case.as_curl_command()
        statuses.add(answer.status_code)

    send()
    return statuses
