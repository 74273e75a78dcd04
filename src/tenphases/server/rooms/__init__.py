"""What the server gives its rooms: alarms, sockets, and word of other processes."""
