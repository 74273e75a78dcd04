"""The parts of the API that concern a game but not who sits at it: rules, records and reviews."""
