"""The base classes of all rooms, and the code that hosts them in the server, browser and tests."""
