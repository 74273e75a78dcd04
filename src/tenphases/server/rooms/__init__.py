"""The server's support for running rooms: timers, WebSockets, and messages between processes."""
