"""The HTTP and WebSocket interface: the operations of rooms, and the server's own routes."""
