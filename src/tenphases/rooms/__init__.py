"""Tables and score pads, for any host. Time and randomness are passed in, and nothing is stored."""
