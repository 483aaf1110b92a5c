"""Games with no server and no store."""
