"""A backend for rooms inside the browser, and the command that builds its static site."""
