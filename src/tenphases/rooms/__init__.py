"""Tables, score pads and circles, for any host. Time and randomness are passed in."""
