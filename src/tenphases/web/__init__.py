"""The web page's HTML, scripts and styles, with no build step. `files` collects them to serve."""
