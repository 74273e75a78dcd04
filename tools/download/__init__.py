"""The download: an archive with the game and Python inside, for the system that builds it."""
