"""Gives the server a public URL, by running a tunnel program such as cloudflared."""
