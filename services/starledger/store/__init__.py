"""Where games are kept: SQLite or PostgreSQL, both through the eventsourcing library."""
