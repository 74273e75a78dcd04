"""The `tenphases site` command, which builds a static site that runs the game with no server."""

from pathlib import Path
from typing import Annotated

import typer

from tenphases.console import refusals_explained
from tenphases.engine.refusals import Refusal
from tenphases.text import say
from tenphases.text.language import system_language
from tenphases.text.paths import typed_path

_LANGUAGE = system_language()


def site(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help=say(_LANGUAGE, "site.flag.folder"))
    ],
    pyodide: Annotated[
        Path | None,
        typer.Option("--pyodide", metavar="FOLDER", help=say(_LANGUAGE, "site.flag.pyodide")),
    ] = None,
    server: Annotated[
        str | None,
        typer.Option("--server", metavar="URL", help=say(_LANGUAGE, "site.flag.server")),
    ] = None,
) -> None:
    with refusals_explained(_LANGUAGE):
        size = _build(typed_path(folder), pyodide and typed_path(pyodide), server)
    print(say(_LANGUAGE, "site.written", place=str(folder), megabytes=round(size / 1e6)))


def _build(folder: Path, pyodide: Path | None, server: str | None) -> int:
    from tenphases.pocket.runtime import runtime_files
    from tenphases.pocket.site import check_folder, read_server_url, site_files, write_site

    link = read_server_url(server) if server else None
    try:
        check_folder(folder)
        files = site_files(runtime_files(pyodide), link)
        write_site(folder, files)
    except OSError as error:
        raise Refusal("site_not_written", place=str(folder), reason=str(error)) from None
    return sum(map(len, files.values()))
