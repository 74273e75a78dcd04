"""Games with no people in them: rules, records and the engine's values as answers show them."""
