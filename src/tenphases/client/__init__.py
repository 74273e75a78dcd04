"""The client with which a program takes a seat at a server's table and plays."""

from tenphases.client.client import Client

__all__ = ["Client"]
