"""Tables, score pads and circles, for any backend. Time and randomness are passed in."""
