"""Constants shared by the builder of the static, serverless site and a server that serves it."""

import re

SERVICE_WORKER = "tenphases-offline.js"
BUILD_FOLDER = re.compile(r"(app|pyodide)-[0-9a-f]{12}")
"""A pattern for the static site's folders, whose names end in a hash of their contents."""
POCKET_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
"""The Content-Security-Policy of the static site that runs the game with no server."""
