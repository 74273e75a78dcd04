"""The commands that start a tunnel (a public URL for the server), and finding URLs they print."""

import os
import re
import shlex
import shutil
from contextlib import suppress

from tenphases.engine.refusals import Refusal, excerpt
from tenphases.server.wire.addresses import read_public_url

# Left to choose, many releases try only QUIC for a quick tunnel, and so fail where UDP is blocked.
CLOUDFLARED = "cloudflared tunnel --no-autoupdate --protocol http2 --url {url}"
SERVICES = {
    "Cloudflare": CLOUDFLARED,
    # Windows, macOS and Linux come with ssh, so this one needs nothing installed.
    "localhost.run": "ssh -o StrictHostKeyChecking=accept-new -o ServerAliveInterval=30"
    " -R 80:127.0.0.1:{port} nokey@localhost.run",
}
"""The commands that can give the server a public URL, by service name. None needs an account."""

_ESCAPE = re.compile(r"\x1b(?:\[[0-9;?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\))")
# A link with a path is the service's own advice, and never the tunnel.
_LINK = re.compile(r"(https?://[\w.-]+\w(?::\d+)?)/?(?![\w/?#-]|[.:]\w)", re.ASCII)


def read_command(typed: str) -> list[str]:
    """Split a command into words, with no shell, and find its program. Refuse if there is none."""
    try:
        # Windows' paths have backslashes, which must not be taken for escapes.
        program, *rest = shlex.split(typed.replace("\\", "\\\\") if os.name == "nt" else typed)
    except ValueError:
        raise Refusal("bad_share_command", text=excerpt(typed)) from None
    if not (found := shutil.which(program)):
        code = "no_cloudflared" if typed == CLOUDFLARED else "no_share_program"
        raise Refusal(code, text=excerpt(program))
    return [found, *rest]


def installed_services() -> dict[str, list[str]]:
    """Return the command of each known tunnel service whose program is installed, by its name."""
    found = {}
    for name, typed in SERVICES.items():
        with suppress(Refusal):
            found[name] = read_command(typed)
    return found


def plain_line(printed: bytes) -> str:
    """Return a printed line as text, without colours or other codes that control a terminal."""
    text = _ESCAPE.sub("", printed.decode(errors="replace"))
    return "".join(char if char.isprintable() else " " for char in text).strip()


def links_in(line: str) -> list[str]:
    links = []
    for found in _LINK.findall(line):
        with suppress(Refusal):
            links.append(read_public_url(found))
    return links
