"""What happens at a prompt: the game, a record's replay, and a simulation's report."""
