"""Helpers for every command: making untrusted text safe to print, and reporting a `Refusal`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from tenphases.engine.refusals import Refusal
from tenphases.text import explain

# Control codes, line and paragraph breaks, marks that turn the text's direction, lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def harmless(text: str) -> str:
    """Return untrusted text as one safe line, with control characters replaced by "�"."""
    return _UNSAFE.sub("�", text)


@contextmanager
def refusals_explained(language: str) -> Iterator[None]:
    """Catch a `Refusal` in the `with` block, print its reason to stderr, and exit with status 1."""
    try:
        yield
    except Refusal as refusal:
        for line in explain(language, refusal).splitlines():
            typer.echo(harmless(line), err=True)
        raise typer.Exit(1) from None
