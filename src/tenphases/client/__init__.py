"""A seat at a server's table, for a program."""

from tenphases.client.client import Client

__all__ = ["Client"]
