"""Tools for bot authors: simulated games, tuning, and PettingZoo and Gymnasium environments."""
