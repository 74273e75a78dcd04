"""What both the pocket site's builder and a server that serves the site must know about it."""

import re

SERVICE_WORKER = "tenphases-offline.js"
BUILD_FOLDER = re.compile(r"(app|pyodide)-[0-9a-f]{12}")
"""The name of a folder of the site, which ends in a hash of its contents."""
POCKET_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
"""The site's Content-Security-Policy."""
