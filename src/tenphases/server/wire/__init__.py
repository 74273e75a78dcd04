"""HTTP itself: where the server listens, what it lets in, and the form of its answers."""
