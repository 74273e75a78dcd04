"""Encrypting, signing and posting a Web Push message.

This uses the `webpush` package, because `pywebpush` needs a package that has no wheel.
"""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress

import httpx
import orjson
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from tenphases.engine.refusals import Refusal, excerpt
from tenphases.proxies import CALL_FAULTS, async_http_client, is_local, proxy_for
from tenphases.server import limits, metrics
from tenphases.server.push.subscriptions import Subscription
from tenphases.text import explain

_EXPIRED = ("404", "410")
_RESERVED_DOMAINS = ("invalid", "test", "example", "onion", "alt", "arpa")

log = logging.getLogger(__name__)


def new_keys() -> str:
    private, public, for_browsers = VAPID.generate_keys()
    return orjson.dumps([private.decode(), public.decode(), for_browsers]).decode()


def contact_at(public_host: str | None) -> str:
    """Return the contact email address to give push services, at `public_host` or example.org.

    Apple's service refuses an address that is not at a public domain.
    """
    host = (public_host or "").rstrip(".")
    ending = host.rpartition(".")[2]
    is_domain = ":" not in host and not ending.isdigit()
    is_public = is_domain and not is_local(host) and ending not in _RESERVED_DOMAINS
    return f"postmaster@{host if is_public else 'example.org'}"


class Sender:
    def __init__(self, keys: str, public_host: str | None) -> None:
        private, public, for_browsers = orjson.loads(keys)
        self.public_key: str = for_browsers
        contact = contact_at(public_host)
        self._writer = WebPush(private.encode(), public.encode(), contact, limits.PUSH_KEPT_SECONDS)
        self._clients: dict[str | None, httpx.AsyncClient] = {}
        """The HTTP client for each proxy URL, with None for a direct connection."""
        self._tokens: dict[str, tuple[float, str]] = {}
        """Each push service's cached `Authorization` header as (time signed, header), by host."""

    def check(self, subscription: Subscription) -> None:
        """Raise `Refusal` if the subscription is at an unknown push service or has invalid keys."""
        if not subscription.is_at_known_service:
            raise Refusal("unknown_push_service")
        try:
            self._write(subscription, b"")
        except ValueError:
            raise Refusal("field_wrong", field="keys") from None

    async def send(self, subscription: Subscription, topic: str, message: object) -> bool:
        """Push `message` to a browser. Return False if the subscription is dead and can be deleted.

        Any other failure is logged and returns True. A later message with the same `topic` replaces
        this one if it is still undelivered.
        """
        if not subscription.is_at_known_service:
            return False
        host = httpx.URL(subscription.endpoint).host
        content, headers = self._write(subscription, orjson.dumps(message))
        token = self._lasting_token(host, headers["authorization"])
        headers = {**headers, "authorization": token, "topic": topic, "urgency": "high"}
        try:
            async with asyncio.timeout(limits.PUSH_SECONDS):
                outcome, reason = await self._post(subscription.endpoint, content, headers)
        except Refusal as refusal:
            outcome, reason = refusal.code, explain("en", refusal)
        except (*CALL_FAULTS, TimeoutError) as error:
            outcome, reason = type(error).__name__, str(error)
        metrics.PUSHES.labels(outcome).inc()
        if not outcome.startswith("2") and outcome not in _EXPIRED:
            reason = excerpt(" ".join(reason.split()), limits.PUSH_REASON_BYTES)
            log.warning("%s did not take a push: %s %s", host, outcome, reason)
        return outcome not in _EXPIRED

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    async def _post(self, url: str, content: bytes, headers: Mapping[str, str]) -> tuple[str, str]:
        """POST the message, and return the HTTP status and the start of any error's explanation."""
        if (proxy := proxy_for(url)) not in self._clients:
            self._clients[proxy] = async_http_client(proxy)
        headers = {**headers, "accept-encoding": "identity"}
        async with self._clients[proxy].stream(
            "POST", url, content=content, headers=headers
        ) as answer:
            body = b""
            if answer.is_error:
                with suppress(*CALL_FAULTS):
                    body = await anext(answer.aiter_raw(limits.PUSH_REASON_BYTES), b"")
        # Microsoft's service gives its reason in a header, and the others in the body.
        reason = answer.headers.get("x-wns-error-description") or body.decode(errors="replace")
        return str(answer.status_code), reason

    def _lasting_token(self, host: str, fresh: str) -> str:
        """Return the `Authorization` header cached for `host` in the last hour, or cache `fresh`.

        Apple asks for a new signature no more than once an hour.
        """
        now, hour = time.time(), limits.PUSH_TOKEN_SECONDS
        self._tokens = {h: kept for h, kept in self._tokens.items() if 0 <= now - kept[0] < hour}
        return self._tokens.setdefault(host, (now, fresh))[1]

    def _write(self, subscription: Subscription, content: bytes) -> tuple[bytes, Mapping[str, str]]:
        address = WebPushSubscription.model_validate(subscription, from_attributes=True)
        message = self._writer.get(content, address)
        return message.encrypted, {name: str(value) for name, value in message.headers.items()}
