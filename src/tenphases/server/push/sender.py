"""Encrypting, signing and posting one message.

It is built with `webpush`, because `pywebpush` needs a package that has no wheel.
"""

import asyncio
import logging
from collections.abc import Mapping

import httpx
import orjson
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from tenphases.engine.refusals import Refusal
from tenphases.server import limits, metrics
from tenphases.server.push.subscriptions import Subscription

_EXPIRED = (404, 410)

log = logging.getLogger(__name__)


def new_keys() -> str:
    private, public, for_browsers = VAPID.generate_keys()
    return orjson.dumps([private.decode(), public.decode(), for_browsers]).decode()


class Sender:
    def __init__(self, keys: str, contact: str) -> None:
        private, public, for_browsers = orjson.loads(keys)
        self.public_key: str = for_browsers
        self._writer = WebPush(private.encode(), public.encode(), contact, limits.PUSH_KEPT_SECONDS)
        self._client = httpx.AsyncClient(
            follow_redirects=False, timeout=None, limits=httpx.Limits(max_connections=None)
        )

    def check(self, subscription: Subscription) -> None:
        if not subscription.is_at_known_service:
            raise Refusal("unknown_push_service")
        try:
            self._write(subscription, b"")
        except ValueError:
            raise Refusal("field_wrong", field="keys") from None

    async def send(self, subscription: Subscription, topic: str, message: object) -> bool:
        """False if the subscription has expired. A later message on a `topic` replaces it."""
        if not subscription.is_at_known_service:
            return False
        content, headers = self._write(subscription, orjson.dumps(message))
        headers = {**headers, "topic": topic, "urgency": "high"}
        post = self._client.stream("POST", subscription.endpoint, content=content, headers=headers)
        try:
            # The answer's body is never read, so it can be of any size.
            async with asyncio.timeout(limits.PUSH_SECONDS), post as answer:
                outcome, is_sent = str(answer.status_code), answer.is_success
        except (httpx.HTTPError, TimeoutError) as error:
            outcome, is_sent = type(error).__name__, False
        metrics.PUSHES.labels(outcome).inc()
        is_expired = outcome in map(str, _EXPIRED)
        if not is_sent and not is_expired:
            log.warning(
                "%s did not take a push: %s", httpx.URL(subscription.endpoint).host, outcome
            )
        return not is_expired

    async def close(self) -> None:
        await self._client.aclose()

    def _write(self, subscription: Subscription, content: bytes) -> tuple[bytes, Mapping[str, str]]:
        address = WebPushSubscription.model_validate(subscription, from_attributes=True)
        message = self._writer.get(content, address)
        return message.encrypted, {name: str(value) for name, value in message.headers.items()}
