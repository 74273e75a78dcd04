"""The server's backup ("copy") of a browser's tokens and settings, unlocked by its cookie.

The page restores from the copy when the browser has cleared its storage.
"""

from collections.abc import Collection
from contextlib import suppress

from pydantic import BaseModel, Field

from tenphases.rooms.base.refusals import Unavailable
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.phones.cookie import Secrets
from tenphases.server.phones.snapshot import EMPTY, Snapshot, merged
from tenphases.server.phones.vault import Vault


class PhoneChanges(Snapshot):
    id: str | None = None
    forgotten: list[str] = Field(default_factory=list)


class SavedPhone(BaseModel):
    id: str | None
    snapshot: Snapshot | None


async def fetch(copies: Vault[Snapshot], cookie: Secrets) -> Snapshot | None:
    """Return the server's copy of a browser's tokens and settings, and put off its expiry.

    Return None if the browser's `cookie` unlocks no copy.
    """
    if found := await copies.read(cookie.present):
        with suppress(Unavailable):  # a full disk must not stop a reader
            await copies.renew(cookie.present, limits.PHONE_KEPT_SECONDS)
    return found


async def save(
    copies: Vault[Snapshot], cookie: Secrets, changes: PhoneChanges
) -> tuple[SavedPhone, Secrets | None]:
    """Merge `changes` into the server's copy of a browser's tokens and settings.

    `cookie` has the secret that unlocks the copy. Return the response's body and the new cookie,
    which is None if there is nothing to store.

    A page on another port or subdomain can plant a cookie whose secret it knows. So changes are
    stored under the cookie's secret only if they carry that copy's `id`, which only our own page is
    told. Otherwise the merged copy gets a new secret.
    """
    forgotten = {*changes.forgotten}
    is_named = changes.id == copies.id_of(cookie.present)
    if is_named and await _merge(copies, cookie.present, changes, forgotten):
        await _erase_replaced(copies, cookie)
        return SavedPhone(id=changes.id, snapshot=None), Secrets(cookie.present)

    earlier = await copies.read(cookie.present)
    whole = _checked(merged(earlier or EMPTY, changes, forgotten))
    if not (earlier or whole.tokens or whole.own):
        return SavedPhone(id=None, snapshot=whole), None
    secret = await copies.add(whole, limits.PHONE_KEPT_SECONDS)
    await _erase_replaced(copies, cookie)
    # The earlier copy stays for now, since this answer and its cookie may never arrive.
    new_cookie = Secrets(secret, cookie.present if earlier else "")
    return SavedPhone(id=copies.id_of(secret), snapshot=whole), new_cookie


async def forget(copies: Vault[Snapshot], secret: str, tokens: Collection[str]) -> None:
    """Remove `tokens` from the server's copy of a browser's data, if `secret` unlocks one."""
    await _merge(copies, secret, EMPTY, tokens)


async def _merge(
    copies: Vault[Snapshot], secret: str, new: Snapshot, forgotten: Collection[str]
) -> Snapshot | None:
    return await copies.change(
        secret, lambda kept: _checked(merged(kept, new, forgotten)), limits.PHONE_KEPT_SECONDS
    )


def _checked(snapshot: Snapshot) -> Snapshot:
    if len(snapshot.tokens) > limits.PHONE_TOKENS:
        raise HttpRefusal(413, "too_many_tokens", most=limits.PHONE_TOKENS)
    return snapshot


async def _erase_replaced(copies: Vault[Snapshot], cookie: Secrets) -> None:
    if cookie.replaced:
        await copies.erase(cookie.replaced)
