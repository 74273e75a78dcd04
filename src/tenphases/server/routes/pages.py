"""Routes for the page and its files, and a plain page that describes the API."""

from collections.abc import Iterator
from dataclasses import replace
from html import escape
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from tenphases.server.errors import HttpRefusal
from tenphases.server.routes.request import state_of
from tenphases.server.wire.assets import Asset

router = APIRouter(include_in_schema=False)

_READING = ["GET", "HEAD"]
_FOR_EVER = "public, max-age=31536000, immutable"
_COMPRESSED = ("image/png", "application/octet-stream")


@router.api_route("/", methods=_READING)
@router.api_route("/t/{code}", methods=_READING)
@router.api_route("/p/{code}", methods=_READING)
@router.api_route("/c/{code}", methods=_READING)
@router.api_route("/t/{code}/screen", methods=_READING)
@router.api_route("/p/{code}/screen", methods=_READING)
@router.api_route("/c/{code}/screen", methods=_READING)
@router.api_route("/look-back", methods=_READING)
async def show_page(request: Request) -> Response:
    """Return the page, with the absolute URLs that a messenger needs to preview its link."""
    state = state_of(request)
    origin = state.addresses.outside or f"{request.url.scheme}://{request.url.netloc}"
    previews = {
        "url": origin + quote(request.scope["path"]),
        "image": f"{origin}/static/{state.assets.release}/icons/icon-512.png",
    }
    tags = "".join(f'<meta property="og:{n}" content="{escape(v)}">' for n, v in previews.items())
    if state.tunnel:  # a subscription would be lost with the link
        tags += '<meta name="tunnel">'
    if state.pocket:
        tags += '<meta name="pocket">'
    page = state.assets.files["index.html"]
    content = page.content.replace(b"</head>", f"{tags}</head>".encode())
    return _served(request, replace(page, content=content), "no-cache")


@router.api_route("/manifest.webmanifest", methods=_READING)
async def show_manifest(request: Request) -> Response:
    return _file(request, "manifest.webmanifest", "no-cache")


@router.api_route("/push-worker.js", methods=_READING)
async def show_push_worker(request: Request) -> Response:
    """Serve the service worker that shows push notifications.

    It is served at the site's root, since a service worker can open only pages beneath its path.
    """
    return _file(request, "server/push-worker.js", "no-cache")


@router.api_route("/favicon.ico", methods=_READING)
async def show_icon(request: Request) -> Response:
    return _file(request, "icons/icon.svg", "no-cache")


@router.api_route("/static/{release}/{path:path}", methods=_READING)
async def show_file(request: Request, release: str, path: str) -> Response:
    assets = state_of(request).assets
    if release != assets.release or path not in assets.files:
        raise HttpRefusal(404, "not_found")
    return _file(request, path, _FOR_EVER)


@router.api_route("/pocket", methods=_READING)
async def lead_to_pocket() -> Response:
    return RedirectResponse("/pocket/")


@router.api_route("/pocket/{path:path}", methods=_READING)
async def show_pocket_file(request: Request, path: str) -> Response:
    if not (asset := state_of(request).pocket.get(path or "index.html")):
        raise HttpRefusal(404, "not_found")
    # Each folder of the site is named by its contents.
    return _served(request, asset, _FOR_EVER if "/" in path else "no-cache")


@router.get("/docs")
async def show_docs(request: Request) -> Response:
    return HTMLResponse("\n".join(_docs(request.app.openapi())))


def _file(request: Request, name: str, caching: str) -> Response:
    return _served(request, state_of(request).assets.files[name], caching)


def _served(request: Request, asset: Asset, caching: str) -> Response:
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", "") or asset.media_type in _COMPRESSED:
        return Response(asset.content, 200, headers, asset.media_type)
    return Response(asset.gzipped, 200, headers | {"Content-Encoding": "gzip"}, asset.media_type)


def _docs(api: dict[str, Any]) -> Iterator[str]:
    yield '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    yield "<title>Ten Phases API</title><h1>Ten Phases API</h1>"
    yield '<p>From <a href="/openapi.json">openapi.json</a>. A field with ? is optional.</p>'
    for path, calls in sorted(api["paths"].items()):
        for method, call in calls.items():
            yield f"<h2><code>{method.upper()} {escape(path)}</code></h2>"
            words = escape(call["description"]).split("`")
            marked = (f"<code>{word}</code>" if n % 2 else word for n, word in enumerate(words))
            yield f"<p>{''.join(marked)}</p>"
            if body := call.get("requestBody"):
                shape = _shape(body["content"]["application/json"]["schema"], api)
                yield f"<p>Body: <code>{escape(shape)}</code></p>"


def _shape(schema: dict[str, Any], api: dict[str, Any]) -> str:
    if "$ref" in schema:
        return _shape(api["components"]["schemas"][schema["$ref"].rpartition("/")[2]], api)
    if "anyOf" in schema or "enum" in schema:
        choices = [_shape(each, api) for each in schema.get("anyOf", ())]
        return " | ".join(choices or [f'"{value}"' for value in schema["enum"]])
    if "items" in schema:
        return f"[{_shape(schema['items'], api)}, …]"
    fields = [
        f'"{name}"{"" if name in schema.get("required", ()) else "?"}: {_shape(field, api)}'
        for name, field in schema.get("properties", {}).items()
    ]
    return f"{{{', '.join(fields)}}}" if fields else str(schema.get("type", "string | object"))
