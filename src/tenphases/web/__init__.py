"""The page, shipped as written. `files` gathers it for a backend."""
