"""What the service does, whichever way it is called. Only watching is async; the rest blocks."""
