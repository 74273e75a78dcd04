"""The terminal commands `play`, `join`, `replay` and `simulate`."""
