"""Encrypted snapshots of a browser's tokens and settings (a "phone"), kept on the server.

One kind is a backup that the browser's cookie unlocks. The other is held for a link that moves
everything to a new device.
"""
