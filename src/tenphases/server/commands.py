"""`tenphases serve` and `tenphases backup`. They import the server only when they run."""

import gc
from pathlib import Path
from typing import Annotated, Any

import typer

from tenphases.console import refusals_explained
from tenphases.text import say
from tenphases.text.language import system_language
from tenphases.text.paths import typed_path

LANGUAGE = system_language()


def _option(name: str, metavar: str | None = None, **more: Any) -> Any:
    return typer.Option(
        f"--{name.replace('_', '-')}",
        envvar=f"TENPHASES_{name.upper()}",
        help=say(LANGUAGE, f"serve.flag.{name}"),
        metavar=metavar,
        **more,
    )


Database = Annotated[str | None, _option("database", "PATH_OR_URL")]
PublicUrl = Annotated[str | None, _option("public_url", "URL")]


def serve(
    host: Annotated[str | None, _option("host", "H")] = None,
    port: Annotated[int | None, _option("port", "P", min=0, max=65_535)] = None,
    lan: Annotated[bool, _option("lan")] = False,
    database: Database = None,
    backups: Annotated[int, _option("backups", "N", min=0, max=1_000)] = 3,
    no_browser: Annotated[bool, _option("no_browser")] = False,
    public_url: PublicUrl = None,
    proxies: Annotated[str, _option("proxies", "ADDRESSES")] = "127.0.0.1,::1",
    limit_factor: Annotated[int, _option("limit_factor", "N", min=1, max=1_000_000)] = 1,
    share: Annotated[bool, _option("share")] = False,
    share_with: Annotated[str | None, _option("share_with", "COMMAND")] = None,
    password: Annotated[str | None, _option("password", "P")] = None,
    operator_secret: Annotated[str | None, _option("operator_secret", "S")] = None,
    pocket: Annotated[Path | None, _option("pocket", "FOLDER")] = None,
) -> None:
    gc.disable()  # imports leave little garbage, and looking for it takes a fifth of their time
    try:
        from tenphases.server.launch import launch
        from tenphases.server.sharing.command import CLOUDFLARED
    finally:
        gc.enable()

    with refusals_explained(LANGUAGE):
        launch(
            host=host or ("0.0.0.0" if lan else "127.0.0.1"),
            port=port,
            database=database,
            backups=backups,
            public_url=public_url,
            proxies=proxies,
            limit_factor=limit_factor,
            tunnel=CLOUDFLARED if share and share_with is None else share_with,
            password=password,
            operator_secret=operator_secret,
            pocket=pocket and typed_path(pocket),
            browser=not no_browser,
            language=LANGUAGE,
        )


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=say(LANGUAGE, "serve.flag.file"))],
    database: Database = None,
) -> None:
    from tenphases.server.store.database import back_up, locate

    with refusals_explained(LANGUAGE):
        back_up(locate(database), typed_path(file).absolute())
    print(say(LANGUAGE, "serve.backed_up", place=str(file)))


# Typer shows a command's docstring as its help.
serve.__doc__ = say(LANGUAGE, "command.serve")
backup.__doc__ = say(LANGUAGE, "command.backup")
