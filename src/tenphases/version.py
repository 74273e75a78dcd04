"""The release's number."""

__version__ = "1.2.0"
