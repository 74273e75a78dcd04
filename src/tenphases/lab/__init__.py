"""The lab: simulated games, the review of a finished game, and a PettingZoo environment."""
