"""What a room is, and the one loop that keeps rooms open for the server, the browser and tests."""
