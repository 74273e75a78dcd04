"""What tables and pads share: a journal of changes, kept in memory and shown to watchers."""
