"""Solo games against bots: the guided game, the deal of the day and the path (a campaign)."""
