"""Solo games against bots: a tutorial, a daily challenge and a campaign (called "the path")."""
