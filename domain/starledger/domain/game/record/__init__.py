"""What makes a game's record checkable: its chain, envelopes, dice and snapshots."""
