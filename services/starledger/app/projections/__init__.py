"""Tables across games, kept up from the log of all commits."""
