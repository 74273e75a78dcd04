import asyncio
import time

import pytest

from tenphases.server.rooms.alarm import Alarm
from tests.server.people import PATIENCE


@pytest.mark.parametrize("jump", [-7200, 0, 7200])
def test_a_sooner_setting_rings_however_the_clock_has_jumped(jump, monkeypatch):
    async def set_twice():
        rung = asyncio.Event()

        async def work():
            rung.set()

        alarm = Alarm("table", work)
        alarm.set(time.time() + 3600)
        monkeypatch.setattr(time, "time", lambda true=time.time: true() + jump)
        alarm.set(time.time())
        async with asyncio.timeout(PATIENCE):
            assert await rung.wait()
        await alarm.stop()

    asyncio.run(set_twice())
